import { parseDate, parseTime } from "@internationalized/date";
import * as Reka from "reka-ui";
import { showVue } from "./vue.js";

const POPUP = 'position="popper" style="background: white; border: 1px solid; max-height: 260px; overflow: auto"';
const label = (text) => `<label id="own" for="field" style="display: block">${text}</label>`;
const select = (text, options, more = "") => `${label(text)}<select-root v-model="value" ${more}>
  <select-trigger id="field"><select-value placeholder="Choose"/></select-trigger>
  <select-portal><select-content ${POPUP}><select-viewport><select-item v-for="own in ${options}" :value="own.value">
  <select-item-text>{{ own.label }}</select-item-text></select-item></select-viewport></select-content></select-portal>
  </select-root>`;
const search = (options, more = "", input = "") => `${label("Country")}<combobox-root v-model="value" ${more}>
  <combobox-anchor><combobox-input id="field" :display-value="(own) => find(COUNTRIES, own)?.label" ${input}/>
  <combobox-trigger>▾</combobox-trigger></combobox-anchor><combobox-content ${POPUP}><combobox-empty/>
  <combobox-item v-for="own in ${options}" :key="own.value" :value="own.value">{{ own.label }}</combobox-item>
  </combobox-content></combobox-root>`;
const segments = (kind, text, parse, length) => `${label(text)}<${kind}-field-root id="field" v-slot="{ segments }"
  :model-value="value ? ${parse}(value) : undefined" @update:model-value="value = $event?.toString().slice(0, ${length})"
  style="display: flex"><${kind}-field-input v-for="own in segments" :key="own.part" :part="own.part">{{ own.value }}
  </${kind}-field-input></${kind}-field-root>`;

showVue(
  {
    select: select("Fruit", "FRUITS"),
    search: search("COUNTRIES"),
    remote: search("found", "ignore-filter", '@update:model-value="search"'),
    long: select("Item", "ITEMS"),
    multiple: select("Fruit", "FRUITS", "multiple"),
    tags: `${label("Tags")}<tags-input-root v-model="value" style="display: flex; gap: 8px">
      <tags-input-item v-for="own in value" :key="own" :value="own"><tags-input-item-text/>
      <tags-input-item-delete>×</tags-input-item-delete></tags-input-item><tags-input-input id="field"/></tags-input-root>`,
    date: segments("date", "Date", "parseDate", 10),
    time: segments("time", "Time", "parseTime", 5),
    slider: `${label("Volume")}<slider-root :model-value="[value]" @update:model-value="value = $event[0]"
      style="display: flex; position: relative; height: 20px; background: silver">
      <slider-thumb aria-labelledby="own" style="width: 20px; height: 20px; background: black"/></slider-root>`,
    number: `${label("Amount")}<number-field-root id="field" v-model="value"><number-field-input/></number-field-root>`,
    switch: `${label("Alerts")}<switch-root id="field" v-model="value" style="width: 40px; height: 20px"/>`,
    code: `${label("Code")}<pin-input-root id="field" @complete="value = $event.join('')">
      <pin-input-input v-for="(_, at) in 6" :index="at" style="width: 30px"/></pin-input-root>`,
    tree: `<tree-root v-slot="{ flattenItems }" :items="PLACES" :get-key="(own) => own.value">
      <tree-item v-for="own in flattenItems" :key="own._id" v-bind="own.bind" :style="{ paddingLeft: own.level + 'em' }"
      @select="own.hasChildren || (value = own._id)">{{ own.value.label }}</tree-item></tree-root>`,
  },
  (app) => {
    for (const [name, component] of Object.entries(Reka)) if (/^[A-Z]/.test(name)) app.component(name, component);
  },
  { parseDate, parseTime },
);
