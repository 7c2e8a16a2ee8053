import { DatePicker, RangeDatePicker } from "@gravity-ui/date-components";
import { dateTime } from "@gravity-ui/date-utils";
import * as G from "@gravity-ui/uikit";
import "@gravity-ui/uikit/styles/styles.css";
import { COUNTRIES, FRUITS, ITEMS, SIZES } from "./page.js";
import { showReact } from "./react.jsx";

const field =
  (label, Widget, { write = (value) => value, read = (value) => value, ...props } = {}) =>
  ({ value, set }) => (
    <>
      <label htmlFor="own">{label}</label>
      <div>
        <Widget id="own" value={write(value)} onUpdate={(own) => set(read(own))} {...props} />
      </div>
    </>
  );
const listed = (options) => options.map(({ value, label }) => ({ value, content: label }));
const one = (options) => ({
  options: listed(options),
  width: 300,
  write: (own) => (own ? [own] : []),
  read: ([own]) => own,
});
const iso = (day) => day?.format("YYYY-MM-DD");

showReact(
  {
    select: field("Fruit", G.Select, one(FRUITS)),
    search: field("Country", G.Select, { ...one(COUNTRIES), filterable: true }),
    long: field("Item", G.Select, one(ITEMS)),
    multiple: field("Fruit", G.Select, { options: listed(FRUITS), width: 300, multiple: true }),
    date: field("Date", DatePicker, { write: (input) => input && dateTime({ input }), read: iso }),
    range: field("Stay", RangeDatePicker, { write() {}, read: (own) => own && [iso(own.start), iso(own.end)] }),
    slider: field("Volume", G.Slider),
    number: field("Amount", G.NumberInput),
    switch: ({ value, set }) => <G.Switch content="Alerts" checked={value} onUpdate={set} />,
    radio: field("Size", G.RadioGroup, { options: listed(SIZES) }),
    "radio/segments": field("Size", G.SegmentedRadioGroup, { options: listed(SIZES) }),
    code: field("Code", G.PinInput, { length: 6, write() {}, read: (own) => own.join("") }),
  },
  G.ThemeProvider,
);
