// Finding a time in a picker that has a column for its hours and one for its minutes.

import { lineage } from "./dom.js";
import { boxOf } from "./layout.js";

const LEAST_ROWS = 4;

/**
 * The cells that hold nothing but a number, AM or PM, by the column in which they stand.
 * @param {Element} root
 */
function columnsIn(root) {
  const cells = [];
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const cell = texts.currentNode.parentElement;
    const isShown = cell?.checkVisibility({ visibilityProperty: true }) && !cell.closest("td, [role=gridcell]");
    if (cell && isShown && /^(\d\d?|[ap]m)$/i.test(cell.textContent.trim())) cells.push(cell);
  }
  /** @param {Element} cell */
  const listOf = (cell) => [...lineage(cell)].find((outer) => outer.textContent.trim() !== cell.textContent.trim());
  return [...Map.groupBy(cells, listOf).values()].filter(
    (own) => own.length > 1 && boxOf(own[0]).bottom <= boxOf(own[1]).top + 2,
  );
}

/**
 * The cells to click, or none if there are no such columns.
 * @param {Element[]} elements Parts of the picker.
 * @param {number[]} time Hours, minutes and seconds.
 */
export function cellsForTime(elements, [hours, ...rest]) {
  const root = [...lineage(elements[0])].find((outer) => elements.every((each) => outer.contains(each)));
  const columns = root ? columnsIn(root) : [];
  const halves = columns.find(([first]) => /m/i.test(first.textContent));
  const numbers = columns.filter((own) => own !== halves && own.length >= LEAST_ROWS);
  if (numbers.length < 2 || numbers.length > 3) return [];
  const wanted = [hours, ...rest];
  /** @param {Element} cell @param {number} at */
  const isWanted = (cell, at) =>
    halves && !at ? +cell.textContent % 12 === hours % 12 : +cell.textContent === wanted[at];
  const cells = [
    ...numbers.map((own, at) => own.find((cell) => isWanted(cell, at))),
    ...(halves ? [halves.find((cell) => /p/i.test(cell.textContent) === hours >= 12)] : []),
  ];
  return cells.every(Boolean) ? /** @type {Element[]} */ (cells) : [];
}
