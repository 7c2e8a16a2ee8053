import dayjs from "dayjs";
import * as P from "primereact/primereact.all.esm.js";
import "primereact/resources/themes/lara-light-blue/theme.css";
import { useState } from "react";
import { COUNTRIES, FRUITS, ITEMS, PLACES, ROWS, SIZES } from "./page.js";
import { showReact } from "./react.jsx";

const field =
  (label, Widget, { read = (value) => value, write = (value) => value, ...props } = {}) =>
  ({ value, set }) => {
    const [own, hold] = useState(() => write(value));
    const onChange = (event) => {
      hold(event.value);
      set(read(event.value));
    };
    return (
      <div style={{ display: "grid" }}>
        <label htmlFor="field">{label}</label>
        <Widget inputId="field" value={own} checked={own} onChange={onChange} {...props} />
      </div>
    );
  };
const iso = (format) => (day) => day && dayjs(day).format(format);
const keyed = (places) => places?.map((each) => ({ ...each, key: each.value, children: keyed(each.children) }));
const GROUPS = { optionLabel: "label", optionGroupLabel: "label", optionGroupChildren: ["children", "children"] };

function Suggest(props) {
  const [suggestions, offer] = useState([]);
  const complete = ({ query }) => offer(FRUITS.map(({ label }) => label).filter((own) => own.includes(query)));
  return <P.AutoComplete {...props} suggestions={suggestions} completeMethod={complete} />;
}

showReact(
  {
    select: field("Fruit", P.Dropdown, { options: FRUITS }),
    search: field("Country", P.Dropdown, { options: COUNTRIES, filter: true }),
    long: field("Item", P.Dropdown, { options: ITEMS, virtualScrollerOptions: { itemSize: 38 } }),
    multiple: field("Fruit", P.MultiSelect, { options: FRUITS }),
    tags: field("Tags", P.Chips),
    suggest: field("Fruit", Suggest),
    "nested/cascader": field("Place", P.CascadeSelect, { options: PLACES, ...GROUPS, read: (own) => own.value }),
    "nested/tree": field("Place", P.TreeSelect, { options: keyed(PLACES) }),
    date: field("Date", P.Calendar, { write: (text) => text && dayjs(text).toDate(), read: iso("YYYY-MM-DD") }),
    time: field("Time", P.Calendar, { timeOnly: true, read: iso("HH:mm") }),
    range: field("Stay", P.Calendar, { selectionMode: "range", read: (days) => days?.map(iso("YYYY-MM-DD")) }),
    slider: field("Volume", P.Slider),
    rating: field("Stars", P.Rating, { cancel: false }),
    number: field("Amount", P.InputNumber),
    switch: field("Alerts", P.InputSwitch),
    radio: field("Size", P.SelectButton, { options: SIZES }),
    upload: ({ set }) => (
      <P.FileUpload mode="basic" chooseLabel="Upload" onSelect={({ files }) => set(files[0].name)} />
    ),
    tree: ({ set }) => <P.Tree value={keyed(PLACES)} selectionMode="single" onSelect={({ node }) => set(node.key)} />,
    grid: ({ set }) => (
      <P.DataTable
        {...{ value: ROWS, scrollable: true, scrollHeight: "400px", virtualScrollerOptions: { itemSize: 53 } }}
        onRowClick={({ data }) => set(data.name)}
      >
        {["Name", "City", "Stock"].map((title) => (
          <P.Column key={title} header={title} field={title.toLowerCase()} />
        ))}
      </P.DataTable>
    ),
  },
  P.PrimeReactProvider,
);
