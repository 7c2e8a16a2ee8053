// Presses as events alone, for where the real pointer cannot or must not go.

import { afterTimers, FRAME_MS, noteInput, quiet } from "./activity.js";
import { fits, lineage } from "./dom.js";
import { elementOf } from "./identity.js";
import { modalDialog } from "./modal.js";
import { roleOf } from "./roles.js";

const PRESS = ["pointerdown", "mousedown", "pointerup", "mouseup", "click"];
const ARRIVAL = ["pointerover", "pointerenter", "mouseover", "mouseenter", "pointermove", "mousemove"];
const DEPARTURE = ["pointerout", "pointerleave", "mouseout", "mouseleave"];
const LONGEST_HOVER_MS = 100;

/** @param {Element} element @param {string[]} types @param {PointerEventInit} [facts] */
export function dispatch(element, types, facts) {
  noteInput();
  for (const type of types) {
    const bubbles = !/enter|leave/.test(type);
    element.dispatchEvent(new PointerEvent(type, { bubbles, composed: true, ...facts }));
  }
}

/**
 * A control may act as the button goes down, and a list may take the item that it has last seen the pointer on.
 * @param {number} id
 */
export async function press(id) {
  const element = elementOf(id);
  const { x, y, width, height } = element.getBoundingClientRect();
  const point = { clientX: x + width / 2, clientY: y + height / 2 };
  const facts = { ...point, view: window, cancelable: true, pointerType: "mouse", isPrimary: true };
  dispatch(element, ARRIVAL, facts);
  await quiet(FRAME_MS, LONGEST_HOVER_MS);
  dispatch(elementOf(id), PRESS, { ...facts, detail: 1 });
  dispatch(element, DEPARTURE, facts);
}

/**
 * Some pop-ups close only at a click elsewhere. It hits no control, and stays inside a dialog.
 * @param {number} id
 */
export async function pressOutside(id) {
  const modal = modalDialog();
  const around = [...lineage(elementOf(id))].find(
    (outer) => fits(outer, "form, body") || outer.parentElement === modal || roleOf(outer) === "dialog",
  );
  if (around) dispatch(around, PRESS);
  await afterTimers();
}
