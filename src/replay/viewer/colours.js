// The colours that mean something. The picture, the panels and the legend all take them from here.
/** @import { Vec } from "./space.js" */

/** @type {(hex: string) => Vec} */
export const rgb = (hex) =>
  /** @type {Vec} */ ([1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16) / 255));

const PALETTE = "#ffb03a #4fd6ff #ff6b9d #8ee858 #b794ff #ffe95c #3ee6b8 #ff8160 #8fb0ff #f0f0f0".split(" ");
const TEAM_COLOURS = ["#f0f0f0", "#ff5f5f", "#58a6ff"];
/** For teams past blue, and like neither it nor red. */
const FURTHER_COLOURS = ["#3ee6b8", "#ffb03a", "#ff9de2", "#8ee858", "#ffe95c", "#b794ff"];

/** @type {Record<string, string>} */
export const ITEM_COLOURS = {
  health: "#6fe89a",
  armor: "#ffd25e",
  weapon: "#eef3ff",
  ammo: "#8f9db8",
  powerup: "#c07dff",
  other: "#7fe3e0",
};
export const COLOURS = {
  flame: "#ff9438",
  bolt: "#6cc4ff",
  alarm: "#ff5f5f",
  smoke: "#aab2c0",
  obstacle: "#d9805a",
  star: "#ffd25e",
};
export const WHITE = rgb("#ffffff");

/** @param {number} team */
export const teamColour = (team) => TEAM_COLOURS[team] ?? FURTHER_COLOURS[(team >>> 0) % FURTHER_COLOURS.length];

/** @param {{ id: number, team: number }} player */
export const colourOf = ({ id, team }) => (team ? teamColour(team) : PALETTE[Math.max(id, 0) % PALETTE.length]);

/** @param {string} name As a take, a drop or a return names what is carried. */
export const loadColour = (name) => teamColour(["red flag", "blue flag"].indexOf(name) + 1);
