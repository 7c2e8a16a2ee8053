// A number for each line that lasts as long as its element, and passes to one that is drawn in its place.

import { Refusal } from "./refusal.js";
import { isSeen } from "./visibility.js";

const MOST_KNOWN = 100_000;
const TWINS = Symbol("more than one element looks like this");

/**
 * An element's numbers: its own first, then one for each run of text in it.
 * @type {WeakMap<Element, number[]>}
 */
export const numbers = new WeakMap();
/** @type {Map<number, Entry>} */
export const known = new Map();
/** @type {Map<number, number | typeof TWINS>} */
const byLikeness = new Map();
/**
 * The numbers given out inside each open dialog.
 * @type {Map<Element, Set<number>>}
 */
const inDialogs = new Map();
let lastNumber = 0;

/** @param {Entry | undefined} entry */
export const isLive = (entry) => entry?.element.deref()?.isConnected === true;

/** @param {number} id */
export function entryOf(id) {
  if (!isLive(known.get(id))) throw new Refusal("STALE_ELEMENT", "is gone");
  return /** @type {Entry} */ (known.get(id));
}

/** @param {number} id */
export const elementOf = (id) => /** @type {Element} */ (entryOf(id).element.deref());

/**
 * Its own number. An element that is no line, such as the cross on a tag, gets one so that it can be pressed.
 * @param {Element} element
 */
export function numberOf(element) {
  const own = numbers.get(element) ?? [];
  if (known.get(own[0])?.element.deref() !== element) {
    own[0] = ++lastNumber;
    numbers.set(element, own);
    known.set(own[0], { element: new WeakRef(element), name: "", likeness: 0 });
  }
  return own[0];
}

/** @param {Line} line @param {string | number} above */
function likenessOf(line, above) {
  let tags = "";
  /** @type {Element | null} */
  let node = line.element;
  for (let level = 0; node && level < 4; node = node.parentElement, level++) tags += `/${node.localName}`;
  const target = line.role === "link" ? line.element.getAttribute("href") : "";
  return digest(`${above}|${tags}|${line.role}|${line.name.slice(0, 500)}|${target}`);
}

/** @param {string} text */
function digest(text) {
  let low = 0x811c9dc5;
  let high = 0x9e3779b9;
  for (let at = 0; at < text.length; at++) {
    low = Math.imul(low ^ text.charCodeAt(at), 0x01000193);
    high = Math.imul(high ^ text.charCodeAt(at), 0x5bd1e995) ^ (high >>> 15);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

/** @param {FlatLine | null} line @returns {boolean} */
const isInRow = (line) => !!line && (line.role === "row" || isInRow(line.parent));

/**
 * A grid may draw a row in the elements of another. The numbers then go with the row.
 * @param {FlatLine[]} lines @param {Map<number, number>} counts Of each likeness.
 */
function followReusedRows(lines, counts) {
  const inRows = lines.filter(isInRow);
  const drawn = new Set(inRows.map(({ element }) => element));
  for (const { element, slot = 0, likeness } of inRows) {
    const id = /** @type {number} */ (byLikeness.get(likeness));
    const entry = known.get(id);
    const holder = entry?.likeness === likeness && entry.element.deref();
    if (!holder || holder === element || counts.get(likeness) !== 1 || !(drawn.has(holder) || !holder.isConnected))
      continue;
    entry.element = new WeakRef(element);
    numbers.set(element, Object.assign(numbers.get(element) ?? [], { [slot]: id }));
  }
}

/**
 * Gives each line its `id`. The lines are in order, and each knows its `parent`.
 * @param {FlatLine[]} lines
 */
export function identify(lines) {
  forgetClosedDialogs();
  const counts = new Map();
  for (const line of lines) {
    line.likeness = likenessOf(line, line.parent?.likeness ?? location.href);
    line.dialog = line.role.endsWith("dialog") ? line.element : line.parent?.dialog;
    counts.set(line.likeness, (counts.get(line.likeness) ?? 0) + 1);
  }
  followReusedRows(lines, counts);
  for (const line of lines) {
    const { element, slot = 0, likeness } = line;
    const own = numbers.get(element) ?? [];
    const rival = byLikeness.get(likeness);
    const before = known.get(/** @type {number} */ (rival));
    const isHeld = before?.likeness === likeness;
    const isAlone = counts.get(likeness) === 1 && rival !== TWINS && !(isHeld && isLive(before) && rival !== own[slot]);
    // A number that has passed on does not come back with the element that first had it.
    if (known.get(own[slot])?.element.deref() !== element) {
      own[slot] = isAlone && isHeld ? /** @type {number} */ (rival) : ++lastNumber;
    }
    numbers.set(element, own);
    line.id = own[slot];
    byLikeness.set(likeness, isAlone ? line.id : TWINS);
    known.set(line.id, {
      element: new WeakRef(element),
      texts: line.texts?.map((text) => new WeakRef(text)),
      name: line.name,
      likeness,
    });
    if (line.dialog) inDialogs.set(line.dialog, (inDialogs.get(line.dialog) ?? new Set()).add(line.id));
  }
  if (known.size > MOST_KNOWN) {
    for (const [id, entry] of known) if (!isLive(entry)) known.delete(id);
    byLikeness.clear();
  }
}

/**
 * The same dialog may ask another question when it opens again.
 * @param {Element} dialog
 */
export function forgetDialog(dialog) {
  for (const id of inDialogs.get(dialog) ?? []) known.delete(id);
  inDialogs.delete(dialog);
}

function forgetClosedDialogs() {
  for (const dialog of inDialogs.keys()) if (!isSeen(dialog)) forgetDialog(dialog);
}
