// Plays a match on Debian's server, as tests/server does: with the network off, and a clock that never waits.
import { execFileSync } from "node:child_process";
import { closeSync, copyFileSync, mkdirSync, openSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { folder } from "./support.js";

const DATA = "/usr/lib/openarena-server";

/** Gives the first replay, and the lines of the server's log. @param {string} name @param {string[]} script */
export function playOnServer(name, script) {
  const home = join(folder, name);
  const module = basename(process.env.MODULE);
  mkdirSync(join(home, "baseoa"), { recursive: true });
  copyFileSync(process.env.MODULE, join(home, "baseoa", module));
  const launch = { dedicated: 1, net_enabled: 0, vm_game: 0, sv_pure: 0, sv_maxclients: 16, com_basegame: "baseoa" };
  const paths = { fs_basepath: DATA, fs_homepath: home };
  const game = { ringer_game: join(DATA, "baseoa", module), ringer_seed: 1, ringer_record: 1, g_doWarmup: 0 };
  const settings = Object.entries(game).map(([cvar, value]) => `set ${cvar} "${value}"`);
  writeFileSync(join(home, "script"), [...settings, ...script, "quit\n"].join("\n"));

  const input = openSync(join(home, "script"), "r");
  const output = openSync(join(home, "console"), "w");
  const words = Object.entries({ ...launch, ...paths }).flatMap(([cvar, value]) => ["+set", cvar, `${value}`]);
  const env = { ...process.env, LD_PRELOAD: resolve(process.env.CLOCK) };
  execFileSync("/usr/lib/ioquake3/ioq3ded", words, { stdio: [input, output, output], env, timeout: 300_000 });
  for (const file of [input, output]) closeSync(file);
  const replays = join(home, "baseoa/ringer/replays");
  const log = readFileSync(join(home, "console"), "utf8").split("\n");
  return { replay: join(replays, readdirSync(replays).sort()[0]), log };
}
