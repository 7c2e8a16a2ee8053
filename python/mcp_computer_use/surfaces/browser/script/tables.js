// A table's cells, row by row.

import { aria } from "./aria.js";
import { searched } from "./cache.js";
import { allIn, boxesIn, firstIn, fits, hasText, lineage, nearest } from "./dom.js";
import { drawnHeadingOf } from "./drawn_tables.js";
import { boxOf, styleOf } from "./layout.js";
import { Pane } from "./panes.js";
import { roleOf } from "./roles.js";
import { isSeen, visibleText } from "./visibility.js";

const ROWS = "tr, [role=row]";
const CELLS = "td, th, [role=cell], [role=gridcell], [role=columnheader], [role=rowheader]";
const HEADINGS = "thead th, thead td:not(:has(input, select)), [role=columnheader]";
export const TABLES = "table, [role=table], [role=grid], [role=treegrid]";

export function largestTable() {
  /** @param {Element} table */
  const size = (table) => allIn(table, ROWS).length;
  return allIn(document.documentElement, TABLES)
    .filter(isSeen)
    .sort((a, b) => size(b) - size(a))[0];
}

/**
 * A grid may wrap its cells, in groups for the columns that are pinned.
 * @param {Element} row @returns {Element[]}
 */
function cellsOf(row) {
  const children = boxesIn(row);
  const declared = children.flatMap((each) => (fits(each, CELLS) ? [each] : firstIn(each, CELLS) ? cellsOf(each) : []));
  // One that is only for screen readers still has its heading.
  const holdsPlace = (/** @type {Element} */ cell) =>
    cell.localName === "td" && cell.checkVisibility() && styleOf(cell).floats;
  return (declared.length ? declared : children).filter((cell) => isSeen(cell) || holdsPlace(cell));
}

/**
 * A grid may draw a row in several elements, one for each group of pinned columns.
 * @param {Element} row
 */
export function partsOfRow(row) {
  const index = aria(row, "rowindex");
  const grid = index && nearest(row, TABLES);
  if (!grid) return [row];
  const layout = styleOf(grid);
  layout.rowsByIndex ??= Map.groupBy(grid.querySelectorAll("[role=row]"), (each) => aria(each, "rowindex"));
  /** @param {Element} each */
  const isPart = (each) =>
    each === row || (Math.abs(boxOf(each).top - boxOf(row).top) < 3 && nearest(each, TABLES) === grid && isSeen(each));
  const parts = layout.rowsByIndex.get(index)?.filter(isPart) ?? [];
  return parts.includes(row) ? parts : [row];
}

/** @param {Element} row */
const widestPartOf = (row) => partsOfRow(row).reduce((a, b) => (boxOf(b).width > boxOf(a).width ? b : a));

/** @param {Element} row */
const isHeader = (row) => cellsOf(row).every((cell) => roleOf(cell) === "columnheader" || fits(cell, "thead th"));

/** @param {Element} table */
const rowsOf = (table) => allIn(table, ROWS).filter((row) => nearest(row, TABLES) === table && isSeen(row));

/**
 * A table that has only its header, whose rows are drawn in the table or the list below it.
 * @param {Element} body
 */
export function headerBefore(body) {
  const before = [...lineage(body)].slice(0, 6).map((each) => each.previousElementSibling);
  const above = before.find((each) => each && hasText(each));
  const table = above && (fits(above, TABLES) ? above : above.querySelector(TABLES));
  return table && !table.querySelector("td") && rowsOf(table).every(isHeader) ? table : undefined;
}

/**
 * The heading that stands above a cell.
 * @param {Element} cell
 */
export function columnOf(cell) {
  const { left, width, top } = boxOf(cell);
  /** @param {Element} each */
  const isAbove = (each) => {
    const box = boxOf(each);
    return box.left <= left + width / 2 && left + width / 2 < box.right && box.top < top && hasText(each);
  };
  const table = nearest(cell, TABLES);
  const heading = drawnHeadingOf(cell) ?? (table && headingsOf(table).findLast(isAbove));
  if (!heading) return "";
  const { names } = styleOf(heading);
  names.column ??= visibleText(heading);
  return names.column;
}

/**
 * The cells of earlier rows that reach down into this one.
 * @param {Element} row
 */
export function cellsFromAbove(row) {
  const body = row.localName === "tr" && row.parentElement;
  return (body && searched(body, "tall cells", () => tallCellsByRow(body)).get(row)) || [];
}

/** @param {Element} body @returns {Map<Element, Element[]>} */
function tallCellsByRow(body) {
  const reached = new Map();
  for (const cell of body.querySelectorAll(":scope > tr > [rowspan]")) {
    let row = cell.parentElement?.nextElementSibling;
    for (let more = Number(cell.getAttribute("rowspan")) - 1; row && more > 0; more--, row = row.nextElementSibling) {
      reached.set(row, [...(reached.get(row) ?? []), cell]);
    }
  }
  return reached;
}

/**
 * In a matrix, what stands beside a box is its row's name. A box in the first column selects its row.
 * @param {Element} box
 */
export function columnOfBox(box) {
  const cell = nearest(box, CELLS);
  return cell?.previousElementSibling && !hasText(cell) ? columnOf(cell) : "";
}

/** @param {Element} table */
const headingsOf = (table) =>
  searched(table, "headings", () => {
    const declared = allIn(table, HEADINGS);
    const own = declared.length ? declared : allIn(table, "tr:first-child > th");
    const header = !own.length && headerBefore(table);
    return header ? allIn(header, HEADINGS) : own;
  });

