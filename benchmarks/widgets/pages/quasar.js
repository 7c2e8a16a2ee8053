import "@quasar/extras/material-icons/material-icons.css";
import * as components from "quasar/dist/quasar.client.js";
import { Quasar } from "quasar/dist/quasar.client.js";
import "quasar/dist/quasar.css";
import { ref } from "vue";
import { COUNTRIES } from "./page.js";
import { showVue } from "./vue.js";

const field = (label, name, more = "") => `<q-${name} v-model="value" label="${label}" ${more}/>`;
const captioned = (label, control) => `<label>${label}</label><div>${control}</div>`;
const select = (label, options, more = "") =>
  field(label, "select", `:options="${options}" emit-value map-options ${more}`);
const columns = ["Name", "City", "Stock"].map((label) => ({ label, name: label, field: label.toLowerCase() }));
const matching = ref(COUNTRIES);
const filter = (text, update) =>
  update(() => {
    matching.value = COUNTRIES.filter(({ value }) => value.includes(text.toLowerCase()));
  });

showVue(
  {
    select: select("Fruit", "FRUITS"),
    search: select("Country", "matching", 'use-input @filter="filter"'),
    remote: select("Country", "found", 'use-input @filter="(text, update) => search(text).then(() => update())"'),
    long: select("Item", "ITEMS"),
    multiple: select("Fruit", "FRUITS", "multiple"),
    "multiple/chips": select("Fruit", "FRUITS", "multiple use-chips"),
    tags: field("Tags", "select", 'use-input use-chips multiple hide-dropdown-icon new-value-mode="add-unique"'),
    date: `<q-input v-model="value" label="Date" mask="####-##-##"><template #append><q-icon name="event">
      <q-popup-proxy><q-date v-model="value" mask="YYYY-MM-DD"/></q-popup-proxy></q-icon></template></q-input>`,
    "date/calendar": captioned("Date", '<q-date v-model="value" mask="YYYY-MM-DD" minimal/>'),
    phone: field("Phone", "input", 'mask="(###) ###-####" unmasked-value'),
    slider: captioned("Volume", '<q-slider v-model="value"/>'),
    rating: captioned("Stars", '<q-rating v-model="value"/>'),
    number: '<q-input v-model.number="value" label="Amount" type="number"/>',
    switch: field("Alerts", "toggle"),
    radio: captioned("Size", '<q-option-group v-model="value" :options="SIZES"/>'),
    "radio/buttons": captioned("Size", '<q-btn-toggle v-model="value" :options="SIZES"/>'),
    upload: '<q-file label="Upload" :model-value="null" @update:model-value="value = $event.name"/>',
    tree: '<q-tree :nodes="PLACES" node-key="value" v-model:selected="value"/>',
    grid: `<q-table :columns="columns" :rows="ROWS" style="height: 400px" virtual-scroll :rows-per-page-options="[0]"
      @row-click="(_, row) => value = row.name"/>`,
  },
  (app) => app.use(Quasar, { components }),
  { columns, matching, filter },
);
