// The parts of a document whose content is not all there to be read.

import { aria } from "./aria.js";
import { areaOf, viewport } from "./boxes.js";
import { searched } from "./cache.js";
import { allIn, boxesIn, drawnText, encloses, firstIn, fits, hasText, nearest, outwards } from "./dom.js";
import { allEditors } from "./editors.js";
import { boxOf, styleOf } from "./layout.js";
import { watchedRoots } from "./mutations.js";
import { isFrame } from "./roles.js";
import { partsOfRow } from "./tables.js";
import { clipsContent, isSeen } from "./visibility.js";

const LEAST_ROWS = 4;
const MOST_ROWS = 500;
const LEAST_RESERVED = 200;
export const LEAST_BLANK = 120;

/** @type {WeakMap<Element, number>} */
const partIds = new WeakMap();
let lastPartId = 0;

/** @returns {Part[]} */
export function partsUnseen() {
  /** @type {Map<Element, Omit<Part, "id" | "element">>} */
  const found = new Map();
  /** @param {Element} element @param {Part["reason"]} reason @param {string} detail */
  const add = (element, reason, detail, lacksOnlyColumns = false) =>
    ![...found.keys()].some((outer) => encloses(outer, element)) &&
    found.set(element, { reason, detail, lacksOnlyColumns });
  const editors = allEditors().filter(({ root }) => root.checkVisibility({ opacityProperty: true }) && isSeen(root));
  for (const { root } of editors.filter(({ isAttached }) => !isAttached)) {
    add(root, "not_drawn", "an editor or a terminal may have drawn only the lines in its view");
  }
  /** @param {Element} element */
  const isOutsideEditors = (element) => !editors.some(({ root, family }) => family && root.contains(element));
  for (const root of watchedRoots()) {
    /** @param {string} selector */
    const all = (selector) => [...searched(root, selector)];
    const lists = searched(root, "sized lists", () => sizedLists(root)).filter(hasBlankStretch);
    const partial = [
      ...all("[aria-rowcount]").filter(lacksRows),
      ...shortSets(all("[aria-setsize]")),
      ...lists.map(paneOf),
    ];
    /** @param {Element} outer */
    const isSameList = (outer) =>
      partial.some((inner) => inner !== outer && encloses(outer, inner) && drawnText(inner) === drawnText(outer));
    for (const list of partial.filter(
      (each) => each.checkVisibility() && isOutsideEditors(each) && !isSameList(each),
    )) {
      add(list, "not_drawn", "a list or an editor has drawn only the rows near its view");
    }
    for (const grid of all("[aria-colcount]").filter(lacksColumns)) {
      if ([...found.keys()].some((inner) => encloses(grid, inner))) continue;
      add(grid, "not_drawn", "a grid has drawn only the columns near its view", true);
    }
    for (const drawing of all("canvas, embed, object").filter((each) => isOutsideEditors(each) && !isFrame(each))) {
      if (areaOf(boxOf(drawing)) * 4 > areaOf(viewport())) add(drawing, "pixels", "what a canvas draws is left out");
    }
  }
  return [...found].map(([element, gap]) => {
    if (!partIds.has(element)) partIds.set(element, ++lastPartId);
    return { id: /** @type {number} */ (partIds.get(element)), element, ...gap };
  });
}

/**
 * The rows of such a list that are there now, less its headers.
 * @param {Element} list @param {Element | undefined} parent Where rows with no role were found before.
 */
export function drawnRows(list, parent = undefined) {
  const declared = allIn(list, "tr, [role=row], [role=option], [role=treeitem], [aria-setsize]");
  /** @param {Element} row */
  const isOwn = (row) =>
    isFilled(row) &&
    boxOf(row).height > 0 &&
    !row.querySelector(":scope > th:last-child") &&
    !firstIn(row, "[role=columnheader]");
  const rows = declared.filter((row) => isOwn(row) && row.parentElement?.clientHeight !== 0);
  if (rows.length > 1 && !liesInAnEntry(rows[0], list)) return rows;
  if (parent?.isConnected) return boxesIn(parent).filter(isFilled);
  const content = rowsIn(list) ?? [];
  return content.filter((row) => outwards(row)[1] === outwards(content.at(-1))[1]);
}

/**
 * One of the list's many plain entries may hold a table of its own, as in a log.
 * @param {Element} row @param {Element} list
 */
function liesInAnEntry(row, list) {
  const way = outwards(nearest(row, "table"));
  /** @param {Element} holder */
  const plainEntries = (holder) => boxesIn(holder).filter((each) => hasText(each) && !firstIn(each, "tr"));
  return way.slice(1, way.indexOf(list) + 1).some((holder) => plainEntries(holder).length >= LEAST_ROWS);
}

