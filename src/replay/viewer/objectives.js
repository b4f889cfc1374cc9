// Draws flags, their carriers, and the zones that teams fight over.
/** @import { Story } from "./data.js" */
/** @import { Moment, Player } from "./movie.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Sketch } from "./sketch.js" */
/** @import { Vec } from "./space.js" */
import { loadColour, rgb, teamColour, WHITE } from "./colours.js";
import { fine, TABLE } from "./movie.js";
import { add, axes, minus, times, UP } from "./space.js";

const OBJECTIVE = { reach: 0, hold: 1, carry: 2, defend: 3, destroy: 4, keep: 5 };
/** A flag this near the eye is left out, since it would fill the picture. */
const NEAREST_FLAG = 72;

/** @param {Int32Array} row */
const isPortable = (row) => row[4] === OBJECTIVE.carry || row[4] === OBJECTIVE.keep;

/** An objective's team is the one that may take it, so a flag that only red may take is blue's.
 * @param {Int32Array} flag @param {Int32Array[]} among */
function flagName(flag, among) {
  const isTwin = (/** @type {Int32Array} */ other) =>
    isPortable(other) && other[3] !== flag[3] && Math.hypot(...minus(fine(other), fine(flag))) <= 1;
  return (!among.some(isTwin) && ["", "blue flag", "red flag"][flag[3]]) || "flag";
}

/** What each carrier has, by the name that it was taken under. @param {Moment} moment @param {Story[]} stories */
export function loadsOf(moment, stories) {
  const carried = [...moment.frame.tables[TABLE.objectives].values()].filter((row) => isPortable(row) && row[5]);
  return new Map(
    carried.map((row) => {
      const take = stories.findLast((it) => it.kind === "take" && it.player === row[5] - 1 && it.time <= moment.time);
      return [row[5] - 1, take?.text ?? flagName(row, [])];
    }),
  );
}

/** From above, a flag grows with distance, so that it can always be found. @param {Sketch} sketch @param {Vec} at */
const enlargement = (sketch, at) =>
  sketch.isOverhead ? Math.max(1.5, Math.hypot(...minus(at, sketch.eye)) / 2200) : 1;

/** @param {Sketch} sketch @param {Vec} foot @param {number} yaw Where it flies to. @param {number} size @param {Vec} colour */
function drawFlag(sketch, foot, yaw, size, colour) {
  const [forward, left, up] = axes(0, yaw).map((axis) => times(axis, size));
  sketch.lathe(sketch.bodies, foot, [forward, left, up], [0, 2, 100, 2, 104, 0], WHITE, 4);
  sketch.lathe(sketch.bodies, add(foot, up, 78), [times(left, 0.15), up, forward], [0, 0, 0, 30, 60, 0], colour, 4);
}

/** @param {Sketch} sketch @param {Scene} scene @param {Player} carrier @param {string} load @param {boolean} isFollowed */
function drawCarrier(sketch, scene, carrier, load, isFollowed) {
  const colour = rgb(loadColour(load));
  const feet = scene.feet(carrier.at);
  const [forward, left] = axes(0, carrier.yaw);
  // From behind, it is small and to one side, so that it hides nothing ahead.
  const size = scene.scale * (isFollowed ? 0.35 : 0.6 * enlargement(sketch, feet));
  const foot = add(add(add(feet, UP, 24), forward, -12), left, isFollowed ? 14 : 0);
  drawFlag(sketch, foot, carrier.yaw + (isFollowed ? 100 : 180), size, colour);
  for (const radius of [36, 42]) sketch.ring(sketch.marks, feet, radius * scene.scale, colour);
  if (sketch.isOverhead) sketch.glow(carrier.at, 90 * scene.scale, colour, 0.55);
}

/** @param {Sketch} sketch @param {Scene} scene @param {Moment} moment @param {Player | undefined} followed */
export function drawObjectives(sketch, scene, moment, followed) {
  const isFar = (/** @type {Vec} */ at) => Math.hypot(...minus(at, sketch.eye)) > NEAREST_FLAG * scene.scale;
  const rows = [...moment.frame.tables[TABLE.objectives].values()];
  for (const row of rows.filter((row) => !row[5] && sketch.shows(scene.feet(fine(row))))) {
    const foot = scene.feet(fine(row));
    const tier = Math.min(row[3], 8);
    if (!isPortable(row))
      sketch.ring(sketch.glows, add(foot, UP, 2 * tier), Math.max(row[6], 24) + 4 * tier, rgb(teamColour(row[3])), 0.5);
    else if (isFar(fine(row)))
      drawFlag(sketch, foot, moment.time / 30, 0.8 * enlargement(sketch, foot), rgb(loadColour(flagName(row, rows))));
  }
  for (const [id, load] of loadsOf(moment, scene.stories)) {
    const carrier = moment.players.find((player) => player.id === id);
    if (carrier && sketch.shows(scene.feet(carrier.at)) && isFar(carrier.at))
      drawCarrier(sketch, scene, carrier, load, carrier === followed);
  }
}
