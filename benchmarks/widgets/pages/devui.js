import dayjs from "dayjs";
import DevUI from "vue-devui";
import "vue-devui/style.css";
import { FRUITS, PLACES } from "./page.js";
import { showVue } from "./vue.js";

const field = (label, control) => `<d-form><d-form-item label="${label}">${control}</d-form-item></d-form>`;
const bound = (label, name, more = "", inner = "") =>
  field(label, `<d-${name} v-model="value" ${more}>${inner}</d-${name}>`);
const select = (label, options, more = "") => bound(label, "select", `:options="named(${options})" ${more}`);
const date = (label, name, empty) =>
  field(label, `<d-${name} :model-value="value ?? ${empty}" @update:model-value="value = iso($event)"/>`);
const iso = (day) => (Array.isArray(day) ? day.map(iso) : day && dayjs(day).format("YYYY-MM-DD"));
const named = (options) => options.map(({ value, label }) => ({ value, name: label }));
const suggest = (text) => FRUITS.map(({ label }) => label).filter((label) => label.includes(text));

showVue(
  {
    select: select("Fruit", "FRUITS"),
    search: select("Country", "COUNTRIES", "filter"),
    long: select("Item", "ITEMS"),
    multiple: select("Fruit", "FRUITS", "multiple"),
    "multiple/boxes": bound("Fruit", "checkbox-group", "", '<d-checkbox v-for="each in FRUITS" v-bind="each"/>'),
    suggest: bound("Fruit", "auto-complete", ':search-fn="suggest"'),
    date: date("Date", "date-picker-pro", "''"),
    time: bound("Time", "time-picker", 'format="hh:mm"'),
    range: date("Stay", "range-date-picker-pro", "['', '']"),
    slider: bound("Volume", "slider"),
    rating: bound("Stars", "rate"),
    number: bound("Amount", "input-number"),
    switch: bound("Alerts", "switch"),
    radio: bound("Size", "radio-group", "", '<d-radio v-for="own in SIZES" :value="own.value">{{own.label}}</d-radio>'),
    tree: '<d-tree :data="places" @select-change="value = $event.value"/>',
  },
  (app) => app.use(DevUI),
  { iso, named, suggest, places: structuredClone(PLACES) },
);
