import { w2field, w2grid, w2sidebar, w2utils } from "w2ui/w2ui-2.0.es6.js";
import "w2ui/w2ui-2.0.css";
import { COUNTRIES, FRUITS, ITEMS, labelled, PLACES, ROWS, report, show } from "./page.js";

Object.assign(w2utils.settings, { dateFormat: "yyyy-mm-dd", timeFormat: "h24" });

const itemsOf = (options) => options.map(({ value, label }) => ({ id: value, text: label }));
const field =
  (label, type, options = () => ({}), read = (widget) => widget.el.value) =>
  (_, value) => {
    const el = labelled(label, Object.assign(document.createElement("input"), { className: "w2ui-input" }));
    el.style.width = "300px";
    if (!/list|enum/.test(type)) el.value = value ?? "";
    const widget = new w2field(type, { el, ...options(value) });
    el.addEventListener("change", () => report(read(widget)));
  };
const chosen = (options, value) => itemsOf(options).filter(({ id }) => [value].flat().includes(id));
const list = (label, options) =>
  field(
    label,
    "list",
    (value) => ({ items: itemsOf(options), selected: chosen(options, value)[0] }),
    (widget) => widget.get()?.id,
  );
const nodesOf = (places) => places?.map((own) => ({ id: own.value, text: own.label, nodes: nodesOf(own.children) }));
function tall(root) {
  root.style.height = "400px";
  return root;
}

show({
  select: list("Fruit", FRUITS),
  search: list("Country", COUNTRIES),
  long: list("Item", ITEMS),
  multiple: field(
    "Fruit",
    "enum",
    (value) => ({ items: itemsOf(FRUITS), selected: chosen(FRUITS, value), openOnFocus: true }),
    (widget) => widget.get().map(({ id }) => id),
  ),
  suggest: field("Fruit", "combo", () => ({ items: FRUITS.map(({ label }) => label) })),
  date: field("Date", "date"),
  time: field("Time", "time"),
  number: field("Amount", "int", undefined, ({ el }) => +el.value.replace(",", "")),
  tree: (root) =>
    new w2sidebar({ box: tall(root), name: "places", nodes: nodesOf(PLACES), onClick: ({ target }) => report(target) }),
  grid: (root) =>
    new w2grid({
      box: tall(root),
      name: "people",
      columns: ["Name", "City", "Stock"].map((text) => ({ field: text.toLowerCase(), text, size: "33%" })),
      records: ROWS.map((row) => ({ ...row, recid: row.id })),
      onClick: ({ detail }) => report(`Person ${detail.recid}`),
    }),
});
