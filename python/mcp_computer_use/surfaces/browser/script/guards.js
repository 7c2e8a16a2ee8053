// Stopping input that would miss its target.

import { reaches } from "./aim.js";
import { elementAt, fits, focusedElement } from "./dom.js";
import { elementOf, isLive, known } from "./identity.js";
import { boxOf } from "./layout.js";
import { nameOf } from "./names.js";
import { roleOf } from "./roles.js";
import { isSeen } from "./visibility.js";

const POINTER_EVENTS = [
  "pointerdown",
  "mousedown",
  "pointerup",
  "mouseup",
  "click",
  "auxclick",
  "dblclick",
  "contextmenu",
];
const KEY_EVENTS = ["keydown", "keypress", "beforeinput", "keyup"];
/** @type {{ stop: AbortController, blocked: boolean, missed?: boolean, at: number } | null} */
let guard = null;

/**
 * The page may move between our look and the press. Then the press is kept from whatever took the place.
 * @param {number} id @param {Point} point
 */
export function guardPointer(id, { x, y }) {
  const hit = elementAt(x, y);
  // On a page with no doctype, a bare :hover matches links only.
  if (!reaches(id, hit, false) || !fits(/** @type {Element} */ (hit), ":is(:hover)")) return false;
  /** @type {boolean | undefined} */
  let verdict;
  setGuard(POINTER_EVENTS, (/** @type {MouseEvent} */ event) => {
    verdict ??= isLive(known.get(id)) && reaches(id, elementAt(event.clientX, event.clientY), false);
    if (guard && verdict && event.type === "mouseup") guard.missed = hasMovedOff(id, event);
    return verdict;
  });
  return true;
}

/**
 * A press may close something above a button, which then gets no click.
 * @param {number} id @param {MouseEvent} release
 */
function hasMovedOff(id, { clientX: x, clientY: y }) {
  if (!isLive(known.get(id)) || !fits(elementOf(id), "button, a[href], input") || !isSeen(elementOf(id))) return false;
  const { left, top, right, bottom } = boxOf(elementOf(id));
  return (x < left || x > right || y < top || y > bottom) && !reaches(id, elementAt(x, y), false);
}

/**
 * Keeps text from a field that takes the focus meanwhile. A field that is drawn anew is not another.
 * @param {number} id @param {boolean} isOnePress It counts as sent once the key is down, and may itself move the focus.
 */
export function guardKeys(id, isOnePress = false) {
  const field = elementOf(id);
  const name = nameOf(field, roleOf(field));
  /** @param {Element} element */
  const isSame = (element) => element === field || (!field.isConnected && nameOf(element, roleOf(element)) === name);
  const allows = (/** @type {Event} */ event) =>
    event.type === "keyup" || isSame(/** @type {Element} */ (focusedElement()));
  setGuard(KEY_EVENTS, allows, isOnePress ? ["keydown"] : KEY_EVENTS);
}

/**
 * For an Enter that is meant to commit a field's text, and not to send its form.
 * @param {number} id
 */
export function guardSubmit(id) {
  guardKeys(id, true);
  /** @param {Event} event */
  const hold = (event) => {
    if (event.type === "click" && !fits(/** @type {Element} */ (event.target), "form :default")) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  for (const type of ["click", "submit"]) addEventListener(type, hold, { capture: true, signal: guard?.stop.signal });
}

/**
 * @template {Event} E
 * @param {string[]} types @param {(event: E) => boolean} allows @param {string[]} counted
 */
function setGuard(types, allows, counted = types) {
  dropGuard();
  const current = { stop: new AbortController(), blocked: false, at: performance.now() };
  guard = current;
  /** @param {Event} event */
  const check = (event) => {
    if (!event.isTrusted || allows(/** @type {E} */ (event))) return;
    current.blocked ||= counted.includes(event.type);
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  for (const type of types) addEventListener(type, check, { capture: true, signal: current.stop.signal });
}

export const hasMissed = () => guard?.missed;

export const guardedSince = () => guard?.at ?? -Infinity;

/** Whether the guard blocked anything. */
export function dropGuard() {
  const blocked = guard?.blocked ?? false;
  guard?.stop.abort();
  guard = null;
  return blocked;
}
