// The data that mod.rs and timeline.rs put in the page.
/** @import { Vec } from "./space.js" */

/**
 * @typedef {{ shape: { Sphere?: { center: Vec, radius: number }, Box?: { min: Vec, max: Vec } },
 *   sight_distance: number }} Fog
 * @typedef {{ map: string, mode: string, teams: boolean,
 *   weapons: { name: string, beam: number, splash_radius: number }[], items: { name: string, category: string }[],
 *   hull: { min: Vec, max: Vec }, eye_heights: number[], fog?: Fog[] }} About
 * @typedef {{ time: number, kind: string, player: number, other: number, team: number, team_kill: boolean,
 *   text: string }} Story An event worth telling. `other` is a death's killer, and -1 is nobody.
 * @typedef {{ time: number, teams: number[], players: number[][] }} GraphSample Each player is an id, a team, a score,
 *   health and armour.
 * @typedef {{ name: string, pickups: number[][] }} ItemLane Each pickup is a time, a player and a team.
 * @typedef {{ id: number, name: string, team: number, score: number }} Standing
 * @typedef {{ time: number, teams: number[], players: Standing[] }} MatchResult
 * @typedef {{ from_seconds: number, at_seconds: number, player: string, slot: number, what: string }} Highlight
 * @typedef {{ about: About, truncated: boolean, damaged: number, activities: string[], shape: string,
 *   blocks: { first: number, last: number, body: string }[], highlights: Highlight[], cell: number,
 *   heat: Record<string, number[][]> | null,
 *   timeline: { stories: Story[], samples: GraphSample[], items: ItemLane[], results: MatchResult[],
 *     roster: Record<string, number> } }} Data
 */

/** @returns {Data} */
export const readData = () => JSON.parse(document.getElementById("data")?.textContent ?? "");
