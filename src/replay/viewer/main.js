// Loads the page's data, and answers its keys and buttons.
/** @import { Vec } from "./space.js" */
import { Camera } from "./camera.js";
import { Level } from "./level.js";
import { Movie, unpack } from "./movie.js";
import { Painter } from "./painter.js";
import { byId, clock, make, showPanels, showTags } from "./panels.js";
import { colourOf, Scene } from "./scene.js";
import { Sketch } from "./sketch.js";
import { boundsOf, clamp, minus, unit } from "./space.js";

/**
 * @typedef {{ map: string, mode: string, teams: boolean,
 *   weapons: { name: string, beam: number, splash_radius: number }[],
 *   items: { name: string, category: string }[], hull: { min: Vec, max: Vec }, eye_heights: number[] }} About
 * @typedef {{ time: number, kind: string, player: number, other: number, team: number, text: string }} Story
 * @typedef {{ about: About, truncated: boolean, damaged: number, activities: string[], shape: string,
 *   blocks: { first: number, last: number, body: string }[], stories: Story[], cell: number,
 *   heat: Record<string, number[][]> | null, highlights: { at_seconds: number, player: string, what: string }[] }} Data
 */

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16];
const HEATS = ["none", "deaths", "traffic"];
/** A jump to a kill or a highlight lands this long before it. */
const LEAD_IN_MS = 2000;

class Viewer {
  /** @param {Data} data @param {Movie} movie @param {Level} level */
  constructor(data, movie, level) {
    this.canvas = /** @type {HTMLCanvasElement} */ (byId("picture"));
    const gl = this.canvas.getContext("webgl2");
    if (!gl) throw new Error("this browser has no WebGL 2");
    // Brief visits, such as falls into a void, must not draw the camera away.
    const cubes = data.heat?.traffic_ms ?? [];
    const usual = cubes.reduce((sum, cube) => sum + cube[3], 0) / cubes.length / 2;
    const visited = cubes.filter((cube) => cube[3] >= usual).map(([x, y, z]) => /** @type {Vec} */ ([x, y, z]));
    const played = boundsOf(visited.length ? visited : level.walls.flatMap((wall) => wall.corners));
    this.data = data;
    this.movie = movie;
    this.scene = new Scene(data.about, level, movie);
    this.painter = new Painter(gl, level, played);
    this.camera = new Camera(this.canvas, played, () => this.redraw());
    this.time = movie.first;
    this.speed = 1;
    this.direction = 0;
    this.mode = "overhead";
    this.heat = "none";
    this.chosen = -1;
    this.drawnAt = 0;
    this.waiting = false;
    Object.assign(byId("ceiling"), { min: played[0][2], max: played[1][2] + 800, value: this.camera.ceiling });
  }

  /** @param {number} time */
  seek(time) {
    this.time = clamp(time, this.movie.first, this.movie.last);
  }

  /** @param {number} direction */
  toggle(direction) {
    this.direction = this.direction === direction ? 0 : direction;
    const [from, to] = direction > 0 ? [this.movie.first, this.movie.last] : [this.movie.last, this.movie.first];
    if (this.direction && this.time === to) this.time = from;
    this.drawnAt = performance.now();
  }

  /** @param {number} steps */
  changeSpeed(steps) {
    this.speed = SPEEDS[clamp(SPEEDS.indexOf(this.speed) + steps, 0, SPEEDS.length - 1)];
  }

  /** @param {number[]} times In order. @param {number} direction */
  jump(times, direction) {
    this.seek(
      (direction > 0 ? times.find((time) => time > this.time) : times.findLast((time) => time < this.time)) ??
        this.time,
    );
  }

  /** @param {number} direction */
  nextPlayer(direction) {
    const ids = this.movie
      .sample(this.time)
      .players.filter((player) => player.playing)
      .map(({ id }) => id);
    this.chosen = ids.at((ids.indexOf(this.chosen) + direction) % ids.length) ?? -1;
  }

  /** @param {string} mode */
  setMode(mode) {
    this.mode = mode;
    if (mode !== "overhead" && this.chosen < 0) this.nextPlayer(1);
  }

  /** @param {string} heat */
  setHeat(heat) {
    this.heat = heat;
    this.painter.setHeat(this.data.heat?.[heat === "traffic" ? "traffic_ms" : heat] ?? [], this.data.cell);
  }

