// Pressing the arrows of a calendar or a clock, which real input would take too long for.

import { afterTimers, noteInput, quiet, stirred } from "./activity.js";
import { focusedElement } from "./dom.js";

const TURN_MS = 700;
export const SLIDE_MS = 1500;

/** @param {Element} button @param {() => boolean} hasTurned */
export async function turn(button, hasTurned) {
  noteInput();
  for (const type of ["mousedown", "mouseup", "click"]) {
    const goesOn = button.dispatchEvent(new MouseEvent(type, { bubbles: true, cancelable: true, composed: true }));
    // A field that lost the focus only at the click on a day might turn the calendar back under it.
    if (goesOn && type === "mousedown" && button !== focusedElement()) {
      /** @type {HTMLElement} */ (button).focus({ preventScroll: true });
      await afterTimers();
    }
  }
  const end = performance.now() + TURN_MS;
  while (performance.now() < end) {
    await stirred(16);
    if (hasTurned()) return;
  }
  // The old month may still be sliding out.
  await quiet(50, SLIDE_MS);
}
