import "@mdi/font/css/materialdesignicons.css";
import dayjs from "dayjs";
import { createVuetify } from "vuetify/dist/vuetify.esm.js";
import "vuetify/dist/vuetify.css";
import { showVue } from "./vue.js";

const field = (label, name, more = "") => `<v-${name} v-model="value" label="${label}" ${more}/>`;
const captioned = (label, control) => `<v-label>${label}</v-label><div>${control}</div>`;
const items = (options) => `:items="${options}" item-title="label"`;
const columns = ["Name", "City", "Stock"].map((title) => ({ title, key: title.toLowerCase() }));
const iso = (day) => dayjs(day).format("YYYY-MM-DD");

showVue(
  {
    select: field("Fruit", "select", items("FRUITS")),
    search: field("Country", "autocomplete", items("COUNTRIES")),
    remote: field("Country", "autocomplete", `${items("found")} no-filter @update:search="search"`),
    long: field("Item", "select", items("ITEMS")),
    multiple: field("Fruit", "select", `${items("FRUITS")} multiple`),
    "multiple/chips": field("Fruit", "autocomplete", `${items("FRUITS")} multiple chips closable-chips`),
    tags: field("Tags", "combobox", "multiple chips"),
    suggest: field("Fruit", "combobox", ':items="FRUITS.map((each) => each.label)"'),
    date: '<v-date-input label="Date" :model-value="value" @update:model-value="value = iso($event)"/>',
    slider: field("Volume", "slider", ':step="1"'),
    rating: captioned("Stars", '<v-rating v-model="value"/>'),
    number: field("Amount", "number-input"),
    switch: field("Alerts", "switch"),
    radio: '<v-radio-group v-model="value" label="Size"><v-radio v-for="each in SIZES" v-bind="each"/></v-radio-group>',
    "radio/buttons": captioned(
      "Size",
      '<v-btn-toggle v-model="value"><v-btn v-for="each in SIZES" :value="each.value" :text="each.label"/></v-btn-toggle>',
    ),
    code: captioned("Code", '<v-otp-input v-model="value"/>'),
    upload: '<v-file-input label="Upload" @update:model-value="value = $event.name"/>',
    tree: `<v-treeview ${items("PLACES")} activatable @update:activated="value = $event[0]"/>`,
    grid: '<v-data-table-virtual :headers="columns" :items="ROWS" height="400" fixed-header @click:row="(_, {item}) => value = item.name"/>',
  },
  (app) => app.use(createVuetify()),
  { columns, iso },
);
