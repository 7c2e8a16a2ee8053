import "@material/web/all.js";
import { FRUITS, ITEMS, report, SIZES, show } from "./page.js";

const field =
  (html, read = (widget) => widget.value) =>
  async (root, value) => {
    root.innerHTML = html(value);
    root.addEventListener("change", ({ target }) => report(read(target)));
    await Promise.all([...root.querySelectorAll("*")].map((each) => each.updateComplete));
  };
const select = (label, options) =>
  field((value) => {
    const option = (own) =>
      `<md-select-option value="${own.value}" ${own.value === value ? "selected" : ""}><div slot="headline">${own.label}</div></md-select-option>`;
    return `<md-outlined-select label="${label}">${options.map(option).join("")}</md-outlined-select>`;
  });
const boxes = (name, options, chosen) =>
  options
    .map(({ value, label }) => {
      const state = [chosen].flat().includes(value) ? "checked" : "";
      return `<label><md-${name} name="own" value="${value}" aria-label="${label}" ${state}></md-${name}>${label}</label>`;
    })
    .join("");
const ticked = () => [...document.querySelectorAll("md-checkbox")].filter((each) => each.checked);

show({
  select: select("Fruit", FRUITS),
  long: select("Item", ITEMS),
  "multiple/boxes": field(
    (value) => `<fieldset><legend>Fruit</legend>${boxes("checkbox", FRUITS, value)}</fieldset>`,
    () => ticked().map((each) => each.value),
  ),
  slider: field((value) => `<md-slider aria-label="Volume" value="${value}"></md-slider>`),
  number: field(
    (value) => `<md-outlined-text-field label="Amount" type="number" value="${value}"></md-outlined-text-field>`,
    (widget) => widget.valueAsNumber,
  ),
  switch: field(
    () => '<label>Alerts <md-switch aria-label="Alerts"></md-switch></label>',
    (widget) => widget.selected,
  ),
  radio: field((value) => `<div role="radiogroup" aria-label="Size">${boxes("radio", SIZES, value)}</div>`),
});
