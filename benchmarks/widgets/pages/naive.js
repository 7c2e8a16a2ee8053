import naive from "naive-ui";
import { showVue } from "./vue.js";

const field = (label, control) => `<n-form><n-form-item label="${label}">${control}</n-form-item></n-form>`;
const select = (label, options, more = "") =>
  field(label, `<n-select v-model:value="value" :options="${options}" ${more}/>`);
const date = (label, more = 'value-format="yyyy-MM-dd"') =>
  field(label, `<n-date-picker v-model:formatted-value="value" ${more}/>`);
const columns = ["Name", "City", "Stock"].map((title) => ({ title, key: title.toLowerCase() }));

showVue(
  {
    select: select("Fruit", "FRUITS"),
    search: select("Country", "COUNTRIES", "filterable"),
    remote: select("Country", "found", 'filterable remote @search="search"'),
    long: select("Item", "ITEMS"),
    multiple: select("Fruit", "FRUITS", "multiple"),
    "nested/cascader": field("Place", '<n-cascader v-model:value="value" :options="PLACES" check-strategy="child"/>'),
    "nested/tree": field("Place", '<n-tree-select v-model:value="value" :options="PLACES" key-field="value"/>'),
    date: date("Date"),
    time: field("Time", '<n-time-picker v-model:formatted-value="value" format="HH:mm"/>'),
    range: date("Stay", 'type="daterange" value-format="yyyy-MM-dd"'),
    slider: field("Volume", '<n-slider v-model:value="value"/>'),
    rating: field("Stars", '<n-rate v-model:value="value"/>'),
    number: field("Amount", '<n-input-number v-model:value="value"/>'),
    switch: field("Alerts", '<n-switch v-model:value="value"/>'),
    radio: field(
      "Size",
      '<n-radio-group v-model:value="value"><n-radio v-for="each in SIZES" v-bind="each"/></n-radio-group>',
    ),
    upload: `<n-upload :default-upload="false" @change="({file}) => value = file.name"><n-button>Upload</n-button></n-upload>`,
    grid: `<n-data-table :columns="columns" :data="ROWS" :max-height="400" virtual-scroll :row-key="(row) => row.id"
      :row-props="(row) => ({onClick: () => value = row.name})"/>`,
  },
  (app) => app.use(naive),
  { columns },
);
