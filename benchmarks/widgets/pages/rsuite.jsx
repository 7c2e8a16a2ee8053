import dayjs from "dayjs";
import * as R from "rsuite";
import "rsuite/dist/rsuite.css";
import { COUNTRIES, FRUITS, ITEMS, PLACES, ROWS, SIZES } from "./page.js";
import { showReact } from "./react.jsx";

const field =
  (name, accepter, { write = (value) => value, read = (value) => value, ...props } = {}) =>
  ({ value, set }) => (
    <R.Form formDefaultValue={{ own: value && write(value) }} onChange={({ own }) => set(read(own))}>
      <R.Form.Group controlId="own">
        <R.Form.Label>{name}</R.Form.Label>
        <R.Form.Control name="own" accepter={accepter} {...props} />
      </R.Form.Group>
    </R.Form>
  );
const iso = (format) => (day) => day && dayjs(day).format(format);
const day = { write: (text) => dayjs(text).toDate(), read: iso("YYYY-MM-DD") };
const radios = SIZES.map(({ value, label }) => (
  <R.Radio key={value} value={value}>
    {label}
  </R.Radio>
));
const columns = ["Name", "City", "Stock"].map((title) => (
  <R.Table.Column key={title} width={130}>
    <R.Table.HeaderCell>{title}</R.Table.HeaderCell>
    <R.Table.Cell dataKey={title.toLowerCase()} />
  </R.Table.Column>
));

showReact({
  select: field("Fruit", R.SelectPicker, { data: FRUITS, searchable: false }),
  search: field("Country", R.SelectPicker, { data: COUNTRIES }),
  "search/input": field("Country", R.InputPicker, { data: COUNTRIES }),
  long: field("Item", R.SelectPicker, { data: ITEMS, virtualized: true, searchable: false }),
  multiple: field("Fruit", R.CheckPicker, { data: FRUITS }),
  "multiple/tags": field("Fruit", R.TagPicker, { data: FRUITS, w: 300 }),
  tags: field("Tags", R.TagInput, { w: 300 }),
  suggest: field("Fruit", R.AutoComplete, { data: FRUITS.map(({ label }) => label) }),
  "nested/cascader": field("Place", R.Cascader, { data: PLACES }),
  "nested/tree": field("Place", R.TreePicker, { data: PLACES }),
  date: field("Date", R.DatePicker, day),
  time: field("Time", R.TimePicker, { read: iso("HH:mm") }),
  range: field("Stay", R.DateRangePicker, { read: (days) => days?.map(day.read) }),
  slider: field("Volume", R.Slider, { w: 300 }),
  rating: field("Stars", R.Rate),
  number: field("Amount", R.NumberInput, { read: Number }),
  switch: field("Alerts", R.Toggle),
  radio: field("Size", R.RadioGroup, { children: radios }),
  code: field("Code", R.PinInput, { length: 6 }),
  upload: ({ set }) => <R.Uploader action="" autoUpload={false} onChange={([file]) => set(file.name)} />,
  tree: ({ set }) => <R.Tree data={PLACES} onChange={set} />,
  grid: ({ set }) => (
    <R.Table virtualized height={400} data={ROWS} onRowClick={({ name }) => set(name)}>
      {columns}
    </R.Table>
  ),
});
