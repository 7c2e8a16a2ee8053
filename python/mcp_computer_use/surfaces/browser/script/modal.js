// What lies over the page: the dialog that blocks the rest, and the lists that are open.

import { areaOf, overlap, sideOf, viewport } from "./boxes.js";
import { everywhere } from "./cache.js";
import {
  childrenOf,
  drawnText,
  elementAt,
  encloses,
  firstIn,
  fits,
  focusedElement,
  hasText,
  isElement,
  lineage,
  MANY_CHILDREN,
  nearest,
} from "./dom.js";
import { boxOf, styleOf } from "./layout.js";
import { isSeen } from "./visibility.js";

export const FLOATER_BUDGET = 1500;
const MOST_PANELS = 20;

/** The elements on screen that are placed outside the flow, from the top of the tree down, and whether that is all. */
export function floaters() {
  const [screen, found] = [viewport(), /** @type {Element[]} */ ([])];
  /** @param {Element} element */
  const isOpen = (element) => fits(element, "dialog[open], :popover-open");
  const queue = [document.documentElement, ...everywhere("dialog, [popover]").filter(isOpen)];
  for (let at = 0; at < queue.length && at < FLOATER_BUDGET; at++) {
    const element = queue[at];
    const { display, position } = styleOf(element);
    if (display === "none") continue;
    if ((position === "fixed" || position === "absolute") && !sideOf(boxOf(element), screen)) found.push(element);
    const { children } = styleOf(element);
    if (children.length > MANY_CHILDREN) {
      queue.push(...[element.firstElementChild, element.lastElementChild].filter((child) => child !== null));
    } else for (const child of children) if (isElement(child)) queue.push(child);
  }
  return { found, isAll: queue.length <= FLOATER_BUDGET };
}

/** Many draw their options with no role, beside a list that only a screen reader gets. */
export function openLists() {
  const boxes = everywhere("[role=combobox]").filter((box) => fits(box, "[aria-expanded=true]"));
  /** @param {Element} list */
  const floaterOf = (list) => [...lineage(list)].slice(0, 4).find((each) => styleOf(each).floats);
  return new Set(boxes.flatMap((box) => box.ariaControlsElements?.map(floaterOf) ?? []));
}

/** @param {Element} element */
const coversScreen = (element) => areaOf(overlap(boxOf(element), viewport())) > 0.9 * areaOf(viewport());

/**
 * The panel on a tinted sheet that takes the whole screen's clicks.
 * @param {Element[]} floating
 */
function panelOnBackdrop(floating) {
  /** @param {Element} element */
  const isTinted = (element) => {
    const { backgroundColor, backdropFilter, opacity, pointerEvents } = styleOf(element).all;
    const alpha = Number(backgroundColor.match(/(?:^rgba.*,|\/) ([\d.]+)\)$/)?.[1] ?? 1) * Number(opacity);
    return pointerEvents !== "none" && ((alpha > 0.05 && alpha < 1) || backdropFilter !== "none");
  };
  if (!floating.some((element) => coversScreen(element) && isTinted(element) && isSeen(element))) return undefined;
  /** @param {Element} element @returns {Element[]} */
  const panelsIn = (element) =>
    coversScreen(element) ? [...childrenOf(element)].filter(isElement).flatMap(panelsIn) : [element];
  /** @param {Element} panel */
  const isOnTop = (panel) => {
    const { left, top, right, bottom } = overlap(boxOf(panel), viewport());
    return encloses(panel, elementAt((left + right) / 2, (top + bottom) / 2));
  };
  const panel = floating
    .flatMap(panelsIn)
    .filter((each) => areaOf(boxOf(each)) && hasText(each))
    .sort((a, b) => areaOf(boxOf(b)) - areaOf(boxOf(a)))
    .slice(0, MOST_PANELS)
    .find(isOnTop);
  if (!panel || !isBackdropped(panel, true)) return undefined;
  return nearest(panel, "[role$=dialog]") ?? firstIn(panel, "[role$=dialog]") ?? panel;
}

/** @param {Element[]} floating */
export function modalDialog(floating = document.documentElement ? floaters().found : []) {
  const dialogs = everywhere("dialog, [aria-modal]").filter((each) => fits(each, 'dialog:modal, [aria-modal="true"]'));
  const own = [...lineage(focusedElement())].find((element) => fits(element, ":modal"));
  /** @param {Element} dialog */
  const isOnScreen = (dialog) =>
    dialog.checkVisibility({ opacityProperty: true }) && isSeen(dialog) && !sideOf(boxOf(dialog), viewport());
  // Consent banners often claim to be modal and block nothing.
  /** @param {Element} dialog */
  const blocks = (dialog) => dialog.matches(":modal") || (isBackdropped(dialog) && !isTypedBeside(dialog));
  return own ?? dialogs.findLast((dialog) => isOnScreen(dialog) && blocks(dialog)) ?? panelOnBackdrop(floating);
}

/**
 * The field that had the focus beside each, since the focus may go on into it.
 * @type {WeakMap<Element, Element>}
 */
const fieldsBeside = new WeakMap();

/**
 * A field's list or calendar may claim to be modal too.
 * @param {Element} dialog
 */
function isTypedBeside(dialog) {
  const focus = focusedElement();
  if (focus?.localName === "input" && !encloses(dialog, focus)) fieldsBeside.set(dialog, focus);
  const field = fieldsBeside.get(dialog);
  if (!field) return false;
  const { left, top, width, height } = boxOf(field);
  return elementAt(left + width / 2, top + height / 2) === field;
}

/** @param {Element} dialog @param {boolean} isPanel It may have a button to close it beside it. */
function isBackdropped(dialog, isPanel = false) {
  return [
    [0.02, 0.5],
    [0.98, 0.5],
    [0.5, 0.02],
    [0.5, 0.98],
  ].every(([x, y]) => {
    const hit = elementAt(x * innerWidth, y * innerHeight);
    if (!hit || hit === document.documentElement || encloses(dialog, hit)) return true;
    const isSheet = (isPanel || styleOf(hit).position !== "static") && coversScreen(hit);
    return isSheet && drawnText(hit).replace(drawnText(dialog), "").trim().length <= +isPanel;
  });
}
