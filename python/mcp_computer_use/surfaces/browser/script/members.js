// Which lines belong to a field, a group or a caption.

import { holdsCalendar } from "./calendar.js";
import { isLabelButton } from "./captions.js";
import { boxAround } from "./chosen.js";
import { panelsOf } from "./closed.js";
import { floaterBeside } from "./commit.js";
import { allIn, controlOf, drawnText, encloses, focusedElement, lineage, nearest, outwards } from "./dom.js";
import { elementOf, entryOf, known, numberOf, numbers } from "./identity.js";
import { boxOf } from "./layout.js";
import { FIELDS, isControl, roleOf } from "./roles.js";
import { isSeen } from "./visibility.js";

/** @param {Element} holder */
const linesIn = (holder) =>
  [holder, ...allIn(holder)]
    .flatMap((each) => (numbers.get(each) ?? []).filter((id) => known.get(id)?.element.deref() === each))
    .slice(0, 2000);

/** @param {Element} field */
const listsOf = (field) =>
  field.ariaControlsElements?.filter((each) => roleOf(each) === "listbox" && !encloses(each, field)) ?? [];

/**
 * Those of its list, which may be shown though it calls itself collapsed, or of the calendar that its focus has opened.
 * @param {number} id
 */
export function listedLines(id) {
  const field = elementOf(id);
  const beside = field === focusedElement() && floaterBeside(field);
  return [...listsOf(field).filter(isSeen), ...(beside && holdsCalendar(beside) ? [beside] : [])].flatMap(linesIn);
}

/**
 * Those that a tab or a button that opens something is tied to.
 * @param {number} id
 */
export const panelLines = (id) => panelsOf(elementOf(id)).flatMap(linesIn);

/**
 * The lines that show its value, which are no options.
 * @param {number} id
 */
export function ownLines(id) {
  const box = boxAround(elementOf(id));
  const { top, bottom } = boxOf(box);
  // Its frame may be that of a panel which holds its list too.
  const lists = listsOf(elementOf(id));
  /** @param {Element} each */
  const isOwn = (each) =>
    boxOf(each).top < bottom - 3 && boxOf(each).bottom > top && !lists.some((list) => encloses(list, each));
  return linesIn(box).filter((inner) => isOwn(elementOf(inner)));
}

/**
 * It may listen for clicks, and so pass for a button.
 * @param {Element} element
 */
export const isPlainLabel = (element) =>
  isLabelButton(element) ||
  (!!nearest(element, "label, legend, [class*=label i]") &&
    !nearest(element, "button, a[href], [role=button]") &&
    !roleOf(element));

/**
 * An icon beside a label, which shows a tooltip.
 * @param {Element} element
 */
const onlyExplains = (element) =>
  !drawnText(element) &&
  linesIn(element).every(
    (id) => /\b(info|help|tooltip)\b/i.test(entryOf(id).name) && !FIELDS.has(roleOf(elementOf(id))),
  );

/**
 * The lines in a group, or in what follows a caption.
 * @param {number} id
 */
export function members(id) {
  const caption = elementOf(id);
  if (!entryOf(id).texts && !isPlainLabel(caption) && roleOf(caption) !== "heading")
    return linesIn(caption).filter((inner) => inner !== id);
  const control = outwards(caption).slice(0, 4).map(controlOf).find(Boolean) ?? nearest(caption, "[role=combobox]");
  if (control && linesIn(control).length) return isControl(roleOf(control)) ? [numberOf(control)] : linesIn(control);
  for (const outer of [...lineage(caption)].slice(0, 6)) {
    if (drawnText(outer) !== drawnText(caption)) break;
    let next = outer.nextElementSibling;
    while (next && !(isSeen(next) && linesIn(next).length && !onlyExplains(next))) next = next.nextElementSibling;
    if (next) return runOfBoxes(next).flatMap(linesIn);
  }
  return [];
}

/**
 * The lines of the section that a caption heads, such as an editor with its toolbar.
 * @param {number} id
 */
export function section(id) {
  const caption = elementOf(id);
  /** @param {Element} outer */
  const isHeadedByIt = (outer) => outer !== document.body && drawnText(outer).startsWith(drawnText(caption));
  /** @param {Element} outer */
  const holdsField = (outer) => linesIn(outer).some((inner) => FIELDS.has(roleOf(elementOf(inner))));
  const holder = outwards(caption).slice(1, 6).find(holdsField);
  return holder && isHeadedByIt(holder) ? linesIn(holder).filter((inner) => inner !== id) : [];
}

/**
 * It, and where it holds one radio button or checkbox, those of the same name that follow.
 * @param {Element} first
 */
function runOfBoxes(first) {
  /** @param {Element} holder */
  const groupOf = (holder) => {
    const boxes = [holder, ...allIn(holder)].filter((each) => /^(radio|checkbox)$/.test(`${roleOf(each)}`));
    return boxes.length === 1 && `${roleOf(boxes[0])} ${boxes[0].getAttribute("name")}`;
  };
  const run = [first];
  for (let next = first.nextElementSibling; next && groupOf(first) && groupOf(next) === groupOf(first); ) {
    run.push(next);
    next = next.nextElementSibling;
  }
  return run;
}
