// Moves the camera by mouse and by touch.
/** @import { Viewer } from "./viewer.js" */

/** Degrees turned by a drag of the screen's height. */
const DRAG_DEGREES = 200;

/** The middle of the fingers, and how far apart the first two are. @param {Map<number, PointerEvent>} pointers */
function grip(pointers) {
  const [a, b = a] = pointers.values();
  const spread = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
  return { x: (a.clientX + b.clientX) / 2, y: (a.clientY + b.clientY) / 2, spread };
}

/** @param {Viewer} viewer */
export function listenToGestures(viewer) {
  const { canvas, camera } = viewer;
  const pointers = /** @type {Map<number, PointerEvent>} */ (new Map());
  const shown = () => document.body.dataset.camera ?? "overhead";
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
  });
  canvas.addEventListener("pointerup", (event) => pointers.delete(event.pointerId));
  canvas.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  canvas.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return;
    const before = grip(pointers);
    const after = grip(pointers.set(event.pointerId, event));
    const across = (after.x - before.x) / innerHeight;
    const down = (after.y - before.y) / innerHeight;
    if (before.spread && after.spread) camera.zoom(after.spread / before.spread, shown());
    if (shown() === "overhead") {
      if (pointers.size > 1 || event.buttons > 1 || event.shiftKey) camera.pan(across, down);
      else camera.turn(DRAG_DEGREES * across, DRAG_DEGREES * down);
    }
    viewer.redraw();
  });
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    camera.zoom(1.12 ** -Math.sign(event.deltaY), shown());
    viewer.redraw();
  });
}
