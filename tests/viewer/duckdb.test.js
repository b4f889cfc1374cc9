import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { DuckDBInstance } from "@duckdb/node-api";
import { arena, folder, GOLDEN, ringer, scenery } from "./support.js";

const fleet = [arena(1, 2), arena(2, 2), GOLDEN];
const database = await (await DuckDBInstance.create(":memory:", { autoinstall_known_extensions: "false" })).connect();
const rows = async (query) => (await database.runAndReadAll(query)).getRows();
const counts = async (query) => Object.fromEntries((await rows(query)).map(([key, count]) => [key, Number(count)]));
const figures = (table, key) =>
  Object.fromEntries(
    Object.entries(table)
      .map(([name, it]) => [name, it[key]])
      .filter(([, count]) => count),
  );

function exported(format, table) {
  ringer("export", ...fleet, "--format", format, "--output", join(folder, format));
  return `'${join(folder, format, table)}/**/*.${format}'`;
}

test("DuckDB reads a fleet's Parquet, and agrees with mine", async () => {
  const { matches, warmup } = ringer("mine", ...fleet);
  const events = exported("parquet", "events");
  const tally = (key, where) =>
    counts(`select ${key}, count(*) from ${events} where phase = 'match' and ${where} group by 1`);
  assert.ok(matches.deaths > 100);
  assert.deepEqual(await tally("name", "type = 'death'"), figures(matches.players, "deaths"));
  assert.deepEqual(await tally("other_name", "type = 'death' and other <> player"), figures(matches.players, "kills"));
  assert.deepEqual(await tally("detail", "type = 'fire'"), figures(matches.weapons, "shots"));
  assert.deepEqual(await tally("detail", "type = 'pickup'"), figures(matches.items, "pickups"));
  // The golden match has one death whose cause only mining works out.
  assert.deepEqual(await tally("replace(detail, 'unknown', 'railgun')", "type = 'death'"), matches.causes);
  assert.deepEqual(await tally("map", "type = 'death'"), { hall: matches.deaths - 3, "yard/one": 3 });
  assert.equal(
    (await counts(`select phase, count(*) from ${events} where type = 'death' group by 1`)).warmup,
    warmup.deaths,
  );
});

test("positions are the same in Parquet, CSV and JSON Lines", async () => {
  const sums = (format) =>
    rows(
      `select map, count(*), sum(round(x * 8)), sum(health) from ${exported(format, "positions")} group by 1 order by 1`,
    );
  const parquet = await sums("parquet");
  assert.ok(parquet[0][1] > 1000);
  assert.deepEqual(await sums("csv"), parquet);
  assert.deepEqual(await sums("jsonl"), parquet);
});

test("Parquet has the whole of a long map's name", async () => {
  const name = "a long way round ".repeat(12);
  const output = join(folder, "long");
  ringer("export", scenery(name), "--format", "parquet", "--output", output);
  assert.deepEqual(await rows(`select distinct map_name from '${output}/events/**/*.parquet'`), [[name]]);
});
