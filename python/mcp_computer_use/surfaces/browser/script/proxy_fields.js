// The hidden field through which a code editor or a terminal takes its keys. Its text is not the document's.

import { lineage } from "./dom.js";
import { boxOf, styleOf } from "./layout.js";

/** @param {Element} element */
function isTiny(element) {
  const { width, height } = boxOf(element);
  return Math.min(width, height) <= 4;
}

/** @param {Element} field */
export function isProxy(field) {
  if (field.editContext) return true;
  if (field.localName !== "textarea" || field.readOnly || !field.checkVisibility({ visibilityProperty: true }))
    return false;
  const [style, parent] = [styleOf(field), /** @type {Element} */ (field.parentElement ?? field)];
  const isClipped = isTiny(parent) && styleOf(parent).overflow !== "visible";
  return isTiny(field) || isClipped || style.opacity === "0" || Number(style.all.zIndex) < 0;
}

/** @param {Element} field */
export function editorAround(field) {
  const editor = [...lineage(field)].slice(1, 5).find((outer) => !isTiny(outer) && /\S/.test(outer.textContent));
  return editor === document.body || editor === document.documentElement ? undefined : editor;
}

/**
 * Such an editor keeps a selection of its own, and ignores the page's.
 * @param {Node} node
 */
export const isInProxyEditor = (node) =>
  [...document.querySelectorAll("textarea, [role=textbox]")].some(
    (field) => isProxy(field) && (field === node || editorAround(field)?.contains(node)),
  );
