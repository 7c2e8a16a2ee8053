// A control's labels, and what is drawn in place of a control.

import { areaOf, overlap } from "./boxes.js";
import { searched } from "./cache.js";
import { boxAround, fieldIn } from "./chosen.js";
import { classOf } from "./classes.js";
import { controlOf, fits, lineage, nearest } from "./dom.js";
import { editorOf } from "./editors.js";
import { boxOf } from "./layout.js";
import { isDropDown, isInput, roleOf } from "./roles.js";
import { LARGEST_THUMB } from "./sliders.js";
import { HAND_MADE_BOXES } from "./toggles.js";
import { isSeen } from "./visibility.js";

const DRAWN_BOX = /check|radio|switch|toggle/i;

/**
 * `element.labels` searches the whole document on each use.
 * @param {Element} element @returns {Element[]}
 */
export function labelsOf(element) {
  const root = /** @type {ParentNode} */ (element.getRootNode());
  /** @type {() => Map<Element | null | undefined, Element[]>} */
  const byControl = () => Map.groupBy(root.querySelectorAll("label"), controlOf);
  return searched(root, "labels", byControl).get(element) ?? [];
}

/**
 * What is drawn in place of a hidden field: a label, a box, a slider's thumb or an editor. Else the field.
 * @param {Element} element
 */
export function standIn(element) {
  if (!fits(element, "input, button, [role=combobox]")) return editorOf(element)?.root ?? element;
  const isChoice = fits(element, "input, [role=combobox]") && roleOf(element) === "combobox";
  const isBox =
    isInput(element, "checkbox", "radio", "file", "range") ||
    fits(element, "button[role=switch][id], label button[aria-haspopup]");
  if (!isChoice && !isBox) return editorOf(element)?.root ?? element;
  if (isChoice) return isDrawn(element) ? element : boxAround(element);
  const [, parent, outer] = lineage(element);
  // It only carries the value of a hand-made box to the form.
  if (fits(element, "[aria-hidden=true]") && parent?.querySelector(`:scope > :is(${HAND_MADE_BOXES})`)) return element;
  const isWrapped = !!parent && !isSeen(parent);
  if (isSeen(element) && !isWrapped && areaOf(boxOf(element)) > 4) return element;
  const thumb = isWrapped ? outer : parent;
  const isThumb = element.type === "range" && (!element.previousElementSibling || boxOf(thumb).width < LARGEST_THUMB);
  return isThumb ? thumb : (labelsOf(element).find(isSeen) ?? drawnAfter(element) ?? element);
}

/**
 * A script may hide a box to tick, and draw its own behind it.
 * @param {Element} box
 */
function drawnAfter(box) {
  const next = isInput(box, "checkbox", "radio") ? box.nextElementSibling : null;
  const isDrawing = next && DRAWN_BOX.test(classOf(next)) && !roleOf(next) && isSeen(next);
  return isDrawing && !next.querySelector("input, button, [role]") && !nearest(next, HAND_MADE_BOXES)
    ? next
    : undefined;
}

/** @param {Element} field */
const isDrawn = (field) =>
  field.checkVisibility({ opacityProperty: true }) &&
  isSeen(field) &&
  areaOf(overlap(boxOf(field), boxOf(boxAround(field)))) > 4 &&
  isSeen(field.parentElement ?? field);

/**
 * The hidden field in whose place an element is drawn.
 * @param {Element} element
 */
export function drawnFor(element) {
  /** @param {Element | null | undefined} field */
  const isItsField = (field) => !!field && field !== element && standIn(field) === element;
  const own = element.localName === "label" ? controlOf(element) : (editorOf(element)?.field ?? fieldIn(element));
  if (own || element.localName === "label") return isItsField(own) ? own : undefined;
  const first = element.firstElementChild;
  const near = [first, first?.firstElementChild, element.lastElementChild, element.previousElementSibling];
  return near.find((each) => each?.localName === "input" && isItsField(each));
}

/**
 * Where an element is drawn.
 * @param {Element} element
 */
export const placeOf = (element) =>
  element.localName === "option" && isDropDown(element.closest("select") ?? element)
    ? /** @type {Element} */ (element.closest("select"))
    : standIn(element);
