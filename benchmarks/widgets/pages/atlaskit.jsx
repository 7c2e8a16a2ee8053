import { DatePicker, DateTimePicker, TimePicker } from "@atlaskit/datetime-picker";
import { RadioGroup } from "@atlaskit/radio";
import Range from "@atlaskit/range";
import Select, { AsyncSelect, CheckboxSelect, CreatableSelect } from "@atlaskit/select";
import Toggle from "@atlaskit/toggle";
import { COUNTRIES, FRUITS, find, ITEMS, SIZES, searchCountries } from "./page.js";
import { showReact } from "./react.jsx";

const field = (label, draw) => (props) => (
  <>
    <label id="label" htmlFor="field">
      {label}
    </label>
    {draw(props)}
  </>
);
const select = (label, Widget, options, more) =>
  field(label, ({ value, set }) => (
    <Widget
      {...{ inputId: "field", options, ...more }}
      defaultValue={Array.isArray(value) ? value.map((own) => find(options, own)) : find(options, value)}
      onChange={(own) => set(Array.isArray(own) ? own.map((each) => each.value) : own.value)}
    />
  ));
const moment = (label, Widget, read = (text) => text) =>
  field(label, ({ value, set }) => <Widget id="field" defaultValue={value ?? ""} onChange={(own) => set(read(own))} />);

showReact({
  select: select("Fruit", Select, FRUITS, { isSearchable: false }),
  search: select("Country", Select, COUNTRIES),
  remote: select("Country", AsyncSelect, [], { loadOptions: searchCountries, options: undefined }),
  long: select("Item", Select, ITEMS),
  multiple: select("Fruit", Select, FRUITS, { isMulti: true }),
  "multiple/ticks": select("Fruit", CheckboxSelect, FRUITS),
  tags: select("Tags", CreatableSelect, [], { isMulti: true }),
  date: moment("Date", DatePicker),
  time: moment("Time", TimePicker),
  datetime: moment("Start", DateTimePicker, (text) => text.slice(0, 16)),
  slider: field("Volume", ({ value, set }) => <Range id="field" value={value} onChange={set} />),
  switch: field("Alerts", ({ value, set }) => <Toggle id="field" isChecked={value} onChange={() => set(!value)} />),
  radio: field("Size", ({ value, set }) => (
    <RadioGroup labelId="label" options={SIZES} value={value} onChange={({ target }) => set(target.value)} />
  )),
});
