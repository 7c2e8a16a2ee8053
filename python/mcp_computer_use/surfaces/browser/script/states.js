// Which states and value an element has.

import { aria } from "./aria.js";
import { chosenIn, chosenText } from "./chosen.js";
import { classOf } from "./classes.js";
import { allIn, encloses, firstIn, fits, lineage } from "./dom.js";
import { openDropDown } from "./dropdown.js";
import { ask, editorOf, isCodeEditor, isProxy } from "./editors.js";
import { styleOf } from "./layout.js";
import {
  CHECKABLE,
  CONTAINERS,
  FIELDS,
  GAUGES,
  isDisabled,
  isEditor,
  isInput,
  isSecret,
  outerComboBox,
} from "./roles.js";
import { overlayOf } from "./select_boxes.js";
import { sliderAround, tooltipValue } from "./sliders.js";
import { squeeze } from "./strings.js";
import { textIn } from "./text_model.js";
import { declaresState, looksOn, nativeBoxOf } from "./toggles.js";
import { LONGEST_NAME, visibleText } from "./visibility.js";

const SELECTED = /((^|\s|is-|--|_)active|(^|\s|(?<!not|no|has|un|none)[_-])selected)(\s|$)/;
const SELECTED_BY_DATA =
  '[data-selected=""], [data-selected=true], [data-active=true], [data-state=active], [data-state=selected]';
const UNMARKED_LINKS = ":scope > li > a:not(.active, .disabled)";
const INVALID = ":user-invalid, :is(input, select, textarea):is(.invalid, .is-invalid)";

/** @param {Element} element @param {Role} role */
export function statesOf(element, role) {
  /** @param {string} name */
  const is = (name) => aria(element, name) === "true";
  /** @type {string[]} */
  const states = [];
  /** @param {string} state @param {boolean | undefined} holds */
  const note = (state, holds) => holds && states.push(state);
  const isField = FIELDS.has(role);
  note("disabled", isDisabled(element));
  const isReadOnly = () =>
    (element.readOnly === true && element.type !== "range") ||
    is("readonly") ||
    !!overlayOf(element) ||
    fits(element, "[role=combobox][inputmode=none]");
  note("readonly", isField && (isCodeEditor(element) ? ask(element, "isReadOnly") === true : isReadOnly()));
  note("required", element.required === true || is("required"));
  note("invalid", is("invalid") || (!CONTAINERS.has(role) && fits(element, INVALID)));
  if (CHECKABLE.has(role)) {
    // A switch that cancels its clicks keeps only its ARIA up to date.
    const native = !(role === "switch" && aria(element, "checked")) && nativeBoxOf(element);
    const isChecked = !declaresState(element) ? looksOn(element) : native ? native.checked : is("checked");
    const isMixed =
      element.indeterminate ||
      aria(element, "checked") === "mixed" ||
      (!declaresState(element) && /(^|[\s_-])indeterminate/.test(classOf(element)));
    states.push(isMixed ? "mixed" : isChecked ? "checked" : "unchecked");
  }
  note("pressed", is("pressed"));
  note(
    "selected",
    element.localName === "option"
      ? element.selected
      : is("selected") || isCurrent(element) || looksSelected(element, role),
  );
  const isOpen =
    element.localName === "summary"
      ? `${element.parentElement?.open}`
      : (aria(element, "expanded") ?? aria(outerComboBox(element) ?? element, "expanded"));
  note("expanded", isOpen === "true" || element === openDropDown());
  note("collapsed", isOpen === "false");
  note("busy", is("busy"));
  note(
    "multiline",
    isField &&
      (element.localName === "textarea" ||
        !!editorOf(element) ||
        (isEditor(element) && role !== "spinbutton" && aria(element, "multiline") !== "false")),
  );
  note("password", isField && isSecret(element));
  return states;
}

/** @param {Element} element */
const isCurrent = (element) => ![null, "false"].includes(aria(element, "current"));

/**
 * Most hand-made widgets tell their choice by a class alone. The same class may be no more than a highlight.
 * @param {Element} element @param {Role} role
 */
