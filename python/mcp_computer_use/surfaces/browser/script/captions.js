// The text that stands beside a field and names it, though no label ties the two together.

import { areaOf, isEmpty, overlap } from "./boxes.js";
import { boxAround } from "./chosen.js";
import { classOf } from "./classes.js";
import { encloses, firstIn, firstWords, fits, isElement, isText, LABELS, nearest, outwards, parentOf } from "./dom.js";
import { drawnHeadingOf } from "./drawn_tables.js";
import { labelsOf, standIn } from "./labels.js";
import { boxOf } from "./layout.js";
import { roleOf } from "./roles.js";
import { hasWords, squeeze } from "./strings.js";
import { HAND_MADE_BOXES } from "./toggles.js";
import { isSeen, visibleText } from "./visibility.js";

export const LONGEST_CAPTION = 60;
const WIDEST_GAP = 20;
const MOST_WRAPPERS = 14;
const FIELD_LABEL = /(^|\s)(field|form|control)[_-]*label(\s|$)/i;

/**
 * A box to tick has it in its own row.
 * @param {Element} field @param {boolean} isCheckable @param {boolean} needsLabel Plain text will not do.
 */
export function captionBeside(field, isCheckable, needsLabel) {
  const FIELD = `input:not([type=hidden]), select, textarea, button, [role=combobox], [aria-haspopup], td[contenteditable], ${HAND_MADE_BOXES}`;
  const frame = boxAround(field);
  /** @param {Element} label */
  const namesAnother = (label) => {
    const control = label.control ?? document.getElementById(label.getAttribute("for") ?? "");
    return !!control && isSeen(standIn(control)) && (!!label.control || !!roleOf(control));
  };
  /** @param {Element} each */
  const holdsField = (each) => (field.getRootNode() === document ? each.querySelector(FIELD) : firstIn(each, FIELD));
  /** @param {Element} each */
  const holdsOnlyLabel = (each) => {
    const controls = [...each.querySelectorAll(FIELD)];
    return controls.length === 1 && isLabelButton(controls[0]) && controls[0].textContent === each.textContent;
  };
  /** @param {Node} start @param {"nextSibling" | "previousSibling"} step @param {boolean} isFar In the tree. */
  const look = (start, step, isFar) => {
    for (let node = start[step]; node; node = node[step]) {
      if (isElement(node) && !isSeen(node)) continue;
      if (isElement(node) && isDrawnOver(node, frame)) continue;
      // A link to help may stand between a label and its field.
      if (step === "previousSibling" && isElement(node) && fits(node, "label:not(:has(input, select)) + a")) continue;
      if (isElement(node) && (fits(node, `${FIELD}, a[href], label[for], h1, h2, h3`) || holdsField(node))) {
        if (holdsOnlyLabel(node) && !fits(node, "label")) return visibleText(node, LONGEST_CAPTION);
        const label = fits(node, "label") ? node : node.querySelector(":scope > label:only-child");
        return label && !namesAnother(label) ? visibleText(label, LONGEST_CAPTION, isBesideItsWords) : "";
      }
      // The words of a hand-made select are its own.
      if (isElement(node) && [node, ...node.children].some((each) => roleOf(each) === "combobox")) return "";
      if (isElement(node) && node.querySelectorAll("[role=button], a[href]").length > 2) return "";
      const text = isText(node) ? squeeze(node.data) : isElement(node) ? visibleText(node, LONGEST_CAPTION) : "";
      if (!hasWords(text)) continue;
      // It heads the columns beside the field.
      if (isElement(node) && node.querySelectorAll("h4, h5, h6").length > 1) return "";
      const isLabel = /[:：]$/.test(text) || (isElement(node) && fits(node, LABELS));
      const mayName = isLabel || !(needsLabel || (isFar && !liesJustAbove(boxOf(node), boxOf(frame))));
      return !mayName || (isCheckable && !sharesRow(boxOf(node), boxOf(field))) ? "" : text;
    }
    return null;
  };
  const isSecondEnd =
    frame !== field &&
    field.localName === "input" &&
    frame.contains(field) &&
    [...frame.querySelectorAll("input")].find(isSeen) !== field;
  if (isSecondEnd && isSeen(field)) return "";
  // A label around it may point to an id that nothing has.
  const around = outwards(field).findLast((outer) => outer.localName === "label");
  const isItsOwn = around && !around.control && around.querySelectorAll("input, select, textarea").length === 1;
  if (isCheckable && isItsOwn && hasWords(around.textContent)) return visibleText(around, LONGEST_CAPTION);
  /** @type {Element | null} */
  let node = frame;
  for (let level = 0; node && node !== document.body && level < MOST_WRAPPERS; node = parentOf(node), level++) {
    // What stands beside a row or a group says nothing of one box in it.
    if (isCheckable && (fits(node, "tr, [role=row]") || node.querySelectorAll(HAND_MADE_BOXES).length > 1)) break;
    const text = (isCheckable && look(node, "nextSibling", level > 2)) || look(node, "previousSibling", level > 2);
    // That is the value of the slider before it.
    if (text && isNumber(text) && roleOf(field) === "slider") break;
    if (text !== null) return text.length > LONGEST_CAPTION || isSentence(text) ? "" : text;
  }
  return "";
}

