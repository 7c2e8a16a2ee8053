// What clips or hides an element, and the text that a person sees in it.

import { isEmpty, sideOf, viewport } from "./boxes.js";
import { encloses, fits, isElement, isText, lineage, parentOf, UNDRAWN } from "./dom.js";
import { boxOf, isInline, styleOf } from "./layout.js";
import { travellers } from "./motion.js";
import { squeeze } from "./strings.js";

export const LONGEST_NAME = 2000;
/** The parts of a date may be transparent while they are empty. */
const TRANSPARENT_FIELDS =
  ':is(input, select, textarea):not([aria-hidden=true][tabindex="-1"], [hidden]), :has(> * > [role=spinbutton][contenteditable])';

/**
 * The root's overflow, or else the body's, is the viewport's.
 * @param {Element} element @param {Layout} style
 */
export function clipsContent(element, style) {
  if (isInline(style) || style.overflow === "visible" || element === document.documentElement) return false;
  return element !== document.body || styleOf(document.documentElement).overflow !== "visible";
}

/** @param {Element} element @param {Layout} style @param {boolean} vertically */
export function scrolls(element, style, vertically) {
  if (!clipsContent(element, style)) return false;
  const overflow = vertically ? style.all.overflowY : style.all.overflowX;
  if (overflow !== "auto" && overflow !== "scroll") return false;
  const { scrollHeight, clientHeight, scrollWidth, clientWidth } = element;
  return (vertically ? scrollHeight - clientHeight : scrollWidth - clientWidth) > 1;
}

/** @param {Element} element @param {Layout} style */
export const isRendered = (element, style) =>
  !UNDRAWN.has(element.localName) && (style.display === "contents" || element.checkVisibility());

/**
 * Whether it is rendered, and yet neither it nor anything in it can be seen or scrolled to.
 * @param {Element} element @param {Layout} style @param {DOMRect} area
 */
export function isConcealed(element, style, area) {
  // A transparent field over a drawn one is how pages restyle them.
  if (Number(style.opacity) < 0.01) return !fits(element, TRANSPARENT_FIELDS);
  if (style.display === "contents") return false;
  const isCutAway =
    style.floats && (/^rect\(([01]px,? ?){4}\)$/.test(style.all.clip) || /^inset\((50|100)%/.test(style.all.clipPath));
  return isCutAway || (isStowed(element, style, area) && !letsOut(element));
}

/**
 * It is fixed beyond the screen, or has no room for its content.
 * @param {Element} element @param {Layout} style @param {DOMRect} area
 */
function isStowed(element, style, area) {
  if (style.position === "fixed" && !isEmpty(area) && sideOf(area, viewport())) return true;
  const isFlat =
    (area.width <= 1 && style.all.overflowX !== "visible") || (area.height <= 1 && style.all.overflowY !== "visible");
  return isFlat && clipsContent(element, style);
}

/**
 * Nothing scrolls to what lies before the start of the page, unless a pane has carried it there.
 * @param {Box} area @param {Element} element
 */
export function liesBeforePage(area, element) {
  // A skip link is often moved up by just its own height.
  const bottom = area.bottom - (area.top < area.bottom ? 0.5 : 0);
  if (area.right >= 0 && bottom >= 0) return false;
  const isLeft = area.right + scrollX < 0 && styleOf(document.documentElement).all.direction === "ltr";
  if (!isLeft && bottom + scrollY >= 0) return false;
  const moving = travellers();
  for (const pane of lineage(element)) {
    if (moving.has(pane)) return false;
    if (pane !== document.scrollingElement && (isLeft ? pane.scrollLeft : pane.scrollTop)) return false;
    if (pane.scrollHeight > pane.clientHeight && styleOf(pane).all.flexDirection === "column-reverse") return false;
  }
  return true;
}

/** @param {Box} area @param {Element} element */
export const isOffPage = (area, element) => liesBeforePage(area, element) && !letsOut(element);

/**
 * Its own content cannot be seen, whatever it lets out.
 * @param {Element} element @param {Layout} style @param {DOMRect} area
 */
export const isOutOfSight = (element, style, area) => isStowed(element, style, area) || liesBeforePage(area, element);

/**
 * Whether `inner` can be seen, though its holder is out of sight.
 * @param {Element} inner @param {Element} holder
 */
export function escapes(inner, holder, clips = clipsContent(holder, styleOf(holder))) {
  const [{ position }, outer] = [styleOf(inner), styleOf(holder)];
  const isPlacedOutside = () =>
    outer.position === "static" && (inner.offsetParent === holder || !encloses(holder, inner.offsetParent));
  if (clips && position !== "fixed" && !(position === "absolute" && isPlacedOutside())) return false;
  const area = boxOf(inner);
  const isFixed = position === "fixed" || outer.position === "fixed";
  if (isEmpty(area) || (isFixed ? sideOf(area, viewport()) : liesBeforePage(area, inner))) return false;
  return inner.checkVisibility({ opacityProperty: true }) && isSeen(inner);
}

const MOST_ESCAPES_TRIED = 100;

/**
 * Whether anything escapes from it. What does lies near its top.
 * @param {Element} holder @param {boolean} [clips] @returns {boolean}
 */
export function letsOut(holder, clips) {
  const queue = [holder];
  for (const each of queue) {
    if (styleOf(each).display === "none") continue;
    if (each !== holder && escapes(each, holder, clips)) return true;
    for (const child of styleOf(each).children) {
      if (queue.length > MOST_ESCAPES_TRIED) break;
      if (isElement(child)) queue.push(child);
    }
  }
  return false;
}

/** @param {Element} element @returns {boolean} */
export function isSeen(element) {
  const style = styleOf(element);
  if (style.display === "contents") return isSeen(parentOf(element) ?? document.documentElement);
  if (!element.checkVisibility({ visibilityProperty: true })) return false;
  const area = boxOf(element);
  return !isConcealed(element, style, area) && !isOffPage(area, element);
}

/**
 * The text in it that can be seen. It stops soon after the limit, and leaves out what `skips` accepts.
 * @param {Element} element @param {(element: Element) => boolean} skips
 */
export function visibleText(element, limit = LONGEST_NAME, skips = () => false) {
  let text = "";
  /** @param {Layout} style */
  const gather = (style) => {
    const isLegible = style.hasLegibleText;
    for (const child of style.children) {
      if (text.length > limit * 2 + 20) return;
      if (isText(child) && isLegible) {
        text += child.data.slice(0, limit * 20).replace(/\s+/g, " ");
      } else if (isElement(child) && !fits(child, "select, textarea") && !skips(child)) {
        const inner = styleOf(child);
        if (!isRendered(child, inner)) continue;
        const area = boxOf(child);
        if (isOutOfSight(child, inner, area) || isConcealed(child, inner, area)) continue;
        const gap = isInline(inner) && child.localName !== "br" && !inner.standsApart ? "" : " ";
        text += text.endsWith(" ") ? "" : gap;
        gather(inner);
        text += text.endsWith(" ") ? "" : gap;
      }
    }
  };
  gather(styleOf(element));
  return squeeze(text);
}
