// Puts together the picture of one moment.
/** @import { Data } from "./data.js" */
/** @import { Level } from "./level.js" */
/** @import { Frame, Moment, Movie, Player } from "./movie.js" */
/** @import { Sketch } from "./sketch.js" */
/** @import { Vec } from "./space.js" */
import { colourOf, rgb, WHITE } from "./colours.js";
import { drawEvent, drawMissiles, drawPlayer } from "./figures.js";
import { drawMind } from "./mind.js";
import { fine, TABLE } from "./movie.js";
import { drawObjectives } from "./objectives.js";
import { drawScenery } from "./scenery.js";
import { add, UP } from "./space.js";

const FADE_MS = 700;
const TRAIL_MS = 1500;

export class Scene {
  /** @param {Data} data @param {Level} level @param {Movie} movie */
  constructor({ about, timeline }, level, movie) {
    this.about = about;
    this.stories = timeline.stories;
    this.level = level;
    this.movie = movie;
    this.sole = about.hull.min[2];
    this.scale = (about.hull.max[2] - this.sole) / 56;
  }

  /** @param {Player} player */
  eye(player) {
    return add(player.at, UP, this.about.eye_heights[player.crouched ? 1 : 0]);
  }

  /** @param {Vec} origin */
  feet(origin) {
    return add(origin, UP, this.sole + 2);
  }

  /** @param {Sketch} sketch @param {Moment} moment @param {Player | undefined} chosen @param {string} camera */
  draw(sketch, moment, chosen, camera) {
    const past = this.movie.between(moment.time - TRAIL_MS, moment.time);
    for (const event of past.filter((frame) => frame.time > moment.time - FADE_MS).flatMap((frame) => frame.events))
      if (sketch.shows(event.at)) drawEvent(sketch, this, moment, event, (moment.time - event.time) / FADE_MS);
    drawMissiles(sketch, this, moment);
    for (const player of moment.players) {
      const feet = this.feet(player.at);
      if (!player.playing || !sketch.shows(feet) || (player === chosen && camera === "eyes")) continue;
      drawPlayer(sketch, player, feet, this.scale * (sketch.isOverhead ? 1.35 : 1));
      if (player.alive) this.drawTrail(sketch, moment, player, past);
      if (player.alive && player === chosen) sketch.ring(sketch.marks, feet, 30 * this.scale, WHITE);
    }
    drawObjectives(sketch, this, moment, sketch.isOverhead ? undefined : chosen);
    drawScenery(sketch, this.about, moment);
    if (chosen?.alive) drawMind(sketch, this, moment, chosen);
  }

  /** @param {Sketch} sketch @param {Moment} moment @param {Player} player @param {Frame[]} past */
  drawTrail(sketch, moment, player, past) {
    const teleports = moment.frame.tables[TABLE.players].get(player.id)?.[13];
    let from = this.feet(player.at);
    let opacity = 0.6;
    for (const frame of past.toReversed()) {
      const row = frame.tables[TABLE.players].get(player.id);
      if (!row || row[13] !== teleports) break;
      const to = this.feet(fine(row));
      const fainter = 0.6 * (1 - (moment.time - frame.time) / TRAIL_MS);
      sketch.line(sketch.glows, from, to, rgb(colourOf(player)), 3, opacity, fainter);
      from = to;
      opacity = fainter;
    }
  }
}
