// The settings dialog.

import { byId, call, sentence } from "./page.js";

const KEY_STATES = {
  store: "The key is in this computer's key store, for this endpoint alone.",
  memory: "No key store could be used, so the key lasts only until the client ends.",
  environment: "The key comes from AGENT_MODEL_API_KEY.",
  null: "There is no key for this endpoint. A local one often needs none.",
};
const form = byId("settings-form");
const fields = [...form.elements].filter((field) => field.name);
let saved;

function show(settings) {
  saved = settings;
  for (const field of fields) field[field.type === "checkbox" ? "checked" : "value"] = settings[field.name] ?? "";
  form.model_api_key.placeholder = settings.key ? "Unchanged" : "";
  for (const option of form.desktop.options) {
    option.disabled = option.value === "private" ? !settings.has_private_desktop : settings.is_kept_private;
  }
  byId("kept-private").hidden = !settings.is_kept_private;
  byId("key-state").textContent = KEY_STATES[settings.key];
  byId("forget-key").hidden = !["store", "memory"].includes(settings.key);
  const surface = { desktop: "the desktop", browser: "web pages", both: "the desktop and web pages" }[settings.surface];
  byId("summary").textContent = settings.model_name ? `${settings.model_name}, on ${surface}` : "";
}

function report(text, tone = "plain") {
  Object.assign(byId("finding"), { textContent: text, className: tone });
}

function entered() {
  const values = fields.map((field) => [field.name, field.type === "checkbox" ? field.checked : field.value.trim()]);
  return Object.fromEntries(values.filter(([, value]) => value !== ""));
}

/** One at a time. The buttons stay enabled, or the focus would be lost. */
const attempt = (work) => async (event) => {
  event.preventDefault();
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  for (const field of fields) field.ariaInvalid = null;
  try {
    await work();
  } catch (error) {
    const field = form.elements[error.field];
    report(field ? `${field.labels[0].firstChild.textContent.trim()}: ${error.message}` : sentence(error.message), "bad");
    if (field) field.ariaInvalid = "true";
    field?.focus();
  }
  form.ariaBusy = null;
};

const test = (what) =>
  attempt(async () => {
    report("Testing…");
    const { works, text } = await call("POST", what, entered());
    report(`${works ? "It works." : "It does not work."} ${text}`, works ? "good" : "bad");
  });

export const isComplete = () => Boolean(saved.model_base_url && saved.model_name);

export function openSettings() {
  show(saved);
  report("");
  byId("settings").showModal();
}

export async function startSettings() {
  show(await call("GET", "settings"));
  byId("open-settings").onclick = openSettings;
  byId("close-settings").onclick = () => byId("settings").close();
  byId("settings").onclose = () => (form.model_api_key.value = "");
  byId("test-mcp").onclick = test("test-mcp");
  byId("test-model").onclick = test("test-model");
  byId("forget-key").onclick = attempt(async () => {
    show(await call("DELETE", "key"));
    form.model_api_key.focus();
  });
  form.onsubmit = attempt(async () => {
    const hasNewKey = form.model_api_key.value.trim();
    show(await call("PUT", "settings", entered()));
    if (hasNewKey && saved.key === "memory") report("Saved, but for the key: you will have to give it again next time.", "warn");
    else byId("settings").close();
  });
}
