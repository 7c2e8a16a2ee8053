import "@ui5/webcomponents/dist/ComboBox.js";
import "@ui5/webcomponents/dist/DatePicker.js";
import "@ui5/webcomponents/dist/DateRangePicker.js";
import "@ui5/webcomponents/dist/FileUploader.js";
import "@ui5/webcomponents/dist/Label.js";
import "@ui5/webcomponents/dist/MultiComboBox.js";
import "@ui5/webcomponents/dist/Option.js";
import "@ui5/webcomponents/dist/RadioButton.js";
import "@ui5/webcomponents/dist/RatingIndicator.js";
import "@ui5/webcomponents/dist/Select.js";
import "@ui5/webcomponents/dist/Slider.js";
import "@ui5/webcomponents/dist/StepInput.js";
import "@ui5/webcomponents/dist/Switch.js";
import "@ui5/webcomponents/dist/TimePicker.js";
import "@ui5/webcomponents/dist/Tree.js";
import { registerLocaleDataLoader } from "@ui5/webcomponents-base/dist/asset-registries/LocaleData.js";
import { renderFinished } from "@ui5/webcomponents-base/dist/Render.js";
import english from "@ui5/webcomponents-localization/dist/generated/assets/cldr/en.json";
import dayjs from "dayjs";
import { FRUITS, ITEMS, PLACES, report, SIZES, show } from "./page.js";

registerLocaleDataLoader("en", async () => english);

const draw = (root, html, read, event = "change") => {
  root.innerHTML = html;
  root.addEventListener(event, (fired) => report(read(root.querySelector("#field"), fired)));
  return customElements.whenDefined(root.lastChild.localName).then(renderFinished);
};
const field =
  (label, name, more, read, inner = () => "") =>
  (root, value) =>
    draw(
      root,
      `<ui5-label for="field">${label}</ui5-label><br><ui5-${name} id="field" ${more(value)}>${inner(value)}</ui5-${name}>`,
      read,
    );
const none = () => "";
const valued = (value) => `value="${value ?? ""}"`;
const each = (options, write) => (value) => options.map((option) => write(option, value)).join("");
const select = (label, options) =>
  field(
    label,
    "select",
    none,
    (own) => own.value || null,
    each([{ value: "", label: "" }, ...options], (own, value) => {
      return `<ui5-option value="${own.value}" ${own.value === value ? "selected" : ""}>${own.label}</ui5-option>`;
    }),
  );
const items = (options) => each(options, ({ label }) => `<ui5-cb-item text="${label}"></ui5-cb-item>`);
const iso = (day) => dayjs(day).format("YYYY-MM-DD");
const branch = ({ value, label, children = [] }) =>
  `<ui5-tree-item id="${value}" text="${label}">${children.map(branch).join("")}</ui5-tree-item>`;
const radios = each(SIZES, (own, value) => {
  return `<ui5-radio-button name="size" value="${own.value}" text="${own.label}" ${own.value === value ? "checked" : ""}></ui5-radio-button>`;
});

show({
  select: select("Fruit", FRUITS),
  long: select("Item", ITEMS),
  suggest: field("Fruit", "combobox", valued, (own) => own.value, items(FRUITS)),
  multiple: (root, value) =>
    draw(
      root,
      `<ui5-label for="field">Fruit</ui5-label><br><ui5-multi-combobox id="field" style="width: 400px">${FRUITS.map(
        (own) => `<ui5-mcb-item text="${own.label}" ${value.includes(own.value) ? "selected" : ""}></ui5-mcb-item>`,
      ).join("")}</ui5-multi-combobox>`,
      (_, { detail }) => detail.items.map(({ text }) => text.toLowerCase()),
      "selection-change",
    ),
  date: field(
    "Date",
    "date-picker",
    (value) => `value-format="yyyy-MM-dd" ${valued(value)}`,
    (own) => own.dateValue && iso(own.dateValue),
  ),
  time: field("Time", "time-picker", none, (own) => own.dateValue && dayjs(own.dateValue).format("HH:mm")),
  range: field("Stay", "daterange-picker", none, (own) => [own.startDateValue, own.endDateValue].map(iso)),
  slider: field("Volume", "slider", valued, (own) => own.value),
  rating: field("Stars", "rating-indicator", valued, (own) => own.value),
  number: field("Amount", "step-input", valued, (own) => own.value),
  switch: field("Alerts", "switch", none, (own) => own.checked),
  radio: (root, value) =>
    draw(
      root,
      `<div role="radiogroup" aria-label="Size">${radios(value)}</div><ui5-label></ui5-label>`,
      (_, { target }) => target.value,
    ),
  upload: field("Upload", "file-uploader", none, (own) => own.files[0].name),
  tree: (root) =>
    draw(root, `<ui5-tree>${PLACES.map(branch).join("")}</ui5-tree>`, (_, { detail }) => detail.item.id, "item-click"),
});
