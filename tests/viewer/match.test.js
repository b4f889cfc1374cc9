// The viewer and the report, on a real server's match of capture the flag, at a desktop's size and a phone's.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { drawn, go, open, picture, press, SCREENS, started, visit } from "./browser.js";
import { playOnServer } from "./server.js";
import { folder, ringer } from "./support.js";

const NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"];
const { replay, log } = playOnServer("ctf", [
  ...["set g_gametype 4", "set timelimit 0", "set capturelimit 0", "map oa_ctf4ish", "sleep 1000"],
  ...NAMES.map((name, slot) => `ringer add ${name} ${slot % 2 ? "3 blue" : "5 red"}`),
  ...["sleep 240000", "set timelimit 1", "await Exit:", "sleep 8000"],
]);
const reportPath = join(folder, "report.html");
const { highlights, death_clusters } = ringer("mine", replay, "--page", reportPath).matches;
const exported = ringer("export", replay, "--format", "jsonl", "--output", folder).files[0];
const events = readFileSync(exported, "utf8").trim().split("\n").map(JSON.parse);
const deaths = events.filter(({ type }) => type === "death");

const first = (type, detail) => events.find((it) => it.type === type && it.player !== null && it.detail === detail);
const at = (event, rest = "") => `t=${event.time_ms / 1000}${rest}`;
const logged = (pattern) => log.map((line) => line.match(pattern)).filter(Boolean);
const texts = (page, selector) => page.locator(selector).allTextContents();
const boxes = (page, selector) =>
  page.$$eval(selector, (all) => all.map((it) => it.getBoundingClientRect().toJSON()).filter(({ width }) => width));
const chosenSlot = async (page) => Number(await page.getAttribute("#scores [aria-pressed='true']", "data-player"));

/** Clicks or taps a control, which on a phone may have to be unfolded. */
async function use(page, selector) {
  const isPhone = await page.isVisible("#more");
  if (!(await page.isVisible(selector))) await page.tap(selector.startsWith("#scores") ? "#players" : "#more");
  await (isPhone ? page.tap(selector) : page.click(selector));
  return drawn(page);
}

async function theResultOutlastsTheMatch(page) {
  const [red, blue] = [1, 2].map((team) => logged(RegExp(`^CTF: \\d+ ${3 - team} 1:`)).length);
  // The log's closing scoreboard is a second early, and points are still given in that second.
  const scores = NAMES.map(
    (name, slot) => `${name} ${logged(RegExp(`^PlayerScore: ${slot} (-?\\d+)`)).at(-1)?.[1] ?? 0}`,
  );
  const over = events.find(({ phase }) => phase === "over");
  for (const hash of [at(over), "t=99:00"]) {
    await go(page, hash);
    const [names, points] = [await texts(page, "#scores .name"), await texts(page, "#scores .score")];
    assert.deepEqual(names.map((name, row) => `${name} ${points[row]}`).sort(), scores.sort());
  }
  assert.equal(await page.textContent("#phase"), "Match over");
  assert.deepEqual(await texts(page, "#teams b"), [`${red}`, `${blue}`]);
  assert.equal(
    await page.innerText("#result h2").then((text) => text.replace(/\s+/g, " ")),
    red > blue ? `Red wins ${red} : ${blue}` : `Blue wins ${blue} : ${red}`,
  );
  assert.ok(await page.isVisible("#result"));
}

