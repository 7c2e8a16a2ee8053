// What the page's parts share. Text is only ever set as text.

export const byId = (id) => document.getElementById(id);

export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export function notify(text = "") {
  Object.assign(byId("notice"), { textContent: sentence(text), hidden: !text });
}

/** An event handler whose failure is shown. */
export const telling = (work) => async (event) => {
  try {
    notify();
    await work(event);
  } catch (error) {
    notify(error.message);
  }
};

export async function request(method, path, body) {
  const headers = { Authorization: `Bearer ${sessionStorage.token ?? ""}` };
  const response = await fetch(`api/${path}`, { method, headers, body: JSON.stringify(body) }).catch(() => {
    throw new Error("The client has ended. Start it again from the terminal.");
  });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({ error: "That failed. The terminal has the cause." }));
  throw Object.assign(new Error(refusal.error), { field: refusal.field });
}

export const call = async (...how) => (await request(...how)).json();

/** Takes the token out of the address, and keeps it for this tab alone. */
export async function enter() {
  if (location.hash) sessionStorage.token = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  sessionStorage.token = (await call("POST", "enter")).token;
}
