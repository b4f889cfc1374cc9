// Draws what comes and goes in the level: items, obstacles and smoke.
/** @import { About, Fog } from "./data.js" */
/** @import { Moment } from "./movie.js" */
/** @import { Sketch } from "./sketch.js" */
/** @import { Vec } from "./space.js" */
import { COLOURS, ITEM_COLOURS, rgb } from "./colours.js";
import { fine, TABLE } from "./movie.js";
import { add, axes, minus, mix, UP } from "./space.js";

/** @typedef {{ middle: Vec, reach: Vec, isBox: boolean, sight: number }} Cloud `reach` is half of its size. */

/** @param {Sketch} sketch @param {About} about @param {Moment} moment */
function drawItems(sketch, about, moment) {
  for (const row of moment.frame.tables[TABLE.items].values()) {
    if (fine(row)[2] > sketch.ceiling) continue;
    const category = about.items[row[3]]?.category;
    const colour = rgb(ITEM_COLOURS[category] ?? ITEM_COLOURS.other);
    const size = category === "ammo" ? 6 : 10;
    const gem = [-1.3 * size, 0, 0, size, 1.3 * size, 0];
    const sides = category === "weapon" ? 3 : 4;
    sketch.lathe(sketch.props, add(fine(row), UP, 4), axes(0, moment.time / 12), gem, colour, sides);
    if (category === "powerup") sketch.glow(fine(row), 40, colour, 0.6);
  }
}

/** @param {Sketch} sketch @param {Int32Array} row Its bottom and top, and then eight corners. */
function drawObstacle(sketch, row) {
  const top = Math.min(row[1], sketch.ceiling);
  if (row[0] > top) return;
  const colour = rgb(COLOURS.obstacle);
  /** @type {(place: number, height: number) => Vec} */
  const corner = (place, height) => [row[2 + 2 * (place % 8)], row[3 + 2 * (place % 8)], height];
  for (let place = 0; place < 8; place++) {
    const wall = [corner(place, row[0]), corner(place + 1, row[0]), corner(place + 1, top), corner(place, top)];
    sketch.quad(sketch.props, wall, colour);
    if (place % 2 && place < 6)
      sketch.quad(
        sketch.props,
        [corner(0, top), corner(place, top), corner(place + 1, top), corner(place + 2, top)],
        colour,
      );
  }
}

/** A haze within contour lines, through which the players still show. @param {Sketch} sketch @param {Cloud} cloud */
function drawCloud(sketch, { middle, reach: [x, y, z], isBox, sight }) {
  const colour = rgb(COLOURS.smoke);
  const opacity = 0.7 * Math.min(1, (2 * Math.min(x, y)) / Math.max(sight, 1));
  if (!isBox) sketch.glow(middle, x, colour, opacity);
  for (const height of [-0.8, -0.4, 0, 0.4, 0.8]) {
    const level = add(middle, UP, height * z);
    if (level[2] > sketch.ceiling) break;
    if (!isBox) {
      sketch.ring(sketch.glows, level, x * Math.sqrt(1 - height * height), colour, opacity);
      continue;
    }
    const corners = [0, 1, 2, 3].map((turn) => add(level, [turn & 2 ? x : -x, (turn + 1) & 2 ? y : -y, 0]));
    sketch.quad(sketch.glows, corners, colour, opacity / 8);
  }
}

/** @param {Fog} fog @returns {Cloud} */
function cloudOf({ shape: { Sphere, Box }, sight_distance: sight }) {
  const radius = Sphere?.radius ?? 0;
  if (!Box) return { middle: Sphere?.center ?? UP, reach: [radius, radius, radius], isBox: false, sight };
  const middle = mix(Box.min, Box.max, 0.5);
  return { middle, reach: minus(Box.max, middle), isBox: true, sight };
}

/** @param {Sketch} sketch @param {About} about @param {Moment} moment */
export function drawScenery(sketch, about, moment) {
  drawItems(sketch, about, moment);
  for (const row of moment.frame.tables[TABLE.obstacles].values()) drawObstacle(sketch, row);
  for (const fog of about.fog ?? []) drawCloud(sketch, cloudOf(fog));
  for (const row of moment.frame.tables[TABLE.smoke].values())
    drawCloud(sketch, { middle: fine(row), reach: fine(row, 3), isBox: row[6] > 0, sight: row[7] });
}
