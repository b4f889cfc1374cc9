// Vectors and matrices, with Z up and angles in degrees.

/** @typedef {[number, number, number]} Vec */

/** @type {Vec} */
export const UP = [0, 0, 1];
/** @type {(a: Vec, b: Vec, scale?: number) => Vec} */
export const add = (a, b, scale = 1) => [a[0] + b[0] * scale, a[1] + b[1] * scale, a[2] + b[2] * scale];
/** @type {(a: Vec, b: Vec) => Vec} */
export const minus = (a, b) => add(a, b, -1);
/** @type {(a: Vec, scale: number) => Vec} */
export const times = (a, scale) => add([0, 0, 0], a, scale);
/** @type {(a: Vec, b: Vec, share: number) => Vec} */
export const mix = (a, b, share) => add(a, minus(b, a), share);
/** @type {(a: Vec, b: Vec) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
/** @type {(a: Vec, b: Vec) => Vec} */
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
/** @type {(a: Vec) => Vec} */
export const unit = (a) => times(a, 1 / (Math.hypot(...a) || 1));
/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
/** By the shorter way round. @type {(from: number, to: number, share: number) => number} */
export const turn = (from, to, share) => from + (to - from - 360 * Math.floor((to - from + 180) / 360)) * share;

/** Forward, left and up. Positive pitch looks down. @param {number} pitch @param {number} yaw @returns {Vec[]} */
export function axes(pitch, yaw, roll = 0) {
  const [p, y, r] = [pitch, yaw, roll].map((angle) => (angle * Math.PI) / 180);
  const forward = /** @type {Vec} */ ([Math.cos(p) * Math.cos(y), Math.cos(p) * Math.sin(y), -Math.sin(p)]);
  const left = /** @type {Vec} */ ([-Math.sin(y), Math.cos(y), 0]);
  const up = cross(forward, left);
  return [forward, add(times(left, Math.cos(r)), up, Math.sin(r)), add(times(up, Math.cos(r)), left, -Math.sin(r))];
}

/**
 * @typedef {{ eye: Vec, pitch: number, yaw: number, zoom: number, near: number, ceiling: number, cut: number,
 *   haze: number, rise: number }} View The level is left out above `ceiling`, and whatever moves in it above `cut`.
 *   `rise` moves the picture up the screen, in halves of its height.
 */

/** From the level to the screen, by rows. `zoom` is the focal length, in halves of the height. @param {View} view @param {number} aspect */
export function projection({ eye, pitch, yaw, zoom, near, rise }, aspect) {
  const [forward, left, up] = axes(pitch, yaw);
  const row = (/** @type {Vec} */ along, offset = 0) => [...along, offset - dot(along, eye)];
  return [
    row(times(left, -zoom / aspect)),
    row(add(times(up, zoom), forward, rise)),
    row(forward, -2 * near),
    row(forward),
  ];
}

/** @param {Vec[]} points @returns {[Vec, Vec]} */
export function boundsOf(points) {
  const extreme = (/** @type {typeof Math.min} */ pick) =>
    points.reduce((a, b) => [pick(a[0], b[0]), pick(a[1], b[1]), pick(a[2], b[2])], points[0] ?? UP);
  return [extreme(Math.min), extreme(Math.max)];
}