/** @param {Element} grid */
function lacksRows(grid) {
  const count = Number(aria(grid, "rowcount"));
  // Some count their header, and some do not.
  const rows = allIn(grid, "tr, [role=row]");
  return count < 0 || count > new Set(rows.map((row) => aria(row, "rowindex") ?? row)).size + 1;
}

/**
 * Its count may include hidden columns, so its header must also keep room for them.
 * @param {Element} grid
 */
function lacksColumns(grid) {
  const row = nearest(allIn(grid, "[role=columnheader]").at(-1), "[role=row]");
  const parts = row ? partsOfRow(row) : [];
  const headings = parts.flatMap((part) => allIn(part, "[role=columnheader]:not([role=columnheader] *)"));
  const widths = new Map(headings.map((each) => [aria(each, "colindex") ?? each, boxOf(each).width]));
  if (!widths.size || Number(aria(grid, "colcount")) <= widths.size) return false;
  const taken = [...widths.values()].reduce((sum, width) => sum + width, 0);
  const room = parts.reduce((sum, part) => sum + part.scrollWidth, 0);
  return room > Math.max(taken, boxOf(grid).width) + LEAST_BLANK / 2;
}

/** @param {Element[]} items */
function shortSets(items) {
  const sets = Map.groupBy(items, (item) =>
    nearest(item, "ul, ol, [role=listbox], [role=list], [role=tree], [role=feed]"),
  );
  /** @param {Element[]} own */
  const isShort = (own) =>
    own.some((item) => Number(aria(item, "setsize")) > own.length || aria(item, "setsize") === "-1");
  return [...sets].flatMap(([list, own]) => (list && isShort(own) ? [list] : []));
}

/**
 * Runs of like rows for which a script has reserved room, as one that draws only some of them must.
 * @param {ParentNode} root @returns {SizedList[]}
 */
function sizedLists(root) {
  const lists = [];
  const candidates = root.querySelectorAll('[style*="px"], :is(div, li, td, tr):empty');
  for (const sized of /** @type {NodeListOf<HTMLElement>} */ (candidates)) {
    const { height, minHeight, paddingTop, paddingBottom, transform } = sized.style;
    // A dot that is pushed far down makes room too.
    const push = (!sized.firstChild && transform.match(/^translate(?:Y\(|\(\w+, )(\w+)/)?.[1]) || "";
    const lengths = [height, minHeight, paddingTop, paddingBottom, push].filter((length) => length.endsWith("px"));
    const isSpacer = !sized.firstChild && sized.offsetHeight > innerHeight * 2;
    if (!isSpacer && !lengths.some((length) => parseFloat(length) >= LEAST_RESERVED)) continue;
    // An empty one is a spacer, which stands beside the rows.
    const holder = outwards(push ? sized.offsetParent : sized)
      .slice(0, 4)
      .find(isFilled);
    const content = holder && holder !== document.body && rowsIn(holder);
    if (content) lists.push({ holder, content });
  }
  return lists;
}

/** @param {Element} element */
const isFilled = (element) => hasText(element) || fits(element, "img, canvas, iframe, :has(img, canvas, iframe)");

/**
 * The rows, with whatever else takes up room on the way to them.
 * @param {Element} holder @returns {Element[] | null}
 */
function rowsIn(holder, level = 0) {
  if (level > 3 || holder.childElementCount > MOST_ROWS) return null;
  const filled = boxesIn(holder).filter(isFilled);
  if (filled.length >= LEAST_ROWS) {
    const middle = filled[filled.length >> 1];
    return filled.filter((row) => row.localName === middle.localName).length > filled.length * 0.8 ? filled : null;
  }
  // A footer, or the words for an empty list, may follow them.
  for (let last = filled.pop(); last; last = filled.pop()) {
    const rows = rowsIn(last, level + 1);
    if (rows) return [...filled, ...rows];
  }
  return null;
}

/** @param {SizedList} list */
const paneOf = ({ holder }) =>
  outwards(holder)
    .slice(0, 5)
    .find((outer) => clipsContent(outer, styleOf(outer)) && outer.clientHeight < holder.scrollHeight) ?? holder;

/** @param {SizedList} list */
function hasBlankStretch(list) {
  const { holder, content } = list;
  if (holder.scrollHeight <= Math.min(paneOf(list).clientHeight, innerHeight) * 1.2) return false;
  const boxes = content
    .map((row) => boxOf(row))
    .filter((box) => box.height)
    .sort((a, b) => a.top - b.top);
  const start = boxOf(holder).top - holder.scrollTop;
  let reached = start;
  let blank = 0;
  for (const { top, bottom } of boxes) [blank, reached] = [Math.max(blank, top - reached), Math.max(reached, bottom)];
  const least = Math.max(LEAST_BLANK, 2 * boxes[boxes.length >> 1]?.height);
  return Math.max(blank, start + holder.scrollHeight - reached) > least;
}
