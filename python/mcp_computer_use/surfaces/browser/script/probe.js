// What only the browser's debugger can tell: which elements listen for clicks, and which hold a closed root.

import { areaOf, overlap } from "./boxes.js";
import { memoised } from "./cache.js";
import {
  builtIn,
  closedRoots,
  controlOf,
  drawnText,
  firstIn,
  fits,
  hasMoreThan,
  hasText,
  isElement,
  outwards,
} from "./dom.js";
import { boxOf } from "./layout.js";

const MOST_PROBED = 30_000;
const SMALL_SUBTREE = 2000;
const MOST_SUBTREES = 8;
const MANY_ROOTS = 100;

export const listening = new WeakSet();
/** @type {WeakMap<Element, number>} */
const probedIn = new WeakMap();
let generation = 1;

/**
 * What is off screen is asked about again once it is in view, since a long page takes most of a second.
 * @param {Element} element @param {boolean} isOffScreen
 */
export const isProbed = (element, isOffScreen) => (probedIn.get(element) ?? 0) >= (isOffScreen ? 1 : generation);

export function forgetProbed() {
  generation++;
}

/** One round of questions about the elements that a walk met for the first time. */
export class Probe {
  /** @type {Element[]} */
  elements = [];
  #large = new Set();
  #roots = new Set();

  /**
   * Each shadow root costs two questions, so among many, what is off screen or part of a control waits.
   * @param {Element} element @param {boolean} canWait
   */
  add(element, canWait) {
    const root = element.getRootNode();
    if ((canWait && root !== document && this.#roots.size > MANY_ROOTS) || this.elements.length >= MOST_PROBED) return;
    this.#roots.add(root);
    this.elements.push(element);
  }

  /** The debugger lists a subtree's listeners at once, less its shadow roots'. A few small ones cost less than all. */
  cover() {
    /** @type {Set<Node>} */
    const tops = new Set();
    const isLarge = memoised((/** @type {Node} */ node) => isElement(node) && hasMoreThan(node, SMALL_SUBTREE));
    for (const element of this.elements) {
      let top = null;
      for (
        let /** @type {Node | null} */ ancestor = element;
        ancestor && ancestor !== document;
        ancestor = builtIn(ancestor, "parentNode")
      ) {
        if (isLarge(ancestor)) break;
        top = ancestor;
      }
      // An element that large is no button, whatever it listens for.
      if (top) tops.add(top);
      else this.#large.add(element);
    }
    return tops.size > MOST_SUBTREES ? [...new Set([...tops].map((top) => top.getRootNode()))] : [...tops];
  }

  /**
   * Takes the positions of those that listen, and each closed root. Returns whether any of that is news.
   * @param {number[]} positions @param {...ShadowRoot} roots
   */
  learn(positions, ...roots) {
    const listeners = positions
      .map((at) => this.elements[at])
      .filter((each) => !listening.has(each) && !this.#large.has(each));
    const closed = roots.filter((root) => !closedRoots.has(root.host));
    for (const element of this.elements) probedIn.set(element, generation);
    for (const element of listeners) listening.add(element);
    for (const root of closed) closedRoots.set(root.host, root);
    return listeners.length + closed.length > 0;
  }
}

/**
 * A hand-made label listens for clicks only to pass the focus on.
 * @param {Element} element
 */
function namesAField(element) {
  const inner = hasMoreThan(element, 3) ? undefined : firstIn(element, "label");
  const label = inner && drawnText(inner) === drawnText(element) ? inner : element;
  if ([label, ...outwards(element).slice(0, 2)].some(controlOf)) return true;
  return label.localName === "legend" || isReferredTo(label);
}

/** @param {Element} label */
function isReferredTo(label) {
  if (!label.id || !fits(label, "label, [class*=label i]")) return false;
  const root = /** @type {ParentNode} */ (label.getRootNode());
  return !!root.querySelector(`[aria-labelledby~="${CSS.escape(label.id)}"]`);
}

/** @param {Element} label */
const isCaption = (label) => fits(label, ".control-label, .form-label, .col-form-label") || isReferredTo(label);

/** @param {Element} element @param {Layout} style @param {boolean | undefined} inheritsPointer */
export function isClickable(element, style, inheritsPointer) {
  if (element === document.body || element === document.documentElement) return false;
  if (element.localName === "label" && (element.control || (controlOf(element) && !element.hasAttribute("for"))))
    return false;
  if (listening.has(element) || element.hasAttribute("onclick")) return style.hasPointer || !namesAField(element);
  if (element.getAttribute("draggable") === "true") return true;
  if (style.hasPointer) {
    return !inheritsPointer && !isTickOfBox(element) && !(element.localName === "label" && isCaption(element));
  }
  return element.getAttribute("tabindex") === "0" && !element.firstElementChild && element.localName !== "pre";
}

/**
 * What draws a transparent box or radio button, in its place.
 * @param {Element} element
 */
function isTickOfBox(element) {
  const input = element.previousElementSibling;
  const isBox = input && fits(input, "input:is([type=checkbox], [type=radio])") && !hasText(element);
  return !!isBox && areaOf(overlap(boxOf(input), boxOf(element))) * 2 > areaOf(boxOf(element));
}
