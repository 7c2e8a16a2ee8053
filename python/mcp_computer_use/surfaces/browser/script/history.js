// When something counts as changing by itself. The runtime has the same rule, and both run one table of cases.

/** Replacing a text is a deletion and an insertion. */
export const SAME_CHANGE_MS = 40;
export const SLOWEST_TICK_MS = 3000;
const STEADY_COUNT = 3;
const SHORTEST_MEMORY_MS = 1500;

/** @returns {ChangeHistory} */
export const newHistory = () => ({ count: 0, at: -Infinity, gap: 0, since: Infinity });

/** @param {ChangeHistory} history @param {number} now @param {boolean} mayGoOn */
export function countChange(history, now, mayGoOn = true) {
  const gap = now - history.at;
  if (gap < SAME_CHANGE_MS) return;
  Object.assign(history, { count: mayGoOn && gap < SLOWEST_TICK_MS ? history.count + 1 : 1, at: now, gap });
  if (history.count === STEADY_COUNT) history.since = now;
}

/** @param {ChangeHistory} history @param {number} now */
export const isSteady = ({ count, at, gap }, now) =>
  count >= STEADY_COUNT && now - at < Math.max(SHORTEST_MEMORY_MS, gap * 3);
