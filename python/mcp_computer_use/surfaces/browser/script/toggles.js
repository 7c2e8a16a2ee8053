// Checkboxes, radio buttons and switches whose role or state only their source gives away.

import { aria } from "./aria.js";
import { classOf } from "./classes.js";
import { allIn, firstIn, fits, hasMoreThan, hasText, outwards } from "./dom.js";
import { boxOf, styleOf } from "./layout.js";
import { isSeen } from "./visibility.js";

const KIND = /(?:^|[\s_-])(checkbox|radio|switch)(?=\s|$)/i;
const IS_ON = /(?<!not|un)(^|[\s_-])(checked|selected|active|on|radioed|onswitch)(\s|$)/i;
/** None of these is ever a passing style. */
const IS_CHECKED = /(?<!not|un|half)(^|[\s_-])(checked|radioed)(\s|$)/i;
const IS_OPEN_SWITCH = /switch[_-]+open(\s|$)/i;
export const HAND_MADE_BOXES = "[role=checkbox], [role=radio], [role=switch]";
const NATIVE_BOXES = "input:is([type=checkbox], [type=radio])";
const MOST_PARTS = 12;
const TALLEST = 60;

/** @param {Element} element */
const kindOf = (element) => `${element.localName} ${classOf(element)}`.match(KIND)?.[1].toLowerCase();

/**
 * The role of one that has no input behind it.
 * @param {Element} element
 */
export function drawnToggleRole(element) {
  const kind = kindOf(element);
  if (!kind || !styleOf(element).hasPointer || hasMoreThan(element, MOST_PARTS)) return undefined;
  const { height, width } = boxOf(element);
  const isShaped = height < TALLEST && (kind !== "switch" || (width > height * 1.4 && !hasText(element)));
  const isPart = outwards(element)
    .slice(1, 5)
    .some(
      (outer) =>
        fits(outer, `button, label:has(input), label[for], ${HAND_MADE_BOXES}`) ||
        (kindOf(outer) && styleOf(outer).hasPointer),
    );
  const hasInput = [element.previousElementSibling, element.nextElementSibling].some(
    (each) => each && fits(each, NATIVE_BOXES),
  );
  const isBare = !hasInput && !element.control && !firstIn(element, "input, button, a[href], [role]:not([role=img])");
  return isShaped && isBare && !isPart ? kind : undefined;
}

/** @param {Element} input */
export const isInsideToggle = (input) => fits(input, `:is(${HAND_MADE_BOXES}):not(label) > ${NATIVE_BOXES}`);

/**
 * What holds its state, if not `aria-checked`.
 * @param {Element} toggle
 */
export const nativeBoxOf = (toggle) =>
  /** @type {HTMLInputElement | false | undefined} */ (
    fits(toggle, NATIVE_BOXES) ? toggle : !aria(toggle, "checked") && firstIn(toggle, NATIVE_BOXES)
  );

/**
 * An input that is out of the layout may never be kept up to date, while the box that is drawn after it is.
 * @param {Element} toggle
 */
function isLeftBehind(toggle) {
  const drawn = toggle.nextElementSibling;
  return (
    fits(toggle, "input:not(:checked)") &&
    !!drawn &&
    IS_CHECKED.test(classOf(drawn)) &&
    !toggle.checkVisibility() &&
    hasText(drawn)
  );
}

/** @param {Element} toggle */
export const declaresState = (toggle) => !!aria(toggle, "checked") || (!!nativeBoxOf(toggle) && !isLeftBehind(toggle));

/** @param {Element} toggle */
export const looksOn = (toggle) =>
  isLeftBehind(toggle) ||
  toggle.hasAttribute("checked") ||
  IS_OPEN_SWITCH.test(classOf(toggle)) ||
  [toggle, ...allIn(toggle).filter(isSeen)].some((each) => IS_ON.test(classOf(each)));

/**
 * A page may draw the state by itself, and leave its input as it was.
 * @param {Element} toggle
 */
export const isDrawnOn = (toggle) =>
  [...outwards(toggle).slice(0, 4), toggle.nextElementSibling].some(
    (each) => each && kindOf(each) && IS_ON.test(classOf(each)),
  );
