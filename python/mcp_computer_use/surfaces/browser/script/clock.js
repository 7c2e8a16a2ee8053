// Finding a time in a picker that has a column for its hours and one for its minutes.

import { drawnText, encloses, lineage, nearest, outwards, parentOf, textsIn } from "./dom.js";
import { boxOf } from "./layout.js";

const LEAST_ROWS = 4;

/**
 * The cells that hold nothing but a number, AM or PM, by the column in which they stand.
 * @param {Element} root
 */
function columnsIn(root) {
  /** @type {Set<Element>} */
  const cells = new Set();
  for (const text of textsIn(root).filter(({ data }) => data.trim())) {
    const [cell] = outwards(parentOf(text));
    const isShown = cell?.checkVisibility({ visibilityProperty: true }) && !nearest(cell, "td, [role=gridcell]");
    if (cell && isShown && /^(\d\d?|[ap]m)$/i.test(drawnText(cell))) cells.add(cell);
  }
  /** @param {Element} cell */
  const listOf = (cell) => [...lineage(cell)].find((outer) => drawnText(outer) !== drawnText(cell));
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
  const root = [...lineage(elements[0])].find((outer) => elements.every((each) => encloses(outer, each)));
  const columns = root ? columnsIn(root) : [];
  const halves = columns.find(([first]) => /m/i.test(drawnText(first)));
  const numbers = columns.filter((own) => own !== halves && own.length >= LEAST_ROWS);
  if (numbers.length < 2 || numbers.length > 3) return [];
  const wanted = [hours, ...rest];
  /** @param {Element} cell @param {number} at */
  const isWanted = (cell, at) =>
    halves && !at ? +drawnText(cell) % 12 === hours % 12 : +drawnText(cell) === wanted[at];
  const cells = [
    ...numbers.map((own, at) => own.find((cell) => isWanted(cell, at))),
    ...(halves ? [halves.find((cell) => /p/i.test(drawnText(cell)) === hours >= 12)] : []),
  ];
  return cells.every(Boolean) ? /** @type {Element[]} */ (cells) : [];
}
