// What is being watched, and how: the time, the player and the camera. It draws them when they change.
/** @import { Data, Highlight } from "./data.js" */
/** @import { Level } from "./level.js" */
/** @import { Moment, Movie, Player } from "./movie.js" */
/** @import { Vec, View } from "./space.js" */
import { Camera } from "./camera.js";
import { Card } from "./card.js";
import { byId, clock } from "./dom.js";
import { Graph } from "./graph.js";
import { showHeatLegend } from "./legend.js";
import { TABLE } from "./movie.js";
import { Painter } from "./painter.js";
import { showPanels, showTags } from "./panels.js";
import { Scene } from "./scene.js";
import { Sketch } from "./sketch.js";
import { boundsOf, clamp, minus, unit } from "./space.js";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16];
export const HEATS = ["none", "deaths", "traffic"];
/** A jump to a kill or a highlight lands this long before it. */
const LEAD_IN_MS = 2000;

/** Brief visits, such as falls into a void, must not draw the camera away. @param {Data} data @param {Level} level */
function playedBounds(data, level) {
  const cubes = data.heat?.traffic_ms ?? [];
  const usual = cubes.reduce((sum, cube) => sum + cube[3], 0) / cubes.length / 2;
  const visited = cubes.filter((cube) => cube[3] >= usual).map(([x, y, z]) => /** @type {Vec} */ ([x, y, z]));
  return boundsOf(visited.length ? visited : level.walls.flatMap((wall) => wall.corners));
}

export class Viewer {
  /** @param {Data} data @param {Movie} movie @param {Level} level */
  constructor(data, movie, level) {
    this.canvas = /** @type {HTMLCanvasElement} */ (byId("picture"));
    const gl = this.canvas.getContext("webgl2");
    if (!gl) throw new Error("this browser has no WebGL 2");
    const played = playedBounds(data, level);
    this.data = data;
    this.movie = movie;
    this.scene = new Scene(data, level, movie);
    this.painter = new Painter(gl, level, played);
    this.camera = new Camera(played);
    this.card = new Card(data, movie);
    this.graph = new Graph(data, movie.first, movie.last);
    this.time = movie.first;
    this.speed = 1;
    this.direction = 0;
    this.mode = "overhead";
    this.heat = "none";
    this.chosen = -1;
    this.showsGraph = false;
    /** Where the last jump to a kill landed, unless there has been a seek since. */
    this.landedAt = Number.NaN;
    this.drawnAt = 0;
    this.waiting = false;
    this.onDrawn = () => {};
    Object.assign(byId("ceiling"), { min: Math.floor(played[0][2]), max: played[1][2] + 800, step: 8 });
    Object.assign(byId("timeline"), { max: movie.last - movie.first });
  }

  /** @param {number} time */
  seek(time) {
    this.time = clamp(time, this.movie.first, this.movie.last);
    this.landedAt = Number.NaN;
    this.drawnAt = performance.now();
  }

  /** @param {number} direction */
  toggle(direction) {
    this.direction = this.direction === direction ? 0 : direction;
    const [from, to] = direction > 0 ? [this.movie.first, this.movie.last] : [this.movie.last, this.movie.first];
    if (this.direction && this.time === to) this.seek(from);
    this.drawnAt = performance.now();
  }

  /** @param {number} steps */
  changeSpeed(steps) {
    this.speed = SPEEDS[clamp(SPEEDS.indexOf(this.speed) + steps, 0, SPEEDS.length - 1)];
  }

  /** @param {number[]} times In order. @param {number} direction @param {number} from */
  jump(times, direction, from = this.time) {
    const found = direction > 0 ? times.find((time) => time > from) : times.findLast((time) => time < from);
    if (found !== undefined) this.seek(found);
    return found !== undefined;
  }

  /** @param {number} direction */
  stepFrame(direction) {
    const times = this.movie.around(this.time).map((frame) => frame.time);
    this.jump(times, direction);
  }

  /** To a kill or a death of the chosen player, or of anyone if there is none. @param {number} direction */
  jumpToKill(direction) {
    const kills = this.data.timeline.stories.filter(
      ({ kind, player, other }) => kind === "death" && (this.chosen < 0 || [player, other].includes(this.chosen)),
    );
    // Play has moved on since the last jump, so going on from the present would find the same kill again.
    const isFresh = Math.abs(this.time - this.landedAt) < LEAD_IN_MS * Math.max(this.speed, 1);
    const from = isFresh && direction === -this.direction ? this.landedAt : this.time;
    const starts = kills.map(({ time }) => Math.max(time - LEAD_IN_MS, this.movie.first));
    if (this.jump(starts, direction, from)) this.landedAt = this.time;
  }

