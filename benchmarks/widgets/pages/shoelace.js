import "@shoelace-style/shoelace/dist/shoelace.js";
import "@shoelace-style/shoelace/dist/themes/light.css";
import { FRUITS, ITEMS, PLACES, report, SIZES, show } from "./page.js";

/** Its values hold no spaces. */
const field =
  (name, label, { options = [], option = "option", key = "value", read = (value) => value, ...props } = {}) =>
  async (root, value) => {
    const widget = Object.assign(document.createElement(`sl-${name}`), { label, [key]: value ?? "", ...props });
    widget.innerHTML = options
      .map((each) => `<sl-${option} value="${each.value.replace(" ", "_")}">${each.label}</sl-${option}>`)
      .join("");
    widget.addEventListener("sl-change", () => report(read(widget[key])));
    root.append(widget);
    await widget.updateComplete;
  };
const branch = ({ value, label, children = [] }) =>
  `<sl-tree-item id="${value}">${label}${children.map(branch).join("")}</sl-tree-item>`;

show({
  select: field("select", "Fruit", { options: FRUITS }),
  long: field("select", "Item", { options: ITEMS, read: (value) => value.replace("_", " ") }),
  multiple: field("select", "Fruit", { options: FRUITS, multiple: true }),
  date: field("input", "Date", { type: "date" }),
  slider: field("range", "Volume"),
  rating: field("rating", "Stars"),
  number: field("input", "Amount", { type: "number", read: Number }),
  switch: (root, checked) =>
    field("switch", "", { key: "checked" })(root, checked).then(() => root.lastChild.append("Alerts")),
  radio: field("radio-group", "Size", { options: SIZES, option: "radio" }),
  "radio/buttons": field("radio-group", "Size", { options: SIZES, option: "radio-button" }),
  tree(root) {
    root.innerHTML = `<sl-tree>${PLACES.map(branch).join("")}</sl-tree>`;
    root.addEventListener("sl-selection-change", ({ detail }) => report(detail.selection[0].id));
  },
});
