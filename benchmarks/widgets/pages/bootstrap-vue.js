import "bootstrap/dist/css/bootstrap.css";
import * as B from "bootstrap-vue-next";
import "bootstrap-vue-next/dist/bootstrap-vue-next.css";
import { showVue } from "./vue.js";

const field = (label, name, more = "") =>
  `<b-form-group label="${label}"><b-${name} v-model="value" ${more}/></b-form-group>`;
const of = (options) => `:options="${options}" text-field="label"`;

showVue(
  {
    select: field("Fruit", "form-select", of("FRUITS")),
    search: field("Country", "autocomplete", of("COUNTRIES")),
    multiple: field("Fruit", "autocomplete", `${of("FRUITS")} multiple`),
    "multiple/boxes": field("Fruit", "form-checkbox-group", of("FRUITS")),
    "multiple/buttons": field("Fruit", "form-checkbox-group", `${of("FRUITS")} buttons`),
    tags: field("Tags", "form-tags"),
    rating: field("Stars", "form-rating"),
    switch: '<b-form-checkbox v-model="value" switch>Alerts</b-form-checkbox>',
    radio: field("Size", "form-radio-group", `${of("SIZES")} buttons`),
    upload: '<b-form-group label="Upload"><b-form-file @update:model-value="value = $event.name"/></b-form-group>',
    grid: `<b-table :items="ROWS" :fields="['name', 'city', 'stock']" sticky-header="400px" @row-clicked="(own) => value = (own.item ?? own).name"/>`,
  },
  (app) => {
    app.use(B.createBootstrap());
    for (const [name, part] of Object.entries(B)) if (/^B[A-Z]/.test(name)) app.component(name, part);
  },
);
