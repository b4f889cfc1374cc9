// Shows a moment's scoreboard, feed, card and name tags.
/** @import { Data, Story } from "./data.js" */
/** @import { Card } from "./card.js" */
/** @import { Moment, Player } from "./movie.js" */
/** @import { View } from "./space.js" */
import { colourOf, loadColour } from "./colours.js";
import { byId, make, named, patch, tinted } from "./dom.js";
import { TABLE } from "./movie.js";
import { loadsOf } from "./objectives.js";
import { add, dot, projection, UP } from "./space.js";
import { feedOf, PHASE, phaseOf, recordsOf, resultAt, verdictOf } from "./story.js";

/** @param {string | undefined} load */
const flagSign = (load) => (load ? [tinted(make("b", "flag", "⚑"), loadColour(load))] : []);

/** @param {Data} data @param {Moment} moment @param {Story[]} past @param {number} chosen */
function showScores(data, moment, past, chosen) {
  const result = resultAt(data, moment);
  const records = recordsOf(past);
  const loads = loadsOf(moment, past);
  // In a game of rounds the dead watch, and keep their place on the board.
  const standings = result?.players ?? moment.players.filter(({ playing, team }) => playing || team);
  const rows = standings
    .toSorted((a, b) => a.team - b.team || b.score - a.score || a.id - b.id)
    .map((player) => {
      const [kills, teamKills, deaths] = records.get(player.id) ?? [0, 0, 0];
      const name = tinted(make("bdi", "name", player.name), colourOf(player));
      const figures = Object.entries({ score: player.score, kills, "team-kills": teamKills, deaths });
      const row = make(
        "button",
        "alive" in player && !player.alive ? "row dead" : "row",
        make("span", "who", name, ...flagSign(loads.get(player.id))),
        ...figures.map(([kind, figure]) => make("span", kind, `${figure}`)),
      );
      row.dataset.player = `${player.id}`;
      row.ariaPressed = `${player.id === chosen}`;
      return row;
    });
  const focused = /** @type {HTMLElement | null} */ (document.querySelector("#scores :focus"))?.dataset.player;
  patch(byId("scores"), rows);
  // The focus stays with a player whose rank changes.
  /** @type {HTMLElement | null} */ (document.querySelector(`#scores [data-player="${focused}"]`))?.focus();

  const [red, blue] = result?.teams ?? moment.frame.tables[TABLE.match].get(0)?.subarray(1) ?? [0, 0];
  patch(byId("teams"), data.about.teams ? [make("b", "red", `${red}`), make("b", "blue", `${blue}`)] : []);
}

/** @param {Data} data @param {Moment} moment @param {Player | undefined} chosen @param {Card} card */
export function showPanels(data, moment, chosen, card) {
  const past = data.timeline.stories.filter((story) => story.time <= moment.time);
  const result = resultAt(data, moment);
  showScores(data, moment, past, chosen?.id ?? -1);
  patch(byId("feed"), feedOf(moment, past));
  patch(byId("card"), chosen && !result ? card.parts(moment, chosen, past) : []);
  const phase = { [PHASE.warmup]: "Warm-up", [PHASE.over]: "Match over" }[phaseOf(moment)];
  patch(byId("phase"), phase ? [new Text(phase)] : []);
  patch(byId("result"), result ? verdictOf(result, data.about.teams) : []);
}

/** @param {Moment} moment @param {Story[]} stories @param {View} view @param {Player[]} players @param {number} lift */
export function showTags(moment, stories, view, players, lift) {
  const rows = projection(view, innerWidth / innerHeight);
  const loads = loadsOf(moment, stories);
  const tags = players.flatMap((player) => {
    const [x, y, , depth] = rows.map(([a, b, c, d]) => dot([a, b, c], add(player.at, UP, lift)) + d);
    const load = loads.get(player.id);
    const tag = make("span", load ? "who carrier" : "who", named(moment, player.id), ...flagSign(load));
    if (load) tinted(tag, loadColour(load));
    tag.style.translate = `calc(${50 + (50 * x) / depth}vw - 50%) calc(${50 - (50 * y) / depth}dvh - 100%)`;
    return depth > 40 ? [tag] : [];
  });
  patch(byId("tags"), tags);
}
