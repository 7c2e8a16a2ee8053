import * as O from "@oruga-ui/oruga-next";
import "@oruga-ui/theme-oruga/style.css";
import "@mdi/font/css/materialdesignicons.css";
import dayjs from "dayjs";
import { showVue } from "./vue.js";

const item = (label, inner) => `<o-field label="${label}">${inner}</o-field>`;
const field = (label, name, more = "", inner = "") =>
  item(label, `<o-${name} v-model="value" ${more}>${inner}</o-${name}>`);
const boxes = (label, name, options) =>
  item(
    label,
    `<o-${name} v-for="own in ${options}" :key="own.value" v-model="value" name="own" :native-value="own.value" :label="own.label"/>`,
  );
const moment = (label, name, format, more = "") =>
  item(
    label,
    `<o-${name} :model-value="dateOf(value)" @update:model-value="value = iso($event, '${format}')" ${more}/>`,
  );
const trigger = `<template #trigger><o-button :label="find(FRUITS, value)?.label ?? 'Choose'" icon-right="caret-down"/></template>`;
const dateOf = (text) =>
  Array.isArray(text)
    ? text.map(dateOf)
    : text
      ? dayjs(/^\d\d:/.test(text) ? `2027-01-01T${text}` : text).toDate()
      : undefined;
const iso = (date, format) =>
  Array.isArray(date) ? date.map((each) => iso(each, format)) : date && dayjs(date).format(format);
const columns = ["Name", "City", "Stock"].map((label) => ({ label, field: label.toLowerCase() }));

showVue(
  {
    select: field("Fruit", "select", ':options="FRUITS"'),
    "select/dropdown": field("Fruit", "dropdown", 'selectable :options="FRUITS"', trigger),
    "select/list": field("Fruit", "listbox", ':options="FRUITS" aria-label="Fruit"'),
    search: field("Country", "autocomplete", ':options="COUNTRIES"'),
    remote: field("Country", "autocomplete", ':options="found" backend-filtering @input="search"'),
    multiple: field("Fruit", "taginput", ':options="FRUITS"'),
    "multiple/boxes": boxes("Fruit", "checkbox", "FRUITS"),
    tags: field("Tags", "taginput", "allow-new"),
    date: moment("Date", "datepicker", "YYYY-MM-DD"),
    time: moment("Time", "timepicker", "HH:mm"),
    datetime: moment("Start", "datetimepicker", "YYYY-MM-DDTHH:mm"),
    range: moment("Stay", "datepicker", "YYYY-MM-DD", "range"),
    slider: field("Volume", "slider"),
    switch: '<o-switch v-model="value" label="Alerts"/>',
    radio: boxes("Size", "radio", "SIZES"),
    upload: '<o-upload @update:model-value="value = $event.name"><o-button tag="a" label="Upload"/></o-upload>',
    grid: '<o-table :columns="columns" :data="ROWS" height="400" sticky-header @click="(row) => value = row.name"/>',
  },
  (app) => app.use(O.createOruga({}, O.OrugaComponentPlugins)),
  { columns, dateOf, iso },
);
