// The live view, and the person's input in it.

import { byId, call, notify, request, sentence } from "./page.js";

const FRAME_MS = 250;
const DOUBLE_CLICK_MS = 250;
const DRAG_PIXELS = 6;
const NAMED_KEYS = /^(Enter|Tab|Escape|Backspace|Delete|Home|End|Page(Up|Down)|Arrow\w+|F\d+)$/;
const [view, hands, noView] = ["view", "hands", "no-view"].map(byId);

let isLive = false;
let isWatching = false;
let seen = "";

async function showFrame() {
  try {
    const response = await request("GET", `view?seen=${seen}`);
    if (response.status === 200) {
      // A picture has no size while it loads, and a click on it would have no place.
      const frame = Object.assign(new Image(), { src: URL.createObjectURL(await response.blob()) });
      await frame.decode();
      const old = view.src;
      view.src = frame.src;
      URL.revokeObjectURL(old);
      seen = response.headers.get("X-Picture");
    }
    [view.hidden, noView.hidden] = [false, true];
  } catch (error) {
    Object.assign(noView, { textContent: view.hidden && isLive ? "Starting…" : sentence(error.message), hidden: false });
  }
}

/** The frame after the end is the run's last. */
export async function watch(live) {
  isLive = live;
  if (isWatching) return;
  isWatching = true;
  while (isLive) {
    if (!document.hidden) await showFrame();
    await new Promise((resolve) => setTimeout(resolve, FRAME_MS));
  }
  await showFrame();
  isWatching = false;
  if (isLive) watch(true);
}

export function clearView() {
  [seen, view.hidden] = ["", true];
}

const waiting = [];
let sending = Promise.resolve();
let click;

/** In order. What is typed or scrolled while an input is under way goes as one. */
function send(input) {
  if (input !== click?.input) sendClick();
  const last = waiting.at(-1);
  if (input.do === "type" && last?.do === "type") return void (last.text += input.text);
  if (input.do === "scroll" && last?.direction === input.direction) return;
  waiting.push(input);
  sending = sending.then(() => call("POST", "run/input", waiting.shift()).then(() => notify(), ({ message }) => notify(message)));
}

function sendClick() {
  if (!click) return;
  clearTimeout(click.timer);
  send(click.input);
  click = undefined;
}

export function inputSent() {
  sendClick();
  return sending;
}

/** As shares of the picture, which has bars beside it. */
function pointOf({ clientX, clientY }) {
  const box = view.getBoundingClientRect();
  const scale = Math.min(box.width / view.naturalWidth, box.height / view.naturalHeight);
  const x = (clientX - box.x - box.width / 2) / (view.naturalWidth * scale) + 0.5;
  const y = (clientY - box.y - box.height / 2) / (view.naturalHeight * scale) + 0.5;
  return [x, y].every((share) => share >= 0 && share <= 1) ? [x, y] : undefined;
}

const isNear = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) < DRAG_PIXELS;
let pressed;

hands.onpointerdown = (event) => (pressed = event);
hands.oncontextmenu = (event) => event.preventDefault();
hands.onpointerup = (event) => {
  const [at, to] = [pressed && pointOf(pressed), pointOf(event)];
  if (!at || !to) return;
  if (!isNear(pressed, event)) return send({ do: "drag", at, to });
  if (click && isNear(click.event, event)) {
    click.input.count = 2;
    return sendClick();
  }
  sendClick();
  const input = { do: "click", at, button: ["left", "middle", "right"][event.button] };
  click = { input, event, timer: setTimeout(sendClick, DOUBLE_CLICK_MS) };
};
hands.addEventListener("wheel", (event) => {
  event.preventDefault();
  const at = pointOf(event);
  if (at && event.deltaY) send({ do: "scroll", at, direction: event.deltaY > 0 ? "down" : "up", amount: 0.3 });
}, { passive: false });

hands.onkeydown = (event) => {
  if (event.isComposing) return;
  if (event.key === "F2") return byId("pause").focus();
  const isCommand = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
  // Pasting is left to this page, so that it is the person's own clipboard that arrives.
  const isChord = isCommand && event.key.length === 1 && event.key.toLowerCase() !== "v";
  if (!isChord && !NAMED_KEYS.test(event.key)) return;
  event.preventDefault();
  const held = Object.entries({ ctrl: event.ctrlKey, alt: event.altKey, shift: event.shiftKey, super: event.metaKey });
  const key = event.key === " " ? "space" : event.key.toLowerCase();
  send({ do: "key", keys: [...held.filter(([, isHeld]) => isHeld).map(([name]) => name), key].join("+") });
};

function sendText(event) {
  if (event.isComposing || !hands.value) return;
  send({ do: "type", text: hands.value });
  hands.value = "";
}

hands.oninput = sendText;
hands.addEventListener("compositionend", sendText);

export function allowInput(isAllowed) {
  if (hands.hidden !== isAllowed) return;
  hands.hidden = !isAllowed;
  if (isAllowed) hands.focus();
}
