import Aura from "@primeuix/themes/aura";
import dayjs from "dayjs";
import * as P from "primevue";
import PrimeVue from "primevue/config";
import { PLACES } from "./page.js";
import { showVue } from "./vue.js";

const USED =
  "Select MultiSelect AutoComplete CascadeSelect DatePicker Slider Rating InputNumber InputMask InputOtp ToggleSwitch SelectButton Listbox Tree";
const OPTIONS = 'option-label="label" option-value="value"';
const field = (label, name, more = "", model = 'v-model="value"') =>
  `<label id="label" for="field" style="display: block">${label}</label>
  <p-${name} ${model} input-id="field" aria-labelledby="label" fluid ${more}/>`;
const dated = (format) =>
  `:default-value="value && dayjs(value).toDate()" @value-change="value = dayjs($event).format('${format}')"`;
const node = ({ value, label, children }) => ({ key: value, label, children: children?.map(node) });

showVue(
  {
    select: field("Fruit", "Select", `:options="FRUITS" ${OPTIONS}`),
    search: field("Country", "Select", `:options="COUNTRIES" filter ${OPTIONS}`),
    long: field("Item", "Select", `:options="ITEMS" :virtual-scroller-options="{itemSize: 38}" ${OPTIONS}`),
    multiple: field("Fruit", "MultiSelect", `:options="FRUITS" ${OPTIONS}`),
    "multiple/chips": field("Fruit", "MultiSelect", `:options="FRUITS" display="chip" ${OPTIONS}`),
    remote: field(
      "Country",
      "AutoComplete",
      `:suggestions="found" option-label="label" force-selection @complete="search($event.query)"`,
      '@option-select="value = $event.value.value"',
    ),
    tags: field("Tags", "AutoComplete", 'multiple :typeahead="false"'),
    nested: field(
      "Place",
      "CascadeSelect",
      `:options="PLACES" option-group-label="label" :option-group-children="['children', 'children']" ${OPTIONS}`,
    ),
    date: field("Date", "DatePicker", "", dated("YYYY-MM-DD")),
    slider: field("Volume", "Slider"),
    rating: field("Stars", "Rating"),
    number: field("Amount", "InputNumber"),
    phone: field("Phone", "InputMask", 'mask="(999) 999-9999" unmask'),
    code: field("Code", "InputOtp", ':length="6"'),
    switch: field("Alerts", "ToggleSwitch"),
    "radio/buttons": field("Size", "SelectButton", `:options="SIZES" ${OPTIONS}`),
    "radio/list": field("Size", "Listbox", `:options="SIZES" ${OPTIONS}`),
    tree: '<p-Tree :value="nodes" selection-mode="single" @node-select="value = $event.key"/>',
  },
  (app) => {
    app.use(PrimeVue, { theme: { preset: Aura } });
    for (const [name, part] of Object.entries(P)) if (USED.split(" ").includes(name)) app.component(`p-${name}`, part);
  },
  { dayjs, nodes: PLACES.map(node) },
);
