// Hearing the page change, and telling what changes by itself from what an action changed.

import { isElement, isText } from "./dom.js";
import { awaitsEntrance, noteAdded } from "./entrance.js";
import { countChange, isSteady, newHistory, SLOWEST_TICK_MS } from "./history.js";
import { onMutations, watch } from "./mutations.js";
import { findRegions, noisyRegions, noteChangeIn } from "./noise.js";
import { delay } from "./timers.js";

/** What began to move after an input counts as its effect for this long. */
const INPUT_EFFECT_MS = 1500;
const LONGEST_TIMER_MS = 1000;
const MOST_MUTATIONS = 5000;
const SLOWEST_REDRAW_MS = 400;
export const FRAME_MS = 20;
const MOST_FRAMES = 2;
/** Of promises that follow one another. A framework takes a handful. */
const LONGEST_CHAIN = 500;
/** What any press does to a control, dead or not. */
const PASSING_STYLE = /focus|hover|active|press|ripple/i;

/**
 * The elements that have changed of late.
 * @type {Record<"text" | "style", Map<Node | null, ChangeHistory>>}
 */
const histories = { text: new Map(), style: new Map() };

/** @type {Set<(value?: unknown) => void>} */
const listeners = new Set();

/**
 * When each last lost an element soon after another change.
 * @type {WeakMap<Node, number>}
 */
const redrawnAt = new WeakMap();

let inputAt = -Infinity;
let changedAt = -Infinity;
let timersDueAt = -Infinity;
let changeCount = 0;
let readAt = -Infinity;
/** Observers of sizes and of intersections hear of a change only with the next frame. */
let awaitsFrame = false;

export function noteInput() {
  inputAt = changedAt = performance.now();
}

function notifyChange() {
  changedAt = performance.now();
  for (const listener of listeners) listener();
}

export const followsInput = (now = performance.now()) => now - inputAt <= INPUT_EFFECT_MS;

/** @param {ChangeHistory} history @param {number} now */
const isAmbient = (history, now) => isSteady(history, now) && (history.since < inputAt || !followsInput(now));

/**
 * Whether the change is more of what the element does by itself.
 * @param {Map<Node | null, ChangeHistory>} byElement @param {Node | null} element @param {number} now
 */
function noteChange(byElement, element, now) {
  const history = byElement.get(element) ?? newHistory();
  byElement.set(element, history);
  // A change that follows each input is that input's, however regular.
  countChange(history, now, inputAt < history.at || isAmbient(history, now));
  return isAmbient(history, now);
}

/** @param {number} now */
function forgetOldHistories(now) {
  for (const byElement of Object.values(histories)) {
    for (const [element, history] of byElement) {
      if (now - history.at > SLOWEST_TICK_MS && !isSteady(history, now)) byElement.delete(element);
    }
  }
}

/**
 * Pages write the same text again, as they redraw a row in which only a clock has moved.
 * @param {MutationRecord} mutation
 */
function isRewrite({ type, target, oldValue, addedNodes, removedNodes }) {
  if (type !== "childList") return type === "characterData" && oldValue === target.nodeValue;
  const isSwap = addedNodes.length === 1 && removedNodes.length === 1 && isText(addedNodes[0]);
  return isSwap && addedNodes[0].nodeValue === removedNodes[0].nodeValue;
}

/** @param {MutationRecord} mutation */
function isPassing({ target, attributeName, oldValue }) {
  if (!attributeName || !isElement(target)) return false;
  /** @param {string | null} text */
  const lasting = (text) => (text ?? "").split(/\s+/).filter((word) => word && !PASSING_STYLE.test(word));
  const now = Element.prototype.getAttribute.call(target, attributeName);
  if (attributeName === "class") return `${lasting(oldValue)}` === `${lasting(now)}`;
  return now === oldValue || PASSING_STYLE.test(attributeName);
}

onMutations((mutations) => {
  const now = performance.now();
  let isNews = false;
  for (const mutation of mutations.slice(0, MOST_MUTATIONS).filter((each) => !isRewrite(each))) {
    const { type, target, attributeName, addedNodes, removedNodes } = mutation;
    const isStyle = type === "attributes" && !/value/.test(/** @type {string} */ (attributeName));
    const element = isText(target) ? target.parentNode : target;
    let isOwn = noteChange(isStyle ? histories.style : histories.text, element, now);
    const isQuick = (histories.text.get(target)?.gap ?? Infinity) < SLOWEST_REDRAW_MS;
    if (isQuick && removedNodes[0] && isElement(removedNodes[0])) redrawnAt.set(target, now);
    const added = addedNodes[0] && isElement(addedNodes[0]) ? addedNodes[0] : null;
    if (added && followsInput(now)) noteAdded(added, now);
    if (element && isElement(element) && !isStyle && (added || !isOwn)) {
      isOwn = noteChangeIn(added ?? element, element, now, followsInput(now)) || isOwn;
    }
    isNews ||= !isOwn;
    if (isOwn || isPassing(mutation)) continue;
    changeCount++;
    awaitsFrame ||= isStyle || [...addedNodes, ...removedNodes].some(isElement);
  }
  if (histories.text.size + histories.style.size > MOST_MUTATIONS * 2) forgetOldHistories(now);
  if (isNews) notifyChange();
});