/** @param {Element} table */
export function isOnlyHeader(table) {
  if (table.localName !== "table" || table.querySelector("td")) return false;
  const way = [...lineage(table)].slice(0, 5);
  /** @param {"nextElementSibling" | "previousElementSibling"} side */
  const tableAt = (side) => {
    const next = way.map((each) => each[side]).find((each) => each && hasText(each));
    return next?.localName === "table" ? /** @type {HTMLTableElement} */ (next) : next?.querySelector("table");
  };
  // A copy that stays in view is laid over the table.
  const [below, under] = [tableAt("nextElementSibling"), tableAt("previousElementSibling")];
  const isCopy = [below, under].some((each) => each?.tHead?.textContent === table.textContent);
  return isCopy || (!!below && headerBefore(below) === table);
}

/**
 * The parts of one row share an index, but a pinned row may have that of another. Then their places count.
 * @param {Element[]} rows
 */
function keysOf(rows) {
  const indices = rows.map((row, at) => Number(aria(row, "rowindex") ?? at));
  const tops = rows.map((row) => Math.round(boxOf(row).top));
  const topOf = new Map(indices.map((index, at) => [index, tops[at]]));
  return indices.every((index, at) => Math.abs((topOf.get(index) ?? 0) - tops[at]) < 3) ? indices : tops;
}

/** Rows that are put together from their parts, which a grid may draw apart and at different times. */
export class Table {
  /** @type {Map<number, Map<number, string>>} */
  #headers = new Map();
  /** @type {Map<number, Map<number, string>>} */
  #body = new Map();
  #shift = 0;
  /**
   * The columns of each row that a cell from above reaches into.
   * @type {Map<Element, Set<number>>}
   */
  #spanned = new Map();

  /** @param {(cell: Element) => string} textOfCell */
  constructor(textOfCell) {
    this.textOfCell = textOfCell;
  }

  /** @param {Element} row @param {number} key */
  add(row, key, isHead = false) {
    const rows = isHead ? this.#headers : this.#body;
    const cells = rows.get(key) ?? new Map();
    rows.set(key, cells);
    let column = 1;
    for (const cell of cellsOf(row)) {
      while (this.#spanned.get(row)?.has(column)) cells.set(column++, "");
      const first = column;
      // Some count from 0, against the standard.
      this.#shift ||= +(aria(cell, "colindex") === "0");
      column = Math.min(Number(aria(cell, "colindex") ?? NaN) + this.#shift || column, 1000);
      cells.set(column++, isSeen(cell) ? this.textOfCell(cell) : "");
      for (let more = Math.min(cell.colSpan ?? 1, 100); more > 1; more--) cells.set(column++, "");
      if ((cell.rowSpan ?? 1) !== 1) this.#span(row, cell.rowSpan || Infinity, first, column);
    }
  }

  /** @param {Element} row @param {number} count Of rows, with its own. @param {number} from @param {number} to */
  #span(row, count, from, to) {
    for (let below = row.nextElementSibling; below && --count; below = below.nextElementSibling) {
      const taken = this.#spanned.get(below) ?? new Set();
      for (let column = from; column < to; column++) taken.add(column);
      this.#spanned.set(below, taken);
    }
  }

  /** @param {Element} table @param {boolean} withBody */
  addDrawn(table, withBody) {
    const header = !firstIn(table, "th, [role=columnheader]") && headerBefore(table);
    // A header's key must not depend on which rows are drawn below it.
    const rows = [...(header ? rowsOf(header) : []), ...rowsOf(table)].filter((row) => withBody || isHeader(row));
    const keys = keysOf(rows);
    const first = keys[rows.findIndex((row) => !isHeader(row))];
    rows.forEach((row, at) => {
      this.add(row, keys[at], !withBody || (keys[at] < first && isHeader(row)));
    });
    return this;
  }

  /**
   * Scrolls through its rows, and at each stop through the columns that are not drawn.
   * @param {Element} table @param {VirtualList} [list] Without one, all rows are drawn.
   */
  async addAll(table, list) {
    const first = list
      ? list.rows()[0]?.element
      : (rowsOf(table).find((row) => !isHeader(row) && hasText(row)) ?? rowsOf(table)[0]);
    const isWide = first && Number(aria(table, "colcount")) > cellsOf(first).length;
    const row = isWide && widestPartOf((list && boxesIn(list.parent)[0]) ?? first);
    const across = row && new Pane(cellsOf(row).at(-1) ?? table, false);
    const home = across ? across.offset : 0;
    const addAcross = async () => {
      if (across) await across.moveTo(0);
      for (let from = -1; (across ? across.offset : 0) > from; ) {
        from = across ? across.offset : 0;
        this.addDrawn(table, !list);
        for (const { element, key } of list?.rows() ?? []) this.add(element, key);
        if (across) await across.moveTo(from + across.size);
      }
      return false;
    };
    await (list ? list.sweep(addAcross) : addAcross());
    if (across) await across.moveTo(home);
    return this;
  }

  ordered() {
    // A hidden column keeps its index.
    const all = [...this.#headers.values(), ...this.#body.values()];
    const columns = [...new Set(all.flatMap((cells) => [...cells.keys()]))].sort((a, b) => a - b);
    /** @param {Map<number, string>} cells */
    const texts = (cells) =>
      columns.slice(0, columns.findLastIndex((at) => cells.has(at)) + 1).map((at) => cells.get(at) ?? "");
    /** @param {Map<number, Map<number, string>>} rows */
    const inOrder = (rows) => [...rows].sort(([a], [b]) => a - b).map(([, cells]) => texts(cells));
    return { rows: [...inOrder(this.#headers), ...inOrder(this.#body)], headers: this.#headers.size };
  }
}
