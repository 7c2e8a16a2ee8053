// What tells like controls or rows apart when their words do not: a colour, or a class that names a state.

import { classOf } from "./classes.js";
import { isClear, styleOf } from "./layout.js";

const STATES =
  "unread|unseen|done|completed|added|add|deleted|del|removed|starred|favou?rited?|flagged|pinned|overdue|online|offline";
const FILL = /(?<=(?:^|\s|star\S*[_-]|rat(?:e|ing)\S*[_-]))(filled|full|half|empty)(?=\s|$)/i;
const BACKGROUNDS = /(?<!\S)bg-\S+/g;
const LONGEST_ROW = 31;
/** @param {string} words */
const inClasses = (words) => new RegExp(`(?:^|[\\s_-])(${words})(?:-code|-line)?(?=\\s|$)`, "i");
const OF_AN_ENTRY = inClasses(STATES);
const OF_A_CONTROL = inClasses("on|off|checked|starred|flagged|pinned");

/** @param {Element} element @param {boolean} isEntry */
export function markOf(element, isEntry) {
  const { firstElementChild: first, parentElement: parent } = element;
  const isAlone = parent?.childElementCount === 1 && /switch|toggle/i.test(classOf(parent));
  const holders = isEntry ? [element] : [element, isAlone ? parent : first];
  const classes = holders.map((each) => classOf(each)).join(" ");
  const found = isEntry ? classes.match(OF_AN_ENTRY) : (classes.match(OF_A_CONTROL) ?? classes.match(FILL));
  return found?.[1].toLowerCase() ?? "";
}

/**
 * In a row of buttons that utility classes colour, the background of one that is not coloured as most are.
 * @param {Element} button
 */
export function fillOf(button) {
  /** @param {Element} each */
  const fill = (each) => classOf(each).match(BACKGROUNDS)?.join(" ") ?? "";
  const { parentElement: parent, localName } = button;
  const own = fill(button);
  if (!own || !parent || parent.childElementCount > LONGEST_ROW) return "";
  const row = [...parent.children].filter((each) => each.localName === localName).map(fill);
  const like = row.filter((each) => each === own).length;
  const hasPlain = row.includes("");
  return row.length > 2 && new Set(row).size === 2 && (hasPlain || like * 2 <= row.length) ? own : "";
}

/**
 * That of a swatch, which is empty and has a neighbour of another colour.
 * @param {Element} element
 */
export function colourOf(element) {
  /** @param {Element | null} each @returns {string} */
  const fill = (each) => {
    if (!each) return "";
    const layers = [styleOf(each).all, getComputedStyle(each, "::after"), getComputedStyle(each, "::before")];
    return layers.map((layer) => layer.backgroundColor).find((own) => !isClear(own)) ?? fill(each.firstElementChild);
  };
  const own = element.querySelector("svg, img") ? "" : fill(element);
  const item = element.parentElement?.childElementCount === 1 ? element.parentElement : element;
  const others = [item.previousElementSibling, item.nextElementSibling].map(fill);
  if (!own.startsWith("rgb") || !others.some((other) => other && other !== own)) return "";
  const parts = own.match(/[\d.]+/g)?.slice(0, 3) ?? [];
  return `#${parts.map((part) => Math.round(+part).toString(16).padStart(2, "0")).join("")}`;
}
