// The timeline's marks and stars, and the list of highlights.
/** @import { Data, Highlight } from "./data.js" */
import { colourOf } from "./colours.js";
import { byId, clock, make } from "./dom.js";

/** The width of a star's button, in pixels. */
const STAR_WIDTH = 24;

/** @param {HTMLElement} element @param {number} share */
function placed(element, share) {
  element.style.left = `${100 * share}%`;
  return element;
}

/** A button for the highlight of that number. @param {number} number @param {(Node | string)[]} children */
function highlightButton(number, ...children) {
  const button = make("button", "", ...children);
  button.dataset.highlight = `${number}`;
  return button;
}

/** A mark for each death and each score. @param {Data} data @param {number} first @param {number} last */
export function showMarks(data, first, last) {
  for (const { kind, time, player, other, team } of data.timeline.stories) {
    if (kind !== "death" && kind !== "score") continue;
    const mark = placed(make("i", kind), (time - first) / (last - first));
    mark.style.background = colourOf({ id: other < 0 ? player : other, team });
    byId("marks").append(mark);
  }
}

/** As many stars as have room. @param {Highlight[]} highlights From the best. @param {number} length In milliseconds. */
export function showStars(highlights, length) {
  const width = byId("stars").clientWidth;
  const taken = /** @type {number[]} */ ([]);
  const stars = highlights.flatMap(({ from_seconds, player, what }, number) => {
    const share = (1000 * from_seconds) / length;
    if (taken.some((other) => Math.abs(other - share) * width < STAR_WIDTH)) return [];
    taken.push(share);
    const title = `${clock(1000 * from_seconds)} ${player}: ${what}`;
    return [{ share, star: Object.assign(highlightButton(number, "★"), { title, ariaLabel: title }) }];
  });
  stars.sort((a, b) => a.share - b.share);
  byId("stars").replaceChildren(...stars.map(({ star, share }) => placed(star, share)));
}

/** Every highlight, in order of time. @param {Highlight[]} highlights */
export function listHighlights(highlights) {
  const inOrder = [...highlights.entries()].sort(([, a], [, b]) => a.from_seconds - b.from_seconds);
  const rows = inOrder.map(([number, { from_seconds, player, what }]) =>
    highlightButton(
      number,
      make("time", "", clock(1000 * from_seconds)),
      make("span", "", make("bdi", "name", player), `: ${what}`),
    ),
  );
  byId("highlight-list").replaceChildren(...(rows.length ? rows : ["This replay has none."]));
}
