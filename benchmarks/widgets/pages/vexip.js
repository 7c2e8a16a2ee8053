import dayjs from "dayjs";
import { enUSLocale, install } from "vexip-ui";
import "vexip-ui/css/index.css";
import { showVue } from "./vue.js";

const field = (label, control) => `<vxp-form><vxp-form-item label="${label}">${control}</vxp-form-item></vxp-form>`;
const bound = (label, name, more = "") => field(label, `<vxp-${name} v-model:value="value" ${more}/>`);
const select = (label, options, more = "") => bound(label, "select", `:options="${options}" ${more}`);
const date = (label, more = "") =>
  field(label, `<vxp-date-picker :value="value ?? undefined" @update:value="value = iso($event)" ${more}/>`);
const iso = (day) => (Array.isArray(day) ? day.map(iso) : day && dayjs(day).format("YYYY-MM-DD"));

showVue(
  {
    select: select("Fruit", "FRUITS"),
    search: select("Country", "COUNTRIES", "filter"),
    long: select("Item", "ITEMS"),
    multiple: select("Fruit", "FRUITS", "multiple"),
    "multiple/boxes": bound("Fruit", "checkbox-group", ':options="FRUITS"'),
    tags: select("Tags", "[]", "multiple filter creatable"),
    suggest: bound("Fruit", "auto-complete", ':options="FRUITS.map(({ label }) => label)" filter'),
    nested: field("Place", '<vxp-cascader :options="PLACES" @update:value="value = $event.at(-1)"/>'),
    date: date("Date"),
    time: field("Time", '<vxp-time-picker format="HH:mm" @update:value="value = $event.slice(0, 5)"/>'),
    range: date("Stay", "range"),
    slider: bound("Volume", "slider"),
    number: bound("Amount", "number-input"),
    switch: bound("Alerts", "switch"),
    radio: bound(
      "Size",
      "radio-group",
      ':options="SIZES.map(({ value, label }) => ({ label: value, content: label }))"',
    ),
    tree: `<vxp-tree :data="PLACES" no-build-tree :key-config="{id: 'value'}" @node-select="value = $event.value"/>`,
    grid: `<vxp-table :data="ROWS" virtual :height="400" :row-height="40" @row-click="value = $event.row.name">
      <vxp-table-column v-for="title in ['Name', 'City', 'Stock']" :name="title" :id-key="title.toLowerCase()"/></vxp-table>`,
  },
  (app) => app.use(install, { prefix: "Vxp", locale: enUSLocale() }),
  { iso },
);
