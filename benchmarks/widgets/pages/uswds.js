import "@uswds/uswds/css/uswds.css";
import { comboBox, datePicker, fileInput, range, timePicker } from "@uswds/uswds/js";
import { COUNTRIES, FRUITS, ITEMS, report, show } from "./page.js";

const field =
  (label, component, html, read = (widget) => widget.value) =>
  (root, value) => {
    root.innerHTML = `<div class="usa-form-group"><label class="usa-label" id="label" for="field">${label}</label>${html(value ?? "")}</div>`;
    for (const each of [component].flat()) each.on(root);
    root.addEventListener("change", () => report(read(root.querySelector("[name=own]")) || null));
  };
const combo = (label, options) =>
  field(label, comboBox, (chosen) => {
    const items = options.map(({ value, label }) => `<option value="${value}">${label}</option>`).join("");
    return `<div class="usa-combo-box" data-default-value="${chosen}"><select class="usa-select" name="own" id="field"><option value></option>${items}</select></div>`;
  });
const input = (more) => `<input id="field" name="own" ${more}>`;

show({
  select: combo("Fruit", FRUITS),
  search: combo("Country", COUNTRIES),
  long: combo("Item", ITEMS),
  date: field(
    "Date",
    datePicker,
    (value) => `<div class="usa-date-picker" data-default-value="${value}">${input('class="usa-input"')}</div>`,
    () => document.querySelector(".usa-date-picker__internal-input").value,
  ),
  time: field("Time", [timePicker, comboBox], () => `<div class="usa-time-picker">${input('class="usa-input"')}</div>`),
  slider: field(
    "Volume",
    range,
    (value) => input(`class="usa-range" type="range" min="0" max="100" value="${value}"`),
    (widget) => widget.valueAsNumber,
  ),
  upload: field(
    "Upload",
    fileInput,
    () => input('class="usa-file-input" type="file"'),
    (widget) => widget.files[0].name,
  ),
});
