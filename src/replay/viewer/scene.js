// What a moment looks like: players, items, shots, and one bot's mind.
/** @import { Level } from "./level.js" */
/** @import { About } from "./main.js" */
/** @import { Happening, Moment, Movie, Player } from "./movie.js" */
/** @import { Sketch } from "./sketch.js" */
/** @import { Vec } from "./space.js" */
import { coarse, fine, TABLE } from "./movie.js";
import { add, axes, mix, times, UP } from "./space.js";

/** @type {(hex: string) => Vec} */
const rgb = (hex) => /** @type {Vec} */ ([1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16) / 255));

const PALETTE = [
  "#ffb03a",
  "#4fd6ff",
  "#ff6b9d",
  "#8ee858",
  "#b794ff",
  "#ffe95c",
  "#3ee6b8",
  "#ff8160",
  "#8fb0ff",
  "#f0f0f0",
];
const TEAM_COLOURS = ["#f0f0f0", "#ff5f5f", "#58a6ff"];
/** For teams past blue, and like neither it nor red. */
const FURTHER_COLOURS = ["#3ee6b8", "#ffb03a", "#ff9de2", "#8ee858", "#ffe95c", "#b794ff"];
/** @type {Record<string, string>} */
const ITEM_COLOURS = { health: "#6fe89a", armor: "#ffd25e", weapon: "#eef3ff", ammo: "#8f9db8", powerup: "#c07dff" };
const [WHITE, DARK, FLAME, ALARM, SMOKE] = ["#ffffff", "#1a2030", "#ff9438", "#ff5f5f", "#8a93a3"].map(rgb);
const KIND = { teleport: 4, fire: 5, explosion: 6, pickup: 7, death: 11 };
const CARRY = 2;
const FADE_MS = 700;
const TRAIL_MS = 1500;

/** @param {number} team */
const teamColour = (team) => TEAM_COLOURS[team] ?? FURTHER_COLOURS[(team >>> 0) % FURTHER_COLOURS.length];

/** @param {{ id: number, team: number }} player */
export const colourOf = ({ id, team }) => (team ? teamColour(team) : PALETTE[id % PALETTE.length]);

/** The rows of paths or beliefs that are one bot's, each with the rest of its id. @param {Moment} moment @param {number} table @param {number} bot */
export function ofMind(moment, table, bot) {
  const rows = [...moment.frame.tables[table]].filter(([id]) => id >> 12 === bot);
  return rows.map(([id, row]) => ({ part: id & 4095, row })).sort((a, b) => b.part - a.part);
}

export class Scene {
  /** @param {About} about @param {Level} level @param {Movie} movie */
  constructor(about, level, movie) {
    this.about = about;
    this.level = level;
    this.movie = movie;
    this.sole = about.hull.min[2];
    this.scale = (about.hull.max[2] - this.sole) / 56;
  }

  /** @param {Player} player */
  eye(player) {
    return add(player.at, UP, this.about.eye_heights[player.crouched ? 1 : 0]);
  }

  /** @param {Vec} origin */
  feet(origin) {
    return add(origin, UP, this.sole + 2);
  }

  /** @param {Sketch} sketch @param {Moment} moment @param {Player | undefined} chosen @param {string} camera */
  draw(sketch, moment, chosen, camera) {
    const frames = this.movie.around(moment.time).filter((frame) => frame.time <= moment.time);
    for (const event of frames.filter((frame) => frame.time > moment.time - FADE_MS).flatMap((frame) => frame.events)) {
      this.drawEvent(sketch, event, (moment.time - event.time) / FADE_MS, moment);
    }
    for (const { at, from, weapon } of moment.missiles) {
      const heavy = this.about.weapons[weapon]?.splash_radius > 48;
      sketch.line(sketch.glows, at, from, heavy ? FLAME : rgb("#6cc4ff"), heavy ? 5 : 2, 0.9, 0);
      sketch.glow(at, heavy ? 22 : 12, heavy ? FLAME : rgb("#6cc4ff"));
      if (heavy) sketch.lights.push({ at, reach: 220, colour: times(FLAME, 0.7) });
    }
    for (const player of moment.players.filter(
      (player) => player.playing && (player !== chosen || camera !== "eyes"),
    )) {
      this.drawPlayer(sketch, player, camera === "overhead" ? 1.35 : 1);
      if (!player.alive) continue;
      let [from, opacity] = [this.feet(player.at), 0.6];
      for (const frame of frames.filter((frame) => frame.time > moment.time - TRAIL_MS).reverse()) {
        const row = frame.tables[TABLE.players].get(player.id);
        if (!row || row[13] !== moment.frame.tables[TABLE.players].get(player.id)?.[13]) break;
        const [to, fainter] = [this.feet(fine(row)), 0.6 * (1 - (moment.time - frame.time) / TRAIL_MS)];
        sketch.line(sketch.glows, from, to, rgb(colourOf(player)), 3, opacity, fainter);
        [from, opacity] = [to, fainter];
      }
    }
    this.drawThings(sketch, moment);
    for (const row of moment.frame.tables[TABLE.smoke].values()) this.drawSmoke(sketch, row);
    if (chosen?.alive) this.drawMind(sketch, moment, chosen, camera);
  }

