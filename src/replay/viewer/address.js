// Keeps the viewer and the page's address in step.
/** @import { Viewer } from "./viewer.js" */
import { byId, make } from "./dom.js";
import { readLink, readPlayer, readTime, writeLink, writePlayer, writeTime } from "./links.js";
import { clamp } from "./space.js";
import { HEATS } from "./viewer.js";

/** Browsers refuse to change an address much more often. */
const ADDRESS_MS = 400;

export class Address {
  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    this.isDue = false;
    /** The part from `#`, as it was last followed or written. */
    this.known = location.hash;
  }

  /** A link with a time opens paused. */
  follow() {
    const { viewer } = this;
    const { camera, movie } = viewer;
    const link = readLink(location.hash);
    const faults = [];
    this.known = location.hash;
    const time = readTime(link.t ?? "0");
    if (Number.isNaN(time)) faults.push(`“${link.t}” is not a time, such as 80 or 1:20.`);
    viewer.seek(movie.first + (time || 0));
    viewer.direction = link.t === undefined ? 1 : 0;

    const present = movie.sample(viewer.time).players;
    const everyone = Object.entries(viewer.data.timeline.roster).map(([name, id]) => ({ name, id }));
    const chosen = link.player ? readPlayer(link.player, [...present, ...everyone]) : -1;
    if (chosen === undefined) faults.push(`Nobody in this replay is called “${link.player}”.`);
    viewer.chosen = chosen ?? -1;
    viewer.setMode(["chase", "eyes"].find((mode) => mode === link.camera) ?? "overhead");
    viewer.setHeat(HEATS.find((heat) => heat === link.heat) ?? "none");
    viewer.showsGraph = link.graph === "1";

    const numbers = (link.view ?? "").split(",").map(Number).filter(Number.isFinite);
    const [x, y, z, distance, pitch, yaw] = numbers;
    camera.reset();
    if (numbers.length === 6)
      camera.orbit = { middle: [x, y, z], distance: Math.max(distance, 200), pitch: clamp(pitch, 5, 89), yaw };
    camera.ceiling = link.cut && Number.isFinite(Number(link.cut)) ? Number(link.cut) : camera.roof;
    byId("message").replaceChildren(...faults.map((fault) => make("p", "", fault)));
  }

  /** Names what is on the screen now. */
  write() {
    const { time, movie, mode, heat, camera, chosen, showsGraph } = this.viewer;
    const { players } = movie.sample(time);
    const player = players.find(({ id }) => id === chosen);
    const { middle, distance, pitch, yaw } = camera.orbit;
    this.known = writeLink({
      t: writeTime(time - movie.first),
      player: player ? writePlayer(player, players) : chosen < 0 ? "" : `${chosen}`,
      camera: mode === "overhead" ? "" : mode,
      heat: heat === "none" ? "" : heat,
      graph: showsGraph ? "1" : "",
      cut: camera.ceiling === camera.roof ? "" : `${camera.ceiling}`,
      view: camera.orbit === camera.home ? "" : [...middle, distance, pitch, yaw].map(Math.round).join(),
    });
    history.replaceState(null, "", this.known);
  }

  writeSoon() {
    if (this.isDue) return;
    this.isDue = true;
    setTimeout(() => {
      this.isDue = false;
      // An address that has just been typed is about to be followed.
      if (location.hash === this.known) this.write();
    }, ADDRESS_MS);
  }

  /** The link is shown too, since a browser may keep a page from the clipboard. */
  async copy() {
    this.write();
    const field = Object.assign(document.createElement("input"), {
      value: location.href,
      readOnly: true,
      ariaLabel: "Link",
    });
    const copying = navigator.clipboard?.writeText(field.value).then(() => true);
    const isCopied = await copying?.catch(() => false);
    byId("message").replaceChildren(make("p", "", isCopied ? "Copied a link to this moment" : "Copy this link"), field);
    if (!isCopied) field.select();
  }
}
