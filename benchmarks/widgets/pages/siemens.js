import "@siemens/ix/dist/siemens-ix/siemens-ix.css";
import { defineCustomElements } from "@siemens/ix/loader";
import { COUNTRIES, FRUITS, ITEMS, report, SIZES, show } from "./page.js";

Object.assign(document.documentElement.dataset, { ixTheme: "classic", ixColorSchema: "light" });
defineCustomElements();

const field =
  (name, { caption = "", key = "value", read = (value) => value, ...props }) =>
  async (root, value) => {
    const widget = Object.assign(document.createElement(`ix-${name}`), props, value === null ? {} : { [key]: value });
    widget.addEventListener(`${key}Change`, ({ target, detail }) => target === widget && report(read(detail)));
    root.append(Object.assign(document.createElement("div"), { textContent: caption }), widget);
    await widget.componentOnReady?.();
  };
const items = (name, options) =>
  options.map(({ value, label }) => `<ix-${name} value="${value}" label="${label}"></ix-${name}>`).join("");
const select = (label, options, more) => field("select", { label, innerHTML: items("select-item", options), ...more });

show({
  select: select("Fruit", FRUITS),
  search: select("Country", COUNTRIES),
  long: select("Item", ITEMS),
  multiple: select("Fruit", FRUITS, { mode: "multiple" }),
  date: field("date-input", { label: "Date", format: "yyyy-MM-dd" }),
  time: field("time-input", { label: "Time", format: "HH:mm" }),
  slider: field("slider", { caption: "Volume" }),
  number: field("number-input", { label: "Amount" }),
  switch: field("toggle", { caption: "Alerts", key: "checked" }),
  radio: field("radio-group", { label: "Size", innerHTML: items("radio", SIZES) }),
});