  /** @param {Sketch} sketch @param {Moment} moment */
  drawThings(sketch, moment) {
    for (const row of moment.frame.tables[TABLE.items].values()) {
      const category = this.about.items[row[3]]?.category;
      const [colour, size] = [rgb(ITEM_COLOURS[category] ?? "#7fe3e0"), category === "ammo" ? 6 : 10];
      const gem = [
        [-1.3 * size, 0],
        [0, size],
        [1.3 * size, 0],
      ];
      sketch.lathe(
        sketch.props,
        add(fine(row), UP, 4),
        axes(0, moment.time / 12),
        gem,
        colour,
        category === "weapon" ? 3 : 4,
      );
      if (category === "powerup") sketch.glow(fine(row), 40, colour, 0.6);
    }
    for (const row of moment.frame.tables[TABLE.objectives].values()) {
      const foot = this.feet(moment.players.find(({ id }) => id === row[5] - 1)?.at ?? fine(row));
      const colour = rgb(teamColour(row[3]));
      const tier = Math.min(row[3], 8);
      if (row[4] !== CARRY) {
        sketch.ring(sketch.glows, add(foot, UP, 2 * tier), Math.max(row[6], 24) + 4 * tier, colour, 0.5);
        continue;
      }
      const [forward, left] = axes(0, moment.time / 30);
      sketch.lathe(
        sketch.bodies,
        foot,
        axes(0, 0),
        [
          [0, 2],
          [100, 2],
          [104, 0],
        ],
        WHITE,
        4,
      );
      sketch.lathe(
        sketch.bodies,
        add(foot, UP, 82),
        [times(left, 0.15), UP, forward],
        [
          [0, 22],
          [52, 0],
        ],
        rgb("#ffd25e"),
        4,
      );
    }
  }

  /** A haze within contour lines, through which the players still show. @param {Sketch} sketch @param {Int32Array} row */
  drawSmoke(sketch, row) {
    const [middle, [x, y, z]] = [fine(row), fine(row, 3)];
    const opacity = 0.6 * Math.min(1, (2 * Math.min(x, y)) / Math.max(row[7], 1));
    sketch.glow(middle, Math.min(x, y), SMOKE, opacity);
    for (const height of [-0.8, -0.4, 0, 0.4, 0.8]) {
      const level = add(middle, UP, height * z);
      if (!row[6]) {
        sketch.ring(sketch.glows, level, x * Math.sqrt(1 - height * height), SMOKE, opacity);
        continue;
      }
      const corner = (/** @type {number} */ turn) => add(level, [turn & 2 ? x : -x, (turn + 1) & 2 ? y : -y, 0]);
      for (const turn of [0, 1, 2, 3]) sketch.line(sketch.glows, corner(turn), corner(turn + 1), SMOKE, 1.5, opacity);
    }
  }

  /** @param {Sketch} sketch @param {Player} player @param {number} enlargement */
  drawPlayer(sketch, player, enlargement) {
    const [colour, feet, size] = [rgb(colourOf(player)), this.feet(player.at), this.scale * enlargement];
    const sized = (/** @type {Vec[]} */ frame) => frame.map((axis) => times(axis, size));
    const stance = sized(axes(0, player.yaw));
    if (!player.alive)
      return sketch.lathe(
        sketch.props,
        feet,
        stance,
        [
          [0, 18],
          [6, 13],
          [7, 0],
        ],
        mix(colour, DARK, 0.65),
      );
    const [forward, left, up] = sized(axes(player.pitch, player.yaw));
    const tall = player.crouched ? 24 : 38;
    const head = add(feet, stance[2], tall + 9);
    sketch.lathe(
      sketch.bodies,
      feet,
      stance,
      [
        [0, 0],
        [0, 6],
        [tall * 0.45, 10],
        [tall * 0.85, 15],
        [tall, 10],
        [tall, 0],
      ],
      colour,
    );
    sketch.lathe(
      sketch.bodies,
      head,
      [forward, left, up],
      [
        [-8, 0],
        [-6, 7],
        [3, 8.5],
        [8, 5],
        [9, 0],
      ],
      mix(colour, WHITE, 0.45),
    );
    sketch.lathe(
      sketch.props,
      head,
      [left, times(up, 0.5), forward],
      [
        [3, 8],
        [9.5, 7],
        [9.5, 0],
      ],
      DARK,
      4,
    );
    const grip = add(add(head, stance[2], -16), left, -12);
    sketch.lathe(
      sketch.props,
      grip,
      [left, up, forward],
      [
        [-6, 0],
        [-6, 4.5],
        [14, 4.5],
        [15, 2.5],
        [30, 2.5],
        [30, 0],
      ],
      rgb("#c9d3e6"),
      4,
    );
    if (player.powers) sketch.glow(player.at, 56 * size, rgb(ITEM_COLOURS.powerup), 0.6);
  }