  /** What each button does, by its id, and the key that does the same. @returns {[string, string, () => void][]} */
  actions() {
    const kills = this.data.stories.filter((story) => story.kind === "death").map((story) => story.time - LEAD_IN_MS);
    const frames = () => this.movie.around(this.time).map((frame) => frame.time);
    return [
      ["play", " ", () => this.toggle(this.direction || 1)],
      ["reverse", "r", () => this.toggle(-1)],
      ["slower", "ArrowDown", () => this.changeSpeed(-1)],
      ["faster", "ArrowUp", () => this.changeSpeed(1)],
      ["", "ArrowLeft", () => this.seek(this.time - 5000)],
      ["", "ArrowRight", () => this.seek(this.time + 5000)],
      ["", "Home", () => this.seek(this.movie.first)],
      ["", "End", () => this.seek(this.movie.last)],
      ["", ",", () => this.jump(frames(), -1)],
      ["", ".", () => this.jump(frames(), 1)],
      ["last-kill", "p", () => this.jump(kills, -1)],
      ["next-kill", "n", () => this.jump(kills, 1)],
      ["overhead", "1", () => this.setMode("overhead")],
      ["chase", "2", () => this.setMode("chase")],
      ["eyes", "3", () => this.setMode("eyes")],
      ["", "[", () => this.nextPlayer(-1)],
      ["", "]", () => this.nextPlayer(1)],
      ["", "h", () => this.setHeat(HEATS[(HEATS.indexOf(this.heat) + 1) % HEATS.length])],
      ["deaths", "", () => this.setHeat(this.heat === "deaths" ? "none" : "deaths")],
      ["traffic", "", () => this.setHeat(this.heat === "traffic" ? "none" : "traffic")],
      ["help", "?", () => byId("keys").toggleAttribute("hidden")],
    ];
  }

  listen() {
    /** @type {(target: EventTarget, type: string, act: (event: Event) => void) => void} */
    const on = (target, type, act) =>
      target.addEventListener(type, (event) => {
        act(event);
        this.redraw();
      });
    const value = (/** @type {Event} */ event) => /** @type {HTMLInputElement} */ (event.target).valueAsNumber;
    const actions = this.actions();
    for (const [id, , act] of actions) if (id) on(byId(id), "click", act);
    on(window, "keydown", (event) => {
      const { key, ctrlKey, metaKey, altKey } = /** @type {KeyboardEvent} */ (event);
      const action = actions.find((action) => action[1].toLowerCase() === key.toLowerCase());
      if (!action || ctrlKey || metaKey || altKey) return;
      event.preventDefault();
      action[2]();
    });
    for (const type of ["pointerdown", "click"]) {
      on(byId("scores"), type, (event) => {
        const id = Number(/** @type {HTMLElement} */ (event.target).closest("button")?.dataset.player ?? -1);
        const byKey = /** @type {MouseEvent} */ (event).detail === 0;
        if (type === "pointerdown" || byKey) this.chosen = id === this.chosen && this.mode === "overhead" ? -1 : id;
      });
    }
    on(byId("timeline"), "input", (event) => this.seek(this.movie.first + value(event)));
    on(byId("ceiling"), "input", (event) => Object.assign(this.camera, { ceiling: value(event) }));
    on(window, "resize", () => {});
    on(window, "hashchange", () => this.follow(location.hash));
  }

  /** Opens at `#t=SECONDS&camera=chase&player=2&heat=deaths`, and plays unless a time is given. @param {string} hash */
  follow(hash) {
    const wishes = new URLSearchParams(hash.slice(1));
    this.seek(this.movie.first + 1000 * (Number(wishes.get("t")) || 0));
    this.chosen = Number(wishes.get("player") ?? this.chosen);
    this.setMode(["chase", "eyes"].find((mode) => mode === wishes.get("camera")) ?? "overhead");
    this.setHeat(HEATS.find((heat) => heat === wishes.get("heat")) ?? "none");
    this.direction = wishes.has("t") ? 0 : 1;
    this.drawnAt = performance.now();
  }

