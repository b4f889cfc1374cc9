// The page's words: scoreboard, feed, name tags and the chosen player's card. Players' text is only ever set as text.
/** @import { Data, Story } from "./main.js" */
/** @import { Moment, Player } from "./movie.js" */
/** @import { View } from "./space.js" */
import { nameOf, TABLE } from "./movie.js";
import { colourOf, ofMind } from "./scene.js";
import { add, clamp, dot, projection, UP } from "./space.js";

const FEED_MS = 7000;
const PHASES = ["", "Warm-up", "Match over"];

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {number} ms */
export const clock = (ms) => `${Math.floor(ms / 60000)}:${`${Math.floor(ms / 1000) % 60}`.padStart(2, "0")}`;

/** @param {string} tag @param {string} className @param {(Node | string)[]} children */
export function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

/** @param {Moment} moment @param {number} id */
function named(moment, id) {
  const name = make("bdi", "name", nameOf(moment.frame, id));
  name.style.color = colourOf(moment.players.find((player) => player.id === id) ?? { id, team: 0 });
  return name;
}

/** Leaves alone what has not changed, so that it can be clicked during play. @param {string} id @param {Node[]} children */
function show(id, children) {
  const old = byId(id).childNodes;
  if (old.length !== children.length || children.some((child, place) => !child.isEqualNode(old[place]))) {
    byId(id).replaceChildren(...children);
  }
}

/** @param {Moment} moment @param {Story[]} past @param {Player | undefined} chosen */
function showScores(moment, past, chosen) {
  const deaths = past.filter((story) => story.kind === "death");
  const ranked = moment.players.filter(
    (player) => player.playing || moment.frame.tables[TABLE.match].get(0)?.[0] === 2,
  );
  const rows = ranked
    .sort((a, b) => a.team - b.team || b.score - a.score || a.id - b.id)
    .map((player) => {
      const kills = deaths.filter((story) => story.other === player.id && story.player !== player.id).length;
      const figures = [player.score, kills, deaths.filter((story) => story.player === player.id).length];
      const row = make(
        "button",
        player.alive ? "row" : "row dead",
        named(moment, player.id),
        ...figures.map((figure) => make("span", "", `${figure}`)),
      );
      row.dataset.player = `${player.id}`;
      row.ariaPressed = `${player === chosen}`;
      return row;
    });
  show("scores", rows);
}

/** @param {Moment} moment @param {Story} story */
function told(moment, { kind, player, other, text }) {
  const who = player < 0 ? [] : [named(moment, player)];
  const killer = other < 0 || other === player ? [] : [named(moment, other)];
  if (kind === "death") return make("p", kind, ...killer, make("span", "chip", text), ...who);
  if (kind.endsWith("chat"))
    return make("p", "chat", ...who, make("bdi", "", kind === "chat" ? text : `(team) ${text}`));
  return make("p", kind, ...who, make("span", "chip", kind === "score" ? "scored" : text));
}

/** @param {string} label @param {number} points */
function meter(label, points) {
  const fill = make("i", "");
  fill.style.width = `${clamp(points / 2, 0, 100)}%`;
  return make(
    "div",
    `meter ${label}`,
    make("span", "", label),
    make("div", "", fill),
    make("b", "", `${Math.max(points, 0)}`),
  );
}

/** @param {Data} data @param {Moment} moment @param {Player} player */
function card({ about, activities }, moment, player) {
  const weapon = about.weapons[player.weapon]?.name || `weapon ${player.weapon}`;
  const title = make(
    "h2",
    "",
    named(moment, player.id),
    make("span", "chip", player.ammo < 0 ? weapon : `${weapon} · ${player.ammo}`),
  );
  const parts = [title, meter("health", player.health), meter("armor", player.armor)];
  const goal = moment.frame.tables[TABLE.goals].get(player.id);
  if (!goal) return parts;
  const doing = make("p", "goal", make("b", "", activities[goal[3]] ?? "busy"));
  if (goal[5]) doing.append(` · going for ${about.items[goal[5] - 1]?.name ?? ""}`);
  if (goal[4]) doing.append(" · aiming at ", named(moment, goal[4] - 1));
  const beliefs = ofMind(moment, TABLE.beliefs, player.id)
    .reverse()
    .map(({ part, row }) => {
      return make(
        "p",
        "belief",
        named(moment, part),
        make("span", "", `${row[3] & 1 ? "in view" : "lost"} · ~${row[4] * 25} + ${row[5] * 25}`),
      );
    });
  return [...parts, doing, ...beliefs];
}

/** @param {Data} data @param {Moment} moment @param {Player | undefined} chosen */
export function showPanels(data, moment, chosen) {
  const past = data.stories.filter((story) => story.time <= moment.time);
  const recent = past.slice(-6).filter((story) => story.time > moment.time - FEED_MS && story.kind !== "phase");
  showScores(moment, past, chosen);
  show(
    "feed",
    recent.map((story) => told(moment, story)),
  );
  show("card", chosen ? card(data, moment, chosen) : []);
  const [phase, red, blue] = moment.frame.tables[TABLE.match].get(0) ?? [0, 0, 0];
  show("teams", data.about.teams ? [make("b", "red", `${red}`), make("b", "blue", `${blue}`)] : []);
  byId("phase").textContent = PHASES[phase] ?? "";
}

/** @param {Moment} moment @param {View} view @param {(player: Player) => boolean} shows @param {number} lift */
export function showTags(moment, view, shows, lift) {
  const rows = projection(view, innerWidth / innerHeight);
  const tags = moment.players
    .filter((player) => player.alive && shows(player))
    .flatMap((player) => {
      const [x, y, , depth] = rows.map(([a, b, c, d]) => dot([a, b, c], add(player.at, UP, lift)) + d);
      const tag = named(moment, player.id);
      tag.style.translate = `calc(${50 + (50 * x) / depth}vw - 50%) calc(${50 - (50 * y) / depth}vh - 100%)`;
      return depth > 40 ? [tag] : [];
    });
  show("tags", tags);
}
