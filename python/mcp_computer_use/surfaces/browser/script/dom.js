// The tree as it is drawn: through shadow roots and slots, with boxes and what hides them.

const closedRoots = new WeakMap();
const scratchRange = document.createRange();

class Refusal extends Error {
  constructor(code, message, next) {
    super(message);
    Object.assign(this, { code, next });
  }
}

/** A form's fields shadow its properties by name. `children`, `id` and the like are never read at all. */
const builtIn = (node, property) => Reflect.get(Element.prototype, property, node);
const fits = (element, selector) => Element.prototype.matches.call(element, selector);
const isElement = ({ nodeType }) => nodeType === 1 || typeof nodeType !== "number";
const isText = (node) => node.nodeType === 3;
const shadowOf = (element) => element.shadowRoot ?? closedRoots.get(element);
// Single spaces are not matched, which makes it several times faster on a long text.
const squeeze = (text) => text.replace(/[\u200b\u00ad\ue000-\uf8ff]/g, "").replace(/\s{2,}|[^\S ]/g, " ").trim();
const hasWords = (text) => /[\p{L}\p{N}]/u.test(text);
const isInline = (style) => ["inline", "contents", "ruby"].includes(style.display);

const UNDRAWN = new Set(["script", "style", "noscript", "template", "head", "title", "desc", "defs", "datalist"]);

/** A group of the items below an item. Any other group is part of what it lies in. */
const SUBITEMS = "[role=group]:has([role=treeitem], [role^=menuitem], [role=option])";

const MANY_CHILDREN = 300;

function childrenOf(element) {
  const root = shadowOf(element), tag = element.localName;
  if (!root && tag === "slot" && element.assignedNodes?.().length) return element.assignedNodes();
  const children = [];
  // Several times faster than iterating over `childNodes`.
  for (let child = (root ?? element).firstChild; child; child = child.nextSibling) {
    if (children.push(child) > MANY_CHILDREN && tag !== "details") return (root ?? element).childNodes;
  }
  return tag === "details" && !element.open ? children.filter((child) => child.localName === "summary") : children;
}

/** Searches of a whole tree cost what the page weighs, so they are kept until its elements change. */
let searches = new WeakMap();

function searched(root, key, search = () => root.querySelectorAll(key)) {
  const known = searches.get(root) ?? searches.set(root, new Map()).get(root);
  if (!known.has(key)) {
    watch(root.getRootNode());
    known.set(key, search());
  }
  return known.get(key);
}

function altersSearches({ attributeName, addedNodes, removedNodes }) {
  if (attributeName) return ["aria-modal", "popover", "for", "id", "type", "href"].includes(attributeName);
  return [...addedNodes, ...removedNodes].some(isElement);
}

function parentOf(node) {
  const parent = builtIn(node, "parentNode");
  const slots = closedRoots.get(parent)?.querySelectorAll("slot") ?? [];
  const slot = node.assignedSlot ?? [...slots].find((slot) => slot.assignedNodes().includes(node));
  return slot ?? (parent instanceof ShadowRoot ? parent.host : node.parentElement);
}

function* lineage(node) {
  for (; node; node = parentOf(node)) yield node;
}

function encloses(outer, node) {
  for (const ancestor of lineage(node)) if (ancestor === outer) return true;
  return false;
}

function focusedElement() {
  let element = document.activeElement;
  while (element && shadowOf(element)?.activeElement) element = shadowOf(element).activeElement;
  return element;
}

function elementAt(x, y) {
  let element = document.elementFromPoint(x, y);
  for (let inner; element && (inner = shadowOf(element)?.elementFromPoint(x, y)); element = inner) {
    if (inner.getRootNode() !== shadowOf(element)) break;
  }
  return element;
}

const box = (left, top, right, bottom) => ({ left, top, right, bottom });
const viewport = () => box(0, 0, innerWidth, innerHeight);
const isEmpty = (area) => area.right <= area.left || area.bottom <= area.top;
const areaOf = (area) => (isEmpty(area) ? 0 : (area.right - area.left) * (area.bottom - area.top));

