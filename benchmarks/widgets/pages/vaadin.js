import "@vaadin/checkbox";
import "@vaadin/combo-box";
import "@vaadin/date-picker";
import "@vaadin/grid";
import "@vaadin/multi-select-combo-box";
import "@vaadin/number-field";
import "@vaadin/radio-group";
import "@vaadin/select";
import "@vaadin/time-picker";
import { COUNTRIES, FRUITS, find, ITEMS, ROWS, report, SIZES, show } from "./page.js";

const add = (root, name, props) => root.appendChild(Object.assign(document.createElement(`vaadin-${name}`), props));
const field =
  (name, label, { read = (value) => value || null, ...props } = {}) =>
  (root, value) => {
    const widget = add(root, name, { label, ...props, value: `${value ?? ""}` });
    widget.addEventListener("value-changed", () => report(read(widget.value)));
  };
const radios = SIZES.map(
  ({ value, label }) => `<vaadin-radio-button value=${value} label=${label}></vaadin-radio-button>`,
);
const columns = ["name", "city", "stock"].map((path) => `<vaadin-grid-column path=${path}></vaadin-grid-column>`);

show({
  select: field("select", "Fruit", { items: FRUITS }),
  search: field("combo-box", "Country", { items: COUNTRIES }),
  long: field("combo-box", "Item", { items: ITEMS }),
  suggest: field("combo-box", "Fruit", {
    items: FRUITS.map(({ label }) => label),
    allowCustomValue: true,
    read: String,
  }),
  multiple(root, value) {
    const selectedItems = value.map((each) => find(FRUITS, each));
    const props = { label: "Fruit", items: FRUITS, itemIdPath: "value", autoExpandHorizontally: true, selectedItems };
    const widget = add(root, "multi-select-combo-box", props);
    widget.addEventListener("change", () => report(widget.selectedItems.map((each) => each.value)));
  },
  date: field("date-picker", "Date"),
  time: field("time-picker", "Time"),
  number: field("number-field", "Amount", { read: Number }),
  switch(root, checked) {
    add(root, "checkbox", { label: "Alerts", checked }).onchange = ({ target }) => report(target.checked);
  },
  radio: field("radio-group", "Size", { innerHTML: radios.join("") }),
  grid(root) {
    const grid = add(root, "grid", { innerHTML: columns.join(""), items: ROWS });
    grid.addEventListener("active-item-changed", () => grid.activeItem && report(grid.activeItem.name));
  },
});
