// The tree as it is drawn: through shadow roots and slots.

import { onMutations } from "./mutations.js";

/** How far down a reading goes, so that the stack does not overflow. */
export const DEEPEST = 600;
/** @type {WeakMap<Node, ShadowRoot>} */
export const closedRoots = new WeakMap();
export const scratchRange = document.createRange();

/**
 * A form's fields shadow its properties by name. `children`, `id` and the like are never read at all.
 * @template {keyof Element} K
 * @param {Node} node @param {K} property @returns {Element[K]}
 */
export const builtIn = (node, property) => Reflect.get(Element.prototype, property, node);

/** @param {Element} element @param {string} selector */
export const fits = (element, selector) => Element.prototype.matches.call(element, selector);

export const isElement = /** @type {(node: Node) => node is Element} */ (
  ({ nodeType }) => nodeType === 1 || typeof nodeType !== "number"
);

/**
 * Its tag says nothing of what it is. Angular and web components use custom tags in place of `div`.
 * @param {Element} element
 */
export const isGeneric = ({ localName }) => localName === "div" || localName === "span" || localName.includes("-");

/** @param {Node} node @returns {node is Text} */
export const isText = (node) => node.nodeType === 3;

/** @param {Element} element */
export const shadowOf = (element) => element.shadowRoot ?? closedRoots.get(element);

export const UNDRAWN = new Set([
  "script",
  "style",
  "noscript",
  "template",
  "head",
  "title",
  "desc",
  "defs",
  "datalist",
]);

/** A group of the items below an item. Any other group is part of what it lies in. */
export const SUBITEMS = "[role=group]:has([role=treeitem], [role^=menuitem], [role=option])";

export const LABELS = "label, dt, th, [class*=label i], :has(label, [class*=label i])";

export const MANY_CHILDREN = 300;

const METHODS = /** @type {const} */ ([
  ...["getAttribute", "hasAttribute", "closest", "contains", "matches", "querySelector", "querySelectorAll"],
  ...["checkVisibility", "getBoundingClientRect", "getElementsByTagName", "getRootNode"],
]);

/** Each question to a form searches its fields, so the answers are kept until the page changes. */
let forms = new WeakMap();
onMutations(() => {
  forms = new WeakMap();
});

/**
 * A form with a field that is named like one of its methods. The tree goes around it.
 * @param {Node | null} node
 */
function isUnusable(node) {
  if (!(node instanceof HTMLFormElement)) return false;
  const known = forms.get(node) ?? METHODS.some((name) => typeof node[name] !== "function");
  forms.set(node, known);
  return known;
}

/** @param {Element} element @returns {Node[] | NodeList} */
export function childrenOf(element) {
  const root = shadowOf(element);
  const tag = element.localName;
  if (!root && tag === "slot" && element.assignedNodes?.().length) return element.assignedNodes();
  /** @type {Node[]} */
  const children = [];
  // Several times faster than iterating over `childNodes`.
  for (let child = (root ?? element).firstChild; child; child = child.nextSibling) {
    if (isUnusable(child)) children.push(...builtIn(child, "childNodes"));
    else if (children.push(child) > MANY_CHILDREN && tag !== "details") return (root ?? element).childNodes;
  }
  return tag === "details" && !element.open ? children.filter((child) => child.localName === "summary") : children;
}

/** @param {Node} node @returns {Element | null} */
export function parentOf(node) {
  const parent = /** @type {Node} */ (builtIn(node, "parentNode"));
  if (isUnusable(parent)) return parentOf(parent);
  const slots = closedRoots.get(parent)?.querySelectorAll("slot");
  const slot = node.assignedSlot ?? (slots && [...slots].find((slot) => slot.assignedNodes().includes(node)));
  return slot ?? (parent instanceof ShadowRoot ? parent.host : node.parentElement);
}

/** @param {Element | null | undefined} node */
export function* lineage(node) {
  for (; node; node = parentOf(node)) yield node;
}

/**
 * What is drawn in it, in order. A style sheet in a shadow root is not.
 * @param {Element} element @returns {Generator<Node>}
 */
function* nodesIn(element) {
  const stack = [childrenOf(element)[Symbol.iterator]()];
  while (stack.length) {
    const { value: node } = stack[stack.length - 1].next();
    if (!node) stack.pop();
    else if (!isElement(node)) yield node;
    else if (!UNDRAWN.has(node.localName)) {
      yield node;
      stack.push(childrenOf(node)[Symbol.iterator]());
    }
  }
}