  /** @param {Highlight} highlight */
  watch({ from_seconds, slot }) {
    this.seek(this.movie.first + Math.round(1000 * from_seconds) - LEAD_IN_MS);
    this.chosen = slot;
    if (this.mode === "overhead") this.mode = "chase";
  }

  /** @param {number} direction */
  nextPlayer(direction) {
    const ids = this.movie.sample(this.time).players.flatMap(({ id, playing }) => (playing ? [id] : []));
    const place = ids.includes(this.chosen) ? ids.indexOf(this.chosen) + direction : Math.min(direction, 0);
    this.chosen = ids.at(place % ids.length) ?? this.chosen;
  }

  /** @param {string} mode */
  setMode(mode) {
    this.mode = mode;
    if (mode !== "overhead" && this.chosen < 0) this.nextPlayer(1);
  }

  /** @param {string} heat */
  setHeat(heat) {
    const cubes = this.data.heat?.[heat === "traffic" ? "traffic_ms" : heat] ?? [];
    this.heat = heat;
    this.painter.setHeat(cubes, this.data.cell);
    showHeatLegend(heat, cubes, this.data.cell);
  }

  redraw() {
    if (this.waiting) return;
    this.waiting = true;
    requestAnimationFrame(() => {
      const now = performance.now();
      const { first, last } = this.movie;
      this.waiting = false;
      this.time = clamp(this.time + this.direction * this.speed * Math.min(now - this.drawnAt, 1000), first, last);
      this.drawnAt = now;
      if (this.time === (this.direction > 0 ? last : first)) this.direction = 0;
      this.draw();
      this.onDrawn();
      if (this.direction) this.redraw();
    });
  }

  draw() {
    const { canvas, scene } = this;
    const [width, height] = [innerWidth, innerHeight].map((size) => Math.round(size * Math.min(devicePixelRatio, 2)));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const moment = this.movie.sample(this.time);
    if (scene.level.setDestroyed(moment.frame.tables[TABLE.destroyed])) this.painter.load(scene.level);
    const chosen = moment.players.find((player) => player.id === this.chosen);
    const mode = chosen?.playing ? this.mode : "overhead";
    if (this.showsGraph) this.graph.show(moment, this.chosen);
    this.showControls(mode);
    this.camera.covered = byId("controls").offsetHeight / innerHeight;
    const view = this.camera.view(mode, chosen, scene);
    const sketch = new Sketch(view, mode === "overhead");
    scene.draw(sketch, moment, chosen, mode);
    this.painter.paint(view, moment, sketch);
    const lift = scene.sole + scene.scale * (sketch.isOverhead ? 100 : 62);
    showTags(moment, scene.stories, view, this.tagged(moment, view, sketch), lift);
    showPanels(this.data, moment, chosen, this.card);
  }

  /** The players whose names are shown. @param {Moment} moment @param {View} view @param {Sketch} sketch */
  tagged(moment, view, sketch) {
    const isInSight = (/** @type {Player} */ player) => {
      const way = minus(this.scene.eye(player), view.eye);
      return player.id !== this.chosen && this.scene.level.cast(view.eye, unit(way), 1e9) > Math.hypot(...way);
    };
    const living = moment.players.filter((player) => player.alive);
    return living.filter((player) =>
      sketch.isOverhead ? sketch.shows(this.scene.feet(player.at)) : isInSight(player),
    );
  }

  /** @param {string} mode */
  showControls(mode) {
    const { first, last } = this.movie;
    const shown = `${clock(this.time - first)} / ${clock(last - first)}`;
    document.body.dataset.camera = mode;
    Object.assign(byId("timeline"), { value: this.time - first, ariaValueText: shown });
    Object.assign(byId("ceiling"), { value: this.camera.ceiling });
    byId("graph").hidden = !this.showsGraph;
    byId("clock").textContent = shown;
    byId("speed").textContent = `${this.speed}×`;
    const pressed = [
      mode,
      this.heat,
      this.direction && "play",
      this.direction < 0 && "reverse",
      this.showsGraph && "plot",
    ];
    for (const id of ["play", "reverse", "overhead", "chase", "eyes", "deaths", "traffic", "plot"])
      byId(id).ariaPressed = `${pressed.includes(id)}`;
  }
}
