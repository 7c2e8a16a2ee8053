import dayjs from "dayjs";
import Keen from "keen-ui";
import "keen-ui/dist/keen-ui.css";
import Vue from "vue";
import { showVue2 } from "./vue2.js";

Vue.use(Keen);

const below = (label, inner) => `<p>${label}</p>${inner}`;
const select = (label, options) =>
  `<ui-select label="${label}" :options="${options}" :value="find(${options}, value) || ''" @input="value = $event.value"`;

showVue2(
  {
    select: `${select("Fruit", "FRUITS")}/>`,
    search: `${select("Country", "COUNTRIES")} has-search/>`,
    long: `${select("Item", "ITEMS")}/>`,
    multiple: `<ui-select label="Fruit" multiple :options="FRUITS" :value="value.map((own) => find(FRUITS, own))"
      @input="value = $event.map((own) => own.value)"/>`,
    "multiple/boxes": '<ui-checkbox-group label="Fruit" :options="FRUITS" v-model="value"/>',
    suggest: '<ui-autocomplete label="Fruit" :suggestions="FRUITS.map(({ label }) => label)" v-model="value"/>',
    date: `<ui-datepicker label="Date" :value="value && dayjs(value).toDate()"
      @input="value = dayjs($event).format('YYYY-MM-DD')"/>`,
    slider: below("Volume", '<ui-slider v-model="value" :step="1" show-marker/>'),
    number: '<ui-textbox label="Amount" type="number" v-model.number="value"/>',
    switch: '<ui-switch v-model="value">Alerts</ui-switch>',
    radio: '<ui-radio-group label="Size" name="size" :options="SIZES" v-model="value"/>',
    upload: '<ui-fileupload name="own" label="Upload" @change="value = $event[0].name"/>',
  },
  { dayjs },
);
