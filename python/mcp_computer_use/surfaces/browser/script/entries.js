// Rows, cells, list items and cards, which are known by their text.

import { aria } from "./aria.js";
import { LONGEST_CAPTION } from "./captions.js";
import { codeIn, swatchIn, tickIn } from "./cell_text.js";
import { fieldIn } from "./chosen.js";
import { classOf } from "./classes.js";
import { fits, outwards, SUBITEMS } from "./dom.js";
import { drawnCellsOf } from "./drawn_tables.js";
import { editorOf } from "./editors.js";
import { hintOf } from "./hints.js";
import { boxOf, styleOf } from "./layout.js";
import { descendants, foldText, ownLines } from "./lines.js";
import { markOf } from "./marks.js";
import { isIcon, nameOf } from "./names.js";
import { CELLS, COLLECTIONS, ENTRIES, isSecret, roleOf } from "./roles.js";
import { fold, hasWords } from "./strings.js";
import { cellsFromAbove, columnOf } from "./tables.js";
import { visibleText } from "./visibility.js";

/** An entry with more text than this is shown line by line rather than as one. */
export const LONGEST_ENTRY = 300;
const MOST_IN_A_CARD = 12;
/** The handle on each column's edge, and a heading's empty text. A query still finds them. */
const HEADER_FITTINGS = /\bresize|\blabel text$/;

/** @param {Element} element */
const isNoPartOfEntry = (element) =>
  fits(
    element,
    `button:not(:is(h2, h3, h4) > [aria-expanded]), :is(ul, ol):not(nav[aria-label*=breadcrumb i] > *), table, [role=button], [role=list], ${SUBITEMS}, [role=menu], [contenteditable], dialog, [role$=dialog]`,
  ) || editorOf(element)?.root === element;

/**
 * An entry is known by its text, less that of its buttons and lists.
 * @param {Element} element
 */
function entryText(element, isCell = false) {
  /** What a hand-made select shows is its value, and would rename the entry with each choice. @param {Element} inner */
  const skips = (inner) =>
    isNoPartOfEntry(inner) || (!isCell && (!!fieldIn(inner) || fits(inner, "[role=radiogroup]")));
  const text =
    visibleText(element, LONGEST_ENTRY, (inner) => skips(inner) || isIcon(inner)) ||
    visibleText(element, LONGEST_ENTRY, skips);
  const field =
    !text && /** @type {HTMLInputElement | null} */ (element.querySelector("input[type=text], input:not([type])"));
  return field && !isSecret(field) ? field.defaultValue : text;
}

/**
 * A header may have its role twice, one inside the other.
 * @param {Line} row
 */
function cellsIn(row) {
  const enters = (/** @type {Line} */ { role }) => ![CELLS, ENTRIES, COLLECTIONS].some((roles) => roles.has(role));
  return /** @type {ElementLine[]} */ ([...descendants(row.children, enters)].filter(({ role }) => CELLS.has(role)));
}

/**
 * An empty cell under a heading, or a tall one from above, keeps its place, or what follows would be read in its column.
 * @param {{ element: Element, text: string }[]} own @param {Element} row
 */
function joined(own, row) {
  const cells = [...own];
  for (const element of cellsFromAbove(row)) {
    const next = cells.findIndex((cell) => boxOf(cell.element).left > boxOf(element).left);
    if (next >= 0) cells.splice(next, 0, { element, text: columnOf(element) && "-" });
  }
  const end = cells.findLastIndex(({ text }) => text);
  // A row whose every cell is a button is known by those, unless it is a week.
  const onButtons = end < 0 ? cells.map(({ element }) => placeholder(element)) : [];
  const told =
    onButtons.some((text) => /\p{L}/u.test(text)) && !onButtons.includes("-") ? cells : cells.slice(0, end + 1);
  return told.flatMap(({ element, text }) => text || (keepsPlace(element) ? placeholder(element) : [])).join(" | ");
}

/** @param {Element} cell */
const keepsPlace = (cell) => !!columnOf(cell) || (roleOf(cell) === "columnheader" && hasWords(placeholder(cell)));

/**
 * A cell whose words are all on a button or in a list is not empty.
 * @param {Element} cell
 */
function placeholder(cell) {
  const text = visibleText(cell, LONGEST_CAPTION, isIcon);
  return text.length > LONGEST_CAPTION ? "…" : text || "-";
}

/**
 * Names a row or a list item, and decides whether it or its content is shown.
 * @param {ElementLine} line @param {boolean} isClickable
 */
export function finishEntry(line, isClickable) {
  const own = [...ownLines(line)];
  const cells = line.role === "row" ? cellsIn(line) : [];
  // A link may itself be a cell of a drawn table.
  const drawn = drawnCellsOf(line.element).filter((cell) => !isNoPartOfEntry(cell));
  const texts = drawn.length
    ? drawn.map((element) => ({ element, text: entryText(element, true) }))
    : cells.map(({ element, attributes, name }) => ({ element, text: attributes.text ?? name }));
  const text = texts.length ? joined(texts, line.element) : entryText(line.element);
  const isShort = text.length <= LONGEST_ENTRY && !own.some((inner) => inner.role === "table");
  // A grid may label every row with the same instruction.
  const isTold = (/** @type {Line} */ cell) => hasWords(cell.name) && fold(line.name).includes(fold(cell.name));
  if (hasWords(text) && cells.length && !cells.some(isTold) && !fold(text).includes(fold(line.name))) line.name = "";
  if (isShort && !line.name) foldText(line);
  const saysMore = line.name || line.role === "row" || own.some((inner) => inner.role === "text" && !inner.isCaption);
  line.name ||= isShort ? text : `${text.slice(0, 100)}…`;
  line.attributes.mark = markOf(line.element, true);
  line.folded = !(isShort && (saysMore || line.attributes.mark)) && !isClickable;
  if (!line.name && isClickable && !own.length) line.attributes.hint = hintOf(line.element);
}

