// Learning whether a page holds a field's text, or only shows it while the field has the focus.

import { afterTimers, followsInput, hasQueuedNothing } from "./activity.js";
import { aria } from "./aria.js";
import { areaOf, overlap, viewport } from "./boxes.js";
import { elementAt, encloses, fits, focusedElement, hasText, lineage, nearest, parentOf } from "./dom.js";
import { elementOf, numbers } from "./identity.js";
import { boxOf, styleOf } from "./layout.js";
import { isTextField } from "./roles.js";
import { setSelection } from "./selection.js";
import { isSeen } from "./visibility.js";

const POPUP_DISTANCE = 16;
const LEAST_POPUP_HEIGHT = 20;
const LEAST_FIELD_AREA = 100;

/** Editors that the page opened in answer to input. They close when the focus leaves, and may drop the edit. */
const inlineEditors = new WeakSet();
/** @type {Element | null} */
let lastFocused = null;
/** @type {Element | undefined} */
let floaterBefore;

/** @param {Element} field */
export const isInlineEditor = (field) => inlineEditors.has(field);

export function noteFocus() {
  const field = focusedElement();
  const isRedrawn = lastFocused && isTextField(lastFocused) && !lastFocused.isConnected;
  const isNew = field && isTextField(field) && !numbers.has(field) && !isRedrawn;
  if (
    isNew &&
    followsInput() &&
    !nearest(field, "dialog, [role$=dialog], form:has([type=submit], button:not([type]))") &&
    !startsAForm(field)
  ) {
    inlineEditors.add(field);
  }
  lastFocused = field;
}

/**
 * By its label or by the fields that came with it, whether or not the markup says so.
 * @param {Element} field
 */
function startsAForm(field) {
  const inputs = /** @type {ParentNode} */ (field.getRootNode()).querySelectorAll("input, textarea");
  const others = [...inputs].filter((each) => each !== field && isTextField(each) && !numbers.has(each));
  const shown = others.filter((each) => areaOf(overlap(boxOf(each), viewport())) > LEAST_FIELD_AREA && isSeen(each));
  // The cache of labels may not have heard of the new field yet.
  const { labels } = /** @type {HTMLInputElement} */ (field);
  const isLabelled = [...(labels ?? [])].some((label) => hasText(label) && isSeen(label));
  return (shown.length > 1 || isLabelled) && !nearest(field, "td, [role=gridcell], [role=cell], [role=treeitem]");
}

/** @param {Element} field */
export function noteSurroundings(field) {
  const floater = floaterBeside(field);
  floaterBefore = field !== focusedElement() || (floater && hasItsOwnRoom(floater, field)) ? floater : undefined;
}

/**
 * Then it lies over nothing, and is no pop-up.
 * @param {Element} floater @param {Element} field
 */
function hasItsOwnRoom(floater, field) {
  const room = /** @type {HTMLElement} */ (floater).offsetParent;
  if (!room || encloses(room, field)) return false;
  const { top, bottom } = overlap(boxOf(room), boxOf(floater));
  return bottom - top > boxOf(floater).height / 2;
}

/** @param {Element} field */
export function floaterBeside(field) {
  const { left, top, bottom } = boxOf(field);
  const hits = [bottom + POPUP_DISTANCE, top - POPUP_DISTANCE].map((y) => elementAt(left + POPUP_DISTANCE, y));
  return hits
    .flatMap((hit) => [...lineage(hit)])
    .find(
      (outer) =>
        styleOf(outer).floats &&
        boxOf(outer).height >= LEAST_POPUP_HEIGHT &&
        !fits(outer, "label, [role=alert], [role=tooltip]") &&
        !encloses(outer, field),
    );
}

/**
 * Takes the focus from a field and gives it back. Gives the text in between, or null if the focus must stay.
 * @param {number} id @param {number} since From when the page is known to be idle.
 */
export async function textWithoutFocus(id, since = -Infinity) {
  const field = /** @type {HTMLInputElement} */ (elementOf(id));
  // A field that was drawn anew has lost the focus without being left.
  if (focusedElement() === document.body) field.focus({ preventScroll: true });
  if (field !== focusedElement()) return field.value;
  const floater = floaterBeside(field);
  if (inlineEditors.has(field) || aria(field, "expanded") === "true" || (floater && floater !== floaterBefore))
    return null;
  takeFocusFrom(field);
  if (!(await hasQueuedNothing(since))) await afterTimers();
  const { value } = field;
  if (field.isConnected) giveFocusBack(field);
  return value;
}

/**
 * A pop-up may close when the focus leaves it, and a dialog may hand it straight back. So it stays inside them.
 * @param {Element} field
 */
const focusHolderOf = (field) =>
  [...lineage(parentOf(field))].find(
    (outer) => fits(outer, '[tabindex="-1"]') && (styleOf(outer).floats || fits(outer, "dialog, [role$=dialog]")),
  );

/** @param {HTMLElement} field @param {Element} around The widget that it is a part of. */
export function takeFocusFrom(field, around = field) {
  /** @type {HTMLElement | undefined} */ (focusHolderOf(around))?.focus({ preventScroll: true });
  field.blur();
}

/**
 * Unless the page has moved it on.
 * @param {HTMLInputElement} field
 */
export function giveFocusBack(field) {
  if (![document.body, focusHolderOf(field)].includes(focusedElement() ?? document.body)) return;
  field.focus({ preventScroll: true });
  if (fits(field, "input, textarea")) setSelection(field, field.value.length, field.value.length);
}
