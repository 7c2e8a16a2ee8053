import { VueDatePicker } from "@vuepic/vue-datepicker";
import "@vuepic/vue-datepicker/dist/main.css";
import Multiselect from "vue-multiselect";
import "vue-multiselect/dist/vue-multiselect.css";
import VueSelect from "vue-select";
import "vue-select/dist/vue-select.css";
import { showVue } from "./vue.js";

const below = (label, inner) => `<label for="field">${label}</label>${inner}`;
const multiselect = (label, options, more = "") =>
  below(
    label,
    `<multiselect id="field" v-model="value" :options="${options}.map((own) => own.value)"
      :custom-label="(own) => find(${options}, own)?.label ?? own" ${more}/>`,
  );
const select = (label, options, more = "") =>
  below(
    label,
    `<vue-select input-id="field" v-model="value" :options="${options}" :reduce="(own) => own.value" ${more}/>`,
  );
const picker = (label, format, more = "") =>
  below(label, `<date-picker v-model="value" model-type="${format}" :input-attrs="{ id: 'field' }" ${more}/>`);
const DAYS = ':time-config="{ enableTimePicker: false }"';

showVue(
  {
    "select/multiselect": multiselect("Fruit", "FRUITS", ':searchable="false"'),
    "search/multiselect": multiselect("Country", "COUNTRIES"),
    "multiple/multiselect": multiselect("Fruit", "FRUITS", "multiple"),
    "tags/multiselect": multiselect("Tags", "[]", 'multiple taggable @tag="value.push($event)"'),
    select: select("Fruit", "FRUITS", ':searchable="false"'),
    search: select("Country", "COUNTRIES"),
    remote: select("Country", "found", ':filterable="false" @search="(text) => text && search(text)"'),
    long: select("Item", "ITEMS"),
    multiple: select("Fruit", "FRUITS", "multiple"),
    date: picker("Date", "yyyy-MM-dd", DAYS),
    time: picker("Time", "HH:mm", "time-picker"),
    range: picker("Stay", "yyyy-MM-dd", `range ${DAYS}`),
  },
  (app) =>
    app
      .component("multiselect", Multiselect)
      .component("vue-select", VueSelect)
      .component("date-picker", VueDatePicker),
);
