// What the page's parts share. Text is only ever set as text.

/** Typed as a control, which most of them are. @param {string} id */
export const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** @param {string} label @param {(event: MouseEvent) => unknown} onclick */
export const button = (label, onclick, className = "") =>
  Object.assign(element("button", className, label), { type: "button", onclick });

/** @param {string} text */
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} milliseconds */
export const delay = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** A dialog hides the page's own notice. */
export function notify(text = "", tone = "bad") {
  const notice = byId(byId("history").hasAttribute("open") ? "history-notice" : "notice");
  Object.assign(notice, { textContent: sentence(text), className: `notice ${tone}` });
}

export class Refusal extends Error {
  /** @type {string | undefined} */
  field;
}

export class NoConnection extends Error {}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * An event handler whose failure is shown.
 * @template {Event} E
 * @param {(event: E) => unknown} work
 */
export const telling = (work) => async (/** @type {E} */ event) => {
  try {
    notify();
    await work(event);
  } catch (error) {
    notify(messageOf(error));
  }
};

/** @param {string} method @param {string} path @param {unknown} [body] @param {AbortSignal} [signal] */
export async function call(method, path, body, signal) {
  const headers = { Authorization: `Bearer ${sessionStorage.token ?? ""}` };
  /** @returns {never} */
  function lost() {
    throw new NoConnection("There is no connection. If the command has ended, start it again.");
  }
  const response = await fetch(`api/${path}`, { method, headers, body: JSON.stringify(body), signal }).catch(lost);
  if (response.ok) return response.json().catch(lost);
  const refusal = await response.json().catch(() => ({ error: "That failed. The terminal has the cause." }));
  throw Object.assign(new Refusal(refusal.error), { field: refusal.field });
}

/** Takes the token out of the address, and keeps it for this tab alone. */
export async function enter() {
  if (location.hash) sessionStorage.token = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  const { token, kind } = await call("POST", "enter");
  sessionStorage.token = token;
  return kind;
}
