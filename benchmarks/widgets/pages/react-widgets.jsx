import dayjs from "dayjs";
import * as W from "react-widgets";
import "react-widgets/styles.css";
import { COUNTRIES, FRUITS, ITEMS, SIZES } from "./page.js";
import { showReact } from "./react.jsx";

const same = (value) => value;
const field =
  (label, Widget, { read = same, write = same, ...props } = {}) =>
  ({ value, set }) => (
    <>
      <label id="label" htmlFor="own_input">
        {label}
      </label>
      <Widget id="own" aria-labelledby="label" value={write(value)} onChange={(to) => set(read(to))} {...props} />
    </>
  );
const one = (data, more) => ({ data, dataKey: "value", textField: "label", read: ({ value }) => value, ...more });
const many = (data) => one(data, { read: (all) => all.map(({ value }) => value) });
const moment = (format, day = "") => ({
  write: (text) => text && dayjs(day + text).toDate(),
  read: (date) => date && dayjs(date).format(format),
});

function Tags({ value, onChange, ...props }) {
  const onCreate = (tag) => onChange([...value, tag]);
  return <W.Multiselect {...{ value, onChange, onCreate, ...props }} data={[]} allowCreate="onFilter" />;
}

showReact({
  select: field("Fruit", W.DropdownList, one(FRUITS, { filter: false })),
  "select/list": field("Fruit", W.Listbox, one(FRUITS)),
  search: field("Country", W.DropdownList, one(COUNTRIES, { filter: "contains" })),
  long: field("Item", W.DropdownList, one(ITEMS)),
  multiple: field("Fruit", W.Multiselect, many(FRUITS)),
  "multiple/list": field("Fruit", W.Listbox, { ...many(FRUITS), multiple: true }),
  tags: field("Tags", Tags),
  suggest: field("Fruit", W.Combobox, { data: FRUITS.map(({ label }) => label) }),
  date: field("Date", W.DatePicker, moment("YYYY-MM-DD")),
  time: field("Time", W.TimeInput, moment("HH:mm", "2027-01-01T")),
  datetime: field("Start", W.DatePicker, { includeTime: true, ...moment("YYYY-MM-DDTHH:mm") }),
  number: field("Amount", W.NumberPicker),
  radio: field("Size", W.Listbox, one(SIZES)),
});
