// Focusing a field, and reading, selecting and inserting its text.

import { afterTimers, noteInput } from "./activity.js";
import { noteSurroundings } from "./commit.js";
import { encloses, firstIn, fits, focusedElement, lineage, parentOf } from "./dom.js";
import { ask, isCodeEditor, isInProxyEditor, isProxy } from "./editors.js";
import { guardKeys } from "./guards.js";
import { elementOf } from "./identity.js";
import { dispatch } from "./press.js";
import { Refusal } from "./refusal.js";
import { isControl, isSecret, isTextField, kindOf, roleOf } from "./roles.js";
import { caretsPlaced, selectionIn, selectionOf, setSelection } from "./selection.js";
import { TextModel, textIn } from "./text_model.js";

const TAKES_PARAGRAPHS = ".ProseMirror, .ck-editor__editable";

/** @param {number} id */
export function focus(id, selects = false) {
  const element = elementOf(id);
  noteInput();
  // The items below a tree's item lie inside it, and take keys for themselves.
  /** @param {Element | null} inner */
  const itemOf = (inner) => [...lineage(inner)].find((outer) => roleOf(outer) === "treeitem");
  const hasIt = () =>
    encloses(element, focusedElement()) && (roleOf(element) !== "treeitem" || itemOf(focusedElement()) === element);
  // A slider may leave the focus to its thumb.
  const taker = (fits(element, "[role=slider]:not([tabindex])") && firstIn(element, "[tabindex]")) || element;
  if (!hasIt() || !document.hasFocus()) /** @type {Partial<HTMLElement>} */ (taker).focus?.({ preventScroll: true });
  if (selects && isTextField(element)) element.select();
  return hasIt();
}

/**
 * Whether the field has the focus, and so a caret to move.
 * @param {number} id
 */
export function moveCaretToEnd(id) {
  const field = elementOf(id);
  if (field !== focusedElement()) return false;
  const { length } = textIn(field);
  setSelection(field, length, length);
  return true;
}

/**
 * Focuses a field, and selects all of it or finds its caret. Gives what an edit will leave alone.
 * @param {number} id @param {boolean} replaces
 */
export function beginEdit(id, replaces) {
  const field = elementOf(id);
  const wasFocused = field === focusedElement();
  let { head, selected, tail } = selectionIn(field);
  noteSurroundings(field);
  if (!focus(id)) {
    throw new Refusal(
      "NOT_ACTIONABLE",
      "did not keep the focus, so nothing was typed",
      "observe: it may have opened a picker",
    );
  }
  if (isProxy(field)) {
    guardKeys(id);
    return { head: "", tail: "", is_rich: true, is_proxy: true, is_code: false, spans_lines: false };
  }
  const text = textIn(field);
  const isUnplaced = !head && !selected && !wasFocused && !caretsPlaced.has(field);
  if (replaces && isCodeEditor(field)) setSelection(field, 0, text.length);
  else if (replaces && isTextField(field)) field.select();
  else if (replaces) selectionOf(field).selectAllChildren(field);
  else if (isUnplaced || text !== head + selected + tail) setSelection(field, text.length, text.length);
  else if (!wasFocused || field.selectionStart === null) {
    setSelection(field, head.length, head.length + selected.length);
  }
  caretsPlaced.add(field);
  guardKeys(id);
  ({ head, selected, tail } = replaces ? { head: "", selected: text, tail: "" } : selectionIn(field));
  return {
    head: masked(field, head),
    tail: masked(field, tail),
    is_rich: !isTextField(field),
    is_proxy: false,
    is_code: isCodeEditor(field),
    spans_lines: selected.includes("\n"),
  };
}

/**
 * A password never leaves the page.
 * @param {Element} field @param {string} text
 */
const masked = (field, text) => (isSecret(field) ? "•".repeat([...text].length) : text);

/** @param {number} id */
export const textOf = (id) => masked(elementOf(id), textIn(elementOf(id)));

/**
 * Offers the text to the page's own paste handler, or to a code editor itself. Whether that took it.
 * @param {number} id @param {string} text @param {boolean} isLong
 */
