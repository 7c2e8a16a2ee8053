// Finding a time in a picker that has a column for its hours and one for its minutes, or arrows for each.

import { allIn, drawnText, encloses, fits, lineage, nearest, outwards, parentOf, textsIn } from "./dom.js";
import { boxOf, styleOf, whileStill } from "./layout.js";
import { turn } from "./turning.js";
import { isSeen } from "./visibility.js";

const LEAST_ROWS = 4;
const MOST_STEPS = 60;
const FURTHEST_ARROW = 40;

/** @param {Element[]} parts */
const around = (parts) => [...lineage(parts[0])].find((outer) => parts.every((each) => encloses(outer, each)));

/**
 * Those that hold nothing but a number, AM or PM.
 * @param {Element} root
 */
function cellsIn(root) {
  /** @type {Set<Element>} */
  const cells = new Set();
  for (const text of textsIn(root).filter(({ data }) => data.trim())) {
    const [cell] = outwards(parentOf(text));
    const isShown = cell?.checkVisibility({ visibilityProperty: true }) && !nearest(cell, "td, [role=gridcell]");
    if (cell && isShown && /^(\d\d?|[ap]m)$/i.test(drawnText(cell))) cells.add(cell);
  }
  return [...cells];
}

/** @param {Element} root */
function columnsIn(root) {
  /** @param {Element} cell */
  const listOf = (cell) => [...lineage(cell)].find((outer) => drawnText(outer) !== drawnText(cell));
  return [...Map.groupBy(cellsIn(root), listOf).values()].filter(
    (own) => own.length > 1 && boxOf(own[0]).bottom <= boxOf(own[1]).top + 2,
  );
}

/**
 * The cells to click, or none if there are no such columns.
 * @param {Element[]} elements Parts of the picker.
 * @param {number[]} time Hours, minutes and seconds.
 */
export function cellsForTime(elements, [hours, ...rest]) {
  const root = around(elements);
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

/**
 * Each number that has an arrow above it and one below, and AM or PM.
 * @param {Element} root
 */
function dialsIn(root) {
  const buttons = allIn(root).filter(
    (each) => (fits(each, "button, a, [role=button]") || styleOf(each).hasPointer) && isSeen(each),
  );
  return cellsIn(root).flatMap((cell) => {
    const { left, width, top, bottom } = boxOf(cell);
    /** @param {(area: Box) => number} gapTo */
    const arrow = (gapTo) =>
      buttons.find((each) => {
        const area = boxOf(each);
        const isInLine = area.left < left + width / 2 && left + width / 2 < area.right;
        return isInLine && gapTo(area) > -2 && gapTo(area) < FURTHEST_ARROW && !/\w/.test(drawnText(each));
      });
    const [up, down] = [arrow((area) => top - area.bottom), arrow((area) => area.top - bottom)];
    const text = drawnText(cell);
    return (up && down) || /m/i.test(text) ? [{ text, up: up ?? cell, down: down ?? cell }] : [];
  });
}

/**
 * Whether it has such arrows. They may move by more than one, and then stop as near as they can.
 * @param {Element[]} elements Parts of the picker.
 * @param {number[]} time Hours, minutes and seconds.
 */
export async function stepToTime(elements, time) {
  const root = around(elements);
  const dials = whileStill(() => (root ? dialsIn(root) : []));
  const numbers = dials().filter(({ text }) => /\d/.test(text)).length;
  if (numbers < 2 || numbers > 3) return false;
  const periods = [dials().length > numbers ? 12 : 24, 60, 60];
  /** @param {number} at The shorter way round, from what it shows. */
  const gapOf = (at) => {
    const { text } = dials()[at];
    if (at === numbers) return +(/p/i.test(text) !== time[0] >= 12);
    const forward = (((time[at] - +text) % periods[at]) + periods[at]) % periods[at];
    return forward > periods[at] / 2 ? forward - periods[at] : forward;
  };
  // Minutes may carry into hours, and hours into PM.
  for (const at of [...Array(numbers).keys()].reverse().concat(periods[0] === 12 ? numbers : [])) {
    for (let steps = 0, gap = gapOf(at); gap && steps < MOST_STEPS; steps++) {
      const { text, up, down } = dials()[at];
      await turn(gap > 0 ? up : down, () => ![text, undefined].includes(dials()[at]?.text));
      gap = Math.abs(gapOf(at)) < Math.abs(gap) ? gapOf(at) : 0;
    }
  }
  return true;
}
