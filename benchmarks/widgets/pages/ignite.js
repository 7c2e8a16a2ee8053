import dayjs from "dayjs";
import { defineAllComponents } from "igniteui-webcomponents";
import "igniteui-webcomponents/themes/light/bootstrap.css";
import { COUNTRIES, FRUITS, ITEMS, PLACES, report, SIZES, show } from "./page.js";

defineAllComponents();

const field =
  (name, { caption = "", key = "value", read = (value) => value, write = (value) => value, ...props }) =>
  async (root, value) => {
    const widget = Object.assign(document.createElement(`igc-${name}`), props);
    if (value !== null) widget[key] = write(value);
    widget.addEventListener("igcChange", () => setTimeout(() => report(read(widget[key]))));
    root.append(Object.assign(document.createElement("div"), { textContent: caption }), widget);
    await widget.updateComplete;
  };
const items = (name, options) =>
  options.map(({ value, label }) => `<igc-${name} name="own" value="${value}">${label}</igc-${name}>`).join("");
const combo = (label, data, more) => field("combo", { label, data, valueKey: "value", displayKey: "label", ...more });
const single = { singleSelect: true, write: (value) => [value], read: ([value]) => value };
const iso = (format) => (day) => day && dayjs(day).format(format);
const day = { write: (text) => dayjs(text).toDate(), read: iso("YYYY-MM-DD") };
function holding(name, places = [], props = {}) {
  const element = Object.assign(document.createElement(name), props);
  element.append(
    ...places.map(({ value, label, children }) => holding("igc-tree-item", children, { id: value, label })),
  );
  return element;
}

show({
  select: field("select", { label: "Fruit", innerHTML: items("select-item", FRUITS) }),
  search: combo("Country", COUNTRIES, single),
  long: combo("Item", ITEMS, single),
  multiple: combo("Fruit", FRUITS),
  date: field("date-picker", { label: "Date", ...day }),
  time: field("date-time-input", { label: "Time", inputFormat: "HH:mm", read: iso("HH:mm") }),
  range: field("date-range-picker", { label: "Stay", read: (own) => own && [own.start, own.end].map(day.read) }),
  slider: field("slider", { caption: "Volume" }),
  rating: field("rating", { label: "Stars" }),
  switch: field("switch", { innerHTML: "Alerts", key: "checked" }),
  radio: field("radio-group", { caption: "Size", innerHTML: items("radio", SIZES) }),
  phone: field("mask-input", { label: "Phone", mask: "(000) 000-0000" }),
  upload: field("file-input", { label: "Upload", key: "files", read: (files) => files[0].name }),
  tree(root) {
    root.append(holding("igc-tree", PLACES));
    root.addEventListener("igcActiveItem", ({ detail }) => report(detail.id));
  },
});
