// A dialog that is put in the page unseen, and that a timer fades in a moment later.

import { encloses, firstIn, lineage } from "./dom.js";

const LONGEST_DELAY_MS = 250;
const MOST_WATCHED = 8;

/** @type {{ element: Element, at: number }[]} */
let recent = [];

/** @param {Element} element @param {number} at */
export function noteAdded(element, at) {
  recent = [...recent.slice(1 - MOST_WATCHED), { element, at }];
}

/** @param {Element} added */
function isAboutToShow(added) {
  const control = firstIn(added, "button, input, a[href]");
  if (!control?.checkVisibility() || control.checkVisibility({ opacityProperty: true })) return false;
  const styles = [...lineage(control)].filter((each) => encloses(added, each)).map((each) => getComputedStyle(each));
  return (
    styles.some(({ position }) => position === "fixed") &&
    styles.slice(1).some(({ opacity, transitionDuration }) => opacity === "0" && transitionDuration !== "0s")
  );
}

export function awaitsEntrance() {
  recent = recent.filter(({ at }) => performance.now() - at < LONGEST_DELAY_MS);
  return recent.some(({ element }) => isAboutToShow(element));
}