/** What keeps changing by itself, how much else has changed, and when the timers that input has set will have run. */
export function activity() {
  const now = performance.now();
  readAt = now;
  awaitsFrame &&= now - changedAt < FRAME_MS;
  forgetOldHistories(now);
  if (!followsInput(now) || noisyRegions().length) findRegions();
  /** @type {Record<"ambient" | "started", Node[]>} */
  const { ambient, started } = { ambient: [], started: [] };
  for (const [element, history] of histories.text) {
    if (element && isSteady(history, now)) (isAmbient(history, now) ? ambient : started).push(element);
  }
  const noisy = [...noisyRegions(), ...ambient.filter((element) => isFeed(element, now))];
  // What the last input has set going is its effect, and will be noise to the next.
  const newFeeds = started.filter((element) => isFeed(element, now));
  return { ambient, noisy, newFeeds, changeCount, timerMs: Math.max(0, timersDueAt - now) };
}

/**
 * Plain lines that are replaced in quick turns, which shows sooner than a region does. A page that is loading
 * replaces its content too, but has controls.
 * @param {Node} element @param {number} now
 */
function isFeed(element, now) {
  const isQuick = now - (redrawnAt.get(element) ?? -Infinity) < SLOWEST_REDRAW_MS * 3;
  const isList = isElement(element) && element.childElementCount > 2;
  return isQuick && isList && !element.querySelector("a, button, input, select, textarea, [tabindex]");
}

/** @param {Event} event */
function noteTimer(event) {
  const ms = Math.min(Number(/** @type {CustomEvent} */ (event).detail) || 0, LONGEST_TIMER_MS);
  timersDueAt = Math.max(timersDueAt, performance.now() + ms);
}

const hasTimers = () => timersDueAt > performance.now();

/** Resolves once the timers that input has set have run, and in any case after the tasks that are queued. */
export const afterTimers = () => delay(hasTimers() ? timersDueAt - performance.now() + 5 : 0);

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
    if (left <= 0 && !isInTransition()) return;
    await delay(left > 0 ? left : ms);
  }
}

export const isAsLastRead = () => changedAt < readAt;

/**
 * Whether the page has put no work off since then, and has run all of its tasks. Otherwise only waiting can tell.
 * @param {number} since @param {boolean} isEdit It makes the browser queue no tasks of its own, as a click may.
 */
export async function isIdle(since, isEdit) {
  for (let frames = 0; frames <= MOST_FRAMES; frames++) {
    const isDone = isEdit && (await hasQueuedNothing(since));
    if (!(isDone || (await comesSoon(scheduler.postTask(() => {}, { priority: "background" }))))) return false;
    const hasDeferred = !isAgreed("computer-use-idle", since);
    if (hasDeferred || hasTimers() || isInTransition()) return false;
    if (!awaitsFrame) return true;
    awaitsFrame = false;
    if (!(await comesSoon(new Promise(requestAnimationFrame)))) return false;
  }
  return false;
}

/** @param {string} question For `work_hook.js`. @param {number} since */
const isAgreed = (question, since) => !dispatchEvent(new CustomEvent(question, { detail: since, cancelable: true }));

/**
 * Once its promises have run. After input the browser holds all tasks back for a frame, so waiting for one is costly.
 * @param {number} since
 */
export async function hasQueuedNothing(since) {
  for (let turn = 0; turn < LONGEST_CHAIN; turn++) await null;
  return !hasTimers() && isAgreed("computer-use-no-tasks", since);
}

/** @param {Promise<unknown>} awaited */
const comesSoon = (awaited) => Promise.race([awaited.then(() => true), delay(FRAME_MS).then(() => false)]);

const isInTransition = () => document.getAnimations().some(isUnderWay) || awaitsEntrance();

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
  addEventListener("computer-use-timer", noteTimer);
  for (const type of ["pointerdown", "pointerup", "keydown", "beforeinput", "wheel"]) {
    addEventListener(type, noteInput, { capture: true, passive: true });
  }
  for (const type of ["input", "change", "scroll", "focusin", "toggle", "transitionend", "animationend"]) {
    addEventListener(type, notifyChange, { capture: true, passive: true });
  }
}
