import dayjs from "dayjs";
import { useState } from "react";
import * as R from "react-rainbow-components";
import { COUNTRIES, FRUITS, find, ITEMS, SIZES } from "./page.js";
import { showReact } from "./react.jsx";

const field =
  (label, Widget, { read = (value) => value, write = (value) => value, ...props } = {}) =>
  ({ value, set }) => {
    const [own, hold] = useState(() => (value === null ? undefined : write(value)));
    const onChange = (change) => {
      hold(change?.target ? change.target.value : change);
      set(read(change?.target ? change.target.value : change));
    };
    return <Widget label={label} value={own} onChange={onChange} {...props} />;
  };
const named = (options) => (value) => ({ name: value, label: find(options, value).label });
const listed = (options) => options.map(({ value, label }) => <R.Option key={value} name={value} label={label} />);
const picklist = (label, options, more) =>
  field(label, R.Picklist, { children: listed(options), write: named(options), read: ({ name }) => name, ...more });
const iso = (format) => (day) => dayjs(day).format(format);
const day = { write: (text) => dayjs(text).toDate(), read: iso("YYYY-MM-DD") };

showReact(
  {
    select: picklist("Fruit", FRUITS),
    search: picklist("Country", COUNTRIES, { enableSearch: true }),
    long: picklist("Item", ITEMS),
    multiple: field("Fruit", R.MultiSelect, {
      children: listed(FRUITS),
      write: (values) => values.map(named(FRUITS)),
      read: (chosen) => chosen.map(({ name }) => name),
    }),
    "multiple/boxes": field("Fruit", R.CheckboxGroup, { options: FRUITS }),
    date: field("Date", R.DatePicker, day),
    time: field("Time", R.TimePicker),
    range: field("Stay", R.DatePicker, { selectionType: "range", read: (days) => days.map(day.read) }),
    slider: field("Volume", R.Slider, { read: Number }),
    rating: field("Stars", R.Rating, { write: String, read: Number }),
    number: field("Amount", R.CounterInput),
    switch: ({ value, set }) => <R.CheckboxToggle label="Alerts" value={value} onChange={() => set(!value)} />,
    radio: field("Size", R.RadioButtonGroup, { options: SIZES }),
    code: field("Code", R.CodeInput, { length: 6 }),
    upload: field("Upload", R.FileSelector, { read: (files) => files[0].name }),
  },
  R.Application,
);
