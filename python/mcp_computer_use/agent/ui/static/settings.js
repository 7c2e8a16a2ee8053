// The settings dialog.

/** @import { Settings } from "./types.d.ts" */
import { byId, call, messageOf, Refusal, sentence } from "./page.js";

const KEY_STATES = {
  store: "The key is in this computer's key store, for this endpoint alone.",
  memory: "No key store could be used, so the key lasts only until the client ends.",
  environment: "The key comes from AGENT_MODEL_API_KEY.",
  none: "There is no key for this endpoint. A local one often needs none.",
};
const SURFACES = { desktop: "the desktop", browser: "web pages", both: "the desktop and web pages" };
const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("settings"));
const form = /** @type {HTMLFormElement} */ (document.getElementById("settings-form"));
const fields = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[name]")]);
/** @type {Settings} */
let saved;
let latest = new AbortController();

/** @param {Settings["key"]} source @param {boolean} isOfSavedEndpoint */
function showKey(source, isOfSavedEndpoint) {
  form.model_api_key.placeholder = source ? "Unchanged" : "";
  byId("key-state").textContent = KEY_STATES[source ?? "none"];
  byId("forget-key").hidden = !(isOfSavedEndpoint && (source === "store" || source === "memory"));
}

/** A key belongs to one endpoint. An address that is not valid yet has none. */
async function followEndpoint() {
  const typed = form.model_base_url.value;
  const source = await call("POST", "key", { model_base_url: typed }).catch(() => null);
  if (typed === form.model_base_url.value) showKey(source, typed === saved.model_base_url);
}

/** @param {Settings} settings */
function show(settings) {
  saved = settings;
  for (const field of fields) {
    Object.assign(field, { [field.type === "checkbox" ? "checked" : "value"]: settings[field.name] ?? "" });
  }
  for (const option of form.desktop.options) {
    option.disabled = option.value === "private" ? !settings.has_private_desktop : settings.is_kept_private;
  }
  byId("kept-private").hidden = !settings.is_kept_private;
  showKey(settings.key, true);
  byId("summary").textContent = settings.model_name ? `${settings.model_name}, on ${SURFACES[settings.surface]}` : "";
}

/** @param {string} text */
function report(text, tone = "plain") {
  Object.assign(byId("finding"), { textContent: text, className: tone });
}

function entered() {
  const values = fields.map((field) => [field.name, field.type === "checkbox" ? field.checked : field.value.trim()]);
  return Object.fromEntries(values.filter(([, value]) => value !== ""));
}

/** Each gives up a test that is under way. @param {(signal: AbortSignal) => Promise<void>} work */
const attempt = (work) => async (/** @type {Event} */ event) => {
  event.preventDefault();
  latest.abort();
  latest = new AbortController();
  const { signal } = latest;
  for (const field of fields) field.ariaInvalid = null;
  report("");
  try {
    await work(signal);
  } catch (error) {
    if (signal.aborted) return;
    const field = fields.find(({ name }) => error instanceof Refusal && name === error.field);
    const label = field?.labels?.[0].firstChild?.textContent?.trim();
    report(field ? `${label}: ${messageOf(error)}` : sentence(messageOf(error)), "bad");
    if (field) field.ariaInvalid = "true";
    field?.focus();
  }
};

/** @param {string} what */
const test = (what) =>
  attempt(async (signal) => {
    report("Testing…");
    const { works, text } = await call("POST", what, entered(), signal);
    report(`${works ? "It works." : "It does not work."} ${text}`, works ? "good" : "bad");
  });

export const isComplete = () => Boolean(saved.model_base_url && saved.model_name);

export function openSettings() {
  show(saved);
  report("");
  dialog.showModal();
}

export async function startSettings() {
  show(await call("GET", "settings"));
  byId("open-settings").onclick = openSettings;
  byId("close-settings").onclick = () => dialog.close();
  dialog.onclose = () => {
    latest.abort();
    form.model_api_key.value = "";
  };
  form.model_base_url.oninput = followEndpoint;
  byId("test-mcp").onclick = test("test-mcp");
  byId("test-model").onclick = test("test-model");
  byId("forget-key").onclick = attempt(async () => {
    show(await call("DELETE", "key"));
    form.model_api_key.focus();
  });
  form.onsubmit = attempt(async () => {
    const hasNewKey = form.model_api_key.value.trim();
    show(await call("PUT", "settings", entered()));
    if (hasNewKey && saved.key === "memory") report("Saved, except for the key: give it again next time.", "warn");
    else dialog.close();
  });
}