// The DOM's own searches stop at a shadow root and at a slot. These take their place.

/** @param {Element} element */
export const allIn = (element, selector = "*") =>
  [...nodesIn(element)].filter(isElement).filter((each) => fits(each, selector));

/** @param {Element} element @param {string} selector */
export function firstIn(element, selector) {
  for (const node of nodesIn(element)) if (isElement(node) && fits(node, selector)) return node;
  return undefined;
}

/** @param {Element | null | undefined} element @param {string} selector */
export function nearest(element, selector) {
  for (let outer = element; outer; outer = parentOf(outer)) if (fits(outer, selector)) return outer;
  return undefined;
}

/** @param {Element} element */
export const drawnText = (element) =>
  textsIn(element)
    .map(({ data }) => data)
    .join("")
    .trim();

/** @param {Element} element */
export const textsIn = (element) => [...nodesIn(element)].filter(isText);

/** @param {Element} element */
export function hasText(element) {
  for (const node of nodesIn(element)) if (isText(node) && /\S/.test(node.data)) return true;
  return false;
}

/**
 * The elements that are laid out in it, with each slot replaced by what it shows.
 * @param {Element} element @returns {Element[]}
 */
export const boxesIn = (element) =>
  [...childrenOf(element)].filter(isElement).flatMap((child) => (child.localName === "slot" ? boxesIn(child) : child));

/**
 * It and the elements around it that may have a box.
 * @param {Element | null | undefined} element
 */
export const outwards = (element) => [...lineage(element)].filter((each) => each.localName !== "slot");

/** @param {Element} outer @param {Element | null | undefined} node */
export function encloses(outer, node) {
  for (; node; node = parentOf(node)) if (node === outer) return true;
  return false;
}

export function focusedElement() {
  let element = document.activeElement;
  // A frame's body is its active element even while the focus is elsewhere, and may be an editor.
  const outer = /** @type {Document | undefined} */ (frameElement?.getRootNode());
  if (element === document.body && outer && outer.activeElement !== frameElement) return null;
  while (element) {
    const inner = shadowOf(element)?.activeElement;
    if (!inner) break;
    element = inner;
  }
  return element;
}

/** @param {number} x @param {number} y */
export function elementAt(x, y) {
  let element = document.elementFromPoint(x, y);
  while (element) {
    const inner = shadowOf(element)?.elementFromPoint(x, y);
    if (!inner || inner.getRootNode() !== shadowOf(element)) break;
    element = inner;
  }
  return element;
}

/** @param {Element} element @param {number} count */
export const hasMoreThan = (element, count) => !!element.getElementsByTagName("*")[count];

/** @param {Element} element */
export const firstWords = (element) =>
  document
    .createTreeWalker(element, NodeFilter.SHOW_TEXT, (text) =>
      text.textContent?.trim() ? NodeFilter.FILTER_ACCEPT : NodeFilter.FILTER_SKIP,
    )
    .nextNode();

/**
 * What a label names. The browser counts neither a hand-made control, nor a field that only stands before it.
 * @param {Element} label @returns {Element | null | undefined}
 */
export function controlOf(label) {
  const [id, before] = [label.getAttribute("for"), label.previousElementSibling];
  if (label.control?.localName === "select") return fieldUnder(label) ?? label.control;
  if (label.control || id)
    return label.control ?? /** @type {Document} */ (label.getRootNode()).getElementById?.(`${id}`);
  if (!before || label.localName !== "label") return null;
  return fits(before, "input[type=checkbox], input[type=radio]") ? before : fieldUnder(label);
}

/**
 * A label that floats over its field comes after it.
 * @param {Element} label
 */
function fieldUnder(label) {
  const fields =
    label.parentElement?.querySelectorAll("input:not([type=hidden], [type=checkbox]), textarea, select") ?? [];
  // It may still point to the native select whose place the field has taken.
  const [field, other] = [...fields].filter((each) => each !== label.control);
  const isBefore = field && !other && label.compareDocumentPosition(field) & Node.DOCUMENT_POSITION_PRECEDING;
  return isBefore && hasText(label) && getComputedStyle(label).position === "absolute" ? field : null;
}
