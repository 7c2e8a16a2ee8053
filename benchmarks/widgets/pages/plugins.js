import Tagify from "@yaireo/tagify";
import "@yaireo/tagify/dist/tagify.css";
import AirDatepicker from "air-datepicker";
import "air-datepicker/air-datepicker.css";
import english from "air-datepicker/locale/en";
import dayjs from "dayjs";
import noUiSlider from "nouislider";
import "nouislider/dist/nouislider.css";
import SlimSelect from "slim-select";
import "slim-select/styles";
import { TabulatorFull } from "tabulator-tables";
import "tabulator-tables/dist/css/tabulator.css";
import { COUNTRIES, FRUITS, ITEMS, labelled, ROWS, report, show } from "./page.js";

const made = (label, tag) => labelled(label, document.createElement(tag));
const select = (label, options, settings) => (_, value) => {
  const list = Object.assign(made(label, "select"), { multiple: Array.isArray(value) });
  const own = options.map((each) => new Option(each.label, each.value, false, [value].flat().includes(each.value)));
  list.append(...(list.multiple ? own : [new Option("", ""), ...own]));
  const afterChange = (all) => report(list.multiple ? all.map((each) => each.value) : all[0].value);
  new SlimSelect({ select: list, settings, events: { afterChange } });
};
const picker = (label, range) => (_, value) => {
  const iso = (date) => dayjs(date).format("YYYY-MM-DD");
  new AirDatepicker(made(label, "input"), {
    range,
    locale: english.default ?? english,
    ...(value && { selectedDates: [value], startDate: value }),
    onSelect: ({ date }) => report(range ? date.map(iso) : date && iso(date)),
  });
};
const grid = (editor, event, read) => (root) => {
  const columns = ["Name", "City", "Stock"].map((title) => ({ title, field: title.toLowerCase(), editor }));
  const table = new TabulatorFull(root, { data: ROWS, columns, height: 400 });
  table.on(event, (...own) => report(read(own.at(-1).getData())));
  return new Promise((resolve) => table.on("tableBuilt", resolve));
};

show({
  select: select("Fruit", FRUITS, { showSearch: false }),
  search: select("Country", COUNTRIES),
  long: select("Item", ITEMS),
  multiple: select("Fruit", FRUITS),
  tags() {
    const tags = new Tagify(made("Tags", "input"));
    tags.on("change", () => report(tags.value.map(({ value }) => value)));
  },
  date: picker("Date", false),
  range: picker("Stay", true),
  slider: (_, start) =>
    noUiSlider
      .create(made("Volume", "div"), {
        start,
        step: 1,
        range: { min: 0, max: 100 },
        format: { to: Math.round, from: Number },
      })
      .on("set", ([value]) => report(value)),
  grid: grid(undefined, "rowClick", ({ name }) => name),
  cell: grid("input", "cellEdited", ({ name, city }) => [name, city]),
});