/**
 * A cell is shown only if it takes clicks itself.
 * @param {ElementLine} line @param {boolean} isPressable
 */
export function finishCell(line, isPressable) {
  const { element, role, children, attributes } = line;
  const [only] = children;
  const isFilled =
    children.length === 1 &&
    only.role === "button" &&
    !roleOf(only.element) &&
    only.area.right - only.area.left > line.area.width * 0.8 &&
    !only.element.querySelector("svg, img, i");
  if (isFilled) line.children = only.children;
  const takesClicks = isPressable || isFilled || (role === "gridcell" && element.hasAttribute("tabindex"));
  const isOwnTarget = takesClicks && !line.children.some((inner) => inner.hasRef);
  nameCell(Object.assign(line, { hasRef: true, folded: !isOwnTarget }));
  if (role !== "columnheader") attributes.column = columnOf(element);
  else for (const inner of line.children) inner.folded ||= HEADER_FITTINGS.test(inner.attributes?.hint ?? "");
  noteOrder(line);
  if (!isOwnTarget || line.name || attributes.column) return;
  attributes.hint = hintOf(isFilled ? only.element : element);
  line.folded = isFilled && !attributes.hint;
}

/**
 * On the control that sorts the column, or else on the header's own line.
 * @param {ElementLine} header
 */
function noteOrder(header) {
  const order = aria(header.element, "sort");
  if (order !== "ascending" && order !== "descending") return;
  const sorter = header.children.find(({ hasRef, name }) => hasRef && name) ?? header;
  Object.assign(sorter, { folded: false, attributes: { ...sorter.attributes, sorted: order } });
}

/**
 * A tooltip does not take the place of a cell's text, and a label does not hide it.
 * @param {ElementLine} line
 */
function nameCell(line) {
  const shown = codeIn(line.element).slice(0, LONGEST_ENTRY) || entryText(line.element, true);
  const isLabelled = line.name && fits(line.element, "[aria-label], [aria-labelledby]");
  if (!isLabelled)
    line.name =
      shown ||
      tickIn(line.element) ||
      swatchIn(line.element) ||
      (line.children.some(({ hasRef }) => hasRef) ? "" : line.name);
  else if (hasWords(shown) && !fold(line.name).includes(fold(shown))) line.attributes.text = shown;
}

/**
 * The text that each card had. It stays a card while it has that text, however much of it is in view.
 * @type {WeakMap<Element, string>}
 */
const cards = new WeakMap();
/** Nor does a long element become one when only a few of its lines are read. */
const tooLong = new WeakSet();

/**
 * Whether a plain element is a row in all but name.
 * @param {Element} element @param {Line[]} lines @param {boolean} areAll Whether those are all of its lines.
 */
export function isCard(element, lines, areAll) {
  if (cards.has(element) && cards.get(element) === element.textContent) return true;
  if (lines.length > MOST_IN_A_CARD) tooLong.add(element);
  else if (areAll) tooLong.delete(element);
  const isNew = !tooLong.has(element) && looksLikeCard(element, lines);
  if (isNew) cards.set(element, element.textContent);
  return isNew;
}

/**
 * It is one of several that each hold the same control.
 * @param {Element} element @param {Line[]} lines
 */
function looksLikeCard(element, lines) {
  const own = [...descendants(lines, (line) => line.role === "text")];
  const controls = own.filter((line) => line.role === "button" || line.role === "link" || line.role === "checkbox");
  if (!controls.length || own.some((line) => ENTRIES.has(line.role))) return false;
  const siblings = /** @type {Element[]} */ (
    [element.previousElementSibling, element.nextElementSibling].filter(
      (sibling) => sibling?.localName === element.localName && sibling.checkVisibility(),
    )
  );
  if (!siblings.length) return controls.length > 1 && isLoneItem(element);
  /** @param {Line} line */
  const isRepeated = ({ element: control, role, name }) =>
    siblings.some((sibling) => {
      const others = Array.prototype.slice.call(sibling.getElementsByTagName(control.localName), 0, 8);
      return others.some(
        (other) => other.getAttribute("class") === control.getAttribute("class") && nameOf(other, role) === name,
      );
    });
  const repeated = controls.find(isRepeated);
  return !!repeated && hasWords(entryText(element).replace(repeated.name, ""));
}

/**
 * A list that floats may hear the clicks of all of its options.
 * @param {ElementLine} line
 */
export function isListOfOptions({ element, children }) {
  const texts = children.filter((part) => part.role === "text");
  const areAlike = texts.length > 3 && new Set(texts.map((part) => part.element.className)).size === 1;
  const way = outwards(element).slice(0, areAlike ? 4 : 1);
  return texts.length > 2 && way.some((outer) => styleOf(outer).floats);
}

/** A list's last page may have one entry. @param {Element} element */
const isLoneItem = (element) =>
  /(^|[\s_-])(item|row|card)(\s|$)/.test(classOf(element)) &&
  /(^|[\s_-])list(\s|$)/.test(classOf(element.parentElement));
