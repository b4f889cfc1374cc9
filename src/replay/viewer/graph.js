// The graph of the whole match, above the timeline: score, health and armour, and who took the main items.
/** @import { Data, GraphSample, ItemLane } from "./data.js" */
/** @import { Moment } from "./movie.js" */
import { colourOf, ITEM_COLOURS, teamColour } from "./colours.js";
import { byId, make, named, patch, tinted } from "./dom.js";

/** @typedef {{ colour: string, value: (sample: GraphSample) => number | undefined, isFaint?: boolean }} Curve */

const FIGURE = { id: 0, team: 1, score: 2, health: 3, armor: 4 };

/** @param {GraphSample} sample @param {number} id */
const figuresOf = (sample, id) => sample.players.find((player) => player[FIGURE.id] === id);

/** @param {string} tag @param {Record<string, string>} attributes @param {Node[]} children */
function makeSvg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export class Graph {
  /** @param {Data} data @param {number} first @param {number} last */
  constructor({ about, timeline }, first, last) {
    this.hasTeams = about.teams;
    this.samples = timeline.samples;
    this.items = timeline.items;
    this.first = first;
    this.length = Math.max(last - first, 1);
    /** The player whom the lanes were drawn for. @type {number | undefined} */
    this.drawnFor = undefined;
    /** Each lane's caption, and what it says at a moment. @type {[Element, (moment: Moment) => (Node | string)[]][]} */
    this.captions = [];
  }

  /** @param {number} time */
  across(time) {
    return ((1000 * (time - this.first)) / this.length).toFixed(1);
  }

  /** @param {string} kind @param {Node[]} paths @param {(moment: Moment) => (Node | string)[]} says */
  lane(kind, paths, says) {
    const caption = make("p", "");
    this.captions.push([caption, says]);
    const picture = makeSvg("svg", { viewBox: "0 0 1000 100", preserveAspectRatio: "none" }, ...paths);
    return make("div", `lane ${kind}`, picture, caption);
  }

  /** A lane of curves on one scale. Its caption has the values of those that are not faint.
   * @param {string} kind @param {(moment: Moment) => (Node | string)[]} title @param {Curve[]} curves */
  curves(kind, title, curves) {
    const values = curves.map(({ value }) => this.samples.map(value));
    const low = values.flat().reduce((/** @type {number} */ least, value) => Math.min(least, value ?? 0), 0);
    const high = values.flat().reduce((/** @type {number} */ most, value) => Math.max(most, value ?? 0), 1);
    const paths = curves.map(({ colour, isFaint }, curve) => {
      const steps = values[curve].map((value, place) => {
        if (value === undefined) return "";
        const x = this.across(this.samples[place].time);
        const y = (96 - (92 * (value - low)) / (high - low)).toFixed(1);
        return values[curve][place - 1] === undefined ? `M${x} ${y}` : `H${x}V${y}`;
      });
      return makeSvg("path", { d: steps.join(""), stroke: colour, opacity: isFaint ? "0.4" : "1" });
    });
    return this.lane(kind, paths, (moment) => {
      const sample = this.samples.findLast(({ time }) => time <= moment.time);
      const readings = curves
        .filter(({ isFaint }) => !isFaint)
        .map(({ colour, value }) => {
          return tinted(make("b", "", `${(sample && value(sample)) ?? "–"}`), colour);
        });
      return [...title(moment), ...readings, make("small", "", `top ${high}`)];
    });
  }

  /** The teams' scores, or every player's. @param {number} featured */
  scoreLane(featured) {
    if (this.hasTeams) {
      const curve = (/** @type {number} */ side) =>
        /** @type {Curve} */ ({ colour: teamColour(side + 1), value: (sample) => sample.teams[side] });
      return this.curves("score", () => ["Score"], [0, 1].map(curve));
    }
    const ids = new Set(this.samples.flatMap((sample) => sample.players.map((player) => player[FIGURE.id])));
    /** @type {(id: number) => Curve} */
    const curve = (id) => ({
      colour: colourOf({ id, team: 0 }),
      value: (sample) => figuresOf(sample, id)?.[FIGURE.score],
      isFaint: id !== featured,
    });
    return this.curves("score", (moment) => ["Score", named(moment, featured)], [...ids].map(curve));
  }

  /** One player's health and armour, or with no player the sum of each team's. @param {number} featured */
  vitalsLane(featured) {
    if (featured < 0) {
      /** @type {(team: number) => Curve} */
      const curve = (team) => ({
        colour: teamColour(team),
        value: ({ players }) =>
          players.reduce((sum, it) => sum + (it[FIGURE.team] === team ? it[FIGURE.health] + it[FIGURE.armor] : 0), 0),
      });
      return this.curves("vitals", () => ["Teams' health + armour"], [1, 2].map(curve));
    }
    /** @type {(kind: "health" | "armor") => Curve} */
    const curve = (kind) => ({
      colour: ITEM_COLOURS[kind],
      value: (sample) => figuresOf(sample, featured)?.[FIGURE[kind]],
    });
    const title = (/** @type {Moment} */ moment) => ["Health, armour", named(moment, featured)];
    return this.curves("vitals", title, [curve("health"), curve("armor")]);
  }

  /** A tick for each pickup, in its taker's colour. @param {ItemLane} item @param {number} featured */
  itemLane({ name, pickups }, featured) {
    const ticks = pickups.map(([time, id, team]) =>
      makeSvg("path", { d: `M${this.across(time)} 10V90`, stroke: colourOf({ id, team }) }),
    );
    return this.lane("item", ticks, (moment) => {
      const past = pickups.filter(([time]) => time <= moment.time);
      if (!this.hasTeams)
        return [name, make("b", "", `${past.filter(([, id]) => id === featured).length} of ${past.length}`)];
      const count = (/** @type {number} */ team) => `${past.filter((pickup) => pickup[2] === team).length}`;
      return [name, ...[1, 2].map((team) => tinted(make("b", "", count(team)), teamColour(team)))];
    });
  }

  /** @param {Moment} moment @param {number} chosen */
  show(moment, chosen) {
    if (this.drawnFor !== chosen) {
      const winner = this.samples.at(-1)?.players.toSorted((a, b) => b[FIGURE.score] - a[FIGURE.score])[0];
      const featured = chosen >= 0 || this.hasTeams ? chosen : (winner?.[FIGURE.id] ?? 0);
      this.drawnFor = chosen;
      this.captions = [];
      const items = this.items.map((item) => this.itemLane(item, featured));
      byId("lanes").replaceChildren(this.scoreLane(featured), this.vitalsLane(featured), ...items);
    }
    for (const [caption, says] of this.captions) patch(caption, Array.from(make("p", "", ...says(moment)).childNodes));
    byId("cursor").style.left = `${(100 * (moment.time - this.first)) / this.length}%`;
  }
}
