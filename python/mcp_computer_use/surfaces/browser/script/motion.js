// What an endless animation carries in and out of sight, as in a ticker. A person sees all of it in time.

import { box, sideOf } from "./boxes.js";
import { parentOf } from "./dom.js";
import { boxOf } from "./layout.js";

export const EVERYWHERE = box(-1e6, -1e6, 1e6, 1e6);
const PLACES = ["transform", "translate", "left", "right", "top", "bottom", "marginLeft", "marginTop"];

/** @returns {Set<Element | null>} */
export function travellers() {
  const effects = document.getAnimations().map(({ effect }) => /** @type {KeyframeEffect} */ (effect));
  const endless = effects.filter((effect) => effect.getComputedTiming().endTime === Infinity && !effect.pseudoElement);
  const moving = endless.filter((effect) => effect.getKeyframes().some((key) => PLACES.some((place) => place in key)));
  return new Set([...moving.map(({ target }) => target), ...document.getElementsByTagName("marquee")]);
}

/**
 * Whether a ticker's frame is on screen. A large one is the page itself, which is read only where it is in view.
 * @param {Element} element @param {Box} clip
 */
export function isTickerInSight(element, clip) {
  const frame = boxOf(element.localName === "marquee" ? element : (parentOf(element) ?? element));
  return frame.height < innerHeight && !sideOf(frame, clip);
}
