import * as C from "@cloudscape-design/components";
import { COUNTRIES, FRUITS, find, ITEMS, SIZES } from "./page.js";
import { showReact, useCountrySearch } from "./react.jsx";

const field =
  (label, draw) =>
  ({ value, set }) => <C.FormField label={label}>{draw(value, set)}</C.FormField>;
const plain = (label, Widget, props = {}, read = (value) => value) =>
  field(label, (value, set) => (
    <Widget value={value ?? ""} onChange={({ detail }) => set(read(detail.value))} {...props} />
  ));
const select = (options, value, set, props) => (
  <C.Select
    {...{ options, selectedOption: find([...options, ...COUNTRIES], value), ...props }}
    onChange={({ detail }) => set(detail.selectedOption.value)}
  />
);
const several = (props) =>
  field("Fruit", (value, set) => (
    <C.Multiselect
      {...{ options: FRUITS, selectedOptions: value.map((each) => find(FRUITS, each)), ...props }}
      onChange={({ detail }) => set(detail.selectedOptions.map((each) => each.value))}
    />
  ));

function Remote({ value, set }) {
  const [options, search] = useCountrySearch();
  const props = { filteringType: "manual", onLoadItems: ({ detail }) => search(detail.filteringText) };
  return <C.FormField label="Country">{select(options, value, set, props)}</C.FormField>;
}

showReact({
  select: field("Fruit", (value, set) => select(FRUITS, value, set)),
  search: field("Country", (value, set) => select(COUNTRIES, value, set, { filteringType: "auto" })),
  remote: Remote,
  long: field("Item", (value, set) => select(ITEMS, value, set, { virtualScroll: true })),
  multiple: several({}),
  "multiple/inline": several({ inlineTokens: true }),
  suggest: plain("Fruit", C.Autosuggest, { options: FRUITS.map(({ label }) => ({ value: label })) }),
  date: plain("Date", C.DatePicker, { placeholder: "YYYY/MM/DD" }),
  "date/calendar": plain("Date", C.Calendar),
  time: plain("Time", C.TimeInput, { format: "hh:mm" }),
  slider: plain("Volume", C.Slider, { min: 0, max: 100 }),
  number: plain("Amount", C.Input, { type: "number" }, Number),
  switch: ({ value, set }) => (
    <C.Toggle checked={value} onChange={({ detail }) => set(detail.checked)}>
      Alerts
    </C.Toggle>
  ),
  radio: plain("Size", C.RadioGroup, { items: SIZES }),
  "radio/tiles": plain("Size", C.Tiles, { items: SIZES }),
  upload: ({ set }) => (
    <C.FileInput value={[]} onChange={({ detail }) => set(detail.value[0].name)}>
      Upload
    </C.FileInput>
  ),
});
