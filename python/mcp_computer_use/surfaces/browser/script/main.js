// What the server may call, as `pages/script.py` types it. `pages/bundle.py` makes one expression of this module and all that it imports.

import { afterTimers, listen, quiet, stirred } from "./activity.js";
import {
  aim,
  hoverHost,
  isCutOff,
  isUnderItsOwnWidget,
  linesAt,
  pointUnderSheet,
  reveal,
  throughFrame,
} from "./aim.js";
import { closedAround, closedMenuWith, panelWith } from "./closed.js";
import { noteFocus, textWithoutFocus } from "./commit.js";
import { content, unreachedEditors } from "./content.js";
import { choose, factsOf, normalValue, pressedByEnter, setOpen, setWhole } from "./controls.js";
import { watchPerson } from "./demonstration.js";
import { takesDrop, watchDragging } from "./drop.js";
import { closeDropDown } from "./dropdown.js";
import {
  beginEdit,
  focus,
  insertLines,
  moveCaretToEnd,
  offerPaste,
  selectedRange,
  selectText,
  textOf,
} from "./editing.js";
import { finish } from "./finish.js";
import { dropGuard, guardKeys, guardPointer, guardSubmit } from "./guards.js";
import { noteAnswer } from "./hooks.js";
import { forgetDialog, known } from "./identity.js";
import { whileStill } from "./layout.js";
import { listedLines, members, ownLines, panelLines, section } from "./members.js";
import { fieldsSince } from "./new_fields.js";
import { ownBytes } from "./own_bytes.js";
import { press, pressOutside } from "./press.js";
import { Refusal } from "./refusal.js";
import { loadMore, paneSize, scroll } from "./scrolling.js";
import { latestProbe, snapshot } from "./snapshot.js";
import { wholeStars } from "./stars.js";
import { tickedOptions } from "./ticks.js";
import { placesOfRows, showRowsAt } from "./virtual_lists.js";
import {
  comeBack,
  dayInCalendar,
  drawnStates,
  expander,
  fileInputOf,
  leave,
  openerOf,
  remover,
  siblingFields,
  timeBySteps,
  timeInColumns,
  trackOf,
} from "./widgets.js";

const isApplication = () =>
  navigator.userAgent.includes(" Electron/") || matchMedia("(display-mode: standalone)").matches;

const calls = {
  ...{ snapshot: whileStill(snapshot), content, unreachedEditors, factsOf, quiet, stirred, afterTimers, finish },
  ...{ aim, reveal, isCutOff, isUnderItsOwnWidget, throughFrame, linesAt, scroll, guardPointer, guardKeys, dropGuard },
  ...{ focus, beginEdit, textOf, offerPaste, insertLines, selectText, selectedRange, textWithoutFocus },
  ...{ setOpen, choose, normalValue, setWhole, press, pressedByEnter, watchDragging, takesDrop, ownBytes },
  ...{ ownLines, listedLines, panelLines, members, section, siblingFields, closedAround, closedMenuWith, panelWith },
  ...{ fileInputOf, remover, openerOf, expander, trackOf, drawnStates, wholeStars, leave, comeBack, pressOutside },
  ...{ dayInCalendar, timeInColumns, timeBySteps, placesOfRows, showRowsAt, loadMore, hoverHost, paneSize },
  ...{ guardSubmit, pointUnderSheet, fieldsSince, tickedOptions, moveCaretToEnd },
  origin: () => self.origin,
  isApplication,
  watchPerson,
};

/** @type {Element | undefined} */
let preparedFor;

/** `document.open` drops all listeners, and replaces the root. */
function prepare() {
  if (preparedFor && preparedFor === document.documentElement) return;
  preparedFor = document.documentElement;
  listen();
  addEventListener("computer-use-answer", noteAnswer, true);
  addEventListener("focusin", noteFocus, true);
  addEventListener("close", onClose, true);
  addEventListener("pointerdown", closeDropDown, true);
  addEventListener("keydown", closeDropDown, true);
}

/** @param {Event} event */
const onClose = (event) => forgetDialog(/** @type {Element} */ (event.target));

/**
 * Only half of a surrogate pair is escaped in JSON. A replacer would take several times as long.
 * @param {unknown} value
 */
const asJson = (value) =>
  JSON.stringify(value).replace(/\\(?:\\|ud[89a-f]..)/g, (found) => (found.length > 2 ? "\ufffd" : found));

/** @param {number} id */
export const element = (id) => known.get(id)?.element.deref();

export const probe = latestProbe;

/** @param {keyof typeof calls} name @param {unknown[]} parameters */
export async function call(name, parameters) {
  prepare();
  const run = /** @type {(...parameters: unknown[]) => unknown} */ (calls[name]);
  try {
    return asJson({ value: await run(...parameters) });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return asJson({ refusal: { code: error.code, message: error.message, next: error.next } });
  }
}
