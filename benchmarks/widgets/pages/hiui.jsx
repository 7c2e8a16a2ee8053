import * as H from "@hi-ui/hiui";
import dayjs from "dayjs";
import { COUNTRIES, FRUITS, ITEMS, PLACES, ROWS, SIZES, searchCountries } from "./page.js";
import { showReact } from "./react.jsx";

const entries = (options) =>
  options.map(({ value, label, children }) => ({ id: value, title: label, children: children && entries(children) }));
const COLUMNS = ["Name", "City", "Stock"].map((title) => ({ title, dataKey: title.toLowerCase(), width: 140 }));
const KEYED = ROWS.map((row) => ({ ...row, key: row.id }));
const iso = (format) => (date) => (date ? dayjs(date).format(format) : null);
const day = iso("YYYY-MM-DD");

const field = (label, Kind, more = {}, take = (own) => own) => {
  return ({ value, set }) => (
    <H.Form initialValues={{ own: value ?? undefined }} labelPlacement="top">
      <H.FormItem label={label} field="own">
        <Kind {...more} onChange={(own) => set(take(own))} />
      </H.FormItem>
    </H.Form>
  );
};

showReact(
  {
    select: field("Fruit", H.Select, { data: entries(FRUITS) }),
    search: field("Country", H.Select, { data: entries(COUNTRIES), searchable: true }),
    remote: field("Country", H.Select, { dataSource: (text) => searchCountries(text).then(entries) }),
    long: field("Item", H.Select, { data: entries(ITEMS), height: 260 }),
    multiple: field("Fruit", H.CheckSelect, { data: entries(FRUITS) }),
    nested: field("Place", H.Cascader, { data: entries(PLACES) }, (own) => own.at(-1)),
    "nested/tree": field("Place", H.TreeSelect, { data: entries(PLACES) }),
    date: field("Date", H.DatePicker, {}, day),
    time: field("Time", H.TimePicker, { format: "HH:mm" }),
    range: field("Stay", H.DatePicker, { type: "daterange" }, (own) => own?.map(day)),
    slider: field("Volume", H.Slider),
    rating: field("Stars", H.Rating, { allowHalf: false }),
    number: field("Amount", H.NumberInput),
    radio: field("Size", H.RadioGroup, { data: entries(SIZES) }),
    switch: ({ value, set }) => (
      <H.Form initialValues={{}} labelPlacement="top">
        <H.FormItem label="Alerts">
          <H.Switch checked={value} onChange={set} />
        </H.FormItem>
      </H.Form>
    ),
    tree: ({ set }) => <H.Tree data={entries(PLACES)} onSelect={(id, node) => node?.children || set(id)} />,
    grid: ({ set }) => (
      <H.Table
        virtual
        maxHeight={400}
        columns={COLUMNS}
        data={KEYED}
        onRow={(row) => ({ onClick: () => set(row?.name) })}
      />
    ),
  },
  ({ children }) => <H.Provider locale="en-US">{children}</H.Provider>,
);
