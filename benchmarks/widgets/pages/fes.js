import * as Fes from "@fesjs/fes-design/dist/fes-design.esm-browser.js";
import "@fesjs/fes-design/dist/fes-design.css";
import dayjs from "dayjs";
import { showVue } from "./vue.js";

const field = (label, control) =>
  `<f-config-provider :locale="enUS"><f-form><f-form-item label="${label}">${control}</f-form-item></f-form></f-config-provider>`;
const bound = (label, name, more = "") => field(label, `<f-${name} v-model="value" ${more}/>`);
const select = (label, options, more = "") => bound(label, "select", `:options="${options}" ${more}`);
const date = (label, more = "") =>
  field(label, `<f-date-picker :model-value="stamp(value)" @update:model-value="value = iso($event)" ${more}/>`);
const iso = (day) => (Array.isArray(day) ? day.map(iso) : day && dayjs(day).format("YYYY-MM-DD"));
const stamp = (text) => (Array.isArray(text) ? text.map(stamp) : text ? +dayjs(text) : undefined);

showVue(
  {
    select: select("Fruit", "FRUITS"),
    search: select("Country", "COUNTRIES", "filterable"),
    remote: select("Country", "found", 'filterable remote @search="search"'),
    long: select("Item", "ITEMS"),
    multiple: select("Fruit", "FRUITS", "multiple"),
    "multiple/boxes": bound("Fruit", "checkbox-group", ':options="FRUITS"'),
    tags: select("Tags", "[]", "multiple filterable tag"),
    "nested/cascader": bound("Place", "select-cascader", ':data="PLACES"'),
    "nested/tree": bound("Place", "select-tree", ':data="PLACES"'),
    date: date("Date"),
    time: bound("Time", "time-picker", 'format="HH:mm"'),
    range: date("Stay", 'type="daterange"'),
    rating: bound("Stars", "rate"),
    number: bound("Amount", "input-number"),
    switch: bound("Alerts", "switch"),
    radio: bound("Size", "radio-group", ':options="SIZES"'),
    tree: '<f-tree :data="PLACES" @select="value = $event.selectedKeys[0]"/>',
    grid: `<f-table :data="ROWS" virtual-scroll :height="400" row-key="id" @row-click="value = $event.row.name">
      <f-table-column v-for="title in ['Name', 'City', 'Stock']" :label="title" :prop="title.toLowerCase()"/></f-table>`,
  },
  (app) => app.use(Fes.default),
  { iso, stamp, enUS: Fes.enUS },
);
