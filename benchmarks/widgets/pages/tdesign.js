import TDesign from "tdesign-vue-next";
import english from "tdesign-vue-next/es/locale/en_US.mjs";
import "tdesign-vue-next/es/style/index.css";
import { showVue } from "./vue.js";

const inEnglish = (inner) => `<t-config-provider :global-config="english">${inner}</t-config-provider>`;
const field = (label, name, more = "") =>
  inEnglish(`<t-form><t-form-item label="${label}"><t-${name} :model-value="value ?? undefined"
    @update:model-value="value = $event" ${more}/></t-form-item></t-form>`);
const columns = ["Name", "City", "Stock"].map((title) => ({ title, colKey: title.toLowerCase() }));

showVue(
  {
    select: field("Fruit", "select", ':options="FRUITS"'),
    search: field("Country", "select", ':options="COUNTRIES" filterable'),
    remote: field("Country", "select", ':options="found" filterable @search="search"'),
    long: field("Item", "select", `:options="ITEMS" :scroll="{type: 'virtual'}"`),
    multiple: field("Fruit", "select", ':options="FRUITS" multiple'),
    "multiple/boxes": field("Fruit", "checkbox-group", ':options="FRUITS"'),
    tags: field("Tags", "tag-input"),
    suggest: field("Fruit", "auto-complete", ':options="FRUITS.map((each) => each.label)"'),
    "nested/cascader": field("Place", "cascader", ':options="PLACES"'),
    "nested/tree": field("Place", "tree-select", ':data="PLACES"'),
    date: field("Date", "date-picker"),
    time: field("Time", "time-picker", 'format="HH:mm"'),
    range: field("Stay", "date-range-picker"),
    slider: field("Volume", "slider"),
    rating: field("Stars", "rate"),
    number: field("Amount", "input-number"),
    switch: field("Alerts", "switch"),
    radio: field("Size", "radio-group", ':options="SIZES"'),
    upload: inEnglish('<t-upload :auto-upload="false" @change="([file]) => value = file.name"/>'),
    tree: '<t-tree :data="PLACES" activable @active="([key]) => value = key"/>',
    grid: `<t-table :columns="columns" :data="ROWS" row-key="id" :height="400" :scroll="{type: 'virtual'}"
      @row-click="({row}) => value = row.name"/>`,
  },
  (app) => app.use(TDesign),
  { columns, english },
);
