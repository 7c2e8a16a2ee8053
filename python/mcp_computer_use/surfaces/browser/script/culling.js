// Leaving out the parts of long lists and texts that are off screen.

import { searched } from "./cache.js";
import { fits, isElement, isText, scratchRange } from "./dom.js";
import { boxOf, styleOf } from "./layout.js";

export const LONG_TEXT = 4000;
/** Closed menus matter to a small count alone. */
const MOST_CHECKED = 200;

/**
 * The range of a long list of children that may be in the clip, or null if they do not run down the page.
 * @param {Node[] | NodeList} children @param {Box} clip
 */
export function visibleSpan(children, clip) {
  /** @param {number} index */
  const boxNear = (index) => {
    for (let at = index; at < Math.min(index + 6, children.length); at++) {
      const area = isElement(children[at]) || isText(children[at]) ? boxOf(children[at]) : null;
      if (area?.height) return area;
    }
    return null;
  };
  const samples = [0, 1, 2, 3, 4, 5, 6, 7].map((eighth) => boxNear(Math.floor((children.length * eighth) / 8)));
  if (samples.some((area, at) => !area || (at && area.top <= /** @type {Box} */ (samples[at - 1]).top))) return null;
  /** @param {(area: Box) => boolean} holds */
  const firstWhere = (holds) => {
    let low = 0;
    let high = children.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      const area = boxNear(middle);
      if (!area && middle + 6 < children.length) return NaN;
      if (!area || holds(area)) high = middle;
      else low = middle + 1;
    }
    return low;
  };
  const span = [firstWhere((area) => area.bottom > clip.top) - 20, firstWhere((area) => area.top >= clip.bottom) + 20];
  return span.some(Number.isNaN) ? null : [Math.max(0, span[0]), Math.min(children.length, span[1])];
}

/**
 * The part of a very long text that starts at the top of the clip.
 * @param {Text} node @param {Box} area @param {Box} clip
 */
export function visiblePart(node, area, clip) {
  let low = 0;
  let high = area.top < clip.top ? node.length - 1 : 0;
  while (low < high) {
    const middle = (low + high) >> 1;
    scratchRange.setStart(node, middle);
    scratchRange.setEnd(node, Math.min(middle + 2, node.length));
    if (scratchRange.getBoundingClientRect().bottom > clip.top) high = middle;
    else low = middle + 1;
  }
  return (low ? "…" : "") + node.data.slice(low, low + LONG_TEXT);
}

/**
 * About how many lines an element that is not entered would give.
 * @param {Element} element
 */
export function weightOf(element) {
  const LINES = "a[href], button, input:not([type=hidden]), select, textarea, tr, li, p, pre, h1, h2, h3, h4, h5, h6";
  if (styleOf(element).visibility !== "visible") return 0;
  if (fits(element, LINES)) return 1;
  const count = () => {
    const all = element.querySelectorAll(LINES);
    return all.length > MOST_CHECKED ? all.length : [...all].filter((each) => each.checkVisibility()).length;
  };
  return searched(element, "weight", count) || (element.textContent.trim() ? 1 : 0);
}
