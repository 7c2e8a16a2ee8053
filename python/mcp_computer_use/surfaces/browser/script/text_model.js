// The text of a field or of any element.

import { isElement, isText, scratchRange } from "./dom.js";
import { editorOf, editorText } from "./editors.js";
import { boxOf, styleOf } from "./layout.js";
import { isTextField } from "./roles.js";
import { isRendered } from "./visibility.js";

/** An element's text as one string, with the way from its offsets to the tree and back. */
export class TextModel {
  text = "";
  /** @type {TextPiece[]} */
  #pieces = [];
  #breaks = 0;

  /** @param {Element} root */
  constructor(root) {
    this.root = root;
    this.#gather(root);
  }

  /** @param {Element} parent */
  #gather(parent) {
    const keepsSpace = styleOf(parent).all.whiteSpaceCollapse !== "collapse";
    for (const node of parent.childNodes) {
      if (isText(node) && node.length && (keepsSpace || /[^ \t\n]/.test(node.data) || boxOf(node).width)) {
        const text = (keepsSpace ? node.data : node.data.replace(/[\t\n]/g, " ")).replace(/\u00a0/g, " ");
        // An editor holds an empty block open with this, and removes it at the first key.
        this.#append(node, text === "\ufeff" ? "" : text);
      } else if (node.localName === "br") {
        // The last break of a block only holds it open.
        this.#append(node, node.nextSibling ? "\n" : "");
      } else if (
        isElement(node) &&
        isRendered(node, styleOf(node)) &&
        !node.querySelector(":scope > textarea:only-child")
      ) {
        const isBlock = !styleOf(node).display.startsWith("inline");
        if (isBlock && this.#pieces.length && !this.text.endsWith("\n")) this.#breaks = 1;
        this.#gather(node);
        if (isBlock && this.#pieces.length) this.#breaks = 1;
      }
    }
  }

  /** @param {Node} node @param {string} text */
  #append(node, text) {
    this.text += "\n".repeat(this.#breaks);
    this.#breaks = 0;
    this.#pieces.push({ node, start: this.text.length, end: this.text.length + text.length });
    this.text += text;
  }

  /** @param {Node} container @param {number} offset */
  offsetOf(container, offset) {
    const own = this.#pieces.find(({ node }) => node === container);
    if (own) return Math.min(own.start + offset, own.end);
    scratchRange.setStart(container, offset);
    scratchRange.collapse(true);
    const next = this.#pieces.find(({ node }) => scratchRange.comparePoint(node, 0) >= 0);
    return next && container.contains(next.node)
      ? next.start
      : (this.#pieces[this.#pieces.indexOf(/** @type {TextPiece} */ (next)) - 1]?.end ?? (next ? 0 : this.text.length));
  }

  /** @param {number} offset @param {boolean} isStart @returns {[Node, number]} */
  pointOf(offset, isStart) {
    /** @param {TextPiece} piece */
    const holds = ({ start, end }) => start <= offset && offset <= end;
    const piece = isStart ? this.#pieces.findLast(holds) : this.#pieces.find(holds);
    if (!piece) return [this.root, offset ? this.root.childNodes.length : 0];
    if (isText(piece.node)) return [piece.node, offset - piece.start];
    const parent = /** @type {Node} */ (piece.node.parentNode);
    return [parent, [...parent.childNodes].indexOf(/** @type {ChildNode} */ (piece.node)) + offset - piece.start];
  }
}

/** @param {Element} element */
export function textIn(element) {
  const editor = editorOf(element);
  if (editor) return editorText(element) ?? new TextModel(editor.root).text;
  return isTextField(element) ? element.value : new TextModel(element).text;
}
