// Loads the page's data, and starts the viewer.
/** @import { Data } from "./data.js" */
import { Address } from "./address.js";
import { listenToControls } from "./controls.js";
import { readData } from "./data.js";
import { byId } from "./dom.js";
import { listenToGestures } from "./gestures.js";
import { showLegend } from "./legend.js";
import { Level } from "./level.js";
import { listHighlights, showMarks, showStars } from "./marks.js";
import { Movie, unpack } from "./movie.js";
import { Viewer } from "./viewer.js";

/** Fills in the parts of the page that never change. @param {Data} data @param {Movie} movie */
function describe(data, { first, last }) {
  const { about, truncated, damaged, highlights } = data;
  const faults = [truncated ? "cut short" : "", damaged ? `damaged blocks: ${damaged}` : ""];
  document.title = `${about.map || "Replay"} · Ringer`;
  document.body.classList.toggle("teams", about.teams);
  byId("map").textContent = about.map || "Replay";
  byId("mode").textContent = [about.mode, ...faults].filter(Boolean).join(" · ");
  showMarks(data, first, last);
  new ResizeObserver(() => showStars(highlights, last - first)).observe(byId("stars"));
  listHighlights(highlights);
  showLegend();
}

try {
  const data = readData();
  if (!data.blocks.length) throw new Error("it has no whole frame");
  const blocks = await Promise.all(data.blocks.map(async (block) => ({ ...block, bytes: await unpack(block.body) })));
  const viewer = new Viewer(data, new Movie(blocks), new Level(await unpack(data.shape)));
  const address = new Address(viewer);
  describe(data, viewer.movie);
  listenToControls(viewer, address);
  listenToGestures(viewer);
  address.follow();
  viewer.onDrawn = () => address.writeSoon();
  viewer.redraw();
  // For scripts, and the console: `movie.sample(time)`.
  Object.assign(window, { movie: viewer.movie });
  byId("notice").hidden = true;
} catch (error) {
  byId("notice").textContent = `This replay cannot be shown: ${error instanceof Error ? error.message : error}.`;
}
