// Puts a level and a sketch on the canvas, with WebGL 2.
/** @import { Level } from "./level.js" */
/** @import { Moment } from "./movie.js" */
/** @import { Sketch } from "./sketch.js" */
/** @import { Vec, View } from "./space.js" */
import { LEVEL_CORNER, LEVEL_PIXEL, MOST_LIGHTS, THING_CORNER, THING_PIXEL } from "./shaders.js";
import { add, axes, boundsOf, minus, projection, times } from "./space.js";

/** @typedef {{ buffer: WebGLBuffer, count: number }} Mesh */

const NUMBERS_A_CORNER = 7;

export class Painter {
  /** @param {WebGL2RenderingContext} gl @param {Level} level @param {[Vec, Vec]} played Where players went. */
  constructor(gl, level, played) {
    this.gl = gl;
    this.things = this.program(THING_CORNER, THING_PIXEL);
    this.level = this.program(LEVEL_CORNER, LEVEL_PIXEL);
    this.using = this.level;
    this.models = /** @type {{ number: number, rest: Vec, solid: Mesh, glass: Mesh }[]} */ ([]);
    this.load(level);
    this.scratch = gl.createBuffer();
    gl.useProgram(this.level);
    gl.uniform2f(this.uniform("heights"), played[0][2] - 64, played[1][2] + 32);
    gl.bindTexture(gl.TEXTURE_3D, gl.createTexture());
    gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
    gl.texParameteri(gl.TEXTURE_3D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T, gl.TEXTURE_WRAP_R]) {
      gl.texParameteri(gl.TEXTURE_3D, axis, gl.CLAMP_TO_EDGE);
    }
    for (const feature of [gl.DEPTH_TEST, gl.BLEND]) gl.enable(feature);
    for (const attribute of [0, 1]) gl.enableVertexAttribArray(attribute);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    this.setHeat([], 1);
  }

  /** Takes the level's shape as it is now. @param {Level} level */
  load(level) {
    this.models = [...level.models].map(([number, { rest, solid, glass }], place) => {
      const old = this.models[place];
      return { number, rest, solid: this.mesh(solid, old?.solid.buffer), glass: this.mesh(glass, old?.glass.buffer) };
    });
  }

  /** @param {string[]} sources For corners, and for pixels. */
  program(...sources) {
    const { gl } = this;
    const program = gl.createProgram();
    for (const [place, kind] of [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].entries()) {
      const shader = /** @type {WebGLShader} */ (gl.createShader(kind));
      gl.shaderSource(shader, `#version 300 es\nprecision highp float;${sources[place]}`);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(`${gl.getProgramInfoLog(program)}`);
    return program;
  }

  /** @param {string} name */
  uniform(name) {
    return this.gl.getUniformLocation(this.using, name);
  }

  /** @param {WebGLProgram} program */
  use(program) {
    this.using = program;
    this.gl.useProgram(program);
  }

  /** @param {number[]} corners @returns {Mesh} */
  mesh(corners, buffer = this.gl.createBuffer()) {
    this.gl.bindBuffer(this.gl.ARRAY_BUFFER, buffer);
    this.gl.bufferData(this.gl.ARRAY_BUFFER, new Float32Array(corners), this.gl.DYNAMIC_DRAW);
    return { buffer, count: corners.length / NUMBERS_A_CORNER };
  }

  /** @param {Mesh} mesh */
  draw({ buffer, count }) {
    const { gl } = this;
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    gl.vertexAttribPointer(0, 3, gl.FLOAT, false, 4 * NUMBERS_A_CORNER, 0);
    gl.vertexAttribPointer(1, 4, gl.FLOAT, false, 4 * NUMBERS_A_CORNER, 12);
    if (count) gl.drawArrays(gl.TRIANGLES, 0, count);
  }

  /** @param {number[][]} cubes The centre and the value of each; none for no heatmap. @param {number} cell */
  setHeat(cubes, cell) {
    const { gl } = this;
    const [low, high] = boundsOf(cubes.map(([x, y, z]) => [x, y, z]));
    const side = cell * Math.ceil((Math.max(...minus(high, low)) + cell) / (cell * 240));
    const corner = add(low, [side, side, side], -2.5);
    const [width, depth, height] = minus(high, low).map((size) => Math.ceil(size / side) + 5);
    const sums = new Float32Array(width * depth * height);
    for (const [value, x, y, z] of cubes.map(([x, y, z, value]) => [value, ...minus([x, y, z], corner)])) {
      const middle = (Math.floor(z / side) * depth + Math.floor(y / side)) * width + Math.floor(x / side);
      for (const dz of [-1, 0, 1]) {
        for (const dy of [-1, 0, 1]) {
          for (const dx of [-1, 0, 1])
            sums[middle + (dz * depth + dy) * width + dx] += value * 0.35 ** (dx * dx + dy * dy + dz * dz);
        }
      }
    }
    const most = sums.reduce((a, b) => Math.max(a, b), 1);
    const texels = Uint8Array.from(sums, (sum) => 255 * Math.min(1, ((1.25 * sum) / most) ** 0.75));
    gl.texImage3D(gl.TEXTURE_3D, 0, gl.R8, width, depth, height, 0, gl.RED, gl.UNSIGNED_BYTE, texels);
    this.use(this.level);
    gl.uniform3fv(this.uniform("heatCorner"), corner);
    gl.uniform3fv(this.uniform("heatSize"), times([width, depth, height], side));
    gl.uniform1f(this.uniform("heated"), cubes.length ? 1 : 0);
  }

  /** @param {"solid" | "glass"} part @param {Moment} moment */
  drawLevel(part, moment) {
    const { gl } = this;
    this.use(this.level);
    gl.enable(gl.CULL_FACE);
    for (const model of this.models) {
      const { at, angles } = moment.movers.get(model.number) ?? { at: model.rest, angles: [0, 0, 0] };
      gl.uniform3fv(this.uniform("origin"), at);
      gl.uniformMatrix3fv(this.uniform("turn"), false, axes(angles[0], angles[1], angles[2]).flat());
      gl.uniform1f(this.uniform("moves"), Math.sign(model.number));
      this.draw(model[part]);
    }
    gl.disable(gl.CULL_FACE);
  }

  /** @param {number[]} corners @param {number} strength @param {number} where A test of depth. */
  drawThings(corners, strength, where) {
    this.use(this.things);
    this.gl.uniform1f(this.uniform("strength"), strength);
    this.gl.depthFunc(where);
    this.draw(this.mesh(corners, this.scratch));
    this.gl.depthFunc(this.gl.LESS);
  }

  /** @param {View} view @param {Moment} moment @param {Sketch} sketch */
  paint(view, moment, sketch) {
    const { gl } = this;
    gl.viewport(0, 0, gl.canvas.width, gl.canvas.height);
    gl.depthMask(true);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    for (const program of [this.things, this.level]) {
      this.use(program);
      gl.uniformMatrix4fv(
        this.uniform("projection"),
        false,
        projection(view, gl.canvas.width / gl.canvas.height).flat(),
      );
    }
    const lights = sketch.lights.slice(0, MOST_LIGHTS);
    gl.uniform1i(this.uniform("lights"), lights.length);
    if (lights.length) {
      gl.uniform4fv(
        this.uniform("lightPlaces"),
        lights.flatMap((light) => [...light.at, light.reach]),
      );
      gl.uniform3fv(
        this.uniform("lightColours"),
        lights.flatMap((light) => light.colour),
      );
    }
    gl.uniform3fv(this.uniform("eye"), view.eye);
    gl.uniform1f(this.uniform("ceiling"), view.ceiling);
    gl.uniform1f(this.uniform("haze"), view.haze);
    gl.uniform1f(this.uniform("seconds"), (moment.time / 1000) % 6283);
    this.drawLevel("solid", moment);

    // What a wall hides shows faintly through it.
    gl.depthMask(false);
    this.drawThings(sketch.bodies, 0.12, gl.GREATER);
    this.drawThings(sketch.marks, 0.35, gl.GREATER);
    gl.depthMask(true);
    this.drawThings(sketch.bodies.concat(sketch.props), 1, gl.LESS);
    gl.depthMask(false);
    this.drawLevel("glass", moment);
    this.drawThings(sketch.marks.concat(sketch.glows), 1, gl.LESS);
  }
}
