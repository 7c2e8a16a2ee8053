import * as F from "@alifd/next";
import "@alifd/next/dist/next.min.css";
import english from "@alifd/next/lib/locale/en-us";
import { COUNTRIES, FRUITS, ITEMS, PLACES, ROWS, SIZES } from "./page.js";
import { showReact, useCountrySearch } from "./react.jsx";

const field =
  (label, Widget, { read = (value) => value, ...props } = {}) =>
  ({ value, set }) => (
    <F.Form labelAlign="top" fullWidth>
      <F.Form.Item label={label}>
        <Widget id="own" defaultValue={value ?? undefined} onChange={(to) => set(read(to))} {...props} />
      </F.Form.Item>
    </F.Form>
  );
const iso = (format) => (day) => day?.format(format);
const keyed = (places) => places?.map((each) => ({ ...each, key: each.value, children: keyed(each.children) }));

function Remote(props) {
  const [found, search] = useCountrySearch();
  return <F.Select {...props} showSearch filterLocal={false} dataSource={found} onSearch={search} />;
}

showReact(
  {
    select: field("Fruit", F.Select, { dataSource: FRUITS }),
    search: field("Country", F.Select, { dataSource: COUNTRIES, showSearch: true }),
    remote: field("Country", Remote),
    long: field("Item", F.Select, { dataSource: ITEMS, useVirtual: true }),
    multiple: field("Fruit", F.Select, { dataSource: FRUITS, mode: "multiple" }),
    "multiple/boxes": field("Fruit", F.Checkbox.Group, { dataSource: FRUITS }),
    tags: field("Tags", F.Select, { mode: "tag" }),
    suggest: field("Fruit", F.Select.AutoComplete, { dataSource: FRUITS.map(({ label }) => label) }),
    "nested/cascader": field("Place", F.CascaderSelect, { dataSource: PLACES }),
    "nested/tree": field("Place", F.TreeSelect, { dataSource: keyed(PLACES) }),
    date: field("Date", F.DatePicker2, { read: iso("YYYY-MM-DD") }),
    time: field("Time", F.TimePicker2, { format: "HH:mm", read: iso("HH:mm") }),
    range: field("Stay", F.DatePicker2.RangePicker, { read: (days) => days?.map(iso("YYYY-MM-DD")) }),
    slider: field("Volume", F.Range),
    rating: field("Stars", F.Rating),
    number: field("Amount", F.NumberPicker),
    switch: field("Alerts", F.Switch),
    radio: field("Size", F.Radio.Group, { dataSource: SIZES }),
    upload: ({ set }) => (
      <F.Upload autoUpload={false} onSelect={([file]) => set(file.name)}>
        <F.Button>Upload</F.Button>
      </F.Upload>
    ),
    tree: ({ set }) => <F.Tree dataSource={keyed(PLACES)} onSelect={([key]) => set(key)} />,
    grid: ({ set }) => (
      <F.Table dataSource={ROWS} useVirtual maxBodyHeight={400} onRowClick={({ name }) => set(name)}>
        {["Name", "City", "Stock"].map((title) => (
          <F.Table.Column key={title} title={title} dataIndex={title.toLowerCase()} width={130} />
        ))}
      </F.Table>
    ),
  },
  ({ children }) => <F.ConfigProvider locale={english}>{children}</F.ConfigProvider>,
);
