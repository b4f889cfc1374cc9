// The level's shape: triangles to draw, and to stop rays.
/** @import { Table } from "./movie.js" */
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
    this.faces = /** @type {{ model: number, material: number, corners: Vec[], solid: number }[]} */ ([]);
    /** What was destroyed when the triangles were made, in a form to compare. */
    this.ruins = "";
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
      const [model, material] = [from.whole(), from.whole()];
      this.faces.push({ model, material, corners: Array.from({ length: from.whole() }, point), solid: -1 });
    }
    for (let place = 0, solid = 0; place < this.faces.length && from.more(); place++) {
      solid += from.signed();
      this.faces[place].solid = solid;
    }
    this.build(new Map());
  }

  /** Leaves out the solids that are destroyed, and says whether that is a change. @param {Table} destroyed */
  setDestroyed(destroyed) {
    const ruins = [...destroyed].map(([id, row]) => `${id}:${row[0]}`).join();
    if (ruins === this.ruins) return false;
    this.ruins = ruins;
    this.build(destroyed);
    return true;
  }

  /** @param {Table} destroyed Each row has a bit for each of 32 solids. */
  build(destroyed) {
    this.walls = [];
    for (const model of this.models.values()) Object.assign(model, { solid: [], glass: [] });
    for (const { model, material, corners, solid } of this.faces) {
      const bits = destroyed.get(solid >> 5)?.[0] ?? 0;
      if (!((bits >> (solid & 31)) & 1)) this.addFace(model, material, corners);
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
