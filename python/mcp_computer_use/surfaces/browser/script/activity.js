// Hearing the page change, and telling what changes by itself from what an action changed.

const BEATS_OF_AMBIENT = 3;
const LONGEST_BEAT_MS = 3000;
/** What began to move after an input counts as its effect for this long. */
const ECHO_MS = 1500;

/** For each element that has changed of late: how often running, when last, and how long before that. */
const rhythms = { text: new Map(), style: new Map() };
const listeners = new Set();
let inputAt = -Infinity;
let stirredAt = -Infinity;

function noteInput() {
  inputAt = stirredAt = performance.now();
}

function stir() {
  stirredAt = performance.now();
  for (const listener of listeners) listener();
}

function isAmbient(rhythm, now) {
  if (rhythm.beats < BEATS_OF_AMBIENT || now - rhythm.at > rhythm.gap * 2.5 + 100) return false;
  return rhythm.since < inputAt || now - inputAt > ECHO_MS;
}

function beat(known, element, now) {
  const rhythm = known.get(element) ?? { beats: 0, at: -Infinity, gap: 0 };
  known.set(element, rhythm);
  const gap = now - rhythm.at;
  if (gap > 10) {
    // A change that follows each input is that input's, however regular.
    const goesOn = gap < LONGEST_BEAT_MS && (inputAt < rhythm.at || isAmbient(rhythm, now));
    Object.assign(rhythm, { beats: goesOn ? rhythm.beats + 1 : 1, at: now, gap });
    if (rhythm.beats === BEATS_OF_AMBIENT) rhythm.since = now;
  }
  return isAmbient(rhythm, now);
}

function forgetOldRhythms(now) {
  for (const known of Object.values(rhythms)) {
    for (const [element, rhythm] of known) if (now - rhythm.at > LONGEST_BEAT_MS) known.delete(element);
  }
}

const observer = new MutationObserver((mutations) => {
  const now = performance.now();
  let isNews = false;
  if (mutations.some(altersSearches)) searches = new WeakMap();
  for (const { type, target, attributeName } of mutations.slice(0, 1000)) {
    const isStyle = type === "attributes" && !/value/.test(attributeName);
    const element = isText(target) ? target.parentNode : target;
    isNews = !beat(isStyle ? rhythms.style : rhythms.text, element, now) || isNews;
  }
  if (rhythms.text.size + rhythms.style.size > 5000) forgetOldRhythms(now);
  if (isNews) stir();
});
const watched = new WeakSet();

function watch(root) {
  if (watched.has(root)) return;
  watched.add(root);
  observer.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
}

/** The elements whose text keeps changing by itself. */
function ambientElements() {
  const now = performance.now();
  forgetOldRhythms(now);
  return [...rhythms.text].filter(([element, rhythm]) => element && isAmbient(rhythm, now)).map(([element]) => element);
}

/** `setTimeout` never fires in a document that may run no script of its own. */
const delay = (ms) => scheduler.postTask(() => {}, { delay: Math.ceil(ms) });

/** Resolves at the next change, or after that long. */
async function stirred(ms) {
  const { promise, resolve } = Promise.withResolvers();
  listeners.add(resolve);
  await Promise.race([promise, delay(ms)]);
  listeners.delete(resolve);
}

/** Resolves once nothing has changed for `ms` and the transitions that show or move things have ended. */
async function quiet(ms, limitMs) {
  const start = performance.now();
  for (let now = start; now < start + limitMs; now = performance.now()) {
    const left = Math.max(stirredAt, start) + ms - now;
    if (left <= 0 && !document.getAnimations().some(isUnderWay)) return;
    await delay(left > 0 ? left : ms);
  }
}

function isUnderWay(animation) {
  const isCosmetic = /color|shadow|background|border|outline|fill|stroke|filter/.test(animation.transitionProperty ?? "");
  if (isCosmetic || animation.playState !== "running") return false;
  const isRecent = animation.startTime === null || animation.startTime >= inputAt - 50;
  return isRecent && animation.effect?.getComputedTiming().endTime <= 1000;
}

function listen() {
  watch(document);
  for (const type of ["pointerdown", "pointerup", "keydown", "beforeinput", "wheel"]) {
    addEventListener(type, noteInput, { capture: true, passive: true });
  }
  for (const type of ["input", "change", "scroll", "focusin", "toggle", "transitionend", "animationend"]) {
    addEventListener(type, stir, { capture: true, passive: true });
  }
}
