import "@carbon/styles/css/styles.css";
import "@carbon/web-components/es/index.js";
import { COUNTRIES, FRUITS, ITEMS, PLACES, report, SIZES, show } from "./page.js";

const field =
  (html, event, read = (widget) => widget.value) =>
  async (root, value) => {
    root.innerHTML = html(value ?? "");
    root.addEventListener(event, () => setTimeout(() => report(read(root.firstChild))));
    await Promise.all([...root.querySelectorAll("*")].map((each) => each.updateComplete));
  };
const list = (name, label, options, read) =>
  field(
    (value) => {
      const items = options.map((own) => `<cds-${name}-item value="${own.value}">${own.label}</cds-${name}-item>`);
      return `<cds-${name} title-text="${label}" value="${value}">${items.join("")}</cds-${name}>`;
    },
    `cds-${name}-selected`,
    read,
  );
const iso = (text) => text?.replace(/(\d+)\/(\d+)\/(\d+)/, "$3-$1-$2");
const branch = ({ value, label, children = [] }) =>
  `<cds-tree-node id="${value}" label="${label}">${children.map(branch).join("")}</cds-tree-node>`;

show({
  select: list("dropdown", "Fruit", FRUITS),
  search: list("combo-box", "Country", COUNTRIES),
  long: list("dropdown", "Item", ITEMS),
  date: field(
    (value) =>
      `<cds-date-picker value="${value}"><cds-date-picker-input kind="single" label-text="Date" placeholder="mm/dd/yyyy"></cds-date-picker-input></cds-date-picker>`,
    "cds-date-picker-changed",
    (widget) => iso(widget.firstChild.input.value),
  ),
  slider: field(
    (value) => `<cds-slider label-text="Volume" min="0" max="100" value="${value}"></cds-slider>`,
    "cds-slider-changed",
  ),
  number: field(
    (value) => `<cds-number-input label="Amount" value="${value}"></cds-number-input>`,
    "cds-number-input",
    (widget) => +widget.value,
  ),
  switch: field(
    () => '<cds-toggle label-text="Alerts" label-a="On" label-b="Off"></cds-toggle>',
    "cds-toggle-changed",
    (widget) => widget.toggled ?? widget.checked,
  ),
  radio: field((value) => {
    const items = SIZES.map(
      (own) => `<cds-radio-button label-text="${own.label}" value="${own.value}"></cds-radio-button>`,
    );
    return `<cds-radio-button-group legend-text="Size" name="size" value="${value}">${items.join("")}</cds-radio-button-group>`;
  }, "cds-radio-button-group-changed"),
  tree(root) {
    root.innerHTML = `<cds-tree-view label="Places">${PLACES.map(branch).join("")}</cds-tree-view>`;
    root.addEventListener("click", ({ target }) => report(target.id), true);
  },
});
