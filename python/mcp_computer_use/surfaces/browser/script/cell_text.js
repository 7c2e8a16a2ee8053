// What a table's cell says, in words or without them.

import { classOf } from "./classes.js";
import { allIn, encloses, firstIn } from "./dom.js";
import { standIn } from "./labels.js";
import { boxOf, styleOf } from "./layout.js";
import { generatedText, nameOf } from "./names.js";
import { CHECKABLE, roleOf } from "./roles.js";
import { currentValue, statesOf } from "./states.js";
import { squeeze } from "./strings.js";
import { isSeen, visibleText } from "./visibility.js";

const TICK = /(?<!not|un)(^|[\s_-])(check|checked|checkmark|tick|yes)(-circle|-square|-lg|-fill)*([\s,]|$)/;
const CROSS = /(^|[\s_-])(times|xmark|cross|x)(-circle|-lg|-fill)*([\s,]|$)/;

/** @param {Element} cell */
export const plainText = (cell) =>
  codeIn(cell) ||
  visibleText(cell, 100_000) ||
  fieldsIn(cell) ||
  picturesIn(cell) ||
  tickIn(cell) ||
  swatchIn(cell) ||
  drawnBefore(cell.firstElementChild ?? cell);

/** @param {Element} cell */
function fieldsIn(cell) {
  /** @param {Element} field */
  const held = (field) => {
    const role = roleOf(field);
    if (CHECKABLE.has(role)) return statesOf(field, role).includes("checked") ? "[x]" : "[ ]";
    return squeeze(currentValue(field, role) ?? "");
  };
  const fields = allIn(cell, "input, select, textarea, [role=checkbox], [role=switch], [role=radio]");
  const shown = fields.filter(
    (each) => isSeen(standIn(each)) && !fields.some((outer) => outer !== each && encloses(outer, each)),
  );
  return squeeze(shown.map(held).join(" "));
}

/**
 * An icon with no name that says yes or no by its class.
 * @param {Element} cell
 */
export function tickIn(cell) {
  const icons =
    cell.firstElementChild && !firstIn(cell, "a, button, input, [role]:not([role=img])") && allIn(cell, "i, span, svg");
  const classes = icons
    ? icons
        .filter((each) => each.checkVisibility({ opacityProperty: true }) && isSeen(each) && boxOf(each).width)
        .map((each) => `${classOf(each)} ${each.getAttribute("data-icon") ?? ""}`)
    : [];
  return TICK.test(`${classes}`) ? "✓" : CROSS.test(`${classes}`) ? "✗" : "";
}

/**
 * The colour of a small box that a script or a template has painted, where that is all that a cell holds.
 * @param {Element} cell
 */
export function swatchIn(cell) {
  const box = cell.firstElementChild && firstIn(cell, "[style*=background], [style*='--']");
  if (!box || box.firstElementChild || firstIn(cell, "a, button, input, [role]") || !isSeen(box)) return "";
  const { width, height } = boxOf(box);
  const channels = styleOf(box)
    .all.backgroundColor.match(/^rgb\((\d+), (\d+), (\d+)\)$/)
    ?.slice(1);
  const isSwatch = channels && width > 0 && width <= height * 2;
  return isSwatch ? `#${channels.map((each) => Number(each).toString(16).padStart(2, "0")).join("")}` : "";
}

/**
 * A line of code, as in a diff, with its white space. A tab would start a column, unless the cell is the last.
 * @param {Element} cell
 */
export function codeIn(cell) {
  const code = cell.querySelector("code, pre") ?? cell;
  const style = styleOf(code).all;
  if (style.whiteSpaceCollapse === "collapse" || !/mono/i.test(style.fontFamily)) return "";
  const text = code.textContent.replace(/\r?\n$/, "");
  const isAll = !text.includes("\n") && squeeze(text) === visibleText(cell, 100_000);
  return !isAll ? "" : cell.nextElementSibling ? text.replaceAll("\t", "    ") : text;
}

/**
 * A line's number is often drawn by a style sheet, so that it is not copied.
 * @param {Element} element
 */
const drawnBefore = (element) => squeeze(generatedText(element, "::before"));

/**
 * Many tables say yes or no with an icon.
 * @param {Element} cell
 */
function picturesIn(cell) {
  return allIn(cell, "img, [role=img]")
    .filter(isSeen)
    .map((picture) => nameOf(picture, "img"))
    .join(" ")
    .trim();
}
