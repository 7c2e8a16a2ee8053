import { webLightTheme } from "@fluentui/tokens";
import { setTheme } from "@fluentui/web-components";
import "@fluentui/web-components/web-components.js";
import { COUNTRIES, FRUITS, ITEMS, PLACES, report, SIZES, show } from "./page.js";

setTheme(webLightTheme);

const field =
  (label, html, read = (widget) => widget.value) =>
  async (root, value) => {
    root.innerHTML = `<fluent-field><label slot="label">${label}</label>${html(value)}</fluent-field>`;
    const widget = root.querySelector("[slot=input]");
    widget.addEventListener("change", () => report(read(widget)));
    await new Promise(requestAnimationFrame);
    if (widget.type === "combobox" && value) widget.value = value;
  };
const dropdown = (label, options, more = "", read = undefined) =>
  field(
    label,
    (chosen) => {
      const option = ({ value, label }) =>
        `<fluent-option value="${value}" ${[chosen].flat().includes(value) ? "selected" : ""}>${label}</fluent-option>`;
      return `<fluent-dropdown slot="input" ${more}><fluent-listbox>${options.map(option).join("")}</fluent-listbox></fluent-dropdown>`;
    },
    read,
  );
const radio = ({ value, label }) =>
  `<fluent-field label-position="after"><label slot="label">${label}</label><fluent-radio slot="input" name="size" value="${value}"></fluent-radio></fluent-field>`;
const branch = ({ value, label, children = [] }) =>
  `<fluent-tree-item id="${value}">${label}${children.map(branch).join("")}</fluent-tree-item>`;

show({
  select: dropdown("Fruit", FRUITS),
  search: dropdown("Country", COUNTRIES, 'type="combobox"'),
  long: dropdown("Item", ITEMS),
  multiple: dropdown("Fruit", FRUITS, "multiple", (widget) => widget.selectedOptions.map(({ value }) => value)),
  slider: field(
    "Volume",
    (value) => `<fluent-slider slot="input" min="0" max="100" step="1" value="${value}"></fluent-slider>`,
    (widget) => +widget.value,
  ),
  switch: field(
    "Alerts",
    () => '<fluent-switch slot="input"></fluent-switch>',
    (widget) => widget.checked,
  ),
  radio: field(
    "Size",
    (value) =>
      `<fluent-radio-group slot="input" name="size" value="${value}">${SIZES.map(radio).join("")}</fluent-radio-group>`,
  ),
  tree(root) {
    root.innerHTML = `<fluent-tree>${PLACES.map(branch).join("")}</fluent-tree>`;
    root.addEventListener("click", ({ target }) => report(target.id));
  },
});
