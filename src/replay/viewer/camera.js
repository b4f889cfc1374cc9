// Where the eye is.
/** @import { Player } from "./movie.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Vec, View } from "./space.js" */
import { add, axes, clamp, minus, mix, UP } from "./space.js";

const OVERHEAD_ZOOM = 2.6;
const CHASE = 175;

export class Camera {
  /** @param {HTMLCanvasElement} canvas @param {[Vec, Vec]} played Where players went. @param {() => void} moved */
  constructor(canvas, [low, high], moved) {
    const size = minus(high, low);
    // A little low, so that the level clears the timeline.
    this.middle = add(mix(low, high, 0.5), UP, -0.09 * Math.hypot(...size));
    this.distance = 1.1 * Math.hypot(...size) + 600;
    this.pitch = 52;
    this.yaw = size[0] > size[1] ? 70 : 20;
    /** Whatever is higher is left out from above, so that roofs hide nothing. */
    this.ceiling = high[2] + 48;
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
    canvas.addEventListener("pointermove", (event) => {
      if (!event.buttons) return;
      this.drag(
        event.movementX / canvas.clientHeight,
        event.movementY / canvas.clientHeight,
        event.buttons > 1 || event.shiftKey,
      );
      moved();
    });
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.distance = clamp(this.distance * 1.12 ** Math.sign(event.deltaY), 200, 200000);
      moved();
    });
  }

  /** @param {number} across @param {number} down In heights of the screen. @param {boolean} panning */
  drag(across, down, panning) {
    if (panning) {
      const [[forward, left], reach] = [axes(0, this.yaw), (2 * this.distance) / OVERHEAD_ZOOM];
      this.middle = add(add(this.middle, left, across * reach), forward, down * reach);
    } else {
      this.yaw -= across * 200;
      this.pitch = clamp(this.pitch + down * 200, 5, 89);
    }
  }

  /** @param {string} mode @param {Player | undefined} player @param {Scene} scene @returns {View} */
  view(mode, player, scene) {
    if (mode === "overhead" || !player) {
      const { pitch, yaw, distance, ceiling } = this;
      const eye = add(this.middle, axes(pitch, yaw)[0], -distance);
      return { eye, pitch, yaw, zoom: OVERHEAD_ZOOM, near: distance / 30, ceiling, haze: 0.05 / distance };
    }
    const within = { yaw: player.yaw, zoom: 1.35, near: 3, ceiling: 1e9, haze: 1 / 3500 };
    if (mode === "eyes") return { ...within, eye: scene.eye(player), pitch: player.pitch };
    const [pitch, shoulder] = [player.pitch / 2 + 16, add(scene.eye(player), UP, -2)];
    const back = add([0, 0, 0], axes(pitch + 8, player.yaw)[0], -1);
    return { ...within, eye: add(shoulder, back, scene.level.cast(shoulder, back, CHASE * scene.scale) - 8), pitch };
  }
}
