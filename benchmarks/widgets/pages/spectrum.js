import "@spectrum-web-components/bundle/elements.js";
import "@spectrum-web-components/theme/sp-theme.js";
import "@spectrum-web-components/theme/src/themes.js";
import { FRUITS, ITEMS, ROWS, report, SIZES, show } from "./page.js";

const field =
  (html, read = (widget) => widget.value, prepare = () => {}) =>
  async (root, value) => {
    root.innerHTML = `<sp-theme system="spectrum" color="light" scale="medium">${html(value ?? "")}</sp-theme>`;
    root.addEventListener("change", () => report(read(root.querySelector("#field"))));
    prepare(root.querySelector("#field"));
    await Promise.all([...root.querySelectorAll("*")].map((each) => each.updateComplete));
  };
const labelled = (label, name, inner = "") =>
  field(
    (value) =>
      `<sp-field-label for="field">${label}</sp-field-label><sp-${name} id="field" value="${value}">${inner}</sp-${name}>`,
  );
const items = (options) =>
  options.map((own) => `<sp-menu-item value="${own.value}">${own.label}</sp-menu-item>`).join("");
const boxes = (name, options, chosen) =>
  options
    .map(
      (own) =>
        `<sp-${name} value="${own.value}" ${chosen.includes(own.value) ? "checked" : ""}>${own.label}</sp-${name}>`,
    )
    .join("");
const ticked = () =>
  [...document.querySelectorAll("sp-checkbox")]
    .filter((each) => each.checked)
    .map((each) => each.getAttribute("value"));
const cell = (textContent) => Object.assign(document.createElement("sp-table-cell"), { textContent });
const heads = ["Name", "City", "Stock"].map((title) => `<sp-table-head-cell>${title}</sp-table-head-cell>`).join("");

show({
  select: labelled("Fruit", "picker", items(FRUITS)),
  long: labelled("Item", "picker", items(ITEMS)),
  suggest: labelled("Fruit", "combobox", items(FRUITS)),
  "multiple/boxes": field(
    (value) => `<sp-field-group label="Fruit" vertical>${boxes("checkbox", FRUITS, value)}</sp-field-group>`,
    ticked,
  ),
  slider: field((value) => `<sp-slider id="field" label="Volume" value="${value}"></sp-slider>`),
  number: labelled("Amount", "number-field"),
  switch: field(
    () => '<sp-switch id="field">Alerts</sp-switch>',
    (widget) => widget.checked,
  ),
  radio: field(
    (value) =>
      `<sp-radio-group id="field" label="Size" selected="${value}">${boxes("radio", SIZES, [])}</sp-radio-group>`,
    (widget) => widget.selected,
  ),
  grid: field(
    () => `<sp-table id="field" scroller style="height: 400px"><sp-table-head>${heads}</sp-table-head></sp-table>`,
    () => null,
    (table) => {
      Object.assign(table, { items: ROWS, renderItem: (row) => [row.name, row.city, row.stock].map(cell) });
      table.onclick = ({ target }) => report(target.closest("sp-table-row")?.firstElementChild.textContent);
    },
  ),
});
