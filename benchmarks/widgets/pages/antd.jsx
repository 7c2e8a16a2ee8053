import * as A from "antd";
import dayjs from "dayjs";
import { COUNTRIES, FRUITS, ITEMS, PLACES, ROWS, SIZES } from "./page.js";
import { showReact, useCountrySearch } from "./react.jsx";

const field =
  (label, draw) =>
  ({ value, set }) => (
    <A.Form layout="vertical">
      <A.Form.Item label={label} htmlFor="field">
        {draw({ id: "field", value, onChange: set })}
      </A.Form.Item>
    </A.Form>
  );
const dated = ({ id, value, onChange }, format = "YYYY-MM-DD") => ({
  id,
  value: value && dayjs(format === "HH:mm" ? `2030-01-01T${value}` : value),
  onChange: (day) => onChange(day?.format(format)),
});
const evented = ({ onChange, ...rest }) => ({ ...rest, onChange: (event) => onChange(event.target.value) });
const ranged = ({ id, value, onChange }) => ({
  id,
  value: value?.map((day) => dayjs(day)),
  onChange: (days) => onChange(days?.map((day) => day.format("YYYY-MM-DD"))),
});
const titled = ({ value, label, children }) => ({ key: value, title: label, children: children?.map(titled) });
const COLUMNS = ["Name", "City", "Stock"].map((title) => ({ title, dataIndex: title.toLowerCase(), width: 130 }));

function Remote(props) {
  const [options, onSearch] = useCountrySearch();
  return <A.Select {...props} options={options} showSearch={{ filterOption: false, onSearch }} />;
}

showReact({
  select: field("Fruit", (p) => <A.Select {...p} options={FRUITS} />),
  search: field("Country", (p) => <A.Select {...p} showSearch={{ optionFilterProp: "label" }} options={COUNTRIES} />),
  remote: field("Country", (p) => <Remote {...p} />),
  long: field("Item", (p) => <A.Select {...p} options={ITEMS} />),
  multiple: field("Fruit", (p) => <A.Select {...p} mode="multiple" options={FRUITS} />),
  tags: field("Tags", (p) => <A.Select {...p} mode="tags" />),
  suggest: field("Fruit", (p) => <A.AutoComplete {...p} options={FRUITS.map(({ label }) => ({ value: label }))} />),
  "nested/cascader": field("Place", (p) => (
    <A.Cascader id={p.id} options={PLACES} onChange={(path) => p.onChange(path.at(-1))} />
  )),
  "nested/tree": field("Place", (p) => <A.TreeSelect {...p} treeData={PLACES} />),
  date: field("Date", (p) => <A.DatePicker {...dated(p)} />),
  "date/european": field("Date", (p) => <A.DatePicker {...dated(p)} format="DD.MM.YYYY" />),
  "date/readonly": field("Date", (p) => <A.DatePicker {...dated(p)} inputReadOnly />),
  time: field("Time", (p) => <A.TimePicker {...dated(p, "HH:mm")} format="HH:mm" />),
  datetime: field("Start", (p) => <A.DatePicker {...dated(p, "YYYY-MM-DDTHH:mm")} showTime />),
  range: field("Stay", (p) => <A.DatePicker.RangePicker {...ranged(p)} />),
  slider: field("Volume", (p) => <A.Slider {...p} />),
  rating: field("Stars", (p) => <A.Rate {...p} />),
  number: field("Amount", (p) => <A.InputNumber {...p} />),
  switch: field("Alerts", (p) => <A.Switch {...p} />),
  radio: field("Size", (p) => <A.Radio.Group {...evented(p)} options={SIZES} />),
  "radio/segmented": field("Size", (p) => <A.Segmented {...p} options={SIZES} />),
  code: field("Code", (p) => <A.Input.OTP {...p} />),
  upload: ({ set }) => (
    <A.Upload beforeUpload={(file) => set(file.name) ?? false}>
      <A.Button>Upload</A.Button>
    </A.Upload>
  ),
  tree: ({ set }) => <A.Tree treeData={PLACES.map(titled)} onSelect={([key]) => set(key)} />,
  grid: ({ set }) => (
    <A.Table
      {...{ virtual: true, pagination: false, rowKey: "id", columns: COLUMNS, dataSource: ROWS }}
      scroll={{ x: 400, y: 400 }}
      onRow={({ name }) => ({ onClick: () => set(name) })}
    />
  ),
});
