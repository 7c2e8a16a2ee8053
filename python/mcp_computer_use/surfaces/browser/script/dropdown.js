// The drop-down that we show as open. Its real list stays shut, since that would swallow input.

import { focusedElement } from "./dom.js";

/** @type {Element | null} */
let opened = null;

export const openDropDown = () => (opened === focusedElement() ? opened : null);

/** @param {Element | null} element */
export function showAsOpen(element) {
  opened = element;
}

export const closeDropDown = () => showAsOpen(null);