function looksSelected(element, role) {
  if (element.localName === "option" || isCurrent(element)) return false;
  if (aria(element, "selected") || FIELDS.has(role) || CHECKABLE.has(role) || CONTAINERS.has(role)) return false;
  // A plain list of links marks the item, and not its link.
  const item = role === "link" && fits(element, "li:not([role]) > :only-child") ? element.parentElement : null;
  const hasClass = SELECTED.test(`${classOf(element)} ${classOf(item)}`) && !isActiveAsEnabled(element);
  return hasClass || fits(element, SELECTED_BY_DATA);
}

/**
 * Where each link of a list is either active or disabled, that says only which can be used.
 * @param {Element} link
 */
function isActiveAsEnabled(link) {
  const list = fits(link, "li > a.active:not(.selected)") && link.parentElement?.parentElement;
  return !!list && !list.querySelector(UNMARKED_LINKS) && list.querySelectorAll(":scope > li > a.active").length > 1;
}

/**
 * Whether only a class tells that it is selected, or whether it is checked.
 * @param {Element} element @param {Role} role @param {string[]} states
 */
export const isInferred = (element, role, states) =>
  CHECKABLE.has(role) ? !declaresState(element) : states.includes("selected") && looksSelected(element, role);

/** @param {Element} element @param {Role} role */
export function currentValue(element, role) {
  if (isInput(element, "file")) return [.../** @type {FileList} */ (element.files)].map((file) => file.name).join("\n");
  if (element.localName === "select") {
    return [.../** @type {HTMLSelectElement} */ (element).selectedOptions]
      .map((option) => squeeze(option.label))
      .join("\n");
  }
  if (!FIELDS.has(role) && !GAUGES.has(role)) return undefined;
  if (isSecret(element)) return undefined;
  if (editorOf(element)) return isProxy(element) ? undefined : textIn(element);
  const chosen = () => chosenIn(element).map(chosenText);
  if (element.localName === "input") {
    // A clear one may sum up the tags that are drawn over it.
    const isClear = role === "combobox" && element.readOnly && styleOf(element).opacity === "0";
    return (isClear && chosen().join("\n")) || `${element.value}` || chosen().join("\n");
  }
  if (fits(element, "textarea, progress[value], meter")) return `${element.value}`;
  if (isEditor(element)) return role === "spinbutton" ? squeeze(textIn(element)) : textIn(element);
  const declared = aria(element, "valuenow")?.replace(/\.0+$/, "") ?? aria(element, "valuetext");
  if (declared !== null || GAUGES.has(role)) return declared ?? undefined;
  const slider = role === "slider" && sliderAround(element);
  if (slider) return tooltipValue(element, slider);
  /** @param {Element} inner */
  const isItsList = (inner) =>
    fits(inner, "[role=listbox], [role=menu], [role=dialog]") && styleOf(inner).position === "absolute";
  /** @param {Element} field */
  const isInBox = (field) => ![...lineage(field)].some((outer) => encloses(element, outer) && isItsList(outer));
  if (role === "combobox" && firstIn(element, "[role=spinbutton]")) return segmentsText(element, isItsList);
  const choices = chosen();
  const fields = allIn(element, choices.length ? "input, textarea" : "input:not([type=hidden]), textarea");
  const isMoreThanValue = fields.some(isInBox) || !fits(element, "[role], button");
  if (isMoreThanValue || choices.length > 1) return choices.join("\n");
  return visibleText(element, LONGEST_NAME, isItsList).replace(/^[×✕]\s*|\s*[▾▼⌄▴▲×✕]$/g, "");
}

/**
 * A date or a time as its segments show it, which may be inputs.
 * @param {Element} field @param {(inner: Element) => boolean} isItsList
 */
function segmentsText(field, isItsList) {
  const shown = visibleText(field, LONGEST_NAME, isItsList);
  const values = allIn(field, "input[role=spinbutton]").map((each) => each.value);
  if (!values.length) return shown.replace(/ ?([/:.]) ?/g, "$1");
  const separators = shown.match(/[^\s\p{L}\d]/gu) ?? [];
  const pieces = values.map((value, at) => (at ? `${separators[at - 1] ?? " "}${value}` : value));
  return values.some(Boolean) ? pieces.join("") : "";
}

/** @param {Element} element */
export function limitsOf(element) {
  if (isInput(element, "range")) return [element.min || "0", element.max || "100"];
  if (isInput(element, "number")) return [element.min, element.max].map((each) => each.replace(/-?Infinity/, ""));
  return [aria(element, "valuemin") ?? "", aria(element, "valuemax") ?? ""];
}
