// Where the eye is.
/** @import { Player } from "./movie.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Vec, View } from "./space.js" */
import { add, axes, clamp, minus, mix, UP } from "./space.js";

const OVERHEAD_ZOOM = 2.6;
const CHASE = 175;

export class Camera {
  /** @param {[Vec, Vec]} played Where players went. */
  constructor([low, high]) {
    const size = minus(high, low);
    const span = Math.hypot(...size);
    const middle = add(mix(low, high, 0.5), UP, -0.03 * span);
    // The level's length lies along the screen's.
    const yaw = size[0] > size[1] === innerWidth > innerHeight ? 70 : 20;
    this.home = { middle, distance: 1.05 * span + 600, pitch: 52, yaw };
    this.orbit = this.home;
    /** The cut that takes off the roofs, and leaves every floor that is played on. */
    this.roof = Math.round(high[2] + 48);
    /** Whatever is higher is left out from above. */
    this.ceiling = this.roof;
    /** How much closer than usual the chase and first-person cameras look. */
    this.closeness = 1;
    /** The share of the screen's height that the controls cover, above which the level is centred. */
    this.covered = 0;
  }

  overheadZoom() {
    return OVERHEAD_ZOOM * Math.min(narrowing(), 1 - this.covered);
  }

  reset() {
    this.orbit = this.home;
    this.closeness = 1;
  }

  /** @param {number} across @param {number} down In heights of the screen. */
  pan(across, down) {
    const { middle, yaw, distance } = this.orbit;
    const [forward, left] = axes(0, yaw);
    const reach = (2 * distance) / this.overheadZoom();
    this.orbit = { ...this.orbit, middle: add(add(middle, left, across * reach), forward, down * reach) };
  }

  /** @param {number} right @param {number} down In degrees. */
  turn(right, down) {
    this.orbit = { ...this.orbit, yaw: this.orbit.yaw - right, pitch: clamp(this.orbit.pitch + down, 5, 89) };
  }

  /** @param {number} factor Above 1 for closer. @param {string} mode */
  zoom(factor, mode) {
    if (mode === "overhead") this.orbit = { ...this.orbit, distance: clamp(this.orbit.distance / factor, 200, 200000) };
    else this.closeness = clamp(this.closeness * factor, 0.5, 4);
  }

  /** @param {string} mode @param {Player | undefined} player @param {Scene} scene @returns {View} */
  view(mode, player, scene) {
    if (mode === "overhead" || !player) {
      const { middle, pitch, yaw, distance } = this.orbit;
      const eye = add(middle, axes(pitch, yaw)[0], -distance);
      // Whoever jumps above the roof cut is still shown, until the cut is lowered.
      const heights = { ceiling: this.ceiling, cut: this.ceiling < this.roof ? this.ceiling : 1e9 };
      const zoom = this.overheadZoom();
      return { eye, pitch, yaw, zoom, near: distance / 30, ...heights, haze: 0.05 / distance, rise: this.covered };
    }
    const zoom = 1.35 * narrowing() * this.closeness;
    const within = { yaw: player.yaw, zoom, near: 3, ceiling: 1e9, cut: 1e9, haze: 1 / 3500, rise: 0 };
    if (mode === "eyes") return { ...within, eye: scene.eye(player), pitch: player.pitch };
    const pitch = player.pitch / 2 + 16;
    const shoulder = add(scene.eye(player), UP, -2);
    const back = add([0, 0, 0], axes(pitch + 8, player.yaw)[0], -1);
    return { ...within, eye: add(shoulder, back, scene.level.cast(shoulder, back, CHASE * scene.scale) - 8), pitch };
  }
}

/** An upright screen needs a wider lens, to see as far to the sides. */
const narrowing = () => Math.min(1, (1.3 * innerWidth) / innerHeight);
