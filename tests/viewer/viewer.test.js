import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { drawn, go, open, picture, press, SCREENS } from "./browser.js";
import { arena, folder, GOLDEN, ringer, scenery } from "./support.js";

const match = arena(1, 1);

test("the page decodes the same positions as the library", async (context) => {
  const file = ringer("export", match, "--format", "jsonl", "--every", "333", "--output", folder).files[1];
  const rows = readFileSync(file, "utf8").trim().split("\n").map(JSON.parse);
  const page = await open(context, match, "t=0");
  const errors = await page.evaluate(
    (rows) =>
      rows.map(({ time_ms, player, x, y, z, yaw, health }) => {
        const shown = window.movie.sample(window.movie.first + time_ms).players.find(({ id }) => id === player);
        return Math.hypot(shown.at[0] - x, shown.at[1] - y, shown.at[2] - z, shown.yaw - yaw, shown.health - health);
      }),
    rows,
  );
  assert.ok(rows.length > 500 && Math.max(...errors) < 0.001, `${Math.max(...errors)}`);
});

test("every camera and heatmap paints a different picture", async (context) => {
  const [page, seen] = [await open(context, match, "t=20"), new Set()];
  for (const key of ["1", "h", "h", "2", "3", "]"]) {
    await press(page, key);
    const { painted, pixels } = await picture(page);
    assert.ok(painted > 0.1, `${key}: ${painted}`);
    seen.add(pixels);
  }
  assert.equal(seen.size, 6);
});

test("it plays, reverses, steps, and jumps to kills", async (context) => {
  const page = await open(context, match, "t=20");
  assert.deepEqual(
    [await press(page, "ArrowRight"), await press(page, "."), await press(page, ",", ",")],
    [25000, 25050, 24950],
  );
  await press(page, " ");
  const ahead = await press(page, " ");
  await press(page, "ArrowUp", "r");
  assert.ok(ahead > 24950 && (await press(page, " ")) < ahead);
  assert.equal(await page.textContent("#speed"), "2×");

  const { kills } = ringer("info", match);
  assert.equal(await page.locator("#marks .death").count(), kills);
  assert.equal(await press(page, "End"), 60000);
  const deaths = await page.locator("#scores .row > :last-child").allTextContents();
  assert.equal(
    deaths.reduce((sum, count) => sum + Number(count), 0),
    kills,
  );
  await press(page, "Home", "n", "ArrowRight");
  assert.ok((await page.locator("#feed .death").count()) > 0);
});

test("a chosen bot shows its mind, and players' text stays text", async (context) => {
  const page = await open(context, GOLDEN, "t=1");
  assert.equal(await page.textContent("#phase"), "Warm-up");
  const before = await picture(page);
  await page.click("#scores [data-player='2']");
  await drawn(page);
  assert.match(await page.textContent("#card .goal"), /^(sent|fighting)/);
  assert.ok((await page.locator("#card .belief").count()) > 0);
  assert.notEqual((await picture(page)).pixels, before.pixels);
  await press(page, "ArrowRight", "ArrowRight");
  assert.match(await page.textContent("#scores"), /<\/script><img src=x/);
  assert.match(await page.textContent("#feed"), /<b>gg<\/b>/);
  assert.equal(await page.locator("img").count(), 0);
});

test("a cut and damaged file is shown, and said to be so", async (context) => {
  const [bytes, path] = [readFileSync(match), join(folder, "cut.replay")];
  bytes[bytes.length >> 2] ^= 1;
  writeFileSync(path, bytes.subarray(0, bytes.length >> 1));
  const page = await open(context, path, "t=12");
  assert.match(await page.textContent("#mode"), /cut short · damaged blocks: 1/);
  assert.ok((await picture(page)).painted > 0.1);
});

test("a match without teams has a winner", async (context) => {
  const page = await open(context, GOLDEN, "t=99");
  assert.equal(await page.textContent("#result"), 'Ada "é", 日本 wins 2 : 1');
});

for (const [size, screen] of Object.entries(SCREENS)) {
  test(`${size}: destruction, obstacles and smoke show as they happen, and are undone by going back`, async (context) => {
    const page = await open(context, scenery("yard"), "t=0", screen);
    const seen = [];
    for (const seconds of [0.9, 1.5, 2.5, 3.5, 4.5, 5.5, 0.9]) {
      await go(page, `t=${seconds}`);
      seen.push((await picture(page)).pixels);
    }
    assert.deepEqual(
      seen.map((pixels) => seen.indexOf(pixels)),
      [0, 1, 2, 1, 4, 1, 0],
    );
  });
}
