// What changes by itself. Like a list, it gives its `root` and `tick(count)`.

import { element } from "./dom.js";

// Five by seven, so that observations at a steady pace do not keep meeting the same words.
const VERBS = ["Fetching", "Indexing", "Checking", "Compacting", "Sorting"];
const NOUNS = ["mail", "photos", "contacts", "notes", "maps", "fonts", "music"];
const FEED_LINES = 6;

export function time(ticks) {
  return [Math.floor(ticks / 60), ticks % 60].map((part) => String(part).padStart(2, "0")).join(":");
}

export function clock({ label, behaviours }) {
  const root = element("div");
  const word = (count) => `${VERBS[count % VERBS.length]} ${NOUNS[count % NOUNS.length]}`;
  const line = (count) => element("p", {}, `${word(count)} ${count}`);
  const tick = {
    digits: (count) => root.replaceChildren(`${label} ${time(count)}`),
    words: (count) => root.replaceChildren(word(count)),
    feed: (count) => root.replaceChildren(...Array.from({ length: FEED_LINES }, (_, index) => line(count + index))),
  }[behaviours.ticking.style];
  return { root, tick };
}