  /** @param {Sketch} sketch @param {Happening} event @param {number} age From 0 to 1. @param {Moment} moment */
  drawEvent(sketch, event, age, moment) {
    const [weapon, player] = [this.about.weapons[event.thing], moment.players.find(({ id }) => id === event.player)];
    const [colour, left] = [player ? rgb(colourOf(player)) : WHITE, 1 - age];
    if (event.kind === KIND.explosion) {
      const radius = Math.max(weapon?.splash_radius ?? 0, 16);
      sketch.glow(event.at, radius * (0.4 + 0.7 * Math.sqrt(age)), FLAME, left * left);
      if (radius > 48)
        sketch.lights.push({ at: add(event.at, UP, 16), reach: 3 * radius, colour: times(FLAME, 1.6 * left * left) });
    } else if (event.kind === KIND.fire && weapon?.beam && age < 0.3) {
      const [eye, [aim, side]] = [add(event.at, UP, this.about.eye_heights[0]), axes(event.view[0], event.view[1])];
      event.end ??= add(eye, aim, this.level.cast(eye, aim, weapon.beam));
      const muzzle = add(add(add(eye, UP, -10), aim, 24), side, -8);
      sketch.line(
        sketch.glows,
        muzzle,
        event.end,
        mix(colour, WHITE, 0.4),
        1.5,
        0.85 * (1 - age / 0.3),
        0.4 * (1 - age / 0.3),
      );
    } else if (event.kind === KIND.death) {
      sketch.glow(event.at, 40 + 50 * age, colour, left);
      sketch.ring(sketch.marks, this.feet(event.at), 20 + 90 * Math.sqrt(age), colour, left);
    } else if (event.kind === KIND.teleport || event.kind === KIND.pickup) {
      sketch.ring(sketch.glows, add(this.feet(event.at), UP, 12 + 50 * age), 24, colour, left);
    }
  }

  /** @param {Sketch} sketch @param {Moment} moment @param {Player} bot @param {string} camera */
  drawMind(sketch, moment, bot, camera) {
    const [colour, goal] = [rgb(colourOf(bot)), moment.frame.tables[TABLE.goals].get(bot.id)];
    const raised = (/** @type {Int32Array} */ row) => add(this.feet(coarse(row)), UP, 9);
    if (camera !== "eyes") sketch.ring(sketch.marks, this.feet(bot.at), 30 * this.scale, WHITE);
    let from = this.feet(bot.at);
    for (const { row } of ofMind(moment, TABLE.paths, bot.id)) {
      sketch.line(sketch.marks, from, raised(row), mix(colour, WHITE, 0.5), 3, 0.95);
      from = raised(row);
    }
    if (goal?.[6]) {
      sketch.line(sketch.marks, raised(goal), add(raised(goal), UP, 200), colour, 7, 0.9, 0);
      for (const radius of [14, 28]) sketch.ring(sketch.marks, raised(goal), radius, colour);
    }
    for (const { part, row } of ofMind(moment, TABLE.beliefs, bot.id)) {
      const other = moment.players.find(({ id }) => id === part);
      if (!other?.alive) continue;
      if (row[3] & 1) sketch.ring(sketch.marks, this.feet(other.at), 26 * this.scale, row[3] & 2 ? ALARM : colour);
      else {
        for (const lift of [0, 24, 48])
          sketch.ring(sketch.marks, add(raised(row), UP, lift), 17, rgb(colourOf(other)), 0.6);
        sketch.line(sketch.marks, coarse(row), other.at, rgb(colourOf(other)), 1, 0.45, 0);
      }
    }
  }
}
