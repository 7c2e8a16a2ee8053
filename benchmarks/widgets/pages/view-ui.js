import ViewUI from "view-ui-plus";
import english from "view-ui-plus/dist/locale/en-US";
import "view-ui-plus/dist/styles/viewuiplus.css";
import { PLACES } from "./page.js";
import { showVue } from "./vue.js";

const item = (label, inner) => `<Form label-position="top"><FormItem label="${label}">${inner}</FormItem></Form>`;
const field = (label, name, more = "", inner = "") =>
  item(label, `<${name} v-model="value" ${more}>${inner}</${name}>`);
const each = (name, options, key = "value") =>
  `<${name} v-for="own in ${options}" :key="own.value" :${key}="own.value">{{ own.label }}</${name}>`;
const select = (label, options, more) => field(label, "Select", more, each("Option", options));
const moment = (label, name, more = "") =>
  item(label, `<${name} :model-value="value" @on-change="value = $event" ${more}/>`);
const nodes = (places) =>
  places?.map(({ value, label, children }) => ({ value, title: label, children: nodes(children) }));
const columns = ["Name", "City", "Stock"].map((title) => ({ title, key: title.toLowerCase() }));

showVue(
  {
    select: select("Fruit", "FRUITS"),
    search: select("Country", "COUNTRIES", "filterable"),
    remote: select("Country", "found", 'filterable :remote-method="search"'),
    long: select("Item", "ITEMS"),
    multiple: select("Fruit", "FRUITS", "multiple"),
    "multiple/boxes": field("Fruit", "CheckboxGroup", "", each("Checkbox", "FRUITS", "label")),
    suggest: field("Fruit", "AutoComplete", ':data="FRUITS.map((own) => own.label)"'),
    "nested/cascader": item("Place", '<Cascader :data="PLACES" @on-change="(path) => value = path.at(-1)"/>'),
    "nested/tree": item("Place", '<TreeSelect :data="tree" @on-change="value = $event"/>'),
    date: moment("Date", "DatePicker"),
    time: moment("Time", "TimePicker", 'format="HH:mm"'),
    range: moment("Stay", "DatePicker", 'type="daterange"'),
    slider: field("Volume", "Slider"),
    rating: field("Stars", "Rate"),
    number: field("Amount", "InputNumber"),
    switch: field("Alerts", "Switch"),
    radio: field("Size", "RadioGroup", "", each("Radio", "SIZES", "label")),
    upload: '<Upload action="" :before-upload="(file) => !(value = file.name)"><Button>Upload</Button></Upload>',
    tree: '<Tree :data="tree" @on-select-change="([node]) => value = node.value"/>',
    grid: '<Table :columns="columns" :data="ROWS" :height="400" @on-row-click="(row) => value = row.name"/>',
  },
  (app) => app.use(ViewUI, { locale: english }),
  { columns, tree: nodes(PLACES) },
);
