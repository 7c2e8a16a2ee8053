import Idux from "@idux/components";
import { createGlobalConfig } from "@idux/components/config";
import { addIconDefinitions, IDUX_ICON_DEPENDENCIES } from "@idux/components/icon";
import "@idux/components/index.full.css";
import { enUS } from "@idux/components/locales";
import dayjs from "dayjs";
import { PLACES } from "./page.js";
import { showVue } from "./vue.js";

addIconDefinitions(IDUX_ICON_DEPENDENCIES);

const field = (label, control) => `<ix-form><ix-form-item label="${label}">${control}</ix-form-item></ix-form>`;
const bound = (label, name, more = "") => field(label, `<ix-${name} v-model:value="value" ${more}/>`);
const select = (label, options, more = "") => bound(label, "select", `:dataSource="${options}" getKey="value" ${more}`);
const moment = (label, name, format, more = "") =>
  field(label, `<ix-${name} :value="day(value)" @update:value="value = iso($event, '${format}')" ${more}/>`);
const iso = (day, format) => (Array.isArray(day) ? day.map((each) => iso(each, format)) : dayjs(day).format(format));
const day = (text) =>
  Array.isArray(text)
    ? text.map(day)
    : text
      ? dayjs(text.length < 6 ? `2020-01-01T${text}` : text).toDate()
      : undefined;
const keyed = (places) => places?.map((each) => ({ ...each, key: each.value, children: keyed(each.children) }));
const columns = ["Name", "City", "Stock"].map((title) => ({ title, dataKey: title.toLowerCase() }));

showVue(
  {
    select: select("Fruit", "FRUITS"),
    search: select("Country", "COUNTRIES", "searchable"),
    long: select("Item", "ITEMS", "virtual"),
    multiple: select("Fruit", "FRUITS", "multiple"),
    "multiple/boxes": bound("Fruit", "checkbox-group", ':dataSource="FRUITS"'),
    "nested/cascader": bound("Place", "cascader", ':dataSource="places" :fullPath="false"'),
    "nested/tree": bound("Place", "tree-select", ':dataSource="places"'),
    date: moment("Date", "date-picker", "YYYY-MM-DD"),
    time: moment("Time", "time-picker", "HH:mm", 'format="HH:mm"'),
    range: moment("Stay", "date-range-picker", "YYYY-MM-DD"),
    slider: bound("Volume", "slider"),
    rating: bound("Stars", "rate"),
    number: bound("Amount", "input-number"),
    switch: field("Alerts", '<ix-switch v-model:checked="value"/>'),
    radio: bound("Size", "radio-group", ':dataSource="SIZES"'),
    tree: '<ix-tree :dataSource="places" @update:selectedKeys="value = $event[0]"/>',
    grid: `<ix-table :columns="columns" :dataSource="ROWS" getKey="id" :pagination="false" virtual :scroll="{height: 400}"
      :customAdditional="{bodyRow: ({record}) => ({onClick: () => value = record.name})}"/>`,
  },
  (app) => app.use(Idux).use(createGlobalConfig({ locale: enUS })),
  { iso, day, columns, places: keyed(PLACES) },
);
