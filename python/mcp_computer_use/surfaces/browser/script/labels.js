// A control's labels, and what is drawn in place of a control.

import { areaOf } from "./boxes.js";
import { searched } from "./cache.js";
import { boxOf } from "./layout.js";
import { isDropDown, isInput } from "./roles.js";
import { isSeen } from "./visibility.js";

/**
 * `element.labels` searches the whole document on each use.
 * @param {Element} element @returns {Element[]}
 */
export function labelsOf(element) {
  const root = /** @type {ParentNode} */ (element.getRootNode());
  /** @type {() => Map<Element | null, Element[]>} */
  const byControl = () => Map.groupBy(root.querySelectorAll("label"), (label) => label.control);
  return searched(root, "labels", byControl).get(element) ?? [];
}

/**
 * The label that is drawn in place of a hidden checkbox or file input, else the element itself.
 * @param {Element} element
 */
export function standIn(element) {
  if (!isInput(element, "checkbox", "radio", "file")) return element;
  if (isSeen(element) && areaOf(boxOf(element)) > 4) return element;
  return labelsOf(element).find(isSeen) ?? element;
}

/** @param {Element} element @returns {element is HTMLLabelElement & { control: Element }} */
export const isStandIn = (element) =>
  element.localName === "label" && !!element.control && standIn(element.control) === element;

/**
 * Where an element is drawn.
 * @param {Element} element
 */
export const placeOf = (element) =>
  element.localName === "option" && isDropDown(element.closest("select") ?? element)
    ? /** @type {Element} */ (element.closest("select"))
    : standIn(element);
