import Antd from "ant-design-vue";
import "ant-design-vue/dist/reset.css";
import { PLACES } from "./page.js";
import { showVue } from "./vue.js";

const item = (label, inner) =>
  `<a-form layout="vertical"><a-form-item label="${label}" name="own">${inner}</a-form-item></a-form>`;
const field = (label, name, more = "") => item(label, `<a-${name} v-model:value="value" ${more}/>`);
const select = (label, options, more = "") => field(label, "select", `:options="${options}" ${more}`);
const nodes = (places) =>
  places?.map(({ value, label, children }) => ({ key: value, title: label, children: nodes(children) }));
const columns = ["Name", "City", "Stock"].map((title) => ({ title, dataIndex: title.toLowerCase() }));
const DAYS = 'value-format="YYYY-MM-DD"';

showVue(
  {
    select: select("Fruit", "FRUITS"),
    search: select("Country", "COUNTRIES", 'show-search option-filter-prop="label"'),
    long: select("Item", "ITEMS"),
    multiple: select("Fruit", "FRUITS", 'mode="multiple"'),
    tags: select("Tags", "[]", 'mode="tags"'),
    "nested/cascader": item("Place", '<a-cascader :options="PLACES" @change="(path) => value = path.at(-1)"/>'),
    "nested/tree": field("Place", "tree-select", ':tree-data="PLACES"'),
    date: field("Date", "date-picker", DAYS),
    time: field("Time", "time-picker", 'format="HH:mm" value-format="HH:mm"'),
    range: field("Stay", "range-picker", DAYS),
    slider: field("Volume", "slider"),
    rating: field("Stars", "rate"),
    number: field("Amount", "input-number"),
    switch: item("Alerts", '<a-switch v-model:checked="value"/>'),
    radio: field("Size", "radio-group", ':options="SIZES"'),
    tree: '<a-tree :tree-data="tree" @select="([key]) => value = key"/>',
    grid: `<a-table :columns="columns" :data-source="ROWS" :pagination="false" :scroll="{ y: 400 }"
      :custom-row="(row) => ({ onClick: () => value = row.name })"/>`,
  },
  (app) => app.use(Antd),
  { columns, tree: nodes(PLACES) },
);
