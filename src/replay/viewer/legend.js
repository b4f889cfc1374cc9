// Says what the colours and marks mean.
import { COLOURS, ITEM_COLOURS, teamColour } from "./colours.js";
import { byId, make, tinted } from "./dom.js";

/** By heading: a sign, its colour, and its meaning. The level's colours are those of shaders.js.
 * @type {Record<string, string[][]>} */
const LEGEND = {
  Players: [
    ["◯", "#ffffff", "The chosen player"],
    ["⚑", teamColour(1), "A flag, in its owners' colour"],
    ["◎", teamColour(2), "A carrier, in the flag's colour"],
    ["◯", teamColour(2), "A wide ring: a team's objective"],
    ["●", COLOURS.flame, "A missile with wide splash"],
    ["●", COLOURS.bolt, "Any other missile"],
  ],
  "The chosen bot's mind": [
    ["╱", "#ffffff", "Its path, to a beacon at its goal"],
    ["◯", COLOURS.alarm, "An enemy that it can see"],
    ["≡", "#ffffff", "Where it last sensed someone"],
  ],
  Items: [
    ["◆", ITEM_COLOURS.health, "Health"],
    ["◆", ITEM_COLOURS.armor, "Armour"],
    ["▲", ITEM_COLOURS.weapon, "A weapon"],
    ["◆", ITEM_COLOURS.ammo, "Ammunition"],
    ["◆", ITEM_COLOURS.powerup, "A powerup, or its holder's glow"],
    ["◆", ITEM_COLOURS.other, "Any other item"],
  ],
  "The level": [
    ["■", "#5f8a98", "Floors: the higher, the lighter"],
    ["■", "#8c7550", "A door or a lift"],
    ["■", COLOURS.obstacle, "An obstacle"],
    ["●", COLOURS.smoke, "Smoke or fog"],
    ["■", "#2680e6", "Water"],
    ["■", "#66cc26", "Slime"],
    ["■", "#d9481a", "Lava"],
    ["■", "#4dffbf", "A jump pad"],
    ["■", "#b373ff", "A teleporter"],
  ],
  "The timeline": [
    ["|", teamColour(1), "A death, in the killer's colour"],
    ["▮", teamColour(2), "An objective scored"],
    ["★", COLOURS.star, "A highlight"],
  ],
};

export function showLegend() {
  for (const [heading, entries] of Object.entries(LEGEND)) {
    const rows = entries.map(([sign, colour, meaning]) => make("p", "", tinted(make("b", "", sign), colour), meaning));
    byId("legend-list").append(make("div", "", make("h3", "", heading), ...rows));
  }
}

/** @param {string} heat @param {number[][]} cubes @param {number} cell */
export function showHeatLegend(heat, cubes, cell) {
  const most = cubes.reduce((most, cube) => Math.max(most, cube[3]), 0);
  const [title, peak] = heat === "deaths" ? ["Deaths", `${most}`] : ["Time spent", `${(most / 1000).toFixed(1)} s`];
  const parts = [make("b", "", title), "0", make("i", ""), `${peak} in a ${cell}-unit cube`];
  byId("heat").replaceChildren(...(heat === "none" ? [] : parts));
}
