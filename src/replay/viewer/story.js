// Tells the match in words: the feed, each player's record, and the result.
/** @import { Data, MatchResult, Story } from "./data.js" */
/** @import { Moment } from "./movie.js" */
import { colourOf, loadColour, teamColour } from "./colours.js";
import { make, named, tinted } from "./dom.js";
import { TABLE } from "./movie.js";

export const PHASE = { match: 0, warmup: 1, over: 2 };
const FEED_MS = 7000;
const FEED_LINES = 6;
/** @type {Record<string, string>} */
const VERBS = { take: "took", drop: "dropped", return: "returned" };

/** @param {Moment} moment */
export const phaseOf = (moment) => moment.frame.tables[TABLE.match].get(0)?.[0] ?? PHASE.match;

/** @param {Data} data @param {Moment} moment */
export const resultAt = (data, moment) =>
  phaseOf(moment) === PHASE.over ? data.timeline.results.findLast(({ time }) => time <= moment.time) : undefined;

/** Kills, team kills and deaths by player, since the match or the warm-up began. @param {Story[]} past */
export function recordsOf(past) {
  const records = /** @type {Map<number, number[]>} */ (new Map());
  const count = (/** @type {number} */ player, /** @type {number} */ column) => {
    const record = records.get(player) ?? [0, 0, 0];
    record[column]++;
    records.set(player, record);
  };
  let isOver = false;
  for (const { kind, player, other, team_kill, text } of past) {
    if (kind === "phase") isOver = text === "over";
    if (isOver) continue;
    if (kind === "phase") records.clear();
    if (kind === "join") records.delete(player);
    if (kind !== "death") continue;
    count(player, 2);
    if (other !== player) count(other, team_kill ? 1 : 0);
  }
  return records;
}

/** @param {Moment} moment @param {Story} story */
function told(moment, { kind, player, other, team_kill, text }) {
  const who = player < 0 ? [] : [named(moment, player)];
  const killer = other < 0 || other === player ? [] : [named(moment, other)];
  if (kind === "death")
    return make("p", kind, ...killer, make("span", "chip", team_kill ? `${text}, team kill` : text), ...who);
  if (kind.endsWith("chat"))
    return make("p", "chat", ...who, make("bdi", "", kind === "chat" ? text : `(team) ${text}`));
  if (!VERBS[kind]) return make("p", kind, ...who, make("span", "chip", kind === "score" ? "scored" : text));
  const load = tinted(make("b", "", text), loadColour(text));
  const article = text.endsWith("flag") ? "the" : "a";
  if (player >= 0) return make("p", kind, ...who, make("span", "", `${VERBS[kind]} ${article} `, load));
  return make("p", kind, make("span", "", `${article} `, load, ` was ${kind === "take" ? "taken" : VERBS[kind]}`));
}

/** @param {Moment} moment @param {Story[]} past */
export function feedOf(moment, past) {
  const recent = past.filter(({ time, kind }) => time > moment.time - FEED_MS && kind !== "phase" && kind !== "join");
  return recent.slice(-FEED_LINES).map((story) => told(moment, story));
}

/** Who won, and by what. @param {MatchResult} result @param {boolean} hasTeams */
export function verdictOf({ teams, players }, hasTeams) {
  const sides = hasTeams
    ? ["Red", "Blue"].map((name, side) => ({ name, score: teams[side], colour: teamColour(side + 1) }))
    : players.map((player) => ({ ...player, colour: colourOf(player) }));
  const [first, second] = sides.toSorted((a, b) => b.score - a.score);
  if (!first) return [];
  const margin = second ? `${first.score} : ${second.score}` : `${first.score}`;
  if (first.score === second?.score) return [make("h2", "verdict", `A draw, ${margin}`)];
  return [make("h2", "verdict", tinted(make("bdi", "name", first.name), first.colour), ` wins ${margin}`)];
}
