// Hand-made selects with no role, which only their classes or their shape give away.

import { areaOf, overlap } from "./boxes.js";
import { classOf } from "./classes.js";
import { allIn, encloses, fits, hasMoreThan, hasText, isGeneric, LABELS, lineage } from "./dom.js";
import { boxOf, styleOf } from "./layout.js";
import { hasWords } from "./strings.js";
import { isSeen } from "./visibility.js";

const SELECT_CLASS = /(^|\s|\w[-_])(select|multiselect|dropdown|cascader|auto-?complete|typeahead)(\s|$)/i;
const ITS_LIST = /(select|cascader)[-_]+dropdown/i;
const OWN_CONTROLS =
  "select, textarea, a[href], [role=combobox], [aria-haspopup], :not([class*=tag i], [class*=selection i]) > button";
const NEAR_A_SELECT = /select|chosen|choice|dropdown|picker/i;
const ARROW_CLASS = /(icon|arrow|caret|chevron|angle)[_-]down(\s|$)/i;
const MOST_PARTS = 60;
const LARGEST_ARROW = 32;
const INPUTS = "input:not([type=hidden], [aria-hidden=true])";

/**
 * Where classes are generated, a library names its parts in data attributes.
 * @param {Element} element
 */
export function classesOf(element) {
  const data = element.getAttributeNames().filter((name) => name.startsWith("data-"));
  const parts = data.map((name) => element.getAttribute(name) ?? "").filter((value) => /^[a-z-]{3,30}$/.test(value));
  return [classOf(element), ...parts].join(" ");
}

/** @param {Element | null} element */
const isHiddenSelect = (element) =>
  element?.localName === "select" && !(isSeen(element) && isSeen(element.parentElement ?? element));

/** @param {Element} element */
const endsInArrow = ({ lastElementChild: last }) => !!last && ARROW_CLASS.test(last.getAttribute("class") ?? "");

/**
 * A box of a field's size that takes the focus or a click, with a border, and an icon at its end.
 * @param {Element} element
 */
function isShapedLikeSelect(element) {
  const takesInput = element.getAttribute("tabindex") === "0" || (endsInArrow(element) && styleOf(element).hasPointer);
  if (!takesInput || hasMoreThan(element, MOST_PARTS)) return false;
  const { height, width, right } = boxOf(element);
  const hasBorder = parseFloat(styleOf(element).all.borderBottomWidth) > 0;
  /** @param {Element} each */
  const isArrow = (each) => {
    const own = boxOf(each);
    return own.width > 4 && own.width < LARGEST_ARROW && right - own.right < LARGEST_ARROW && !hasText(each);
  };
  return hasBorder && height > 20 && height < 60 && width > height * 3 && allIn(element).some(isArrow);
}

/** @param {Element} element */
function followsLabel(element) {
  const before = [...lineage(element)].slice(0, 6).find((each) => each.previousElementSibling);
  return !!before?.previousElementSibling && fits(before.previousElementSibling, LABELS);
}

/** @param {Element} element @param {boolean} isField By its own word. Else its shape counts only beside a label. */
export function looksLikeSelect(element, isField = false) {
  if (!isGeneric(element)) return false;
  const isPlain = () => !element.hasAttribute("role") && !element.querySelector(OWN_CONTROLS);
  if (isShapedLikeSelect(element) && (isField || (isPlain() && followsLabel(element)))) return true;
  const classes = classesOf(element);
  // It may stand behind the native select whose place it has taken, or hide it inside.
  const follows = isHiddenSelect(element.previousElementSibling) && NEAR_A_SELECT.test(classes);
  if (!(follows || SELECT_CLASS.test(classes)) || ITS_LIST.test(classes)) return false;
  const { height, width } = styleOf(element).box;
  const others = follows || isHiddenSelect(element.querySelector("select")) ? "[role=combobox]" : OWN_CONTROLS;
  return height > 15 && height < 120 && width > 60 && !styleOf(element).floats && !element.querySelector(others);
}

/**
 * Not those that search in its list.
 * @param {Element} box
 */
function inputsOf(box) {
  /** @param {DOMRect} area */
  const liesInBox = (area) => areaOf(overlap(area, boxOf(box))) > areaOf(area) * 0.9;
  /** @param {Element} outer */
  const isList = (outer) => encloses(box, outer) && styleOf(outer).floats && !liesInBox(boxOf(outer));
  return [...box.querySelectorAll(INPUTS)].filter((input) => ![...lineage(input)].slice(1).some(isList));
}

/** @param {Element} element */
export const isSelectBox = (element) =>
  looksLikeSelect(element) &&
  !inputsOf(element).length &&
  (fits(element, "[tabindex], :has([tabindex]), [class*=select i]") ||
    endsInArrow(element) ||
    isHiddenSelect(element.previousElementSibling)) &&
  ![...lineage(element)].slice(1, 7).some((outer) => looksLikeSelect(outer));

/** @param {Element} field */
export function selectBoxAround(field) {
  /** @param {Element[]} inputs */
  const isAlone = (inputs) => inputs.length === 1 && inputs[0] === field;
  const way = fits(field, INPUTS) ? [...lineage(field)].slice(1, 7) : [];
  return way.find((outer) => looksLikeSelect(outer) && isAlone(inputsOf(outer)));
}

/**
 * A script may leave a field to hold the value, and lay a box for searching over it.
 * @param {Element} field
 */
export function overlayOf(field) {
  if (!fits(field, `${INPUTS}[tabindex="-1"]`)) return undefined;
  /** @param {Element | null} each */
  const covers = (each) =>
    each?.querySelector(INPUTS) &&
    styleOf(each).floats &&
    areaOf(overlap(boxOf(each), boxOf(field))) > areaOf(boxOf(field)) * 0.9;
  return [field.previousElementSibling, field.nextElementSibling].find(covers) ?? undefined;
}

/**
 * One that floats in a hand-made select's box, or stands in it above the frame.
 * @param {Element} box
 */
export function labelInside(box) {
  const labels = [...box.querySelectorAll("label, [class*=label i]:not(:has(*))")];
  /** @param {Element} label */
  const headsFrame = ({ nextElementSibling: next }) => !!next && parseFloat(styleOf(next).all.borderBottomWidth) > 0;
  /** @param {Element} label */
  const headsValue = (label) =>
    !!label.nextElementSibling?.querySelector("[class*=value i]") && !/value|tag/i.test(classOf(label));
  /** @param {Element} label */
  const isAbove = (label) => headsFrame(label) && boxOf(label).bottom <= boxOf(label.nextElementSibling ?? label).top;
  return labels.find(
    (each) =>
      hasWords(each.textContent) &&
      ((each.localName === "label" && styleOf(each).position === "absolute") || isAbove(each) || headsValue(each)),
  );
}
