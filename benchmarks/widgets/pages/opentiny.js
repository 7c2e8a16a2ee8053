import * as T from "@opentiny/vue";
import { enUS, initI18n } from "@opentiny/vue-locale";
import { createI18n } from "vue-i18n";
import { PLACES } from "./page.js";
import { showVue } from "./vue.js";

const item = (label, inner) =>
  `<tiny-form label-position="top"><tiny-form-item label="${label}">${inner}</tiny-form-item></tiny-form>`;
const field = (label, name, more = "", inner = "") =>
  item(label, `<tiny-${name} v-model="value" ${more}>${inner}</tiny-${name}>`);
const each = (name, options) =>
  `<tiny-${name} v-for="own in ${options}" :key="own.value" :label="own.value">{{ own.label }}</tiny-${name}>`;
const select = (label, options, more = "") => field(label, "select", `:options="${options}" ${more}`);
const nodes = (places) =>
  places?.map(({ value, label, children }) => ({ id: value, label, children: nodes(children) }));
const columns = ["Name", "City", "Stock"].map((title) => ({ title, field: title.toLowerCase() }));
const DAYS = 'value-format="yyyy-MM-dd"';

showVue(
  {
    select: select("Fruit", "FRUITS"),
    search: select("Country", "COUNTRIES", "filterable"),
    remote: select("Country", "found", 'filterable remote :remote-method="search"'),
    long: select("Item", "ITEMS", "optimization"),
    multiple: select("Fruit", "FRUITS", "multiple"),
    "multiple/boxes": field("Fruit", "checkbox-group", "", each("checkbox", "FRUITS")),
    suggest: field("Fruit", "autocomplete", ':fetch-suggestions="(text, give) => give(suggest(text, FRUITS))"'),
    "nested/cascader": field("Place", "cascader", ':options="PLACES" :props="{ emitPath: false }"'),
    "nested/tree": field("Place", "tree-select", ':tree-op="{ data: tree }" value-field="id"'),
    date: field("Date", "date-picker", DAYS),
    time: field("Time", "time-picker", 'format="HH:mm" value-format="HH:mm"'),
    range: field("Stay", "date-picker", `type="daterange" ${DAYS}`),
    slider: field("Volume", "slider"),
    rating: field("Stars", "rate"),
    number: field("Amount", "numeric"),
    switch: field("Alerts", "switch"),
    radio: field("Size", "radio-group", "", each("radio", "SIZES")),
    upload:
      '<tiny-file-upload action="#" :auto-upload="false" @change="(file) => value = file.name"><template #trigger><tiny-button>Upload</tiny-button></template></tiny-file-upload>',
    tree: '<tiny-tree :data="tree" @node-click="(node) => node.children || (value = node.id)"/>',
    grid: '<tiny-grid :columns="columns" :data="ROWS" :height="400" @cell-click="({ row }) => value = row.name"/>',
  },
  (app) => {
    for (const [name, part] of Object.entries(T)) if (/^Tiny[A-Z]/.test(name)) app.component(name, part);
    app.use(initI18n({ i18n: { locale: "enUS" }, createI18n, messages: { enUS } }));
  },
  {
    columns,
    tree: nodes(PLACES),
    suggest: (text, all) => all.filter(({ label }) => label.includes(text)).map(({ label }) => ({ value: label })),
  },
);
