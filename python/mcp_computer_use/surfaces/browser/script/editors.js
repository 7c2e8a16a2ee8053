// Code editors and terminals. Each takes its keys through a field whose own text is not the document's.

import { searched } from "./cache.js";
import { fits, lineage } from "./dom.js";
import { answerTo } from "./hooks.js";
import { boxOf, styleOf } from "./layout.js";
import { watchedRoots } from "./mutations.js";

/**
 * Those that `editor_hook.js` can read. `drawn` is what only shows the text.
 * @type {Record<string, { root: string, field: string, drawn: string }>}
 */
const FAMILIES = {
  monaco: {
    root: ".monaco-editor[role=code]",
    field: ".native-edit-context, textarea.inputarea",
    drawn: ".editor-scrollable, .margin, .minimap, .ime-text-area, .sticky-widget",
  },
  codemirror5: {
    root: ".CodeMirror",
    field: "textarea, .CodeMirror-code[contenteditable]",
    drawn: ".CodeMirror-scroll, .CodeMirror-vscrollbar, .CodeMirror-hscrollbar",
  },
  codemirror6: { root: ".cm-editor", field: ".cm-content", drawn: ".cm-scroller, .cm-announced" },
  ace: { root: ".ace_editor", field: ".ace_text-input", drawn: ".ace_editor > *" },
  xterm: { root: ".xterm", field: ".xterm-helper-textarea", drawn: ".xterm > *" },
};
const ROOTS = Object.values(FAMILIES)
  .map(({ root }) => root)
  .join();

/** @type {Map<Element, Editor>} */
let editors = new Map();

/**
 * By its root or its field, as of the last reading.
 * @param {Element} element
 */
export const editorOf = (element) => editors.get(element);

export const allEditors = () => [...new Set(editors.values())];

export function findEditors() {
  editors = new Map();
  /** @param {Editor} editor */
  const add = (editor) => editors.set(editor.root, editor).set(editor.field, editor);
  for (const tree of watchedRoots()) {
    for (const root of searched(tree, ROOTS)) {
      const family = /** @type {string} */ (Object.keys(FAMILIES).find((name) => fits(root, FAMILIES[name].root)));
      const field = root.querySelector(FAMILIES[family].field);
      if (field) add({ root, field, family, isAttached: typeof ask(field, "isReadOnly") === "boolean" });
    }
    for (const field of searched(tree, "textarea, [role=textbox]")) {
      const root = !field.closest(ROOTS) && isProxy(field) && rootAround(field);
      if (root && !editors.has(root)) add({ root, field, isAttached: false });
    }
  }
}

/**
 * What the hook needs to attach to this field.
 * @param {Element} field
 */
export function hookFor(field) {
  const editor = editorOf(field);
  return editor?.family && !editor.isAttached ? [editor.family, FAMILIES[editor.family].root] : undefined;
}

/** @param {Element} field @param {keyof EditorAdapter} name @param {...unknown} parameters */
export const ask = (field, name, ...parameters) =>
  answerTo(field, new CustomEvent("computer-use-ask", { detail: JSON.stringify([name, ...parameters]) }));

/** @param {Element} field */
export function editorText(field) {
  const text = editorOf(field)?.isAttached ? ask(field, "text") : undefined;
  return typeof text === "string" ? text : undefined;
}

/** @param {Element} field */
export const isTerminal = (field) => editorOf(field)?.family === "xterm";

/**
 * Whether it is read and written through its hook.
 * @param {Element} field
 */
export const isCodeEditor = (field) => !!editorOf(field)?.isAttached && !isTerminal(field);

/**
 * Whether the field's line already says what this element shows.
 * @param {Element} element @param {Editor | undefined} editor
 */
export const onlyDraws = (element, editor) =>
  !!editor?.family && editor.isAttached && fits(element, FAMILIES[editor.family].drawn);

/** @param {Element} element */
function isTiny(element) {
  const { width, height } = boxOf(element);
  return Math.min(width, height) <= 4;
}

/**
 * Whether keys only pass through it, to a text that cannot be read whole.
 * @param {Element} field
 */
export function isProxy(field) {
  if (editorOf(field)?.family) return !isCodeEditor(field);
  if (field.editContext) return true;
  if (field.localName !== "textarea" || field.readOnly || !field.checkVisibility({ visibilityProperty: true }))
    return false;
  const [style, parent] = [styleOf(field), /** @type {Element} */ (field.parentElement ?? field)];
  const isClipped = isTiny(parent) && styleOf(parent).overflow !== "visible";
  return isTiny(field) || isClipped || style.opacity === "0" || Number(style.all.zIndex) < 0;
}

/** @param {Element} field */
function rootAround(field) {
  const root = [...lineage(field)].slice(1, 5).find((outer) => !isTiny(outer) && /\S/.test(outer.textContent));
  return root === document.body || root === document.documentElement ? undefined : root;
}

/**
 * Such an editor keeps a selection of its own, and ignores the page's.
 * @param {Node} node
 */
export const isInProxyEditor = (node) => allEditors().some(({ root, field }) => isProxy(field) && root.contains(node));
