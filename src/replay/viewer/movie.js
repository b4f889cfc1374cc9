// Decodes the movie's blocks, as docs/replay-format.md describes them, and samples them at any time.
/** @import { Vec } from "./space.js" */
import { add, mix, times, turn } from "./space.js";

/**
 * @typedef {Map<number, Int32Array>} Table Each row is its cells, and then the pace of the first three.
 * @typedef {{ kind: number, player: number, other: number, thing: number, at: Vec, view: Vec, time: number, end?: Vec }} Happening
 * @typedef {{ time: number, joined: boolean, tables: Table[], names: Map<number, string>, events: Happening[] }} Frame
 * @typedef {{ first: number, last: number, bytes: Uint8Array }} Block
 * @typedef {{ id: number, name: string, at: Vec, pitch: number, yaw: number, alive: boolean, playing: boolean,
 *   crouched: boolean, health: number, armor: number, ammo: number, weapon: number, team: number, score: number,
 *   powers: number }} Player
 * @typedef {{ time: number, frame: Frame, players: Player[], missiles: { at: Vec, from: Vec, weapon: number }[],
 *   movers: Map<number, { at: Vec, angles: Vec }> }} Moment
 */

export const TABLE = {
  players: 0,
  missiles: 1,
  movers: 2,
  items: 3,
  match: 4,
  goals: 5,
  paths: 6,
  beliefs: 7,
  objectives: 8,
  smoke: 9,
  obstacles: 10,
  destroyed: 11,
};
export const EVENT = { teleport: 4, fire: 5, explosion: 6, pickup: 7, death: 11 };
const TAG = { frame: 0, events: 1, notes: 2, names: 3, firstTable: 16 };
const CELLS = 20;
const MISSILE_STEPS = 256;
const KEPT_BLOCKS = 4;

export class Reader {
  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
    this.at = 0;
  }

  more() {
    return this.at < this.bytes.length;
  }

  whole() {
    for (let value = 0, scale = 1; this.more(); scale *= 128) {
      const byte = this.bytes[this.at++];
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
    throw new Error("a block ends in the middle of a number");
  }

  signed() {
    const value = this.whole();
    return value % 2 ? -(value + 1) / 2 : value / 2;
  }

  slice() {
    const length = this.whole();
    this.at += length;
    return this.bytes.subarray(this.at - length, this.at);
  }
}

