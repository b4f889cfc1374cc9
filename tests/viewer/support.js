import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const GOLDEN = "tests/replay/golden-1.replay";
export const folder = mkdtempSync(join(tmpdir(), "ringer-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

/** Runs `ringer replay`, and gives its report. */
export const ringer = (...words) => JSON.parse(execFileSync(process.env.RINGER, ["replay", ...words, "--json"]));

/** Records a match in the arena, and gives the file's path. */
export function arena(seed, minutes) {
  const path = join(folder, `${seed}.replay`);
  execFileSync(process.env.ARENA, ["--seed", seed, "--minutes", minutes, "--bots", 6, "--rewind", "--record", path]);
  return path;
}

/** Records what scenery.c describes, and gives the file's path. */
export function scenery(map) {
  const path = join(folder, "scenery.replay");
  execFileSync(process.env.SCENERY, [path, map]);
  return path;
}
