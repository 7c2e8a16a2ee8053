// `print()` as a question. The real one holds the page still until it is answered, and ours cannot.

import { ask, download, wrap } from "./question.js";

const FROM_A_FRAME = "computer-use-print";

/** @type {Promise<unknown> | null} */
let printing = null;

export function hookPrinting() {
  wrap(window, "print", () => {
    if (document.contentType === "application/pdf") download(location.href, "");
    else if (window === top) printing ??= printPage();
    else if (frameElement) parent.dispatchEvent(new CustomEvent(FROM_A_FRAME, { detail: copyOfFrame() }));
    else printing ??= print(null);
  });
  addEventListener(FROM_A_FRAME, (event) => {
    const { detail } = /** @type {CustomEvent} */ (event);
    if (frameElement) parent.dispatchEvent(new CustomEvent(FROM_A_FRAME, { detail }));
    else printing ??= print(window === top ? detail : null);
  });
  wrap(window, "close", (native) => void (printing ? printing.then(() => native()) : native()));
}

/** Many a page lays itself out for the printer, and undoes that as soon as the call returns. */
async function printPage() {
  const copy = /** @type {HTMLElement} */ (document.body?.cloneNode(true));
  let isUndone = false;
  const observer = new MutationObserver(() => {
    isUndone = true;
  });
  observer.observe(document, { subtree: true, childList: true, attributes: true });
  await null;
  await null;
  observer.disconnect();
  return print(isUndone ? copy : null);
}

/** Only a whole page can be printed, so a frame takes the place of its body. */
function copyOfFrame() {
  const body = document.createElement("body");
  body.attachShadow({ mode: "open" }).append(document.documentElement.cloneNode(true));
  return body;
}

/** @param {HTMLElement | null} copy A body to print in place of the page's own. */
async function print(copy) {
  const done = new AbortController();
  if (copy) standIn(copy, done.signal);
  const isPrinted = await ask("print", { title: document.title, isFrame: window !== top });
  done.abort();
  copy?.remove();
  printing = null;
  if (!isPrinted) dispatchEvent(new Event("afterprint"));
}

/** @param {HTMLElement} copy @param {AbortSignal} signal */
function standIn(copy, signal) {
  const { body } = document;
  /** @param {HTMLElement} element */
  function hide({ style }) {
    const was = style.display;
    style.setProperty("display", "none", "important");
    return () => style.setProperty("display", was);
  }
  // It is there from now on, so that its pictures and styles have loaded by then.
  const showCopy = hide(copy);
  document.documentElement.append(copy);
  function swap() {
    showCopy();
    signal.addEventListener("abort", hide(body));
  }
  addEventListener("beforeprint", swap, { signal, once: true });
}
