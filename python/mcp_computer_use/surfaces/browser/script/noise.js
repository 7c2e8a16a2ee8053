// Regions in which something else changes each time, as in a ticker or a log, so that no one element has a history.

import { lineage } from "./dom.js";
import { SAME_CHANGE_MS, SLOWEST_TICK_MS } from "./history.js";
import { delay } from "./timers.js";

/** A page that is loading draws itself in fewer rounds. */
const LEAST_ROUNDS = 8;
const LEAST_NODES = 8;
const MOST_NODES = 2000;
const STEP_MS = 50;

/**
 * The nodes that have changed with no input, oldest first.
 * @type {Map<Node, { holder: Element, at: number }>}
 */
const changed = new Map();
/** @type {Element[]} */
let regions = [];
let period = 0;
/** Since the last of those changes. */
let stillMs = 0;

const hasStopped = () => stillMs >= 3 * period + 100;

/** By timers and not by the clock: a page is not still while it stalls, or while we read it. */
async function countStillness() {
  while (stillMs < SLOWEST_TICK_MS) {
    await delay(STEP_MS);
    stillMs += STEP_MS;
    if (hasStopped()) regions = [];
  }
  changed.clear();
  regions = [];
}

/**
 * Whether it lies in a noisy region.
 * @param {Node} node @param {Element} holder @param {number} now @param {boolean} followsInput
 */
export function noteChangeIn(node, holder, now, followsInput) {
  const isNoise = regions.some((region) => region.contains(holder));
  if (isNoise || !followsInput) {
    stillMs = 0;
    if (!changed.size) countStillness();
    changed.delete(node);
    changed.set(node, { holder, at: now });
    if (changed.size > MOST_NODES) changed.delete(/** @type {Node} */ (changed.keys().next().value));
  }
  return isNoise;
}

export const noisyRegions = () => regions;

export function findRegions() {
  const all = [...changed.values()];
  const last = all.at(-1)?.at ?? 0;
  const changes = all.filter(({ at }) => last - at <= SLOWEST_TICK_MS);
  const rounds = new Set(changes.map(({ at }) => Math.floor(at / SAME_CHANGE_MS))).size;
  if (rounds < LEAST_ROUNDS) return;
  period = (last - changes[0].at) / rounds;
  if (hasStopped()) return;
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
