// Draws players, and what they fire.
/** @import { Happening, Moment, Player } from "./movie.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Sketch } from "./sketch.js" */
/** @import { Vec } from "./space.js" */
import { COLOURS, colourOf, ITEM_COLOURS, rgb, WHITE } from "./colours.js";
import { EVENT } from "./movie.js";
import { add, axes, mix, times, UP } from "./space.js";

const DARK = rgb("#1a2030");
const FLAME = rgb(COLOURS.flame);
const CORPSE = [0, 18, 6, 13, 7, 0];
const HEAD = [-8, 0, -6, 7, 3, 8.5, 8, 5, 9, 0];
const VISOR = [3, 8, 9.5, 7, 9.5, 0];
const GUN = [-6, 0, -6, 4.5, 14, 4.5, 15, 2.5, 30, 2.5, 30, 0];

/** @param {Sketch} sketch @param {Player} player @param {Vec} feet @param {number} size */
export function drawPlayer(sketch, player, feet, size) {
  const colour = rgb(colourOf(player));
  const sized = (/** @type {Vec[]} */ frame) => frame.map((axis) => times(axis, size));
  const stance = sized(axes(0, player.yaw));
  if (!player.alive) return sketch.lathe(sketch.props, feet, stance, CORPSE, mix(colour, DARK, 0.65));
  const [forward, left, up] = sized(axes(player.pitch, player.yaw));
  const tall = player.crouched ? 24 : 38;
  const head = add(feet, stance[2], tall + 9);
  const grip = add(add(head, stance[2], -16), left, -12);
  sketch.lathe(sketch.bodies, feet, stance, [0, 0, 0, 6, tall * 0.45, 10, tall * 0.85, 15, tall, 10, tall, 0], colour);
  sketch.lathe(sketch.bodies, head, [forward, left, up], HEAD, mix(colour, WHITE, 0.45));
  sketch.lathe(sketch.props, head, [left, times(up, 0.5), forward], VISOR, DARK, 4);
  sketch.lathe(sketch.props, grip, [left, up, forward], GUN, rgb("#c9d3e6"), 4);
  if (player.powers) sketch.glow(player.at, 56 * size, rgb(ITEM_COLOURS.powerup), 0.6);
}

/** @param {Sketch} sketch @param {Scene} scene @param {Moment} moment */
export function drawMissiles(sketch, scene, moment) {
  for (const { at, from, weapon } of moment.missiles.filter(({ at }) => sketch.shows(at))) {
    const heavy = scene.about.weapons[weapon]?.splash_radius > 48;
    const colour = heavy ? FLAME : rgb(COLOURS.bolt);
    sketch.line(sketch.glows, at, from, colour, heavy ? 5 : 2, 0.9, 0);
    sketch.glow(at, heavy ? 22 : 12, colour);
    if (heavy) sketch.lights.push({ at, reach: 220, colour: times(FLAME, 0.7) });
  }
}

/** @param {Sketch} sketch @param {Scene} scene @param {Moment} moment @param {Happening} event
 * @param {number} age From 0 to 1. */
export function drawEvent(sketch, scene, moment, event, age) {
  const weapon = scene.about.weapons[event.thing];
  const player = moment.players.find(({ id }) => id === event.player);
  const colour = player ? rgb(colourOf(player)) : WHITE;
  const left = 1 - age;
  if (event.kind === EVENT.explosion) {
    const radius = Math.max(weapon?.splash_radius ?? 0, 16);
    sketch.glow(event.at, radius * (0.4 + 0.7 * Math.sqrt(age)), FLAME, left * left);
    if (radius > 48)
      sketch.lights.push({ at: add(event.at, UP, 16), reach: 3 * radius, colour: times(FLAME, 1.6 * left * left) });
  } else if (event.kind === EVENT.fire && weapon?.beam && age < 0.3) {
    const eye = add(event.at, UP, scene.about.eye_heights[0]);
    const [aim, side] = axes(event.view[0], event.view[1]);
    const muzzle = add(add(add(eye, UP, -10), aim, 24), side, -8);
    const strength = 1 - age / 0.3;
    event.end ??= add(eye, aim, scene.level.cast(eye, aim, weapon.beam));
    sketch.line(sketch.glows, muzzle, event.end, mix(colour, WHITE, 0.4), 1.5, 0.85 * strength, 0.4 * strength);
  } else if (event.kind === EVENT.death) {
    sketch.glow(event.at, 40 + 50 * age, colour, left);
    sketch.ring(sketch.marks, scene.feet(event.at), 20 + 90 * Math.sqrt(age), colour, left);
  } else if (event.kind === EVENT.teleport || event.kind === EVENT.pickup) {
    sketch.ring(sketch.glows, add(scene.feet(event.at), UP, 12 + 50 * age), 24, colour, left);
  }
}
