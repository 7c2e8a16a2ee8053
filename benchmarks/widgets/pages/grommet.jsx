import dayjs from "dayjs";
import * as G from "grommet";
import { useState } from "react";
import { COUNTRIES, FRUITS, ITEMS, ROWS, SIZES } from "./page.js";
import { showReact } from "./react.jsx";

const field =
  (label, Widget, { read = (event) => event.value, ...props } = {}) =>
  ({ value, set }) => (
    <G.FormField label={label} htmlFor="own" name="own">
      <Widget id="own" name="own" value={value ?? ""} onChange={(event) => set(read(event))} {...props} />
    </G.FormField>
  );
const keys = { labelKey: "label", valueKey: { key: "value", reduce: true } };
const iso = (day) => day && dayjs(day).format("YYYY-MM-DD");
const typed = ({ target }) => target.value;
const number = ({ target }) => Number(target.value);

function Searched(props) {
  const [text, search] = useState("");
  const options = COUNTRIES.filter(({ value }) => value.includes(text.toLowerCase()));
  return <G.Select {...keys} {...props} options={options} onSearch={search} onClose={() => search("")} />;
}

showReact(
  {
    select: field("Fruit", G.Select, { ...keys, options: FRUITS }),
    search: field("Country", Searched),
    long: field("Item", G.Select, { ...keys, options: ITEMS }),
    multiple: field("Fruit", G.SelectMultiple, { ...keys, options: FRUITS }),
    "multiple/boxes": field("Fruit", G.CheckBoxGroup, { options: FRUITS }),
    suggest: (props) =>
      field("Fruit", G.TextInput, {
        suggestions: FRUITS.map(({ label }) => label),
        onSuggestionSelect: ({ suggestion }) => props.set(suggestion),
        read: typed,
      })(props),
    date: field("Date", G.DateInput, { format: "mm/dd/yyyy", read: ({ value }) => iso(value) }),
    slider: field("Volume", G.RangeInput, { min: 0, max: 100, read: number }),
    rating: field("Stars", G.StarRating, { read: number }),
    number: field("Amount", G.TextInput, { type: "number", read: number }),
    switch: ({ value, set }) => <G.CheckBox toggle label="Alerts" checked={value} onChange={() => set(!value)} />,
    radio: field("Size", G.RadioButtonGroup, { options: SIZES, read: typed }),
    upload: field("Upload", G.FileInput, { value: undefined, read: ({ target }) => target.files[0].name }),
    grid: ({ set }) => (
      <G.DataTable
        replace
        size="medium"
        data={ROWS}
        columns={["Name", "City", "Stock"].map((header) => ({ header, property: header.toLowerCase() }))}
        onClickRow={({ datum }) => set(datum.name)}
      />
    ),
  },
  ({ children }) => <G.Grommet theme={G.grommet}>{children}</G.Grommet>,
);
