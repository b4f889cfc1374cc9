// Answers the keys, the buttons and the sliders.
/** @import { Address } from "./address.js" */
/** @import { Viewer } from "./viewer.js" */
import { byId } from "./dom.js";
import { HEATS } from "./viewer.js";

/** The panels that open over the picture, one at a time, by the id of the button of each. */
const SHEETS = { help: "keys", explain: "legend", best: "highlights" };
/** A phone folds these away. Each is a button's id, and the body's class while its part is unfolded. */
const FOLDS = ["players", "more"];
const SLIDER_KEYS = /^(Arrow|Page|Home|End)/;

/** Opens a sheet, or closes it if it is open. The others close. @param {string} wanted */
function toggleSheet(wanted) {
  for (const [button, sheet] of Object.entries(SHEETS)) {
    if (byId(sheet).contains(document.activeElement)) byId(button).focus();
    byId(sheet).hidden = button !== wanted || !byId(sheet).hidden;
    byId(button).ariaExpanded = `${!byId(sheet).hidden}`;
  }
  if (wanted) toggleFold("");
}

/** @param {string} wanted */
function toggleFold(wanted) {
  for (const fold of FOLDS) {
    const isOpen = fold === wanted && !document.body.classList.contains(fold);
    byId(fold).ariaExpanded = `${document.body.classList.toggle(fold, isOpen)}`;
  }
}

function closeAll() {
  toggleSheet("");
  toggleFold("");
  byId("message").replaceChildren();
}

/** What each button does, by its id, and the keys that do the same.
 * @param {Viewer} viewer @param {Address} address @returns {[string, string[], () => unknown][]} */
function actionsOf(viewer, address) {
  const { camera, movie } = viewer;
  const toggleHeat = (/** @type {string} */ heat) => viewer.setHeat(viewer.heat === heat ? "none" : heat);
  const zoom = (/** @type {number} */ factor) => camera.zoom(factor, document.body.dataset.camera ?? "");
  return [
    ["play", [" "], () => viewer.toggle(viewer.direction || 1)],
    ["reverse", ["r"], () => viewer.toggle(-1)],
    ["slower", ["arrowdown"], () => viewer.changeSpeed(-1)],
    ["faster", ["arrowup"], () => viewer.changeSpeed(1)],
    ["", ["arrowleft"], () => viewer.seek(viewer.time - 5000)],
    ["", ["arrowright"], () => viewer.seek(viewer.time + 5000)],
    ["", ["home"], () => viewer.seek(movie.first)],
    ["", ["end"], () => viewer.seek(movie.last)],
    ["", [","], () => viewer.stepFrame(-1)],
    ["", ["."], () => viewer.stepFrame(1)],
    ["last-kill", ["p"], () => viewer.jumpToKill(-1)],
    ["next-kill", ["n"], () => viewer.jumpToKill(1)],
    ["overhead", ["1"], () => viewer.setMode("overhead")],
    ["chase", ["2"], () => viewer.setMode("chase")],
    ["eyes", ["3"], () => viewer.setMode("eyes")],
    ["", ["["], () => viewer.nextPlayer(-1)],
    ["", ["]"], () => viewer.nextPlayer(1)],
    ["", ["w"], () => camera.pan(0, 0.06)],
    ["", ["s"], () => camera.pan(0, -0.06)],
    ["", ["a"], () => camera.pan(0.06, 0)],
    ["", ["d"], () => camera.pan(-0.06, 0)],
    ["", ["q"], () => camera.turn(-10, 0)],
    ["", ["e"], () => camera.turn(10, 0)],
    ["", ["z"], () => camera.turn(0, -5)],
    ["", ["x"], () => camera.turn(0, 5)],
    ["", ["+", "="], () => zoom(1.2)],
    ["", ["-"], () => zoom(1 / 1.2)],
    ["", ["0"], () => camera.reset()],
    ["", ["h"], () => viewer.setHeat(HEATS[(HEATS.indexOf(viewer.heat) + 1) % HEATS.length])],
    ["deaths", [], () => toggleHeat("deaths")],
    ["traffic", [], () => toggleHeat("traffic")],
    ["plot", ["g"], () => Object.assign(viewer, { showsGraph: !viewer.showsGraph })],
    ["link", ["c"], () => address.copy()],
    ["best", ["b"], () => toggleSheet("best")],
    ["explain", ["l"], () => toggleSheet("explain")],
    ["help", ["?"], () => toggleSheet("help")],
    ["players", [], () => toggleFold("players")],
    ["more", [], () => toggleFold("more")],
    ["", ["escape"], closeAll],
  ];
}

/** Whether the element that has the focus needs the key for itself. @param {KeyboardEvent} event */
function isSpokenFor({ target, key }) {
  if (target instanceof HTMLButtonElement && key === " ") return true;
  const slides = target instanceof HTMLInputElement && target.id !== "timeline";
  const scrolls = target instanceof Element && target.closest(".sheet") !== null;
  return (slides || scrolls) && SLIDER_KEYS.test(key);
}

/** @param {Viewer} viewer @param {Address} address */
export function listenToControls(viewer, address) {
  /** @type {(target: EventTarget, type: string, act: (event: Event) => unknown) => void} */
  const on = (target, type, act) =>
    target.addEventListener(type, (event) => {
      act(event);
      viewer.redraw();
    });
  const { first, last } = viewer.movie;
  const actions = actionsOf(viewer, address);
  for (const [id, , act] of actions) if (id) on(byId(id), "click", act);
  on(window, "keydown", (event) => {
    if (!(event instanceof KeyboardEvent) || event.ctrlKey || event.metaKey || event.altKey || isSpokenFor(event))
      return;
    const action = actions.find(([, keys]) => keys.includes(event.key.toLowerCase()));
    if (action) event.preventDefault();
    action?.[2]();
  });

  on(window, "click", (event) => {
    const button = /** @type {Element} */ (event.target).closest("button");
    const { player, highlight, close } = button?.dataset ?? {};
    if (player) viewer.chosen = Number(player) === viewer.chosen && viewer.mode === "overhead" ? -1 : Number(player);
    if (highlight) viewer.watch(viewer.data.highlights[Number(highlight)]);
    if (highlight || close) closeAll();
    // After a click, Space is still for playing and pausing.
    if (/** @type {MouseEvent} */ (event).detail)
      /** @type {HTMLElement | null} */ (document.querySelector("button:focus"))?.blur();
  });
  window.addEventListener("pointerdown", (event) => {
    if (!byId("message").contains(/** @type {Node} */ (event.target))) byId("message").replaceChildren();
  });

  const value = (/** @type {Event} */ event) => /** @type {HTMLInputElement} */ (event.target).valueAsNumber;
  on(byId("timeline"), "input", (event) => viewer.seek(first + value(event)));
  on(byId("ceiling"), "input", (event) => Object.assign(viewer.camera, { ceiling: value(event) }));
  for (const type of /** @type {const} */ (["pointerdown", "pointermove"])) {
    byId("plot-area").addEventListener(type, (event) => {
      if (!event.buttons) return;
      const { left, width } = byId("plot-area").getBoundingClientRect();
      byId("plot-area").setPointerCapture(event.pointerId);
      viewer.seek(first + Math.round(((last - first) * (event.clientX - left)) / width));
      viewer.redraw();
    });
  }
  window.addEventListener("resize", () => viewer.redraw());
  on(window, "hashchange", () => address.follow());
}
