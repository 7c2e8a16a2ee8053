// The person's pointer and keys in the live view.

import { byId } from "./page.js";
import { send, sendClick } from "./sending.js";

const DRAG_PIXELS = 6;
const NAMED_KEYS = /^(Enter|Tab|Escape|Backspace|Delete|Insert|Home|End|Page(Up|Down)|Arrow\w+|F\d+)$/;
const IS_MAC = navigator.platform.startsWith("Mac");
const hands = byId("hands");
const view = /** @type {HTMLImageElement} */ (document.getElementById("view"));

/** As shares of the picture, which has bars beside it. @param {MouseEvent} event */
function pointOf({ clientX, clientY }) {
  const box = view.getBoundingClientRect();
  const scale = Math.min(box.width / view.naturalWidth, box.height / view.naturalHeight);
  const x = (clientX - box.x - box.width / 2) / (view.naturalWidth * scale) + 0.5;
  const y = (clientY - box.y - box.height / 2) / (view.naturalHeight * scale) + 0.5;
  return [x, y].every((share) => share >= 0 && share <= 1) ? [x, y] : undefined;
}

/** @param {MouseEvent | KeyboardEvent} event */
function modifiersOf(event) {
  const keys = { ctrl: event.ctrlKey, alt: event.altKey, shift: event.shiftKey, super: event.metaKey };
  return Object.entries(keys).flatMap(([name, isHeld]) => (isHeld ? [name] : []));
}

/** @param {MouseEvent} one @param {MouseEvent} [other] */
const isNear = (one, other) =>
  other !== undefined && Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) < DRAG_PIXELS;

/** @type {PointerEvent | undefined} */
let pressed;
/** @type {PointerEvent | undefined} */
let clicked;

hands.onpointerdown = (event) => {
  pressed = event;
};
hands.oncontextmenu = (event) => event.preventDefault();
hands.onpointerup = (event) => {
  const [start, at, to, modifiers] = [pressed, pressed && pointOf(pressed), pointOf(event), modifiersOf(event)];
  pressed = undefined;
  if (!at || !to) return;
  if (!isNear(event, start)) return send({ do: "drag", at, to, arguments: { modifiers } });
  const button = ["left", "middle", "right"][event.button];
  sendClick({ do: "click", at, arguments: { button, modifiers } }, isNear(event, clicked));
  clicked = event;
};

/** With Ctrl it zooms the view. @param {WheelEvent} event */
function scroll(event) {
  const [at, isAcross] = [pointOf(event), Math.abs(event.deltaX) > Math.abs(event.deltaY)];
  const distance = isAcross ? event.deltaX : event.deltaY;
  if (event.ctrlKey || !at || !distance) return;
  event.preventDefault();
  const [back, on] = isAcross || event.shiftKey ? ["left", "right"] : ["up", "down"];
  send({ do: "scroll", at, arguments: { direction: distance > 0 ? on : back, amount: 0.3 } });
}

hands.addEventListener("wheel", scroll, { passive: false });

hands.onkeydown = (event) => {
  if (event.isComposing) return;
  if (event.key === "F2") return byId("pause").focus();
  // AltGr and a Mac's Option key write characters.
  const isCommand = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
  const hasModifier = isCommand || (event.altKey && !event.ctrlKey && !IS_MAC);
  // Pasting is left to this page, so that it is the person's own clipboard that arrives.
  const isChord = hasModifier && event.key.length === 1 && !(isCommand && event.key.toLowerCase() === "v");
  if (!isChord && !NAMED_KEYS.test(event.key)) return;
  event.preventDefault();
  const key = { " ": "space", "+": "plus" }[event.key] ?? event.key.toLowerCase();
  send({ do: "key", arguments: { keys: [...modifiersOf(event), key].join("+") } });
};

/** @param {Event & {isComposing?: boolean}} event */
function sendText(event) {
  if (event.isComposing || !hands.value) return;
  send({ do: "type", arguments: { text: hands.value } });
  hands.value = "";
}

hands.oninput = sendText;
hands.addEventListener("compositionend", sendText);

/** @param {boolean} isAllowed */
export function allowInput(isAllowed) {
  if (hands.hidden !== isAllowed) return;
  hands.hidden = !isAllowed;
  if (isAllowed) hands.focus({ preventScroll: true });
}
