// The caret and the selection, as offsets in an element's text.

import { isText, lineage } from "./dom.js";
import { ask, editorText, isCodeEditor } from "./editors.js";
import { isTextField } from "./roles.js";
import { TextModel } from "./text_model.js";

export const caretsPlaced = new WeakSet();

/** @param {Element} element */
export const selectionOf = (element) =>
  /** @type {Selection} */ (element.getRootNode().getSelection?.() ?? getSelection());

/**
 * The text in three parts. Where the caret is not in it, or cannot be read, it counts as at the end.
 * @param {Element} element
 */
export function selectionIn(element) {
  let text, start, end;
  if (isCodeEditor(element)) {
    text = editorText(element) ?? "";
    const range = ask(element, "selection");
    [start, end] = Array.isArray(range) ? range.map(Number) : [text.length, text.length];
  } else if (isTextField(element)) {
    text = element.value;
    [start, end] = [element.selectionStart ?? text.length, element.selectionEnd ?? text.length];
  } else {
    const model = new TextModel(element);
    const selection = selectionOf(element);
    const range = selection.rangeCount ? selection.getRangeAt(0) : null;
    const isInside = range && element.contains(range.commonAncestorContainer);
    text = model.text;
    start = isInside ? model.offsetOf(range.startContainer, range.startOffset) : text.length;
    end = isInside ? model.offsetOf(range.endContainer, range.endOffset) : text.length;
  }
  return { head: text.slice(0, start), selected: text.slice(start, end), tail: text.slice(end) };
}

/** @param {Element} element @param {number} start @param {number} end */
export function setSelection(element, start, end) {
  caretsPlaced.add(element);
  if (isCodeEditor(element)) {
    ask(element, "select", start, end);
  } else if (!isTextField(element)) {
    const model = new TextModel(element);
    const from = model.pointOf(start, start < end);
    selectionOf(element).setBaseAndExtent(...from, ...(start < end ? model.pointOf(end, false) : from));
  } else if (element.selectionStart !== null) {
    element.setSelectionRange(start, end);
  } else {
    // E-mail and number fields have no offsets.
    element.select();
    if (start === end) /** @type {Selection} */ (getSelection()).collapseToEnd();
  }
}

/**
 * The style and format where a rich editor's selection begins, in the words that a document's are told in.
 * @param {Element} editor
 */
export function formatIn(editor) {
  const selection = selectionOf(editor);
  const { startContainer: node, startOffset } = selection.rangeCount ? selection.getRangeAt(0) : new Range();
  const holder = isText(node) && startOffset < node.length ? node.parentElement : selection.focusNode?.parentElement;
  if (!holder || !editor.contains(holder)) return {};
  const heading = holder.closest("h1, h2, h3, h4, h5, h6");
  const { fontWeight, fontStyle } = getComputedStyle(holder);
  const lines = [...lineage(holder)]
    .filter((each) => editor.contains(each))
    .map((each) => getComputedStyle(each).textDecorationLine);
  const formats = {
    bold: +fontWeight >= 600 && !(heading && getComputedStyle(heading).fontWeight === fontWeight),
    italic: fontStyle === "italic",
    underline: `${lines}`.includes("underline"),
  };
  const format = Object.entries(formats).flatMap(([name, holds]) => (holds ? name : []));
  return { style: heading ? `Heading ${heading.localName[1]}` : "", format: format.join(" ") };
}
