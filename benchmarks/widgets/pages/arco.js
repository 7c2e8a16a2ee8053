import Arco from "@arco-design/web-vue";
import "@arco-design/web-vue/dist/arco.css";
import { addI18nMessages, useLocale } from "@arco-design/web-vue";
import english from "@arco-design/web-vue/es/locale/lang/en-us";
import { showVue } from "./vue.js";

addI18nMessages({ "en-US": english });
useLocale("en-US");

const field = (label, name, more = "") =>
  `<a-form :model="{}"><a-form-item label="${label}"><a-${name} v-model="value" ${more}/></a-form-item></a-form>`;
const names = `:field-names="{key: 'value', title: 'label'}"`;
const columns = ["Name", "City", "Stock"].map((title) => ({ title, dataIndex: title.toLowerCase() }));

showVue(
  {
    select: field("Fruit", "select", ':options="FRUITS"'),
    search: field("Country", "select", ':options="COUNTRIES" allow-search'),
    remote: field("Country", "select", ':options="found" allow-search :filter-option="false" @search="search"'),
    long: field("Item", "select", ':options="ITEMS" :virtual-list-props="{height: 200}"'),
    multiple: field("Fruit", "select", ':options="FRUITS" multiple'),
    "multiple/boxes": field("Fruit", "checkbox-group", ':options="FRUITS"'),
    tags: field("Tags", "input-tag"),
    suggest: field("Fruit", "auto-complete", ':data="FRUITS.map((each) => each.label)"'),
    "nested/cascader": field("Place", "cascader", ':options="PLACES"'),
    "nested/tree": field("Place", "tree-select", `:data="PLACES" ${names}`),
    date: field("Date", "date-picker"),
    time: field("Time", "time-picker", 'format="HH:mm"'),
    datetime: field("Start", "date-picker", 'show-time format="YYYY-MM-DD HH:mm" value-format="YYYY-MM-DDTHH:mm"'),
    range: field("Stay", "range-picker"),
    slider: field("Volume", "slider"),
    rating: field("Stars", "rate"),
    number: field("Amount", "input-number"),
    switch: field("Alerts", "switch"),
    radio: field("Size", "radio-group", ':options="SIZES"'),
    code: field("Code", "verification-code"),
    upload: `<a-upload :auto-upload="false" @change="([file]) => value = file.name">
      <template #upload-button><a-button>Upload</a-button></template></a-upload>`,
    tree: `<a-tree :data="PLACES" ${names} :default-expand-all="false" @select="([key]) => value = key"/>`,
    grid: `<a-table :columns="columns" :data="ROWS" row-key="id" :pagination="false"
      :virtual-list-props="{height: 400}" @row-click="(row) => value = row.name"/>`,
  },
  (app) => app.use(Arco),
  { columns },
);
