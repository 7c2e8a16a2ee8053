// Which parts of a document a walk enters besides those on screen.

import { memoised } from "./cache.js";
import { elementAt, hasMoreThan, lineage, shadowOf, UNDRAWN } from "./dom.js";
import { FLOATER_BUDGET } from "./modal.js";
import { nameOf } from "./names.js";
import { FRAMES, isFrame, roleOf } from "./roles.js";
import { fold } from "./strings.js";

const SMALL_DOCUMENT = 1500;
const SMALL_TEXT = 400;

/** @param {string} name */
const wordsOf = (name) => fold(name).match(/[\p{L}\p{N}]+/gu) ?? [];

const NAMING = ["aria-label", "title", "alt", "placeholder", "value"];

const NAMED = NAMING.map((name) => `[${name}]`).join();

/** @param {Element} element */
const namingText = (element) => NAMING.map((name) => element.getAttribute(name)).join(" ");

export class Reach {
  /**
   * Elements on the way to something that is wanted.
   * @type {Set<Element>}
   */
  entered = new Set();
  /** Elements of which everything is wanted. */
  whole = new Set();
  /** @type {string[]} */
  words = [];

  /** @param {Element | null | undefined} element */
  pin(element) {
    for (const ancestor of lineage(element)) {
      if (this.entered.has(ancestor)) return;
      this.entered.add(ancestor);
    }
  }

  /** @param {Element} element */
  take(element) {
    this.pin(element);
    this.whole.add(element);
  }

  /** @param {string} text */
  matches(text) {
    if (!this.words.length) return false;
    const folded = fold(text);
    return this.words.every((word) => folded.includes(word));
  }

  /**
   * Wants whatever may have one of the names. The rarest will do, since its ancestors and content come with it.
   * @param {string[]} names
   */
  seek(names) {
    const root = document.documentElement;
    const choices = names.map(wordsOf).filter((words) => words.length);
    if (!choices.length || !hasMoreThan(root, SMALL_DOCUMENT)) return this.take(root);
    const text = choices.length > 1 ? fold(root.textContent) : "";
    /** @param {string[]} words */
    const rarity = (words) => Math.min(...words.map((word) => text.split(word).length));
    this.words = choices.reduce((best, words) => (rarity(words) < rarity(best) ? words : best));
    this.#seekIn(document);
  }

  /** @param {ParentNode} root */
  #seekIn(root) {
    /** @param {ParentNode} parent */
    const descend = (parent) => {
      for (let child = parent.firstElementChild; child; child = child.nextElementSibling) {
        const text = UNDRAWN.has(child.localName) ? "" : child.textContent;
        if (!this.matches(text)) continue;
        if (text.length < SMALL_TEXT || !child.firstElementChild) {
          this.take(child);
        } else {
          this.pin(child);
          descend(child);
        }
      }
    };
    descend(root);
    this.#seekInAttributes(root);
    for (const element of root.querySelectorAll(
      `input, select, textarea, ${FRAMES}, [aria-labelledby], [contenteditable]`,
    )) {
      if (isFrame(element) || this.matches(nameOf(element, roleOf(element)))) this.pin(element);
    }
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
    while (walker.nextNode()) {
      const shadow = shadowOf(/** @type {Element} */ (walker.currentNode));
      if (shadow) this.#seekIn(shadow);
    }
  }

  /**
   * An attribute may give one part of a name, and what stands near it the rest.
   * @param {ParentNode} root
   */
  #seekInAttributes(root) {
    const isSmall = memoised((/** @type {Element} */ element) => element.textContent.length < SMALL_TEXT);
    const holdsName = memoised((/** @type {Element} */ around) =>
      this.matches([around.textContent, ...[around, ...around.querySelectorAll(NAMED)].map(namingText)].join(" ")),
    );
    for (const element of root.querySelectorAll(NAMED)) {
      const text = fold(namingText(element));
      if (!this.words.some((word) => text.includes(word))) continue;
      let around = element;
      while (around.parentElement && isSmall(around.parentElement)) around = around.parentElement;
      if (holdsName(around)) this.pin(element);
    }
  }

  /**
   * Wants what floats on screen though its parent may lie far off it.
   * @param {{ found: Element[], isAll: boolean }} floating
   */
  pinFloaters({ found, isAll }) {
    for (const element of found) this.pin(element);
    if (!hasMoreThan(document.documentElement, FLOATER_BUDGET)) return;
    // A hit test costs what the page weighs. If only long lists were skipped, one for a dialog will do.
    const [across, down] = !isAll
      ? [
          [0.03, 0.5, 0.97],
          [0.03, 0.5, 0.95],
        ]
      : [[0.5], [0.5]];
    for (const x of across) {
      for (const y of down) this.pin(elementAt(x * innerWidth, y * innerHeight));
    }
  }
}
