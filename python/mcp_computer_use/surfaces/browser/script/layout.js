// Styles and boxes. The browser works each out anew whenever it is asked, so one reading asks only once.

import { box, viewport } from "./boxes.js";
import { childrenOf, isElement, lineage, scratchRange } from "./dom.js";

/**
 * What has been asked of each element, while a reading lasts.
 * @type {Map<Element, Layout> | null}
 */
let layouts = null;

/**
 * For a function that neither waits nor changes the page.
 * @template {unknown[]} P @template T
 * @param {(...parameters: P) => T} read @returns {(...parameters: P) => T}
 */
export const whileStill =
  (read) =>
  (...parameters) => {
    layouts = new Map();
    try {
      return read(...parameters);
    } finally {
      layouts = null;
    }
  };

/** @param {string} colour */
export const isClear = (colour) => colour.startsWith("rgba") && colour.endsWith(", 0)");

/** It has the properties that are asked for most. The others are in `all`. */
export class Layout {
  /** @type {CSSStyleDeclaration | undefined} */ #style;
  /** @type {DOMRect | undefined} */ #box;
  /** @type {string | undefined} */ #display;
  /** @type {string | undefined} */ #position;
  /** @type {string | undefined} */ #visibility;
  /** @type {string | undefined} */ #overflow;
  /** @type {string | undefined} */ #opacity;
  /** @type {boolean | undefined} */ #hasPointer;
  /** @type {boolean | undefined} */ #isLegible;
  /** @type {boolean | undefined} */ #standsApart;

  /** @type {Node[] | NodeList | undefined} */ #children;
  /** @type {Record<string, string>} The text of its `::before` and `::after`. */
  generated = {};
  /** @type {Record<string, string>} By the role for which it was asked. */
  names = {};
  /** @type {boolean | undefined} */
  liesInDisabled;
  /** @type {Map<unknown, unknown> | undefined} */
  internals;
  /** @type {Element[] | undefined} */
  partsInLine;
  /** @type {Element[] | undefined} */
  headers;
  /** @type {Map<string | null, Element[]> | undefined} */
  rowsByIndex;

  /** @param {Element} element */
  constructor(element) {
    this.element = element;
  }

  get all() {
    this.#style ??= getComputedStyle(this.element);
    return this.#style;
  }

  get box() {
    this.#box ??= this.#measure();
    return this.#box;
  }

  /** One that has no box of its own, as a grid's row may not, lies where its content does. */
  #measure() {
    const own = this.element.getBoundingClientRect();
    const hasNone = !own.width && !own.height && this.display === "contents" && this.element.localName !== "slot";
    return hasNone ? contentBox(this.element) : own;
  }

  get children() {
    this.#children ??= childrenOf(this.element);
    return this.#children;
  }

  get display() {
    this.#display ??= this.all.display;
    return this.#display;
  }

  get position() {
    this.#position ??= this.all.position;
    return this.#position;
  }

  get floats() {
    return this.position === "absolute" || this.position === "fixed";
  }

  get visibility() {
    this.#visibility ??= this.all.visibility;
    return this.#visibility;
  }

  get overflow() {
    this.#overflow ??= this.all.overflow;
    return this.#overflow;
  }

  get opacity() {
    this.#opacity ??= this.all.opacity;
    return this.#opacity;
  }

  get hasPointer() {
    this.#hasPointer ??= /^(pointer|grab|move)$/.test(this.all.cursor);
    return this.#hasPointer;
  }

  get standsApart() {
    this.#standsApart ??= parseFloat(this.all.marginLeft) > 2 || parseFloat(this.all.marginRight) > 2;
    return this.#standsApart;
  }

  get hasLegibleText() {
    const isUnseen = () => isClear(this.all.color) && this.all.backgroundClip !== "text";
    this.#isLegible ??= this.visibility === "visible" && parseFloat(this.all.fontSize) >= 2 && !isUnseen();
    return this.#isLegible;
  }
}

/** @param {Element} element @returns {Layout} */
export function styleOf(element) {
  let layout = layouts?.get(element);
  if (!layout) {
    layout = new Layout(element);
    layouts?.set(element, layout);
  }
  return layout;
}

/** @param {Node} node */
export const boxOf = (node) => (isElement(node) ? styleOf(node).box : contentBox(node));

/** @param {Node} node */
function contentBox(node) {
  scratchRange.selectNodeContents(node);
  return scratchRange.getBoundingClientRect();
}

/** @param {{ display: string }} style */
export const isInline = (style) => ["inline", "contents", "ruby"].includes(style.display);

/**
 * Where a frame's content lies in this document, and which part of it can be seen, in its own pixels.
 * @param {Element} frame @returns {FrameGeometry}
 */
export function frameGeometry(frame, clip = viewport()) {
  const area = boxOf(frame);
  const style = styleOf(frame);
  const scale = area.width / /** @type {HTMLElement} */ (frame).offsetWidth || 1;
  const x = area.left + (frame.clientLeft + parseFloat(style.all.paddingLeft)) * scale;
  const y = area.top + (frame.clientTop + parseFloat(style.all.paddingTop)) * scale;
  const inner = box(
    (clip.left - x) / scale,
    (clip.top - y) / scale,
    (clip.right - x) / scale,
    (clip.bottom - y) / scale,
  );
  return { x, y, scale, clip: inner };
}

/**
 * A point of a frame as a point of this document. However the frame is turned, its middle is that of its box.
 * @param {Element} frame @param {Point} point @returns {Point}
 */
export function outOfFrame(frame, point) {
  const { offsetWidth, offsetHeight, clientLeft, clientTop, currentCSSZoom } = /** @type {HTMLElement} */ (frame);
  let matrix = new DOMMatrix().scale(currentCSSZoom);
  for (const outer of lineage(frame)) {
    const { transform, rotate, scale } = styleOf(outer).all;
    const own = `rotate(${parseFloat(rotate) || 0}deg) scale(${parseFloat(scale) || 1}) ${transform.replace("none", "")}`;
    matrix = new DOMMatrix(own).multiply(matrix);
  }
  const [{ paddingLeft, paddingTop }, area] = [styleOf(frame).all, boxOf(frame)];
  const { x, y } = matrix.transformPoint({
    x: clientLeft + parseFloat(paddingLeft) + point.x - offsetWidth / 2,
    y: clientTop + parseFloat(paddingTop) + point.y - offsetHeight / 2,
    w: 0,
  });
  return { x: area.left + area.width / 2 + x, y: area.top + area.height / 2 + y };
}
