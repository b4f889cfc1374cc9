// Draws what a bot plans and believes.
/** @import { Moment, Player } from "./movie.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Sketch } from "./sketch.js" */
import { COLOURS, colourOf, rgb, WHITE } from "./colours.js";
import { coarse, TABLE } from "./movie.js";
import { add, mix, UP } from "./space.js";

/** The rows of paths or beliefs that are one bot's, each with the rest of its id.
 * @param {Moment} moment @param {number} table @param {number} bot */
export function ofMind(moment, table, bot) {
  const rows = [...moment.frame.tables[table]].filter(([id]) => id >> 12 === bot);
  return rows.map(([id, row]) => ({ part: id & 4095, row })).sort((a, b) => b.part - a.part);
}

/** @param {Sketch} sketch @param {Scene} scene @param {Moment} moment @param {Player} bot */
export function drawMind(sketch, scene, moment, bot) {
  const colour = rgb(colourOf(bot));
  const goal = moment.frame.tables[TABLE.goals].get(bot.id);
  const raised = (/** @type {Int32Array} */ row) => add(scene.feet(coarse(row)), UP, 9);
  let from = scene.feet(bot.at);
  for (const { row } of ofMind(moment, TABLE.paths, bot.id)) {
    sketch.line(sketch.marks, from, raised(row), mix(colour, WHITE, 0.5), 3, 0.95);
    from = raised(row);
  }
  if (goal?.[6]) {
    sketch.line(sketch.marks, raised(goal), add(raised(goal), UP, 200), colour, 7, 0.9, 0);
    for (const radius of [14, 28]) sketch.ring(sketch.marks, raised(goal), radius, colour);
  }
  for (const { part, row } of ofMind(moment, TABLE.beliefs, bot.id)) {
    const other = moment.players.find(({ id }) => id === part);
    if (!other?.alive) continue;
    if (row[3] & 1) {
      sketch.ring(sketch.marks, scene.feet(other.at), 26 * scene.scale, row[3] & 2 ? rgb(COLOURS.alarm) : colour);
      continue;
    }
    for (const lift of [0, 24, 48])
      sketch.ring(sketch.marks, add(raised(row), UP, lift), 17, rgb(colourOf(other)), 0.6);
    sketch.line(sketch.marks, coarse(row), other.at, rgb(colourOf(other)), 1, 0.45, 0);
  }
}
