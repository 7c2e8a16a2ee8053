// The fields and buttons that a page has brought up, wherever they lie. A form often grows below the screen.

import { everywhere } from "./cache.js";
import { numberOf } from "./identity.js";

const FIELDS =
  "input:not([type=hidden]), select, textarea, button, [contenteditable=true], [role=combobox], [role=checkbox]";
/** A page with more is a long table, and no form. */
const MOST_FIELDS = 1000;

/**
 * The fields that were rendered at the last reading, each with its place in the order of their coming.
 * @type {Map<Element, number>}
 */
let rendered = new Map();
let count = 0;

/** @param {Element} field */
const kindOf = (field) => `${["name", "placeholder", "type"].map((name) => field.getAttribute(name))}`;

/** How many have come so far. One that only replaces its like does not count. */
export function countNewFields() {
  const all = everywhere(FIELDS);
  if (all.length > MOST_FIELDS) return count;
  const now = new Set(all.filter((field) => field.checkVisibility()));
  const gone = Map.groupBy(
    [...rendered].filter(([field]) => !now.has(field)),
    ([field]) => kindOf(field),
  );
  /** @param {Element} field */
  const orderOf = (field) => rendered.get(field) ?? gone.get(kindOf(field))?.shift()?.[1] ?? ++count;
  rendered = new Map([...now].map((field) => [field, orderOf(field)]));
  return count;
}

/** @param {number} earlierCount */
export const fieldsSince = (earlierCount) =>
  [...rendered].flatMap(([field, order]) => (order > earlierCount ? numberOf(field) : []));