  describe() {
    const [{ about, truncated, damaged, stories, highlights }, { first, last }] = [this.data, this.movie];
    const faults = [truncated ? "cut short" : "", damaged ? `damaged blocks: ${damaged}` : ""];
    document.title = `${about.map || "Replay"} · Ringer`;
    byId("map").textContent = about.map || "Replay";
    byId("mode").textContent = [about.mode, ...faults].filter(Boolean).join(" · ");
    Object.assign(byId("timeline"), { max: last - first });
    const mark = (/** @type {HTMLElement} */ element, /** @type {number} */ ms) => {
      element.style.left = `${(100 * ms) / (last - first)}%`;
      byId("marks").append(element);
      return element;
    };
    for (const { kind, time, player, other, team } of stories.filter(
      ({ kind }) => kind === "death" || kind === "score",
    )) {
      mark(make("i", kind), time - first).style.background = colourOf({
        id: other < 0 ? Math.max(player, 0) : other,
        team,
      });
    }
    for (const { at_seconds, player, what } of highlights.slice(0, 16)) {
      const href = `#t=${Math.max(0, at_seconds - LEAD_IN_MS / 1000)}`;
      mark(Object.assign(make("a", "", "★"), { href, title: `${player}: ${what}` }), 1000 * at_seconds).onclick = (
        event,
      ) => {
        event.preventDefault();
        this.seek(first + 1000 * at_seconds - LEAD_IN_MS);
        this.redraw();
      };
    }
  }

  redraw() {
    if (this.waiting) return;
    this.waiting = true;
    requestAnimationFrame(() => {
      const now = performance.now();
      this.waiting = false;
      this.seek(this.time + this.direction * this.speed * Math.min(now - this.drawnAt, 1000));
      this.drawnAt = now;
      if (this.time === (this.direction > 0 ? this.movie.last : this.movie.first)) this.direction = 0;
      this.draw();
      if (this.direction) this.redraw();
    });
  }

  draw() {
    const { canvas, scene, movie } = this;
    const [width, height] = [innerWidth, innerHeight].map((size) => Math.round(size * Math.min(devicePixelRatio, 2)));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const moment = movie.sample(this.time);
    const chosen = moment.players.find((player) => player.id === this.chosen);
    const mode = chosen ? this.mode : "overhead";
    const view = this.camera.view(mode, chosen, scene);
    const sketch = new Sketch(view.eye);
    scene.draw(sketch, moment, chosen, mode);
    this.painter.paint(view, moment, sketch);
    const inSight = (/** @type {Vec} */ way) => scene.level.cast(view.eye, unit(way), 1e9) > Math.hypot(...way);
    const lift = scene.sole + scene.scale * (mode === "overhead" ? 100 : 62);
    showTags(
      moment,
      view,
      (player) => mode === "overhead" || (player !== chosen && inSight(minus(scene.eye(player), view.eye))),
      lift,
    );
    showPanels(this.data, moment, chosen);

    document.body.dataset.camera = mode;
    Object.assign(byId("timeline"), { value: this.time - movie.first });
    byId("clock").textContent = `${clock(this.time - movie.first)} / ${clock(movie.last - movie.first)}`;
    byId("speed").textContent = `${this.speed}×`;
    const pressed = [mode, this.heat, this.direction ? "play" : "", this.direction < 0 ? "reverse" : ""];
    for (const id of ["play", "reverse", "overhead", "chase", "eyes", "deaths", "traffic"])
      byId(id).ariaPressed = `${pressed.includes(id)}`;
  }
}

try {
  const data = /** @type {Data} */ (JSON.parse(byId("data").textContent ?? ""));
  if (!data.blocks.length) throw new Error("it has no whole frame");
  const blocks = await Promise.all(data.blocks.map(async (block) => ({ ...block, bytes: await unpack(block.body) })));
  const viewer = new Viewer(data, new Movie(blocks), new Level(await unpack(data.shape)));
  viewer.describe();
  viewer.listen();
  viewer.follow(location.hash);
  viewer.redraw();
  // For scripts, and the console: `movie.sample(time)`.
  Object.assign(window, { movie: viewer.movie });
  byId("notice").hidden = true;
} catch (error) {
  byId("notice").textContent = `This replay cannot be shown: ${error instanceof Error ? error.message : error}.`;
}
