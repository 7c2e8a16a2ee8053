// Keeping the results of costly searches.

import { isElement } from "./dom.js";
import { onMutations, watch, watchedRoots } from "./mutations.js";

/** Searches of a whole tree cost what the page weighs, so they are kept until its elements change. */
let searches = new WeakMap();

/**
 * @template [T=NodeListOf<Element>]
 * @param {ParentNode} root @param {string} key @param {() => T} search @returns {T}
 */
export function searched(root, key, search = () => /** @type {T} */ (root.querySelectorAll(key))) {
  const known = searches.get(root) ?? searches.set(root, new Map()).get(root);
  if (!known.has(key)) {
    watch(root.getRootNode());
    known.set(key, search());
  }
  return known.get(key);
}

/**
 * In the document and in the shadow roots that have been read.
 * @param {string} selector
 */
export const everywhere = (selector) =>
  [...new Set([document, ...watchedRoots()])].flatMap((root) => [...searched(root, selector)]);

/** @param {MutationRecord} mutation */
function altersSearches({ attributeName, target, addedNodes, removedNodes }) {
  // A virtual list may size its spacer only after it has drawn its rows.
  if (attributeName === "style") return parseFloat(/** @type {HTMLElement} */ (target).style?.height) > innerHeight;
  if (attributeName) return ["aria-busy", "aria-modal", "popover", "for", "id", "type", "href"].includes(attributeName);
  return [...addedNodes, ...removedNodes].some(isElement);
}

onMutations((mutations) => {
  if (mutations.some(altersSearches)) searches = new WeakMap();
});

/**
 * @template K, V
 * @param {(key: K) => V} compute @returns {(key: K) => V}
 */
export function memoised(compute) {
  const results = new Map();
  return (key) => (results.has(key) ? results : results.set(key, compute(key))).get(key);
}
