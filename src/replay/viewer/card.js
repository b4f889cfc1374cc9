// The chosen player's card: how they stand, who killed them, and what a bot has in mind.
/** @import { Data, Story } from "./data.js" */
/** @import { Moment, Movie, Player } from "./movie.js" */
import { loadColour } from "./colours.js";
import { make, named, tinted } from "./dom.js";
import { ofMind } from "./mind.js";
import { EVENT, TABLE } from "./movie.js";
import { loadsOf } from "./objectives.js";
import { clamp } from "./space.js";

/** A bot is still firing at its target this long after a shot. */
const FIRING_MS = 500;
/** The step of a recorded guess at health or armour. */
const GUESS_STEP = 25;

/** @param {string} kind @param {string} label @param {number} points */
function meter(kind, label, points) {
  const fill = make("i", "");
  fill.style.width = `${clamp(points / 2, 0, 100)}%`;
  const number = make("b", "", `${Math.max(points, 0)}`);
  return make("div", `meter ${kind}`, make("span", "", label), make("div", "", fill), number);
}

export class Card {
  /** @param {Data} data @param {Movie} movie */
  constructor(data, movie) {
    this.data = data;
    this.movie = movie;
    /** Kept, since a death may lie in a block that is no longer decoded.
     * @type {{ death: Story, parts: HTMLElement[] } | undefined} */
    this.epitaph = undefined;
  }

  /** @param {Moment} moment @param {Player} player @param {Story[]} past */
  parts(moment, player, past) {
    const weapon = this.data.about.weapons[player.weapon]?.name || `weapon ${player.weapon}`;
    const held = player.ammo < 0 ? weapon : `${weapon} · ${player.ammo} left`;
    const state = player.alive ? held : player.playing ? "dead" : "not playing";
    const title = make("h2", "", named(moment, player.id), make("span", "chip", state));
    if (player.alive) {
      const load = loadsOf(moment, past).get(player.id);
      const carrying = load ? [tinted(make("p", "load", `⚑ Carrying: ${load}`), loadColour(load))] : [];
      const meters = make(
        "div",
        "meters",
        meter("health", "Health", player.health),
        meter("armor", "Armour", player.armor),
      );
      return [title, meters, ...carrying, ...this.mind(moment, player.id, "")];
    }
    const death = past.findLast((story) => ["death", "join"].includes(story.kind) && story.player === player.id);
    if (!player.playing || death?.kind !== "death") return [title];
    if (this.epitaph?.death !== death) this.epitaph = { death, parts: this.lastMoment(death) };
    return [title, ...this.epitaph.parts.map((part) => part.cloneNode(true))];
  }

  /** @param {Story} death */
  lastMoment({ time, player, other, text }) {
    const moment = this.movie.sample(time);
    const killer = moment.players.find(({ id }) => id === other && id !== player);
    const left = killer?.alive ? `, who had ${killer.health} health and ${killer.armor} armour` : "";
    const cause = killer
      ? ["Killed by ", named(moment, other), ` (${text})${left}`]
      : [other === player ? `Killed by their own hand (${text})` : `Died (${text})`];
    return [make("p", "killer", ...cause), ...this.mind(moment, player, "At its death: ")];
  }

  /** Nothing, unless it is one of Ringer's bots. @param {Moment} moment @param {number} bot @param {string} when */
  mind(moment, bot, when) {
    const goal = moment.frame.tables[TABLE.goals].get(bot);
    if (!goal) return [];
    const target = moment.players.find(({ id, alive }) => id === goal[4] - 1 && alive);
    const doing = make("p", "goal", when, make("b", "", this.data.activities[goal[3]] ?? "busy"));
    if (goal[5]) doing.append(` · going for ${this.data.about.items[goal[5] - 1]?.name ?? "an item"}`);
    if (target) doing.append(" · aiming at ", named(moment, target.id));

    const events = this.movie.between(moment.time - FIRING_MS, moment.time).flatMap((frame) => frame.events);
    const isFiring = events.some(({ kind, player }) => kind === EVENT.fire && player === bot);
    const rows = ofMind(moment, TABLE.beliefs, bot).flatMap(({ part, row }) => {
      const other = moment.players.find(({ id, playing }) => id === part && playing);
      if (!other) return [];
      // A belief may be a second old, and the shot and the death are not.
      const sight = row[3] & 1 ? "in view" : "unseen";
      const state = !other.alive ? "dead" : other === target && isFiring ? "firing at" : sight;
      const guess = (/** @type {number} */ steps, /** @type {number} */ truth) =>
        make("span", "", ...(other.alive ? [make("b", "", `${steps * GUESS_STEP}`), ` (${truth})`] : []));
      const cells = [named(moment, part), make("span", "state", state)];
      return [make("p", "belief", ...cells, guess(row[4], other.health), guess(row[5], other.armor))];
    });
    if (!rows.length) return [doing];
    const headings = make("p", "heading", ...["It knows of", "", "Health", "Armour"].map((it) => make("span", "", it)));
    const note = make("small", "", `Its guesses, to the nearest ${GUESS_STEP}, and (the truth)`);
    return [doing, make("div", "beliefs", headings, ...rows.reverse(), note)];
  }
}
