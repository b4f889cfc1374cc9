// Opens pages in Chromium, and reads what they show.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { folder, ringer } from "./support.js";

export const SCREENS = {
  desktop: { viewport: { width: 1280, height: 720 } },
  phone: { viewport: { width: 375, height: 667 }, isMobile: true, hasTouch: true },
};
const SMALL = { viewport: { width: 960, height: 540 } };

const executablePath = process.env.CHROMIUM ?? "/usr/bin/chromium";
const browser = await chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader"] });
after(() => browser.close());
let pages = 0;

/** Writes a replay's viewer, and gives its address. */
export const viewerOf = (replay) =>
  pathToFileURL(ringer("view", replay, "--output", join(folder, `${pages++}.html`)).page).href;

/** Opens an address with the network off. Any error, alert or request fails the test. */
export async function visit(context, url, screen = SMALL) {
  const page = await browser.newPage({ ...screen, offline: true, permissions: ["clipboard-read", "clipboard-write"] });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  page.on("dialog", (dialog) => faults.push(dialog.message()));
  page.on(
    "console",
    (line) => (line.type() === "error" || line.text().includes("INVALID")) && faults.push(line.text()),
  );
  page.on("request", (request) => request.isNavigationRequest() || faults.push(request.url()));
  context.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return page;
}

export const started = (page) => page.waitForSelector("body[data-camera]", { state: "attached" });

export async function open(context, replay, hash, screen = SMALL) {
  const page = await visit(context, `${viewerOf(replay)}#${hash}`, screen);
  await started(page);
  return page;
}

/** Waits for the viewer to draw, and gives the time that it then shows. */
export const drawn = (page) =>
  page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    return document.getElementById("timeline").valueAsNumber;
  });

/** Follows a link within the page. */
export async function go(page, hash) {
  await page.evaluate((hash) => {
    history.replaceState(null, "", `#${hash}`);
    dispatchEvent(new Event("hashchange"));
  }, hash);
  return drawn(page);
}

/** Presses keys, and gives the time that is then shown. */
export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
  return drawn(page);
}

/** The canvas, small: its pixels, and the shares of them that are painted, and that are plainly of each colour. */
export const picture = (page) =>
  page.evaluate(async () => {
    dispatchEvent(new Event("resize"));
    await new Promise(requestAnimationFrame);
    const copy = new OffscreenCanvas(64, 64).getContext("2d");
    copy.drawImage(document.getElementById("picture"), 0, 0, 64, 64);
    const { data } = copy.getImageData(0, 0, 64, 64);
    const pixels = Array.from({ length: 64 * 64 }, (_, place) => data.subarray(4 * place, 4 * place + 4));
    const share = (test) => pixels.filter(test).length / pixels.length;
    return {
      pixels: data.join(),
      painted: share((pixel) => pixel[3]),
      red: share(([r, g, b]) => r > 2.2 * g && r > 2.2 * b && r > 100),
      blue: share(([r, g, b]) => b > 2.6 * r && b > 1.4 * g && b > 140),
      white: share(([r, g, b]) => r > 110 && r === g && g === b),
    };
  });
