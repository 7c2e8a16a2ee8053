import * as S from "shineout";
import { COUNTRIES, FRUITS, ITEMS, PLACES, ROWS, SIZES } from "./page.js";
import { showReact } from "./react.jsx";

S.setLocale("en-US");

const field =
  (label, Widget, { read = (value) => value, ...props } = {}) =>
  ({ value, set }) => (
    <S.Form>
      <S.Form.Item label={label}>
        <Widget defaultValue={value ?? undefined} onChange={(own) => set(read(own))} {...props} />
      </S.Form.Item>
    </S.Form>
  );
const named = { keygen: "value", renderItem: "label" };
const options = (data) => ({ ...named, data, format: "value" });
const onFilter = (text) => (each) => each.value.includes(text.toLowerCase());
const columns = ["Name", "City", "Stock"].map((title) => ({ title, render: title.toLowerCase() }));

showReact({
  select: field("Fruit", S.Select, options(FRUITS)),
  search: field("Country", S.Select, { ...options(COUNTRIES), onFilter }),
  long: field("Item", S.Select, options(ITEMS)),
  multiple: field("Fruit", S.Select, { ...options(FRUITS), multiple: true }),
  "multiple/boxes": field("Fruit", S.Checkbox.Group, options(FRUITS)),
  tags: field("Tags", S.Select, { data: [], keygen: true, multiple: true, onCreate: true }),
  "nested/cascader": field("Place", S.Cascader, { ...named, data: PLACES, read: (path) => path.at(-1) }),
  "nested/tree": field("Place", S.TreeSelect, { ...named, data: PLACES }),
  date: field("Date", S.DatePicker),
  time: field("Time", S.DatePicker, { type: "time", format: "HH:mm" }),
  range: field("Stay", S.DatePicker, { range: true }),
  slider: field("Volume", S.Slider),
  rating: field("Stars", S.Rate(<span>☆</span>, <span>★</span>)),
  number: field("Amount", S.Input.Number, { read: Number }),
  switch: field("Alerts", S.Switch),
  radio: field("Size", S.Radio.Group, options(SIZES)),
  tree: ({ set }) => <S.Tree {...named} data={PLACES} onClick={({ value }) => set(value)} />,
  grid: ({ set }) => (
    <S.Table virtual keygen="id" height={400} columns={columns} data={ROWS} onRowClick={({ name }) => set(name)} />
  ),
});
