// Finding the pane to scroll, and scrolling it.

import { noteInput, quiet, stirred } from "./activity.js";
import { areaOf } from "./boxes.js";
import { allIn, elementAt, encloses, lineage } from "./dom.js";
import { elementOf, isLive, known } from "./identity.js";
import { boxOf, styleOf } from "./layout.js";
import { modalDialog } from "./modal.js";
import { COLLECTIONS, roleOf } from "./roles.js";
import { clipsContent, scrolls } from "./visibility.js";

/** @param {boolean} vertically */
function mainPane(vertically) {
  /** @type {Map<Element, number>} */
  const votes = new Map();
  for (const x of [0.2, 0.4, 0.6, 0.8]) {
    for (const y of [0.15, 0.4, 0.6, 0.85]) {
      const pane = paneAround(elementAt(x * innerWidth, y * innerHeight), vertically);
      if (pane) votes.set(pane, (votes.get(pane) ?? 0) + 1);
    }
  }
  const modal = modalDialog();
  const shown = [...known.values()]
    .slice(-500)
    .filter(isLive)
    .map((entry) => /** @type {Element} */ (entry.element.deref()));
  const small = shown.filter(
    (element) => (!modal || encloses(modal, element)) && scrolls(element, styleOf(element), vertically),
  );
  const ranked = [...votes].sort((a, b) => b[1] - a[1]).map(([pane]) => pane);
  return (modal && (ranked.find((pane) => pane !== document.scrollingElement) ?? small[0])) ?? ranked[0] ?? small[0];
}

/**
 * A grid or a list often holds its pane.
 * @param {Element} target @param {boolean} vertically
 */
function paneFor(target, vertically) {
  /** @param {Element} each */
  const isItsPane = (each) =>
    areaOf(boxOf(each)) * 3 > areaOf(boxOf(target)) && scrolls(each, styleOf(each), vertically);
  const inner = COLLECTIONS.has(roleOf(target)) ? allIn(target, "div").find(isItsPane) : undefined;
  return inner ?? paneAround(target, vertically);
}

/** @param {Element | null} start @param {boolean} vertically */
function paneAround(start, vertically) {
  const pane = [...lineage(start)].find((element) => scrolls(element, styleOf(element), vertically));
  const page = document.scrollingElement;
  const room = !page ? 0 : vertically ? page.scrollHeight - page.clientHeight : page.scrollWidth - page.clientWidth;
  return pane ?? (room > 1 ? page : null);
}

/**
 * The size of what shows a line, for a pane that only the wheel moves.
 * @param {number} id
 */
export function paneSize(id) {
  /** @param {Element} each */
  const isPane = (each) => each.localName === "canvas" || (clipsContent(each, styleOf(each)) && each.clientHeight > 60);
  const pane = [...lineage(elementOf(id))].find(isPane) ?? document.documentElement;
  return [Math.min(pane.clientWidth, innerWidth), Math.min(pane.clientHeight, innerHeight)];
}

/**
 * Whether the pane moved, or null if there is none. A little of each page stays in view.
 * @param {number | null} id @param {string} direction @param {number} pages
 */
export function scroll(id, direction, pages) {
  const vertically = direction === "up" || direction === "down";
  const pane = id ? paneFor(elementOf(id), vertically) : mainPane(vertically);
  if (!pane) return null;
  const distance = pages * 0.9 * (direction === "up" || direction === "left" ? -1 : 1);
  const before = [pane.scrollLeft, pane.scrollTop].join();
  noteInput();
  pane.scrollBy({
    ...(vertically ? { top: distance * pane.clientHeight } : { left: distance * pane.clientWidth }),
    behavior: "instant",
  });
  return before !== [pane.scrollLeft, pane.scrollTop].join();
}

/**
 * Scrolls to the end of the list that holds an option. Whether more options have then come.
 * @param {number} id @param {number} ms
 */
export async function loadMore(id, ms) {
  const pane = [...lineage(elementOf(id))].slice(1, 6).find((each) => scrolls(each, styleOf(each), true));
  if (!pane) return false;
  const [height, end] = [pane.scrollHeight, performance.now() + ms];
  noteInput();
  pane.scrollTo({ top: height, behavior: "instant" });
  while (pane.scrollHeight <= height && performance.now() < end) await stirred(end - performance.now());
  await quiet(20, ms);
  return pane.scrollHeight > height;
}