function overlap(a, b) {
  const { max, min } = Math;
  return box(max(a.left, b.left), max(a.top, b.top), min(a.right, b.right), min(a.bottom, b.bottom));
}

function union(a, b) {
  const { max, min } = Math;
  return box(min(a.left, b.left), min(a.top, b.top), max(a.right, b.right), max(a.bottom, b.bottom));
}

/** Where a box lies if it is outside the clip, else null. */
function sideOf(area, clip) {
  if (area.top >= clip.bottom) return "below";
  if (area.bottom <= clip.top && area.top < clip.top) return "above";
  const isBeside = area.left >= clip.right || (area.right <= clip.left && area.left < clip.left);
  return isBeside || isEmpty(clip) ? "beside" : null;
}

/** The root's overflow, or else the body's, is the viewport's. */
function clipsContent(element, style) {
  if (isInline(style) || style.overflow === "visible" || element === document.documentElement) return false;
  return element !== document.body || styleOf(document.documentElement).overflow !== "visible";
}

function scrolls(element, style, vertically) {
  if (!clipsContent(element, style)) return false;
  const overflow = vertically ? style.all.overflowY : style.all.overflowX;
  if (overflow !== "auto" && overflow !== "scroll") return false;
  const { scrollHeight, clientHeight, scrollWidth, clientWidth } = element;
  return (vertically ? scrollHeight - clientHeight : scrollWidth - clientWidth) > 1;
}

const isRendered = (element, style) =>
  !UNDRAWN.has(element.localName) && (style.display === "contents" || element.checkVisibility());

/** Whether it is rendered, and yet neither it nor anything in it can be seen or scrolled to. */
function isConcealed(element, style, area) {
  // A transparent field over a drawn one is how pages restyle them.
  if (style.opacity === "0") return !fits(element, "input, select, textarea");
  if (style.display === "contents") return false;
  const { position } = style;
  if (position === "absolute" || position === "fixed") {
    if (/^rect\(([01]px,? ?){4}\)$/.test(style.all.clip) || /^inset\((50|100)%/.test(style.all.clipPath)) return true;
    if (position === "fixed" && !isEmpty(area) && sideOf(area, viewport())) return true;
  }
  const isFlat = (area.width <= 1 && style.all.overflowX !== "visible") || (area.height <= 1 && style.all.overflowY !== "visible");
  return isFlat && clipsContent(element, style) && !letsOut(element);
}

const MOST_ESCAPES_TRIED = 30;

/** Whether something in it is placed by an outer box, and so is not clipped by it. */
function letsOut(element) {
  const isStatic = styleOf(element).position === "static";
  return Array.prototype.slice.call(element.getElementsByTagName("*"), 0, MOST_ESCAPES_TRIED).some((inner) => {
    const { position } = styleOf(inner);
    const isOuter = (holder) => holder === element || !encloses(element, holder);
    const escapes = position === "fixed" || (position === "absolute" && isStatic && isOuter(inner.offsetParent));
    return escapes && !isEmpty(boxOf(inner)) && isSeen(inner);
  });
}

/** Nothing scrolls to what lies before the start of the page, unless a pane has carried it there. */
function isOffPage(area, element) {
  if (area.right >= 0 && area.bottom >= 0) return false;
  const isLeft = area.right + scrollX < 0 && styleOf(document.documentElement).all.direction === "ltr";
  if (!isLeft && area.bottom + scrollY >= 0) return false;
  for (const pane of lineage(element)) {
    if (pane !== document.scrollingElement && (isLeft ? pane.scrollLeft : pane.scrollTop)) return false;
    if (pane.scrollHeight > pane.clientHeight && styleOf(pane).all.flexDirection === "column-reverse") return false;
  }
  return true;
}

function isSeen(element) {
  const style = styleOf(element);
  if (!element.checkVisibility({ visibilityProperty: true })) return false;
  const area = boxOf(element);
  return !isConcealed(element, style, area) && !isOffPage(area, element);
}
