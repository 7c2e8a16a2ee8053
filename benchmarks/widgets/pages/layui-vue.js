import Layui from "@layui/layui-vue";
import "@layui/layui-vue/lib/index.css";
import { PLACES } from "./page.js";
import { showVue } from "./vue.js";

const field = (label, control) =>
  `<lay-config-provider locale="en_US"><lay-form><lay-form-item label="${label}">${control}</lay-form-item></lay-form></lay-config-provider>`;
const bound = (label, name, more = "", inner = "") =>
  field(label, `<lay-${name} v-model="value" ${more}>${inner}</lay-${name}>`);
const select = (label, options, more = "") => bound(label, "select", `:options="${options}" ${more}`);
const titled = (places) => places?.map((own) => ({ id: own.value, title: own.label, children: titled(own.children) }));

showVue(
  {
    select: select("Fruit", "FRUITS"),
    search: select("Country", "COUNTRIES", "show-search"),
    long: select("Item", "ITEMS"),
    multiple: select("Fruit", "FRUITS", "multiple"),
    "multiple/boxes": bound(
      "Fruit",
      "checkbox-group",
      "",
      '<lay-checkbox v-for="own in FRUITS" skin="primary" v-bind="own"/>',
    ),
    tags: bound("Tags", "tag-input"),
    "nested/cascader": field(
      "Place",
      `<lay-cascader :options="PLACES" @update:model-value="value = $event.split('/').at(-1).trim()"/>`,
    ),
    "nested/tree": bound("Place", "tree-select", ':data="places"'),
    date: bound("Date", "date-picker"),
    time: bound("Time", "date-picker", 'type="time" format="HH:mm" input-format="HH:mm"'),
    range: bound("Stay", "date-picker", "range"),
    slider: bound("Volume", "slider"),
    rating: bound("Stars", "rate"),
    number: bound("Amount", "input-number"),
    switch: bound("Alerts", "switch"),
    radio: bound("Size", "radio-group", 'name="size"', '<lay-radio v-for="own in SIZES" v-bind="own"/>'),
    tree: '<lay-tree :data="places" @node-click="value = $event.id"/>',
  },
  (app) => app.use(Layui),
  { places: titled(PLACES) },
);
