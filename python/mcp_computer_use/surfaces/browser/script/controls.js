// Working controls without real input, which cannot reach the pickers that the browser draws outside the page.

import { isAsLastRead, noteInput } from "./activity.js";
import { isInReach } from "./aim.js";
import { aria } from "./aria.js";
import { isLabelButton } from "./captions.js";
import { chosenIn, chosenText, takesTags } from "./chosen.js";
import { classOf } from "./classes.js";
import { firstIn, fits, hasText, nearest } from "./dom.js";
import { closeDropDown, showAsOpen } from "./dropdown.js";
import { focus } from "./editing.js";
import { isProxy, isTerminal } from "./editors.js";
import { elementOf, numbers } from "./identity.js";
import { labelsOf, placeOf } from "./labels.js";
import { isPlainLabel } from "./members.js";
import { dispatch } from "./press.js";
import { Refusal } from "./refusal.js";
import { FORMATS, faceOf, isInput, isTextField, outerComboBox, roleOf } from "./roles.js";
import { currentValue, limitsOf } from "./states.js";
import { siblingFields } from "./widgets.js";

/** The icons of a button that opens a list or a calendar. */
const OPENER =
  /[▾▼⌄📅]|(class|icon)="[^"]*(caret(?!-?(left|right))|(chevron|arrow|angle|menu).{0,6}down|dropdown|calendar|(date|time)-?picker|expand_more|(?<=")(today|event|date_range)")/iu;

/** @param {number} id @param {boolean} isOpen */
export function setOpen(id, isOpen) {
  focus(id);
  showAsOpen(isOpen ? elementOf(id) : null);
}

/** @param {Element} element */
function announce(element) {
  noteInput();
  element.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  element.dispatchEvent(new Event("change", { bubbles: true }));
}

/**
 * Selects just these options of one list.
 * @param {number} id @param {number[]} optionIds
 */
export function choose(id, optionIds) {
  const options = optionIds.map(elementOf);
  const select = /** @type {HTMLSelectElement} */ (elementOf(id).closest("select"));
  select.focus({ preventScroll: true });
  closeDropDown();
  for (const option of select.options) {
    if (select.multiple || options.includes(option)) option.selected = options.includes(option);
  }
  announce(select);
}

/**
 * The value as the input would hold it. It is tried on a copy, since a wrong one empties the input.
 * @param {number} id @param {string} value
 */
export function normalValue(id, value) {
  const input = /** @type {HTMLInputElement} */ (elementOf(id));
  const trial = /** @type {HTMLInputElement} */ (input.cloneNode());
  trial.value = value;
  if (input.type === "range") return value;
  if (value && (!trial.value || (input.type === "color" && trial.value !== value.toLowerCase()))) {
    throw new Refusal("INVALID_ARGUMENT", `takes a value written like ${FORMATS[input.type]}`);
  }
  if (trial.validity.rangeUnderflow || trial.validity.rangeOverflow) {
    throw new Refusal("INVALID_ARGUMENT", `takes a value from ${input.min || "any"} to ${input.max || "any"}`);
  }
  return trial.value;
}

/** @param {number} id @param {string} value */
export function setWhole(id, value) {
  focus(id);
  elementOf(id).value = value;
  announce(elementOf(id));
  // A page may take a slider's value only as the thumb is let go.
  if (isInput(elementOf(id), "range")) dispatch(elementOf(id), ["pointerup", "mouseup"]);
}

/**
 * The lines that Enter in a field presses: its form's first submit button, or its list's current option.
 * @param {number} id
 */
export function pressedByEnter(id) {
  const field = elementOf(id);
  const root = /** @type {ParentNode} */ (field.getRootNode());
  const buttons = field.localName === "input" && field.form ? root.querySelectorAll("button, input") : [];
  const submitter = [...buttons].find(
    (each) => each.form === field.form && ["submit", "image"].includes(/** @type {string} */ (each.type)),
  );
  return [submitter, field.ariaActiveDescendantElement].map((each) => each && numbers.get(each)?.[0]).filter(Boolean);
}

/** @param {number} id */
export function factsOf(id) {
  const element = elementOf(id);
  const wrapper = element.parentElement?.childElementCount === 1 ? element.parentElement : null;
  return {
    limits: limitsOf(element),
    is_proxy: isProxy(element),
    is_terminal: isTerminal(element),
    takes_one_character: element.getAttribute("maxlength") === "1",
    is_cell: fits(element, "td, th"),
    is_label: isPlainLabel(element),
    is_label_button: isLabelButton(element),
    is_draggable: !!nearest(element, "[draggable=true]"),
    takes_tags: takesTags(element),
    is_in_button: outerComboBox(element)?.role === "button",
    chosen: chosenIn(element).map(chosenText),
    format: element.getAttribute("placeholder") ?? "",
    unit: element.getAttribute("data-type") ?? "",
    multiple: element.multiple === true,
    step: element.getAttribute("step") ?? "1",
    is_drawn_apart:
      isInput(element, "range") &&
      (placeOf(element) !== element || !element.checkVisibility({ opacityProperty: true })),
    submits: element.localName === "option" ? element.value : "",
    pops_up: [faceOf(element), element, wrapper].some(
      (each) => each && ![null, "false"].includes(aria(each, "haspopup")),
    ),
    looks_like_picker:
      labelsOf(element).length > 0 ||
      !!firstIn(element, "input[readonly]") ||
      /(^|[\s_-])(pop-?up|popover|dropdown)[_-]+(button|trigger|toggle)(\s|$)/i.test(classOf(element)) ||
      (element.childElementCount < 9 && OPENER.test(element.innerHTML.slice(0, 2000))),
    looks_like_switch: !!aria(element, "pressed") || (/switch|toggle/i.test(classOf(element)) && !hasText(element)),
    value: currentValue(element, roleOf(element)),
    is_ready: isTextField(element) && isAsLastRead() && siblingFields(id).length === 1 && isInReach(id),
  };
}
