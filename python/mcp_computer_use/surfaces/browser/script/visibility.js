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
  if (style.floats) {
    if (/^rect\(([01]px,? ?){4}\)$/.test(style.all.clip) || /^inset\((50|100)%/.test(style.all.clipPath)) return true;
    if (style.position === "fixed" && !isEmpty(area) && sideOf(area, viewport())) return true;
  }
  const isFlat =
    (area.width <= 1 && style.all.overflowX !== "visible") || (area.height <= 1 && style.all.overflowY !== "visible");
  return isFlat && clipsContent(element, style) && !letsOut(element);
}

const MOST_ESCAPES_TRIED = 30;

/**
 * Whether something in it is placed by an outer box, and so is not clipped by it.
 * @param {Element} element @returns {boolean}
 */
export function letsOut(element) {
  const isStatic = styleOf(element).position === "static";
  return Array.prototype.slice.call(element.getElementsByTagName("*"), 0, MOST_ESCAPES_TRIED).some((inner) => {
    const { position } = styleOf(inner);
    /** @param {Element | null | undefined} holder */
    const isOuter = (holder) => holder === element || !encloses(element, holder);
    const escapes = position === "fixed" || (position === "absolute" && isStatic && isOuter(inner.offsetParent));
    return escapes && !isEmpty(boxOf(inner)) && isSeen(inner);
  });
}

/**
 * Nothing scrolls to what lies before the start of the page, unless a pane has carried it there.
 * @param {Box} area @param {Element} element
 */
export function isOffPage(area, element) {
  if (area.right >= 0 && area.bottom >= 0) return false;
  const isLeft = area.right + scrollX < 0 && styleOf(document.documentElement).all.direction === "ltr";
  if (!isLeft && area.bottom + scrollY >= 0) return false;
  const moving = travellers();
  for (const pane of lineage(element)) {
    if (moving.has(pane)) return false;
    if (pane !== document.scrollingElement && (isLeft ? pane.scrollLeft : pane.scrollTop)) return false;
    if (pane.scrollHeight > pane.clientHeight && styleOf(pane).all.flexDirection === "column-reverse") return false;
  }
  return true;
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
        if (isConcealed(child, inner, area) || isOffPage(area, child)) continue;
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