/** @param {string} base64 */
export async function unpack(base64) {
  if (!base64) return new Uint8Array();
  const packed = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate-raw"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** @param {number} mask @param {(bit: number) => void} visit */
function eachBit(mask, visit) {
  for (let bit = 0, left = mask; left > 0; bit++, left = Math.floor(left / 2)) if (left % 2) visit(bit);
}

/** @param {ArrayLike<number>} cells @returns {Vec} */
export const fine = (cells, at = 0) => [cells[at] / 8, cells[at + 1] / 8, cells[at + 2] / 8];

/** @param {ArrayLike<number>} cells @returns {Vec} */
export const coarse = (cells) => [cells[0] * 16, cells[1] * 16, cells[2] * 16];

/** @param {Table} table @returns {Table} */
function coasted(table) {
  return new Map([...table].map(([id, row]) => [id, row.map((cell, at) => (at < 3 ? cell + row[CELLS + at] : cell))]));
}

/** @param {Reader} from @param {Table} before @param {boolean} moving */
function changed(from, before, moving) {
  const table = new Map(before);
  for (let id = 0, head = from.whole(); head; id++, head = from.whole()) {
    const spelling = head % 2 ? from.whole() : 0;
    id += Math.floor(spelling / 2);
    const known = table.get(id);
    const row = known?.slice() ?? new Int32Array(CELLS + 3);
    eachBit(Math.floor(head / 2), (column) => {
      const miss = from.signed();
      if (column < CELLS) row[column] += miss;
      if (column < 3 && moving && known) row[CELLS + column] += miss;
    });
    if (spelling % 2) table.delete(id);
    else table.set(id, row);
  }
  return table;
}

/** @param {Reader} from @param {Frame} frame @param {boolean} anchored @returns {Happening} */
function readEvent(from, frame, anchored) {
  const [kind, cells] = [from.whole(), new Int32Array(12)];
  eachBit(from.whole(), (bit) => {
    if (bit === 7 || bit === 8) from.slice();
    else cells[bit] = from.signed();
  });
  const anchor = anchored ? frame.tables[TABLE.players].get(cells[0] - 1) : undefined;
  if (anchor) {
    for (let axis = 0; axis < 3; axis++) cells[4 + axis] += anchor[axis];
    cells.set(anchor.subarray(3, 5), 9);
  }
  const [player, other] = [cells[0] - 1, cells[2] - 1];
  return { kind, player, other, thing: cells[1], at: fine(cells, 4), view: fine(cells, 9), time: frame.time };
}

/** @param {Reader} from */
function readNames(from) {
  const names = /** @type {Map<number, string>} */ (new Map());
  while (from.more()) names.set(from.whole(), new TextDecoder().decode(from.slice()));
  return names;
}

/** @param {Block} block @param {Block | undefined} before */
function decode(block, before) {
  const from = new Reader(block.bytes);
  const joined = from.whole() - 1 === block.first - (before?.last ?? Number.NaN);
  const frames = /** @type {Frame[]} */ ([]);
  /** @type {Frame} */
  let frame = {
    time: block.first,
    joined,
    tables: Object.keys(TABLE).map(() => new Map()),
    names: new Map(),
    events: [],
  };
  while (from.more()) {
    const tag = from.whole();
    const table = tag - TAG.firstTable;
    if (tag === TAG.frame) {
      const tables = frame.tables.map((rows, number) => (number <= TABLE.movers ? coasted(rows) : rows));
      frame = { ...frame, time: frame.time + from.whole(), joined: joined || frames.length > 0, tables, events: [] };
      frames.push(frame);
    } else if (tag === TAG.events || tag === TAG.notes) {
      for (let left = from.whole(); left > 0; left--) frame.events.push(readEvent(from, frame, tag === TAG.events));
    } else if (tag === TAG.names) frame.names = readNames(new Reader(from.slice()));
    else if (table < 0) from.slice();
    else {
      const rows = changed(from, frame.tables[table] ?? new Map(), table <= TABLE.movers);
      if (table < frame.tables.length) frame.tables[table] = rows;
    }
  }
  return frames;
}

/** @param {Frame} frame @param {number} id */
export const nameOf = (frame, id) => frame.names.get(id) ?? `Player ${id}`;

/** By a teleporter, or by coming to life. @type {(player: Int32Array, next: Int32Array) => boolean} */
const isMoved = (player, next) => next[13] !== player[13] || (player[10] !== 0 && next[10] === 0);
/** @type {(missile: Int32Array, next: Int32Array) => boolean} */
const isAnother = (missile, next) => next[3] !== missile[3] || next[4] !== missile[4];

export class Movie {
  /** @param {Block[]} blocks */
  constructor(blocks) {
    this.blocks = blocks;
    this.first = blocks[0].first;
    this.last = blocks[blocks.length - 1].last;
    this.decoded = /** @type {Map<number, Frame[]>} */ (new Map());
  }

  /** @param {number} block */
  frames(block) {
    if (!this.blocks[block]) return [];
    const frames = this.decoded.get(block) ?? decode(this.blocks[block], this.blocks[block - 1]);
    this.decoded.delete(block);
    this.decoded.set(block, frames);
    for (const old of [...this.decoded.keys()].slice(0, -KEPT_BLOCKS)) this.decoded.delete(old);
    return frames;
  }

  /** The frames of the block that holds a time, and of those on either side. @param {number} time */
  around(time) {
    const block = Math.max(
      0,
      this.blocks.findLastIndex((block) => block.first <= time),
    );
    return [block - 1, block, block + 1].flatMap((block) => this.frames(block));
  }

  /** The frames after one time, up to another that is under a block later. @param {number} from @param {number} to */
  between(from, to) {
    return this.around(to).filter((frame) => frame.time > from && frame.time <= to);
  }

  /** @param {number} time @returns {Moment} */
  sample(time) {
    const frames = this.around(time);
    const place = Math.max(
      0,
      frames.findLastIndex((frame) => frame.time <= time),
    );
    const frame = frames[place];
    const next = frames[place + 1]?.joined ? frames[place + 1] : frame;
    const share = next.time > frame.time ? (time - frame.time) / (next.time - frame.time) : 0;
    /** Each row with its next, or with itself if it jumps there. */
    const pairs = (/** @type {number} */ table, /** @type {(row: Int32Array, to: Int32Array) => boolean} */ jumps) =>
      [...frame.tables[table]].map(([id, row]) => {
        const later = next.tables[table].get(id);
        const to = later && !jumps(row, later) ? later : row;
        const [from, toward] = [fine(row, 3), fine(to, 3)];
        const angles = /** @type {Vec} */ (from.map((angle, axis) => turn(angle, toward[axis], share)));
        return { id, row, at: mix(fine(row), fine(to), share), angles };
      });
    const players = pairs(TABLE.players, isMoved).map(({ id, row, at, angles: [pitch, yaw] }) => {
      const [flags, ammo, health, armor, weapon, life, team, score, , powers] = row.subarray(5);
      const state = { alive: life === 0, playing: life < 2, crouched: (flags & 2) > 0 };
      return {
        id,
        name: nameOf(frame, id),
        at,
        pitch,
        yaw,
        ...state,
        health,
        armor,
        ammo,
        weapon,
        team,
        score,
        powers,
      };
    });
    const missiles = pairs(TABLE.missiles, isAnother).map(({ row, at }) => {
      const tail = add(at, fine(row, CELLS), -2);
      return { at: times(at, 8 / MISSILE_STEPS), from: times(tail, 8 / MISSILE_STEPS), weapon: row[3] };
    });
    return {
      time,
      frame,
      players,
      missiles,
      movers: new Map(pairs(TABLE.movers, () => false).map((it) => [it.id, it])),
    };
  }
}
