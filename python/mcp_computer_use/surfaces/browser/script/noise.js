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
let lastChange = 0;
let period = 0;

const memory = () => 3 * period + 100;

/** By timers and not by the clock, so that a page that has stalled gets its turn to go on first. */
async function forgetOnceStill() {
  /** @param {number} ms */
  const pause = (ms) => scheduler.postTask(() => {}, { delay: Math.ceil(Math.max(0, ms)) });
  do {
    await pause(lastChange + memory() - 2 * period - performance.now());
    await pause(2 * period);
  } while (performance.now() < lastChange + memory());
  regions = [];
}

/**
 * Whether it lies in a noisy region.
 * @param {Node} node @param {Element} holder @param {number} now @param {boolean} followsInput
 */
export function noteChangeIn(node, holder, now, followsInput) {
  const isNoise = regions.some((region) => region.contains(holder));
  if (isNoise) lastChange = now;
  if (isNoise || !followsInput) {
    changed.delete(node);
    changed.set(node, { holder, at: now });
    if (changed.size > MOST_NODES) changed.delete(/** @type {Node} */ (changed.keys().next().value));
  }
  return isNoise;
}

export const noisyRegions = () => regions;

/** @param {number} now */
export function findRegions(now) {
  for (const [node, { at }] of changed) if (now - at > SLOWEST_TICK_MS) changed.delete(node);
  const changes = [...changed.values()];
  const rounds = new Set(changes.map(({ at }) => Math.floor(at / SAME_CHANGE_MS))).size;
  if (rounds < LEAST_ROUNDS) return;
  lastChange = changes[changes.length - 1].at;
  period = (lastChange - changes[0].at) / rounds;
  const wasStill = !regions.length;
  if (wasStill && now >= lastChange + memory()) return;
  const counts = tally(changes.flatMap(({ holder }) => [...lineage(holder)]));
  /** @param {Element} holder */
  const around = (holder) => [...lineage(holder)].find((outer) => (counts.get(outer) ?? 0) >= LEAST_NODES);
  // A lone change elsewhere must not make noise of the whole page.
  const votes = tally(changes.flatMap(({ holder }) => around(holder) ?? []));
  regions = [...votes].filter(([, count]) => count >= LEAST_NODES / 2).map(([region]) => region);
  if (wasStill && regions.length) forgetOnceStill();
}

/** @param {Element[]} elements */
function tally(elements) {
  /** @type {Map<Element, number>} */
  const counts = new Map();
  for (const element of elements) counts.set(element, (counts.get(element) ?? 0) + 1);
  return counts;
}
