// The level's shape: triangles to draw, and to stop rays.
/** @import { Vec } from "./space.js" */
import { Reader } from "./movie.js";
import { add, cross, dot, minus, unit } from "./space.js";

/** @typedef {{ rest: Vec, solid: number[], glass: number[] }} Model Seven numbers a corner: place, normal, material. */

const [SOLID, LAVA] = [0, 3];

export class Level {
  /** @param {Uint8Array} bytes Empty if the shape was lost. */
  constructor(bytes) {
    this.models = /** @type {Map<number, Model>} */ (new Map([[0, { rest: [0, 0, 0], solid: [], glass: [] }]]));
    this.walls = /** @type {{ corners: Vec[], normal: Vec }[]} */ ([]);
    const from = new Reader(bytes);
    let pen = /** @type {Vec} */ ([0, 0, 0]);
    const point = () => {
      pen = add(pen, [from.signed(), from.signed(), from.signed()]);
      return pen;
    };
    if (!from.more()) return;
    for (let left = from.whole(); left > 0; left--)
      this.models.set(from.whole(), { rest: point(), solid: [], glass: [] });
    for (let left = from.whole(); left > 0; left--) {
      this.addFace(from.whole(), from.whole(), Array.from({ length: from.whole() }, point));
    }
  }

  /** @param {number} number @param {number} material @param {Vec[]} corners */
  addFace(number, material, corners) {
    const fan = corners.slice(2).map((corner, place) => [corners[0], corners[place + 1], corner]);
    const normal = unit(
      fan.reduce((sum, [a, b, c]) => add(sum, cross(minus(b, a), minus(c, a))), /** @type {Vec} */ ([0, 0, 0])),
    );
    const list = this.models.get(number)?.[material === SOLID || material === LAVA ? "solid" : "glass"];
    for (const corner of fan.flat()) list?.push(...corner, ...normal, material);
    if (number === 0 && material === SOLID) this.walls.push({ corners, normal });
  }

  /** How far a ray goes, up to `reach`. @param {Vec} from @param {Vec} direction @param {number} reach */
  cast(from, direction, reach) {
    let nearest = reach;
    for (const { corners, normal } of this.walls) {
      const approach = dot(normal, direction);
      const distance = (dot(normal, corners[0]) - dot(normal, from)) / approach;
      if (!(approach < 0 && distance >= 0 && distance < nearest)) continue;
      const hit = add(from, direction, distance);
      const isInside = (/** @type {Vec} */ corner, /** @type {number} */ place) =>
        dot(cross(minus(corners[(place + 1) % corners.length], corner), minus(hit, corner)), normal) >= 0;
      if (corners.every(isInside)) nearest = distance;
    }
    return nearest;
  }
}
