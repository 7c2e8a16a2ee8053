import * as S from "@douyinfe/semi-ui";
import "@douyinfe/semi-ui/react19-adapter";
import english from "@douyinfe/semi-ui/lib/es/locale/source/en_US";
import dayjs from "dayjs";
import { COUNTRIES, FRUITS, ITEMS, PLACES, ROWS, SIZES } from "./page.js";
import { showReact } from "./react.jsx";

const field =
  (label, Widget, { read = (value) => value, ...props } = {}) =>
  ({ value, set }) => (
    <S.Form>
      <Widget field="own" label={label} initValue={value ?? undefined} onChange={(to) => set(read(to))} {...props} />
    </S.Form>
  );
const wide = (optionList, props) => ({ optionList, style: { width: 300 }, ...props });
const iso = (format) => (day) => day && dayjs(day).format(format);
const keyed = (places) => places?.map((each) => ({ ...each, key: each.value, children: keyed(each.children) }));
const columns = ["Name", "City", "Stock"].map((title) => ({ title, dataIndex: title.toLowerCase(), width: 130 }));
const { Form } = S;

showReact(
  {
    select: field("Fruit", Form.Select, wide(FRUITS)),
    search: field("Country", Form.Select, wide(COUNTRIES, { filter: true })),
    long: field("Item", Form.Select, wide(ITEMS, { virtualize: { height: 270, width: "100%", itemSize: 36 } })),
    multiple: field("Fruit", Form.Select, wide(FRUITS, { multiple: true })),
    "multiple/boxes": field("Fruit", Form.CheckboxGroup, { options: FRUITS }),
    tags: field("Tags", Form.TagInput),
    suggest: field("Fruit", Form.AutoComplete, { data: FRUITS.map(({ label }) => label) }),
    "nested/cascader": field("Place", Form.Cascader, { treeData: PLACES, read: (path) => path.at(-1) }),
    "nested/tree": field("Place", Form.TreeSelect, { treeData: keyed(PLACES), style: { width: 300 } }),
    date: field("Date", Form.DatePicker, { read: iso("YYYY-MM-DD") }),
    time: field("Time", Form.TimePicker, { format: "HH:mm", read: iso("HH:mm") }),
    range: field("Stay", Form.DatePicker, { type: "dateRange", read: (days) => days?.map(iso("YYYY-MM-DD")) }),
    slider: field("Volume", Form.Slider),
    rating: field("Stars", Form.Rating),
    number: field("Amount", Form.InputNumber),
    switch: field("Alerts", Form.Switch),
    radio: field("Size", Form.RadioGroup, { options: SIZES, read: ({ target }) => target.value }),
    code: field("Code", Form.PinCode),
    upload: ({ set }) => (
      <S.Upload action="" uploadTrigger="custom" onFileChange={([file]) => set(file.name)}>
        <S.Button>Upload</S.Button>
      </S.Upload>
    ),
    tree: ({ set }) => <S.Tree treeData={keyed(PLACES)} onSelect={(key) => set(key)} />,
    grid: ({ set }) => (
      <S.Table
        {...{ columns, dataSource: ROWS, rowKey: "id", pagination: false, virtualized: true }}
        scroll={{ y: 400, x: 400 }}
        onRow={({ name }) => ({ onClick: () => set(name) })}
      />
    ),
  },
  ({ children }) => <S.LocaleProvider locale={english}>{children}</S.LocaleProvider>,
);