/**
 * Such as the cross that clears it.
 * @param {Element} icons @param {Element} field
 */
function isDrawnOver(icons, field) {
  const buttons = icons.localName === "button" ? [icons] : [...icons.querySelectorAll("button")];
  if (!buttons.length || hasWords(icons.textContent) || icons.querySelector("input, select, textarea")) return false;
  return buttons.map(boxOf).every((box) => areaOf(overlap(box, boxOf(field))) * 2 > areaOf(box));
}

/** A label may hold its field's menu. @param {Element} element */
const isBesideItsWords = (element) => fits(element, "[aria-haspopup], [role=radiogroup]");

/**
 * A field's label may be a button, whose menu has what can be done to the field.
 * @param {Element} element
 */
export const isLabelButton = (element) =>
  element.localName === "button" &&
  FIELD_LABEL.test(classOf(element.parentElement)) &&
  element.parentElement?.textContent === element.textContent &&
  hasWords(element.textContent) &&
  !fits(element, "[aria-haspopup=listbox]");

/**
 * A toolbar may stand between an editor and its label.
 * @param {Element} editor
 */
export function captionOverToolbar(editor) {
  for (const outer of outwards(editor).slice(1, MOST_WRAPPERS)) {
    const fields = [...outer.querySelectorAll("input[type=text], input:not([type]), textarea, [contenteditable=true]")];
    if (fields.some((each) => !encloses(editor, each) && isSeen(each))) break;
    const label = nearest(firstWords(outer)?.parentElement, "label");
    // It may point to the hidden field whose place the editor has taken.
    const isFree = label && !(label.control && isSeen(label.control));
    if (isFree && boxOf(label).bottom <= boxOf(editor).top) return visibleText(label, LONGEST_CAPTION);
  }
  return "";
}

/**
 * A widget is often drawn right after the hidden field that it stands for, which keeps the label.
 * @param {Element} field
 */
export function captionOfHiddenField(field) {
  const before = outwards(field)
    .slice(0, 4)
    .map((each) => each.previousElementSibling);
  const hidden = before.find((each) => each && fits(each, "input, textarea") && !each.checkVisibility());
  const [label] = hidden ? labelsOf(hidden) : [];
  return label ? visibleText(label, LONGEST_CAPTION) : "";
}

/**
 * In a drawn table, the text before a field is another cell's.
 * @param {Element} field
 */
export function captionOfColumn(field) {
  const heading = outwards(field).slice(0, 6).map(drawnHeadingOf).find(Boolean);
  return heading ? visibleText(heading, LONGEST_CAPTION) : "";
}

/** @param {string} text */
export const isNumber = (text) => /^-?[\d.,]+$/.test(text);

/** @param {Box} a @param {Box} b */
const sharesRow = (a, b) => isEmpty(b) || (a.top < b.bottom && b.top < a.bottom);

/** @param {Box} a @param {Box} b */
const liesJustAbove = (a, b) => Math.abs(b.top - a.bottom) < WIDEST_GAP && Math.abs(a.left - b.left) < WIDEST_GAP;

/** @param {string} text */
export const isSentence = (text) => /\s.*\s.*[.!。]$/.test(text);