export async function offerPaste(id, text, isLong) {
  const field = elementOf(id);
  noteInput();
  if (isCodeEditor(field)) return ask(field, "insert", text) !== undefined;
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  if (fits(field, TAKES_PARAGRAPHS)) clipboardData.setData("text/html", asParagraphs(text));
  const event = new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true, composed: true });
  const caret = selectionOf(field).anchorNode;
  if (!field.dispatchEvent(event)) return true;
  if (isTextField(field) || selectionOf(field).anchorNode === caret) return false;
  // It has moved the caret to a hidden element for the browser's paste, and takes the text from there a moment later.
  // Text that is put into the editor itself would be drawn, but be missing from its own model.
  insertAtCaret(text, isLong, "<br>");
  await afterTimers();
  return true;
}

/**
 * These editors drop the empty lines of plain text. ProseMirror applies its rules to all that is not marked as its own.
 * @param {string} text
 */
function asParagraphs(text) {
  const paragraphs = text.split("\n").map((line) => Object.assign(document.createElement("p"), { textContent: line }));
  for (const each of paragraphs) each.style.whiteSpace = "pre-wrap";
  paragraphs[0].setAttribute("data-pm-slice", "1 1 []");
  return paragraphs.map((each) => each.outerHTML).join("");
}

/** @param {number} id @param {string} text @param {boolean} isLong */
export function insertLines(id, text, isLong) {
  if (focus(id)) insertAtCaret(text, isLong);
}

/**
 * Typed text costs a new layout for each of its lines, so most of a long one goes in as a paste does.
 * @param {string} text @param {boolean} isLong
 * @param {string} lineBreak As HTML. An editor that cleans a paste drops its style.
 */
function insertAtCaret(text, isLong, lineBreak = "\n") {
  const holder = document.createElement("span");
  holder.style.whiteSpace = "pre-wrap";
  // A paste drops its last line break.
  const pasted = isLong ? text.trimEnd() : "";
  const rest = text.slice(pasted.length);
  holder.textContent = pasted;
  if (pasted) document.execCommand("insertHTML", false, holder.outerHTML.replaceAll("\n", lineBreak));
  if (rest) document.execCommand("insertText", false, rest);
}

/** @param {number | null} id @returns {Element} */
const elementOrBody = (id) => (id ? elementOf(id) : document.body);

/**
 * @param {number | null} id @param {string} wanted @param {number | null} occurrence
 * @param {"before" | "after" | null} caret
 */
export function selectText(id, wanted, occurrence, caret) {
  const element = elementOrBody(id);
  const parts = textIn(element).split(wanted);
  const times = `holds the text ${parts.length - 1} times`;
  if (parts.length > 2 && !occurrence) {
    throw new Refusal("AMBIGUOUS_TARGET", times, `pass occurrence, from 1 to ${parts.length - 1}`);
  }
  if (parts.length <= (occurrence ?? 1)) {
    throw new Refusal("ELEMENT_NOT_FOUND", times, "read it, then pass text that it holds");
  }
  if (element.selectionStart === null && !isCodeEditor(element)) {
    throw new Refusal("UNSUPPORTED", "does not let part of its text be selected", "use set_value");
  }
  const first = parts.slice(0, occurrence ?? 1).join(wanted).length;
  const [start, end] = [
    caret === "after" ? first + wanted.length : first,
    caret === "before" ? first : first + wanted.length,
  ];
  if (isInProxyEditor(kindOf(element) === "text" ? element : new TextModel(element).pointOf(start, true)[0])) {
    throw new Refusal(
      "UNSUPPORTED",
      "has that text in an editor that keeps its own selection",
      "click where it begins, then select it with shift and the arrow keys, or use the editor's search",
    );
  }
  if (kindOf(element) === "text") focus(/** @type {number} */ (id));
  setSelection(element, start, end);
  if (kindOf(element) !== "text" && start < end) releaseOnSelection(element);
  return [start, end];
}

/**
 * A page that marks or quotes what is selected learns of it as the mouse button goes up.
 * @param {Element} element
 */
function releaseOnSelection(element) {
  const selection = selectionOf(element);
  const holder = selection.focusNode && parentOf(selection.focusNode);
  if (!holder || [...lineage(holder)].some((outer) => isControl(roleOf(outer)))) return;
  const { right: clientX, top: clientY } = selection.getRangeAt(0).getBoundingClientRect();
  dispatch(holder, ["pointerup", "mouseup"], { view: window, clientX, clientY });
}

/** @param {number | null} id */
export function selectedRange(id) {
  const { head, selected } = selectionIn(elementOrBody(id));
  return [head.length, head.length + selected.length];
}
