// Regions in which something else changes each time, as in a ticker or a log, so that no one element has a history.

import { lineage } from "./dom.js";
import { SAME_CHANGE_MS, SLOWEST_TICK_MS } from "./history.js";

/** A page that is loading draws itself in fewer rounds. */
const LEAST_ROUNDS = 8;
const LEAST_NODES = 8;
const MOST_NODES = 2000;

/**
 * The nodes that have changed with no input, oldest first.
 * @type {Map<Node, { holder: Element, at: number }>}
 */
const changed = new Map();
/** @type {Element[]} */
let regions = [];
let expiry = 0;
let memory = 0;

/**
 * Whether it lies in a noisy region.
 * @param {Node} node @param {Element} holder @param {number} now @param {boolean} followsInput
 */
export function noteChangeIn(node, holder, now, followsInput) {
  const isNoise = noisyRegions(now).some((region) => region.contains(holder));
  if (isNoise) expiry = now + memory;
  if (isNoise || !followsInput) {
    changed.delete(node);
    changed.set(node, { holder, at: now });
    if (changed.size > MOST_NODES) changed.delete(/** @type {Node} */ (changed.keys().next().value));
  }
  return isNoise;
}

/** @param {number} now */
export const noisyRegions = (now) => (now < expiry ? regions : []);

/** @param {number} now */
export function findRegions(now) {
  for (const [node, { at }] of changed) if (now - at > SLOWEST_TICK_MS) changed.delete(node);
  const changes = [...changed.values()];
  const rounds = new Set(changes.map(({ at }) => Math.floor(at / SAME_CHANGE_MS))).size;
  if (rounds < LEAST_ROUNDS) return;
  const last = changes[changes.length - 1].at;
  memory = (3 * (last - changes[0].at)) / rounds + 100;
  expiry = last + memory;
  const counts = tally(changes.flatMap(({ holder }) => [...lineage(holder)]));
  /** @param {Element} holder */
  const around = (holder) => [...lineage(holder)].find((outer) => (counts.get(outer) ?? 0) >= LEAST_NODES);
  // A lone change elsewhere must not make noise of the whole page.
  const votes = tally(changes.flatMap(({ holder }) => around(holder) ?? []));
  regions = [...votes].filter(([, count]) => count >= LEAST_NODES / 2).map(([region]) => region);
}

/** @param {Element[]} elements */
function tally(elements) {
  /** @type {Map<Element, number>} */
  const counts = new Map();
  for (const element of elements) counts.set(element, (counts.get(element) ?? 0) + 1);
  return counts;
}
