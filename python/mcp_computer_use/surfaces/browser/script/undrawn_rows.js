// How many rows a virtual list has off screen, reckoned from the room that it keeps for them.

import { isEmpty, overlap, viewport } from "./boxes.js";
import { encloses } from "./dom.js";
import { boxOf } from "./layout.js";
import { VirtualList } from "./virtual_lists.js";

/** @param {Part} part */
function rowsOffScreen(part) {
  const list = VirtualList.of(part);
  const height = list?.rowHeight();
  if (!list || !height || !encloses(part.element, list.pane.element)) return undefined;
  const { pane } = list;
  const [shown, top] = [overlap(boxOf(pane.element), viewport()), pane.start() - pane.offset];
  /** @param {number} room */
  const rowsIn = (room) => Math.max(0, Math.floor(room / height));
  if (isEmpty(shown)) return undefined;
  const [above, below] = [rowsIn(shown.top - top), rowsIn(top + pane.extent - shown.bottom)];
  // The room rests on a guess at the rows' height, and the declared count may be that of all pages.
  const declared = list.count - rowsIn(shown.bottom - top);
  const isBetter = below > 0 && declared > below / 2 && declared < below * 2;
  return { pane: pane.element, above, below: isBetter ? declared : below };
}

/**
 * Puts those numbers in place of the few rows that each list happens to have drawn ahead.
 * @param {Part[]} parts @param {Walk} walk @param {FlatLine[]} lines
 */
export function countUndrawnRows(parts, { omitted, culled }, lines) {
  for (const part of parts) {
    const rows = rowsOffScreen(part);
    const own = rows ? lines.filter((line) => encloses(rows.pane, line.element)) : [];
    if (!rows || own.every((line) => line.behind || line.side)) continue;
    for (const line of own) line.isCounted = line.side !== "beside";
    for (const each of culled) {
      if (each.side !== "beside" && encloses(rows.pane, each.element)) omitted[each.side] -= each.weight;
    }
    omitted.above += rows.above;
    omitted.below += rows.below;
  }
}
