// Reads and writes the part of an address that names a moment: `#t=1:20&player=Ada&camera=chase&heat=deaths`.

/**
 * @typedef {{ id: number, name: string }} Named
 * @typedef {{ t?: string, player?: string, camera?: string, heat?: string, graph?: string, cut?: string,
 *   view?: string }} Link
 */

/** @param {string} hash @returns {Link} */
export const readLink = (hash) => Object.fromEntries(new URLSearchParams(hash.slice(1)));

/** @param {Link} link */
export function writeLink(link) {
  const parts = Object.entries(link).filter(([, value]) => value);
  return `#${new URLSearchParams(parts)}`.replaceAll("%3A", ":").replaceAll("%2C", ",");
}

/** Milliseconds, from `80`, `1:20.5` or `1:02:03`; NaN if it is none of those. @param {string} text */
export const readTime = (text) => Math.round(1000 * text.split(":").reduce((sum, part) => 60 * sum + Number(part), 0));

/** @param {number} ms */
export function writeTime(ms) {
  const seconds = (Math.floor(ms) % 60000) / 1000;
  return `${Math.floor(ms / 60000)}:${seconds < 10 ? "0" : ""}${seconds}`;
}

/** A number is a slot, and anything else a name, in any case. @param {string} text @param {Named[]} players */
export function readPlayer(text, players) {
  if (/^-?\d+$/.test(text)) return Number(text);
  const exact = players.find(({ name }) => name === text);
  return (exact ?? players.find(({ name }) => name.toLowerCase() === text.toLowerCase()))?.id;
}

/** The name, unless that would be read as someone else. @param {Named} player @param {Named[]} players */
export const writePlayer = ({ id, name }, players) => (name && readPlayer(name, players) === id ? name : `${id}`);
