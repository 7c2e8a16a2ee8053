// A table that is made of plain elements, known as a person knows it: its rows line up under a line of captions.

import { declaredRole } from "./aria.js";
import { boxesIn, firstWords, hasText, isGeneric, lineage, parentOf } from "./dom.js";
import { boxOf, styleOf } from "./layout.js";
import { hasWords } from "./strings.js";

const LEAST_COLUMNS = 3;
const MOST_COLUMNS = 40;
const TALLEST_ROW = 100;
const LONGEST_HEADING = 30;
/** A scroll bar beside the rows narrows their columns. */
const MOST_SHIFT = 20;
/** Between a row and what holds it and its header, as in a virtual list. */
const MOST_WRAPPERS = 10;

/** @param {Element} element */
const isPlain = (element) => isGeneric(element) && !declaredRole(element);

/**
 * Its parts, if they stand side by side. Those of a calendar, a keypad or a gallery are all of one width.
 * @param {Element} element
 */
function partsInLine(element) {
  const count = element.childElementCount;
  if (count < LEAST_COLUMNS || count > MOST_COLUMNS || !isPlain(element)) return [];
  const style = styleOf(element);
  style.partsInLine ??= (() => {
    if (!/flex|grid|table-row$|contents/.test(style.display) || style.box.height > TALLEST_ROW) return [];
    const parts = boxesIn(element).filter((each) => boxOf(each).width && !styleOf(each).floats);
    const boxes = parts.map(boxOf);
    const isLine = boxes.every((box, at) => !at || box.left >= boxes[at - 1].right - 1);
    const isEven = boxes.every((box) => Math.abs(box.width - boxes[0].width) < 2) && boxes[0]?.width < TALLEST_ROW;
    return isLine && !isEven ? parts : [];
  })();
  return style.partsInLine;
}

/** @param {Element} heading @param {Element} cell */
const isAbove = (heading, cell) =>
  Math.abs(boxOf(heading).left - boxOf(cell).left) < MOST_SHIFT &&
  Math.abs(boxOf(heading).right - boxOf(cell).right) < MOST_SHIFT;

/** @param {Element} header @param {Element} row */
function isHeaderOf(header, row) {
  const [headings, cells] = [partsInLine(header), partsInLine(row)];
  const isAligned = headings.every((heading, at) => cells[at] && isAbove(heading, cells[at]));
  if (!isAligned || !headings.length || boxOf(header).top >= boxOf(row).top) return false;
  const texts = headings.map((each) => each.textContent.trim()).filter(hasWords);
  const areCaptions = texts.every((text) => text.length <= LONGEST_HEADING && /^\D*\d?\D*$/.test(text));
  // The first of several like lines is data, as they are.
  const isLike = header.parentElement === row.parentElement && look(header) === look(row);
  // The box that selects all rows has a label with no words.
  const isForm =
    header.querySelector("select, textarea, [role=combobox]") || [...header.querySelectorAll("label")].some(hasText);
  return texts.length >= LEAST_COLUMNS && areCaptions && !isLike && !isForm;
}

/** @param {Element} line */
function look(line) {
  const { fontWeight, fontSize, textTransform } = styleOf(firstWords(line)?.parentElement ?? line).all;
  return `${line.classList[0]} ${fontWeight} ${fontSize} ${textTransform}`;
}

/**
 * It, or what it only wraps.
 * @param {Element | null} element @param {number} depth @returns {Element[]}
 */
function linesIn(element, depth = 0) {
  if (!element || depth > MOST_WRAPPERS / 2) return [];
  if (element.childElementCount >= LEAST_COLUMNS) return [element];
  return [...element.children].flatMap((child) => linesIn(child, depth + 1));
}

/**
 * The line of captions, if the element is a row under one.
 * @param {Element} row
 */
export function drawnHeaderOf(row) {
  if (partsInLine(row).length < LEAST_COLUMNS) return undefined;
  const style = styleOf(row);
  style.headers ??= [...lineage(row)]
    .slice(0, MOST_WRAPPERS)
    .flatMap((outer, at) => {
      const [first, before] = [outer.parentElement?.firstElementChild ?? null, outer.previousElementSibling];
      // What lies just before a row of a list is the row before it.
      const isAmongLike = at < 3 && before && before.classList[0] === outer.classList[0];
      return first === outer ? [] : [...(isAmongLike ? [] : linesIn(before)), ...linesIn(first)];
    })
    .filter((header) => isHeaderOf(header, row));
  return style.headers.at(-1);
}

/** @param {Element} row */
export const drawnCellsOf = (row) => (drawnHeaderOf(row) ? partsInLine(row) : []);

/**
 * Its headings, if the element is a line of captions with a row under it.
 * @param {Element} header
 */
export function drawnHeadingsOf(header) {
  if (!partsInLine(header).length) return [];
  const following = [...lineage(header)].slice(0, MOST_WRAPPERS / 2).map((each) => each.nextElementSibling);
  const body = following.find((each) => each && hasText(each));
  const way = body ? [...lineage(firstWords(body)?.parentElement)] : [];
  return way.some((each) => drawnHeaderOf(each) === header) ? partsInLine(header) : [];
}

/** @param {Element} cell */
export function drawnHeadingOf(cell) {
  const row = parentOf(cell);
  const header = row && drawnHeaderOf(row);
  return header ? partsInLine(header)[partsInLine(row).indexOf(cell)] : undefined;
}

/** @param {Element} element @returns {Role | undefined} */
export function drawnTableRole(element) {
  if (drawnHeaderOf(element)) return "row";
  const row = parentOf(element);
  return row && drawnCellsOf(row).includes(element) ? "cell" : undefined;
}
