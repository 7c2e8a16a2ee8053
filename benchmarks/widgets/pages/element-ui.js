import Element from "element-ui";
import locale from "element-ui/lib/locale/lang/en";
import "element-ui/lib/theme-chalk/index.css";
import Vue from "vue";
import { FRUITS } from "./page.js";
import { showVue2 } from "./vue2.js";

Vue.use(Element, { locale });

const field = (label, control) => `<el-form><el-form-item label="${label}">${control}</el-form-item></el-form>`;
const bound = (label, name, more = "", inner = "") =>
  field(label, `<el-${name} v-model="value" ${more}>${inner}</el-${name}>`);
const select = (label, options, more = "") =>
  bound(label, "select", more, `<el-option v-for="own in ${options}" :key="own.value" v-bind="own"/>`);
const boxes = (name, options) => `<el-${name} v-for="own in ${options}" :label="own.value">{{own.label}}</el-${name}>`;
const suggest = (text, offer) =>
  offer(FRUITS.filter(({ label }) => label.includes(text)).map(({ label }) => ({ value: label })));

showVue2(
  {
    select: select("Fruit", "FRUITS"),
    search: select("Country", "COUNTRIES", "filterable"),
    remote: select("Country", "found", 'filterable remote :remote-method="search"'),
    long: select("Item", "ITEMS"),
    multiple: select("Fruit", "FRUITS", "multiple"),
    "multiple/boxes": bound("Fruit", "checkbox-group", "", boxes("checkbox", "FRUITS")),
    tags: select("Tags", "[]", "multiple filterable allow-create default-first-option"),
    suggest: bound("Fruit", "autocomplete", ':fetch-suggestions="suggest"'),
    nested: bound("Place", "cascader", ':options="PLACES" :props="{emitPath: false}"'),
    date: bound("Date", "date-picker", 'value-format="yyyy-MM-dd"'),
    time: bound("Time", "time-picker", 'format="HH:mm" value-format="HH:mm"'),
    range: bound("Stay", "date-picker", 'type="daterange" value-format="yyyy-MM-dd"'),
    slider: bound("Volume", "slider"),
    rating: bound("Stars", "rate"),
    number: bound("Amount", "input-number"),
    switch: bound("Alerts", "switch"),
    radio: bound("Size", "radio-group", "", boxes("radio", "SIZES")),
    tree: '<el-tree :data="PLACES" @node-click="value = $event.value"/>',
  },
  { suggest },
);
