import * as wp from "@wordpress/components";
import "@wordpress/components/build-style/style.css";
import { COUNTRIES, FRUITS, ITEMS, SIZES } from "./page.js";
import { showReact } from "./react.jsx";

const field =
  (label, Widget, { key = "value", read = (value) => value, write = (value) => value, ...props } = {}) =>
  ({ value, set }) => (
    <Widget label={label} {...{ [key]: write(value) }} onChange={(own) => set(read(own))} {...props} />
  );
function custom(label, all) {
  const options = all.map(({ value, label }) => ({ key: value, name: label }));
  const write = (value) => options.find(({ key }) => key === value) ?? null;
  return field(label, wp.CustomSelectControl, { options, write, read: (own) => own.selectedItem.key });
}
const inGroup =
  (Widget) =>
  ({ label, ...props }) => (
    <fieldset>
      <legend>{label}</legend>
      <Widget {...props} />
    </fieldset>
  );
const labelOf = (value) => FRUITS.find((own) => own.value === value).label;

showReact({
  select: custom("Fruit", FRUITS),
  search: field("Country", wp.ComboboxControl, { options: COUNTRIES }),
  long: custom("Item", ITEMS),
  multiple: field("Fruit", wp.FormTokenField, {
    suggestions: FRUITS.map(({ label }) => label),
    write: (values) => values.map(labelOf),
    read: (labels) => labels.map((label) => label.toLowerCase()),
  }),
  tags: field("Tags", wp.FormTokenField),
  date: field("Date", inGroup(wp.DatePicker), { key: "currentDate", read: (text) => text.slice(0, 10) }),
  datetime: field("Start", inGroup(wp.DateTimePicker), { key: "currentDate", read: (text) => text.slice(0, 16) }),
  slider: field("Volume", wp.RangeControl, { min: 0, max: 100 }),
  number: field("Amount", wp.__experimentalNumberControl, { read: Number }),
  switch: field("Alerts", wp.ToggleControl, { key: "checked" }),
  radio: field("Size", wp.__experimentalToggleGroupControl, {
    children: SIZES.map((own) => <wp.__experimentalToggleGroupControlOption key={own.value} {...own} />),
  }),
  upload: ({ set }) => (
    <wp.FormFileUpload onChange={({ target }) => set(target.files[0].name)}>Upload</wp.FormFileUpload>
  ),
});