async function linksNameAMoment(page) {
  assert.equal(await go(page, "t=1:20&player=cy&camera=chase"), 80000);
  assert.equal(await page.textContent("#card h2 .name"), "Cy");
  await press(page, "ArrowRight");
  await page.waitForURL(/#t=1:25&player=Cy&camera=chase$/);
  await use(page, "#scores [data-player='1']");
  await use(page, "#link");
  assert.match(await page.textContent("#message p"), /^Copied/);
  assert.match(await page.evaluate(() => navigator.clipboard.readText()), /^file:.*#t=1:25&player=Bo&camera=chase$/);
  await go(page, "t=soon&player=<i>Zed");
  assert.match(await page.textContent("#message"), /“soon” is not a time.*Nobody in this replay is called “<i>Zed”/);
}

async function flagsAndCarriersShow(page) {
  for (const [own, other] of [
    ["red", "blue"],
    ["blue", "red"],
  ]) {
    const { x, y, z } = first("take", `${own} flag`);
    await go(page, `t=0&view=${x},${y},${z + 80},400,40,90&cut=${z + 180}`);
    const shares = await picture(page);
    assert.ok(shares[own] > 0.005 && shares[other] < shares[own] / 10, `${own}: ${shares[own]}, ${shares[other]}`);
  }
  const score = events.find(({ type }) => type === "score");
  const carrying = `t=${score.time_ms / 1000 - 1}&player=${score.player}`;
  await go(page, carrying);
  assert.ok((await texts(page, "#tags .carrier .name")).includes(score.name));
  assert.match(await page.textContent("#card .load"), /Carrying: (red|blue) flag/);
  assert.equal(await page.locator(`#scores [data-player='${score.player}'] .flag`).count(), 1);
  for (const camera of ["chase", "eyes"]) {
    await go(page, `${carrying}&camera=${camera}`);
    assert.ok((await picture(page)).white < 0.005, "the pole is in the way");
  }
  for (const [type, verb] of Object.entries({ take: "took", drop: "dropped", return: "returned" })) {
    const event = first(type, "red flag") ?? first(type, "blue flag");
    await go(page, at(event));
    assert.ok((await texts(page, `#feed .${type}:visible`)).includes(`${event.name}${verb} the ${event.detail}`), type);
  }
}

async function highlightsStartAtTheirStart(page) {
  await go(page, "t=0");
  const stars = await boxes(page, "#stars button");
  assert.ok(stars.length > 2 && stars.slice(1).every((star, place) => star.left >= stars[place].right - 0.1));
  const start = ({ from_seconds }) => Math.max(Math.round(1000 * from_seconds) - 2000, 0);
  assert.equal(await use(page, "#stars [data-highlight='0']"), start(highlights[0]));
  assert.equal(await chosenSlot(page), highlights[0].slot);

  const number = highlights.findLastIndex((it) => it.kind === "multi_kill" && it.from_seconds < it.at_seconds);
  const { slot, from_seconds } = highlights[number];
  assert.ok(deaths.some((death) => death.other === slot && death.time_ms === Math.round(1000 * from_seconds)));
  await use(page, "#best");
  assert.equal(await page.locator("#highlight-list button").count(), highlights.length);
  assert.equal(await use(page, `#highlight-list [data-highlight='${number}']`), start(highlights[number]));
  assert.deepEqual([await chosenSlot(page), await page.getAttribute("body", "data-camera")], [slot, "chase"]);
}

async function nextAndPreviousFollowThePlayer(page) {
  const own = deaths.filter(({ player, other }) => player === 2 || other === 2);
  const starts = [...new Set(own.map(({ time_ms }) => time_ms - 2000))].filter((time) => time > 0);
  await go(page, "t=0&player=Cy");
  assert.deepEqual([await use(page, "#next-kill"), await press(page, "n"), await press(page, "n")], starts.slice(0, 3));
  // In one script, so that a slow machine cannot wait long between the two.
  const landings = await page.evaluate(async () => {
    const click = async (id) => {
      document.getElementById(id).click();
      await new Promise(requestAnimationFrame);
    };
    for (const id of ["next-kill", "slower", "slower", "slower", "play", "last-kill", "last-kill", "play"])
      await click(id);
    for (const id of ["faster", "faster", "faster"]) document.getElementById(id).click();
    return document.getElementById("timeline").valueAsNumber;
  });
  assert.ok(landings >= starts[1] && landings <= starts[1] + 100, `${landings} among ${starts}`);
}

async function theCardIsRightAtADeath(page) {
  // A killer who is dead too has the card of their own death.
  const kills = await page.evaluate(
    (deaths) => {
      const living = ({ time_ms }) =>
        window.movie.sample(window.movie.first + time_ms).players.filter((it) => it.alive);
      return deaths.filter((death) => living(death).some(({ id }) => id === death.other)).slice(0, 4);
    },
    deaths.slice(0, 16),
  );
  const states = [];
  for (const kill of kills) {
    await go(page, at(kill, `&player=${kill.player}`));
    assert.ok((await page.innerText("#card .killer")).startsWith(`Killed by ${kill.other_name} (${kill.detail})`));
    assert.match(await page.textContent("#card .goal"), /^At its death: (?!dead)/);
    await go(page, at(kill, `&player=${kill.other}`));
    states.push(...(await texts(page, `#card .belief:has(.name:text-is('${kill.name}')) .state`)));
  }
  assert.deepEqual(new Set(states), new Set(["dead"]));

  const shot = await page.evaluate(() => {
    for (let block = 2; ; block++) {
      for (const { time, events, tables } of window.movie.frames(block)) {
        const target = (id) => tables[5].get(id)?.[4] - 1;
        const isAlive = (id) => tables[0].get(id)?.[10] === 0;
        const fire = events.find(({ kind, player }) => kind === 5 && isAlive(player) && isAlive(target(player)));
        if (fire) return { time_ms: time - window.movie.first, player: fire.player, target: target(fire.player) };
      }
      if (block > window.movie.blocks.length) throw new Error("nobody fires at anyone");
    }
  });
  await go(page, at(shot, `&player=${shot.player}`));
  if (await page.isVisible("#players")) await use(page, "#players");
  assert.equal(await page.innerText(`#card .belief:has(.name:text-is('${NAMES[shot.target]}')) .state`), "firing at");
  assert.match(await page.innerText("#card .beliefs"), /Health\s+Armour.*guesses, to the nearest 25/s);
}

async function thePanelsLeaveRoom(page) {
  await go(page, at(deaths.at(-1), `&player=${deaths.at(-1).other}`));
  const { width, height } = page.viewportSize();
  const panels = await boxes(page, ".panel, #feed p");
  const covered = panels.reduce((sum, box) => sum + box.width * box.height, 0) / (width * height);
  assert.ok(covered < 0.4, `${covered}`);
  assert.ok(panels.every(({ left, right, bottom }) => left >= 0 && right <= width && bottom <= height));
}

/** The overhead camera's middle, distance, pitch and yaw, as a link to it has them. */
async function viewOf(page) {
  await press(page, "c", "Escape");
  return new URLSearchParams(await page.evaluate(() => location.hash.slice(1))).get("view").split(",").map(Number);
}

async function pinchingZooms(page) {
  await go(page, "t=10&view=0,0,0,3000,50,0");
  const session = await page.context().newCDPSession(page);
  const { width, height } = page.viewportSize();
  for (const [type, spread] of [
    ["touchStart", 40],
    ["touchMove", 60],
    ["touchMove", 80],
    ["touchEnd", 0],
  ]) {
    const touchPoints = spread ? [-1, 1].map((side) => ({ x: width / 2 + side * spread, y: height / 2 })) : [];
    await session.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  assert.deepEqual((await viewOf(page)).slice(3), [1500, 50, 0]);
}

async function theKeyboardDoesEverything(page) {
  await go(page, "t=10&view=0,0,0,3000,50,0");
  await press(page, "w", "q", "x", "+");
  const [x, ...rest] = await viewOf(page);
  assert.deepEqual([x > 0, ...rest], [true, 0, 0, 2500, 55, 10]);

  if (await page.isVisible("#more")) await use(page, "#more");
  await page.focus("#ceiling");
  const cut = await page.inputValue("#ceiling");
  assert.equal(await press(page, "ArrowLeft"), 10000);
  assert.equal(Number(await page.inputValue("#ceiling")), cut - 8);
  await page.focus("#help");
  await press(page, " ");
  assert.deepEqual([await page.isVisible("#keys"), await page.getAttribute("#play", "aria-pressed")], [true, "false"]);
  await press(page, "Escape");
  assert.ok(await page.isHidden("#keys"));
}

async function theLegendExplainsAndTheCutHides(page) {
  await go(page, "t=30&heat=deaths");
  assert.match(await page.innerText("#heat"), /Deaths\s+0\s+[1-9]\d* in a 64-unit cube/);
  await use(page, "#explain");
  assert.match(await page.innerText("#legend"), /A flag.*An enemy that it can see.*Armour.*Lava.*A highlight/s);
  await use(page, "#legend [data-close]");
  assert.ok((await page.locator("#tags .who").count()) > 0);
  await go(page, "t=30&cut=-9000");
  assert.deepEqual([await page.locator("#tags .who").count(), (await picture(page)).painted], [0, 0]);
}

async function theGraphSeeks(page) {
  await go(page, "t=0&player=Ada");
  await use(page, "#plot");
  const length = Number(await page.getAttribute("#timeline", "max"));
  const time = await use(page, "#plot-area");
  assert.ok(Math.abs(time / length - 0.5) < 0.01, `${time}`);
  const past = events.filter((event) => event.time_ms <= time);
  const [item, ...counts] = await page.$eval(".lane.item p", (it) =>
    [...it.childNodes].map((node) => node.textContent),
  );
  const taken = (side) => past.filter((it) => it.type === "pickup" && it.detail === item && it.player % 2 === side);
  assert.deepEqual(counts.map(Number), [taken(0).length, taken(1).length]);
  await press(page, "End");
  assert.deepEqual(await texts(page, ".lane.score b"), await texts(page, "#teams b"));
  assert.match(await page.textContent(".lane.vitals"), /^Health, armourAda\d+/);
}

const CHECKS = [
  theResultOutlastsTheMatch,
  linksNameAMoment,
  flagsAndCarriersShow,
  highlightsStartAtTheirStart,
  nextAndPreviousFollowThePlayer,
  theCardIsRightAtADeath,
  thePanelsLeaveRoom,
  pinchingZooms,
  theKeyboardDoesEverything,
  theLegendExplainsAndTheCutHides,
  theGraphSeeks,
];

for (const [size, screen] of Object.entries(SCREENS)) {
  test(`${size}: the viewer`, async (context) => {
    const page = await open(context, replay, "t=0", screen);
    for (const check of CHECKS) {
      await press(page, "Escape");
      await context.test(check.name, () => check(page));
    }
  });

  test(`${size}: the report opens the viewer at each highlight and death cluster`, async (context) => {
    const page = await visit(context, pathToFileURL(reportPath).href, screen);
    const links = (title) => page.locator(`section:has(h3:has-text('${title}')) table a`);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    assert.equal(await links("Highlights").count(), highlights.length);
    assert.equal(await links("Death clusters").count(), death_clusters.length);
    await links("Death clusters").last().click();
    await started(page);
    const { at_seconds, slot } = death_clusters.at(-1);
    assert.deepEqual(
      [await drawn(page), await chosenSlot(page)],
      [Math.max(Math.round(1000 * at_seconds) - 2000, 0), slot],
    );
  });
}
