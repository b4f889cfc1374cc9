// Makes and updates elements. Players' text is only ever set as text.
/** @import { Moment } from "./movie.js" */
import { colourOf } from "./colours.js";
import { nameOf } from "./movie.js";

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {number} ms */
export const clock = (ms) => `${Math.floor(ms / 60000)}:${`${Math.floor(ms / 1000) % 60}`.padStart(2, "0")}`;

/** @param {string} tag @param {string} className @param {(Node | string)[]} children */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/** @param {HTMLElement} element @param {string} colour */
export function tinted(element, colour) {
  element.style.color = colour;
  return element;
}

/** A player's name, in their colour. @param {Moment} moment @param {number} id */
export function named(moment, id) {
  const player = moment.players.find((player) => player.id === id) ?? { id, team: 0 };
  return tinted(make("bdi", "name", nameOf(moment.frame, id)), colourOf(player));
}

/** Gives an element new children, but keeps the nodes that it has, so that they can be clicked during play.
 * @param {Element} parent @param {Node[]} children */
export function patch(parent, children) {
  for (const [place, child] of children.entries()) {
    const old = parent.childNodes[place];
    if (!old) parent.append(child);
    else if (old.isEqualNode(child)) continue;
    else if (old instanceof Element && child instanceof Element && old.tagName === child.tagName) {
      for (const name of old.getAttributeNames()) if (!child.hasAttribute(name)) old.removeAttribute(name);
      for (const { name, value } of Array.from(child.attributes)) old.setAttribute(name, value);
      patch(old, Array.from(child.childNodes));
    } else old.replaceWith(child);
  }
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
}
