// Hearing the page change, and telling what changes by itself from what an action changed.

import { isText } from "./dom.js";
import { onMutations, watch } from "./mutations.js";

const CHANGES_OF_AMBIENT = 3;
const LONGEST_GAP_MS = 3000;
/** What began to move after an input counts as its effect for this long. */
const INPUT_EFFECT_MS = 1500;

/**
 * The elements that have changed of late.
 * @type {Record<"text" | "style", Map<Node | null, ChangeHistory>>}
 */
const histories = { text: new Map(), style: new Map() };

/** @type {Set<(value?: unknown) => void>} */
const listeners = new Set();

let inputAt = -Infinity;
let changedAt = -Infinity;

export function noteInput() {
  inputAt = changedAt = performance.now();
}

function notifyChange() {
  changedAt = performance.now();
  for (const listener of listeners) listener();
}

/** @param {ChangeHistory} history @param {number} now */
function isAmbient(history, now) {
  if (history.count < CHANGES_OF_AMBIENT || now - history.at > history.gap * 2.5 + 100) return false;
  return history.since < inputAt || now - inputAt > INPUT_EFFECT_MS;
}

/** @param {Map<Node | null, ChangeHistory>} byElement @param {Node | null} element @param {number} now */
function countChange(byElement, element, now) {
  const history = byElement.get(element) ?? { count: 0, at: -Infinity, gap: 0, since: Infinity };
  byElement.set(element, history);
  const gap = now - history.at;
  if (gap > 10) {
    // A change that follows each input is that input's, however regular.
    const goesOn = gap < LONGEST_GAP_MS && (inputAt < history.at || isAmbient(history, now));
    Object.assign(history, { count: goesOn ? history.count + 1 : 1, at: now, gap });
    if (history.count === CHANGES_OF_AMBIENT) history.since = now;
  }
  return isAmbient(history, now);
}

/** @param {number} now */
function forgetOldHistories(now) {
  for (const byElement of Object.values(histories)) {
    for (const [element, history] of byElement) if (now - history.at > LONGEST_GAP_MS) byElement.delete(element);
  }
}

onMutations((mutations) => {
  const now = performance.now();
  let isNews = false;
  for (const { type, target, attributeName } of mutations.slice(0, 1000)) {
    const isStyle = type === "attributes" && !/value/.test(/** @type {string} */ (attributeName));
    const element = isText(target) ? target.parentNode : target;
    isNews = !countChange(isStyle ? histories.style : histories.text, element, now) || isNews;
  }
  if (histories.text.size + histories.style.size > 5000) forgetOldHistories(now);
  if (isNews) notifyChange();
});

/** The elements whose text keeps changing by itself. */
export function ambientElements() {
  const now = performance.now();
  forgetOldHistories(now);
  const ambient = [...histories.text].filter(([element, history]) => element && isAmbient(history, now));
  return /** @type {Node[]} */ (ambient.map(([element]) => element));
}

/**
 * `setTimeout` never fires in a document that may run no script of its own.
 * @param {number} ms
 */
const delay = (ms) => scheduler.postTask(() => {}, { delay: Math.ceil(ms) });

/**
 * Resolves at the next change, or after that long.
 * @param {number} ms
 */
export async function stirred(ms) {
  const { promise, resolve } = Promise.withResolvers();
  listeners.add(resolve);
  await Promise.race([promise, delay(ms)]);
  listeners.delete(resolve);
}

/**
 * Resolves once nothing has changed for `ms` and the transitions that show or move things have ended.
 * @param {number} ms @param {number} limitMs
 */
export async function quiet(ms, limitMs) {
  const start = performance.now();
  for (let now = start; now < start + limitMs; now = performance.now()) {
    const left = Math.max(changedAt, start) + ms - now;
    if (left <= 0 && !document.getAnimations().some(isUnderWay)) return;
    await delay(left > 0 ? left : ms);
  }
}

/** @param {Animation} animation */
function isUnderWay(animation) {
  const isCosmetic = /color|shadow|background|border|outline|fill|stroke|filter/.test(
    animation.transitionProperty ?? "",
  );
  if (isCosmetic || animation.playState !== "running") return false;
  const isRecent = animation.startTime === null || /** @type {number} */ (animation.startTime) >= inputAt - 50;
  return isRecent && /** @type {number} */ (animation.effect?.getComputedTiming().endTime) <= 1000;
}

export function listen() {
  watch(document);
  for (const type of ["pointerdown", "pointerup", "keydown", "beforeinput", "wheel"]) {
    addEventListener(type, noteInput, { capture: true, passive: true });
  }
  for (const type of ["input", "change", "scroll", "focusin", "toggle", "transitionend", "animationend"]) {
    addEventListener(type, notifyChange, { capture: true, passive: true });
  }
}
