import * as GitLab from "@gitlab/ui";
import "@gitlab/ui/dist/index.css";
import "@gitlab/ui/dist/tailwind.css";
import dayjs from "dayjs";
import Vue from "vue";
import { showVue2 } from "./vue2.js";

for (const [name, component] of Object.entries(GitLab)) {
  if (/^Gl(?!.*(Directive|Mixin)$)/.test(name)) Vue.component(name, component);
}

const field = (label, inner) => `<gl-form-group label="${label}" label-for="field">${inner}</gl-form-group>`;
const group = (label, inner) => `<gl-form-group label="${label}">${inner}</gl-form-group>`;
const texts = (options) => `${options}.map(({ value, label }) => ({ value, text: label }))`;
const listbox = (label, options, more = "") =>
  field(label, `<gl-collapsible-listbox toggle-id="field" v-model="value" :items="${texts(options)}" ${more}/>`);
const shown = (options) => `:toggle-text="(find(${options}, value) || { label: 'Choose' }).label"`;
const tokens = (label, more) =>
  field(
    label,
    `<gl-token-selector :text-input-attrs="{ id: 'field' }" ${more}
    :selected-tokens="value.map((id) => ({ id, name: (find(FRUITS, id) || { label: id }).label }))"
    @input="value = $event.map((own) => own.name.toLowerCase())"/>`,
  );

showVue2(
  {
    select: listbox("Fruit", "FRUITS", shown("FRUITS")),
    search: listbox(
      "Country",
      "(found.length ? found[0] : COUNTRIES)",
      `searchable ${shown("COUNTRIES")} @search="found = [COUNTRIES.filter((own) => own.value.includes($event.toLowerCase()))]"`,
    ),
    remote: listbox("Country", "found", `searchable ${shown("COUNTRIES")} @search="search"`),
    long: listbox("Item", "ITEMS", shown("ITEMS")),
    multiple: listbox(
      "Fruit",
      "FRUITS",
      `multiple :toggle-text="value.map((own) => find(FRUITS, own).label).join(', ') || 'Choose'"`,
    ),
    "multiple/tokens": tokens(
      "Fruit",
      ':dropdown-items="FRUITS.map(({ value, label }) => ({ id: value, name: label }))"',
    ),
    "multiple/boxes": group("Fruit", `<gl-form-checkbox-group v-model="value" :options="${texts("FRUITS")}"/>`),
    tags: tokens("Tags", "allow-user-defined-tokens"),
    suggest: '<gl-form-combobox label-text="Fruit" v-model="value" :token-list="FRUITS.map(({ label }) => label)"/>',
    date: field(
      "Date",
      `<gl-datepicker input-id="field" :value="value && dayjs(value).toDate()"
      @input="value = dayjs($event).format('YYYY-MM-DD')"/>`,
    ),
    number: field("Amount", '<gl-form-input id="field" type="number" v-model.number="value"/>'),
    switch: '<gl-toggle label="Alerts" v-model="value"/>',
    radio: group("Size", `<gl-form-radio-group v-model="value" :options="${texts("SIZES")}"/>`),
    "radio/segments": group("Size", `<gl-segmented-control v-model="value" :options="${texts("SIZES")}"/>`),
  },
  { dayjs },
);
