import dayjs from "dayjs";
import "material-icons/iconfont/filled.css";
import { createVuestic } from "vuestic-ui";
import "vuestic-ui/styles/essential.css";
import { showVue } from "./vue.js";

const field = (label, name, more = "") => `<va-${name} label="${label}" v-model="value" ${more}/>`;
const select = (label, options, more = "") =>
  field(label, "select", `:options="${options}" text-by="label" value-by="value" ${more}`);
const moment = (
  label,
  name,
  format,
) => `<va-${name}-input label="${label}" :model-value="value && dayjs(value).toDate()"
  @update:model-value="value = dayjs($event).format('${format}')"/>`;
const columns = ["Name", "City", "Stock"].map((label) => ({ label, key: label.toLowerCase() }));

showVue(
  {
    select: select("Fruit", "FRUITS"),
    search: select("Country", "COUNTRIES", "searchable"),
    "search/input": select("Country", "COUNTRIES", "autocomplete"),
    long: select("Item", "ITEMS", "virtual-scroller"),
    multiple: select("Fruit", "FRUITS", "multiple"),
    date: moment("Date", "date", "YYYY-MM-DD"),
    time: `<va-time-input label="Time" @update:model-value="value = dayjs($event).format('HH:mm')" stateful/>`,
    range: `<va-date-input label="Stay" mode="range" stateful
      @update:model-value="value = [$event.start, $event.end].map((day) => dayjs(day).format('YYYY-MM-DD'))"/>`,
    slider: field("Volume", "slider"),
    rating: '<label>Stars</label><va-rating v-model="value"/>',
    number: field("Amount", "counter", "manual-input"),
    switch: field("Alerts", "switch"),
    radio: '<label>Size</label><va-radio v-model="value" :options="SIZES" text-by="label" value-by="value"/>',
    upload: '<va-file-upload upload-button-text="Upload" @file-added="([file]) => value = file.name"/>',
    tree: '<va-tree-view :nodes="PLACES" value-by="value" track-by="value" @update:selected="value = $event.value"/>',
    grid: `<va-data-table :columns="columns" :items="ROWS" :wrapper-size="400" virtual-scroller
      @row:click="({item}) => value = item.name"/>`,
  },
  (app) => app.use(createVuestic()),
  { columns, dayjs },
);
