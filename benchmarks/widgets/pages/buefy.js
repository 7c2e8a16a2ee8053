import "@mdi/font/css/materialdesignicons.css";
import Buefy from "buefy";
import "buefy/dist/css/buefy.css";
import dayjs from "dayjs";
import { showVue } from "./vue.js";

const field = (label, control) => `<b-field label="${label}">${control}</b-field>`;
const bound = (label, name, more = "") => field(label, `<b-${name} v-model="value" ${more}/>`);
const dropdown = (label, options, more = "") =>
  field(
    label,
    `<b-dropdown v-model="value" aria-role="list" scrollable ${more}>
      <template #trigger><b-button icon-right="menu-down" :label="labelOf(${options}, value)"/></template>
      <b-dropdown-item v-for="each in ${options}" :value="each.value" aria-role="listitem">{{ each.label }}</b-dropdown-item>
    </b-dropdown>`,
  );
const labelOf = (options, value) =>
  options.flatMap((each) => ([value].flat().includes(each.value) ? each.label : [])).join(", ") || "Choose";
const picker = (label, name, format, more = "") =>
  field(
    label,
    `<b-${name} :model-value="value?.length === 10 ? dayjs(value).toDate() : undefined" ${more}
      @update:model-value="value = written($event, '${format}')"/>`,
  );
const written = (to, format) =>
  Array.isArray(to) ? to.map((each) => written(each, format)) : dayjs(to).format(format);

showVue(
  {
    select: dropdown("Fruit", "FRUITS"),
    long: dropdown("Item", "ITEMS"),
    multiple: dropdown("Fruit", "FRUITS", "multiple"),
    remote: field(
      "Country",
      '<b-autocomplete :data="found" field="label" @typing="search" @select="value = $event?.value"/>',
    ),
    suggest: bound(
      "Fruit",
      "autocomplete",
      ':data="FRUITS.map((each) => each.label).filter((each) => each.includes(value))"',
    ),
    tags: bound("Tags", "taginput"),
    date: picker("Date", "datepicker", "YYYY-MM-DD"),
    "date/typed": picker("Date", "datepicker", "YYYY-MM-DD", "editable"),
    time: picker("Time", "timepicker", "HH:mm"),
    datetime: picker("Start", "datetimepicker", "YYYY-MM-DDTHH:mm"),
    range: picker("Stay", "datepicker", "YYYY-MM-DD", "range"),
    slider: bound("Volume", "slider"),
    rating: bound("Stars", "rate"),
    number: bound("Amount", "numberinput"),
    switch: '<b-switch v-model="value">Alerts</b-switch>',
    radio: field(
      "Size",
      '<b-radio v-for="each in SIZES" v-model="value" :native-value="each.value">{{ each.label }}</b-radio>',
    ),
    upload: '<b-upload @update:model-value="value = $event.name"><span class="button">Upload</span></b-upload>',
  },
  (app) => app.use(Buefy),
  { dayjs, labelOf, written },
);
