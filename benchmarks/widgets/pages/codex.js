import * as Codex from "@wikimedia/codex";
import "@wikimedia/codex/dist/codex.style.css";
import { ref } from "vue";
import { showVue } from "./vue.js";

const field = (label, inner, more = "") =>
  `<cdx-field ${more}><template #label>${label}</template>${inner}</cdx-field>`;
const lookup = (options) =>
  field(
    "Country",
    `<cdx-lookup v-model:selected="value" :input-value="typed ?? find(COUNTRIES, value)?.label ?? ''"
    :menu-items="${options}" @update:input-value="typed = $event" @input="search"/>`,
  );
const matching = (options) => `${options}.filter((own) => own.value.includes((typed ?? '').toLowerCase()))`;
const group = (label, kind, options) =>
  field(
    label,
    `<cdx-${kind} v-for="own in ${options}" name="own" v-model="value" :input-value="own.value">{{ own.label }}</cdx-${kind}>`,
    "is-fieldset",
  );

showVue(
  {
    select: field("Fruit", '<cdx-select v-model:selected="value" :menu-items="FRUITS" default-label="Choose"/>'),
    search: lookup(matching("COUNTRIES")),
    remote: lookup("found"),
    long: field(
      "Item",
      '<cdx-select v-model:selected="value" :menu-items="ITEMS" :menu-config="{ visibleItemLimit: 8 }"/>',
    ),
    multiple: field(
      "Fruit",
      `<cdx-multiselect-lookup v-model:selected="value" :input-chips="chips ?? value.map((own) => find(FRUITS, own))"
      :menu-items="${matching("FRUITS")}" :input-value="typed ?? ''" @update:input-value="typed = $event"
      @update:input-chips="chips = $event"/>`,
    ),
    "multiple/boxes": group("Fruit", "checkbox", "FRUITS"),
    tags: field(
      "Tags",
      `<cdx-chip-input :input-chips="value.map((own) => ({ value: own }))"
      @update:input-chips="value = $event.map((own) => own.value)"/>`,
    ),
    suggest: field(
      "Fruit",
      '<cdx-combobox v-model:selected="value" :menu-items="FRUITS.map(({ label }) => ({ value: label }))"/>',
    ),
    number: field("Amount", '<cdx-text-input input-type="number" v-model.number="value"/>'),
    switch: '<cdx-toggle-switch v-model="value">Alerts</cdx-toggle-switch>',
    radio: group("Size", "radio", "SIZES"),
    "radio/buttons": field("Size", '<cdx-toggle-button-group v-model="value" :buttons="SIZES"/>', "is-fieldset"),
  },
  (app) => {
    for (const [name, component] of Object.entries(Codex)) if (name.startsWith("Cdx")) app.component(name, component);
  },
  { typed: ref(null), chips: ref(null) },
);
