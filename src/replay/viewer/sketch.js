// One frame's things as coloured triangles: seven numbers a corner, for its place, colour and opacity.
/** @import { Vec, View } from "./space.js" */
import { add, axes, cross, dot, minus, times, UP, unit } from "./space.js";

const SUN = unit([0.5, 0.3, 0.8]);

/** @param {Vec} middle @param {Vec} across @param {Vec} along @param {number} count */
function circle(middle, across, along, count) {
  const angles = Array.from({ length: count + 1 }, (_, place) => ((place + 0.5) / count) * 2 * Math.PI);
  return angles.map((angle) => add(add(middle, across, Math.cos(angle)), along, Math.sin(angle)));
}

export class Sketch {
  /** @param {View} view @param {boolean} isOverhead */
  constructor({ eye, ceiling, cut }, isOverhead) {
    this.eye = eye;
    this.ceiling = ceiling;
    this.cut = cut;
    this.isOverhead = isOverhead;
    /** Opaque, and seen through walls. @type {number[]} */
    this.bodies = [];
    /** Opaque. @type {number[]} */
    this.props = [];
    /** Clear, and seen through walls. @type {number[]} */
    this.marks = [];
    /** Clear. @type {number[]} */
    this.glows = [];
    /** @type {{ at: Vec, reach: number, colour: Vec }[]} */
    this.lights = [];
  }

  /** @param {Vec} at */
  shows(at) {
    return at[2] <= this.cut;
  }

  /** @param {number[]} into @param {Vec[]} corners Anticlockwise. @param {Vec} colour */
  quad(into, [a, b, c, d], colour, opacity = 1) {
    const shade = times(colour, 0.76 + 0.3 * dot(unit(cross(minus(c, a), minus(d, b))), SUN));
    for (const corner of [a, b, c, a, c, d]) into.push(...corner, ...shade, opacity);
  }

  /**
   * A shape turned about an axis.
   * @param {number[]} into @param {Vec} origin @param {Vec[]} frame The axis is its last.
   * @param {number[]} outline Distances along the axis, each followed by a radius. @param {Vec} colour
   */
  lathe(into, origin, [across, along, axis], outline, colour, sides = 8) {
    const ring = (/** @type {number} */ at) =>
      circle(add(origin, axis, outline[at]), times(across, outline[at + 1]), times(along, outline[at + 1]), sides);
    let below = ring(0);
    for (let at = 2; at < outline.length; at += 2) {
      const above = ring(at);
      for (let side = 0; side < sides; side++)
        this.quad(into, [below[side], below[side + 1], above[side + 1], above[side]], colour);
      below = above;
    }
  }

  /** A line that faces the eye, and is never too thin to see. @param {number[]} into @param {Vec} from @param {Vec} to @param {Vec} colour */
  line(into, from, to, colour, width = 2, opacity = 1, endOpacity = opacity) {
    if (!this.shows(from) && !this.shows(to)) return;
    const side = (/** @type {Vec} */ end) => {
      const sight = minus(end, this.eye);
      return times(unit(cross(minus(to, from), sight)), width * Math.max(0.35, Math.hypot(...sight) / 2200));
    };
    const [a, b, c, d] = [add(from, side(from)), minus(from, side(from)), minus(to, side(to)), add(to, side(to))];
    for (const corner of [a, b, c, a, c, d])
      into.push(...corner, ...colour, corner === a || corner === b ? opacity : endOpacity);
  }

  /** @param {number[]} into @param {Vec} middle @param {number} radius @param {Vec} colour */
  ring(into, middle, radius, colour, opacity = 1) {
    const [x, y] = axes(0, 0).map((axis) => times(axis, radius));
    const points = circle(middle, x, y, 20);
    for (let place = 1; place < points.length; place++)
      this.line(into, points[place - 1], points[place], colour, 1.5, opacity);
  }

  /** A soft ball of light. @param {Vec} middle @param {number} radius @param {Vec} colour */
  glow(middle, radius, colour, opacity = 1) {
    if (!this.shows(add(middle, UP, -radius))) return;
    const sight = unit(minus(this.eye, middle));
    const [across, nearer] = [unit(cross(sight, UP)), add(middle, sight, radius / 2)];
    const rim = circle(nearer, times(across, radius), times(cross(sight, across), radius), 18);
    for (let place = 1; place < rim.length; place++) {
      this.glows.push(
        ...nearer,
        ...add(colour, [0.3, 0.3, 0.3]),
        opacity,
        ...rim[place - 1],
        ...colour,
        0,
        ...rim[place],
        ...colour,
        0,
      );
    }
  }
}
