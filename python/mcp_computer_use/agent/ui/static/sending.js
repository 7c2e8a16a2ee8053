// Sending the person's input, in order.

/** @import { Input } from "./types.d.ts" */
import { call, messageOf, notify } from "./page.js";

const DOUBLE_CLICK_MS = 250;

/** What the live view shows. Input is meant for that, and is refused if another has taken its place. */
export const shown = { within: /** @type {string | null} */ (null) };

/** @type {Input[]} */
const waiting = [];
let sending = Promise.resolve();
/** A click that may yet become a double one. @type {{input: Input, timer: number} | undefined} */
let held;

async function sendNext() {
  try {
    await call("POST", "input", waiting.shift());
  } catch (error) {
    // The rest was meant to follow it.
    waiting.length = 0;
    notify(messageOf(error));
  }
}

/** What is typed or scrolled while an input is under way goes as one. @param {Input} given */
export function send(given) {
  sendHeld();
  const [input, last] = [{ within: shown.within, ...given }, waiting.at(-1)];
  const isAlike = last?.do === input.do && last.within === input.within;
  if (isAlike && input.do === "type") {
    last.arguments = { text: `${last.arguments?.text}${input.arguments?.text}` };
  } else if (!(isAlike && input.do === "scroll" && last.arguments?.direction === input.arguments?.direction)) {
    notify();
    waiting.push(input);
    sending = sending.then(() => (waiting.length ? sendNext() : undefined));
  }
}

/** @param {Input} input @param {boolean} isAtSamePlace */
export function sendClick(input, isAtSamePlace) {
  if (held && isAtSamePlace) {
    held.input.arguments = { ...held.input.arguments, count: 2 };
    return sendHeld();
  }
  sendHeld();
  held = { input: { within: shown.within, ...input }, timer: setTimeout(sendHeld, DOUBLE_CLICK_MS) };
}

function sendHeld() {
  const click = held;
  held = undefined;
  clearTimeout(click?.timer);
  if (click) send(click.input);
}

export function allSent() {
  sendHeld();
  return sending;
}
