import "mdui";
import "mdui/mdui.css";
import { FRUITS, ITEMS, report, SIZES, show } from "./page.js";

// Its list has no height of its own.
document.head.insertAdjacentHTML(
  "beforeend",
  "<style>mdui-select::part(menu) { max-height: 400px; overflow: auto }</style>",
);

const field =
  (name, html, { caption = "", key = "value", read = (value) => value, ...props } = {}) =>
  async (root, value) => {
    const widget = Object.assign(document.createElement(`mdui-${name}`), { innerHTML: html, ...props });
    widget[key] = value ?? "";
    widget.addEventListener("change", () => report(read(widget[key])));
    root.append(Object.assign(document.createElement("div"), { textContent: caption }), widget);
    await widget.updateComplete;
  };
const items = (name, options) =>
  options.map(({ value, label }) => `<mdui-${name} value="${value}">${label}</mdui-${name}>`).join("");

show({
  select: field("select", items("menu-item", FRUITS), { label: "Fruit" }),
  long: field("select", items("menu-item", ITEMS), { label: "Item" }),
  multiple: field("select", items("menu-item", FRUITS), { label: "Fruit", multiple: true }),
  slider: field("slider", "", { caption: "Volume" }),
  number: field("text-field", "", { label: "Amount", type: "number", read: Number }),
  switch: field("switch", "", { caption: "Alerts", key: "checked" }),
  radio: field("radio-group", items("radio", SIZES), { caption: "Size" }),
  "radio/buttons": field("segmented-button-group", items("segmented-button", SIZES), {
    caption: "Size",
    selects: "single",
  }),
});
