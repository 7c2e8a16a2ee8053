// What a page's picture lacks: its tabs, its dialogs and a drop-down's list.

/** @import { Line, Scene } from "./types.d.ts" */
import { button, byId, element, telling } from "./page.js";
import { send } from "./sending.js";

const MOST_FILE_MB = 32;
const [form, tabs] = [byId("overlay"), byId("tabs")];
const drawn = { overlay: "", tabs: "" };

/** @param {Line} line */
const press = (line) => send({ do: "click", ref: line.ref });

/** @param {File} file @returns {Promise<{name: string, type: string, data: string}>} */
const contentOf = (file) =>
  new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), { onerror: () => reject(reader.error) });
    reader.onload = () => resolve({ name: file.name, type: file.type, data: `${reader.result}`.split(",")[1] ?? "" });
    reader.readAsDataURL(file);
  });

/** @param {Line} field */
function fileChooser(field) {
  const input = Object.assign(element("input", ""), { type: "file", multiple: field.states.includes("multiline") });
  input.onchange = telling(async () => {
    const files = [...(input.files ?? [])];
    input.value = "";
    if (files.reduce((sum, file) => sum + file.size, 0) > MOST_FILE_MB * 2 ** 20) {
      throw new Error(`Files may have ${MOST_FILE_MB} MB in all.`);
    }
    if (files.length) send({ do: "files", files: await Promise.all(files.map(contentOf)) });
  });
  return element("label", "", "Your files", input);
}

/** @param {string} kind @param {Line[]} lines */
function dialogParts(kind, lines) {
  const [texts, fields, [accept, ...others]] = ["text", "textbox", "button"].map((role) =>
    lines.filter((line) => line.role === role),
  );
  const cancels = others.map((line) => button(line.name, () => press(line)));
  if (kind === "file") return [fileChooser(fields[0]), element("div", "buttons", ...cancels)];
  const inputs = fields.map(({ value, states }) =>
    Object.assign(element("input", ""), {
      defaultValue: value ?? "",
      type: states.includes("password") ? "password" : "text",
    }),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    for (const [at, { value, defaultValue }] of inputs.entries()) {
      if (value !== defaultValue) send({ do: "set_value", ref: fields[at].ref, arguments: { value } });
    }
    press(accept);
  };
  return [
    ...texts.map((line) => element("p", "", line.name)),
    ...fields.map((line, at) => element("label", "", line.name, inputs[at])),
    element("div", "buttons", ...cancels, element("button", "primary", accept.name)),
  ];
}

/** @param {Line} select @param {Line[]} lines */
function optionParts(select, lines) {
  const options = lines.map((line) => {
    if (line.role !== "option") return element("p", "quiet", line.name);
    const [disabled, isChosen] = ["disabled", "selected"].map((state) => line.states.includes(state));
    return Object.assign(
      button(line.name || "(empty)", () => press(line)),
      { disabled, ariaCurrent: isChosen ? "true" : null },
    );
  });
  const close = button("Cancel", () => press(select));
  return [element("div", "options", ...options), element("div", "buttons", close)];
}

/** @param {Scene} scene @param {boolean} isTakenOver */
export function showOverlay({ overlay_kind: kind, overlay }, isTakenOver) {
  const now = JSON.stringify([overlay.map((line) => line.ref), isTakenOver]);
  if (now === drawn.overlay) return;
  drawn.overlay = now;
  const [[top, ...lines], hadFocus] = [overlay, form.contains(document.activeElement)];
  form.hidden = !top;
  if (!top) {
    form.replaceChildren();
    return hadFocus && byId("hands").focus({ preventScroll: true });
  }
  const origin = element("p", "quiet", isTakenOver ? "The page asks:" : "The page asks this. Take over to answer.");
  const title = Object.assign(element("h2", "", top.name || "Choose one"), { id: "overlay-title" });
  form.replaceChildren(origin, title, ...(kind === "options" ? optionParts(top, lines) : dialogParts(kind, lines)));
  const controls = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("input, button")]);
  for (const control of controls) control.disabled ||= !isTakenOver;
  // Not on a dialog's button, which a key meant for the page would press.
  const first = controls.find((control) => control.matches("input, [aria-current]"));
  if (isTakenOver) (first ?? Object.assign(form, { tabIndex: -1 })).focus();
}

/** @param {Scene} scene @param {boolean} isTakenOver */
export function showTabs(scene, isTakenOver) {
  const now = JSON.stringify([scene.tabs, scene.within, isTakenOver]);
  if (now === drawn.tabs) return;
  drawn.tabs = now;
  const items = scene.tabs.map(({ ref, title, url }) => {
    const name = title || url;
    const show = button(name, () => send({ do: "activate", within: ref }));
    const close = button("×", () => send({ do: "close", within: ref }));
    Object.assign(show, { title: url, disabled: !isTakenOver, ariaCurrent: ref === scene.within ? "true" : null });
    Object.assign(close, { ariaLabel: `Close ${name}`, disabled: !isTakenOver || ref === "desktop" });
    return element("li", "", show, close);
  });
  tabs.replaceChildren(...items);
}
