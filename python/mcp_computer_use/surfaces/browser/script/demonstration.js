// Tells the server what a person does, by the numbers of lines. A password's text never leaves the page.

import { lineage } from "./dom.js";
import { numberOf } from "./identity.js";
import { textIn } from "./text_model.js";

const BINDING = "computerUseGesture";
const FOR_THE_FIELD = /^(.|Backspace|Delete|Home|End|Arrow(Left|Right)|Dead|Process|Unidentified)$/u;
const MODIFIERS = { ctrlKey: "ctrl", altKey: "alt", shiftKey: "shift", metaKey: "super" };

/** @type {Element | undefined} */
let watched;

/** @param {Event} event */
const targetOf = (event) => /** @type {HTMLElement} */ (event.composedPath()[0]);

/** @param {HTMLElement} element */
const isField = (element) =>
  element.isContentEditable ||
  element.matches(
    "textarea, select, input:not([type=checkbox], [type=radio], [type=submit], [type=button], [type=file])",
  );

/** @param {HTMLElement} field */
function enteredIn(field) {
  if (field instanceof HTMLSelectElement) return [...field.selectedOptions].map((own) => own.label).join("\n");
  if (field.isContentEditable) return textIn(field);
  const { type, value } = /** @type {HTMLInputElement} */ (field);
  return type === "password" ? null : value;
}

/** Its value tells what such a key has done. @param {KeyboardEvent} event */
function onlyEdits(event) {
  const field = targetOf(event);
  if (!isField(field)) return false;
  if (event.key === "Enter") return !(field instanceof HTMLInputElement || event.ctrlKey || event.metaKey);
  if ((event.ctrlKey || event.metaKey) && !event.altKey && event.key.length === 1) return /[acvxyz]/i.test(event.key);
  return FOR_THE_FIELD.test(event.key) || event.key.startsWith("Arrow");
}

/** @param {number} part The document's number. @param {string} stopKey */
export function watchPerson(part, stopKey) {
  if (watched === document.documentElement) return;
  watched = document.documentElement;

  /** @param {string} kind @param {any} event @param {object} more */
  function tell(kind, event, more = {}) {
    const own = [...lineage(targetOf(event))].map((each) => (each instanceof HTMLLabelElement && each.control) || each);
    const ids = own.map(numberOf);
    const modifiers = Object.entries(MODIFIERS).flatMap(([key, name]) => (event[key] ? [name] : []));
    if (event.isTrusted) /** @type {any} */ (self)[BINDING](JSON.stringify({ kind, part, ids, modifiers, ...more }));
  }
  /** @param {MouseEvent} event */
  const place = (event) => ({ x: Math.round(event.x), y: Math.round(event.y), button: event.button + 1 });

  addEventListener("pointerdown", (event) => tell("press", event, place(event)), true);
  addEventListener("pointerup", (event) => tell("release", event, place(event)), true);
  addEventListener("drop", (event) => tell("release", event, place(event)), true);
  addEventListener(
    "input",
    (event) => isField(targetOf(event)) && tell("edit", event, { text: enteredIn(targetOf(event)) }),
    true,
  );
  addEventListener(
    "keydown",
    (event) => {
      if (event.key === stopKey) {
        event.preventDefault();
        tell("stop", event);
      } else if (!onlyEdits(event)) tell("key", event, { key: event.key });
    },
    true,
  );
  if (self === top) showBanner(`Recording. Press ${stopKey} to stop.`);
}

/** As a style, so that it is no part of the page. @param {string} text */
function showBanner(text) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`:root::after { content: "${text}"; position: fixed; bottom: 0; left: 50%; translate: -50%;
    z-index: 2147483647; padding: 4px 16px; background: #b3261e; color: white; font: 14px system-ui;
    pointer-events: none }`);
  document.adoptedStyleSheets.push(sheet);
}
