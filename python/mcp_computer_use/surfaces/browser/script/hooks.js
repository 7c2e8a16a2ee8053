// Asking the hooks that run in the page's own world. Any script of the page could answer, so an answer is the page's data.

let answer = "";

/**
 * One listener hears them all. A new one would change the count that tells the server to probe the page again.
 * @param {Event} event
 */
export function noteAnswer(event) {
  answer = /** @type {CustomEvent} */ (event).detail;
}

/** @param {Element} element @param {Event} question @returns {unknown} */
export function answerTo(element, question) {
  answer = "";
  element.dispatchEvent(question);
  try {
    return JSON.parse(answer);
  } catch {
    return undefined;
  }
}
