import ElementPlus from "element-plus";
import "element-plus/dist/index.css";
import { FRUITS } from "./page.js";
import { showVue } from "./vue.js";

const field = (label, control) =>
  `<el-form label-position="top"><el-form-item label="${label}">${control}</el-form-item></el-form>`;
const select = (label, options, more = "") =>
  field(label, `<el-select v-model="value" ${more}><el-option v-for="each in ${options}" v-bind="each"/></el-select>`);
const date = (label, more = 'value-format="YYYY-MM-DD"') => field(label, `<el-date-picker v-model="value" ${more}/>`);
const columns = ["Name", "City", "Stock"].map((title) => ({
  title,
  key: title,
  dataKey: title.toLowerCase(),
  width: 130,
}));
const suggest = (text, give) =>
  give(FRUITS.map(({ label }) => ({ value: label })).filter((each) => each.value.includes(text)));

showVue(
  {
    select: select("Fruit", "FRUITS"),
    search: select("Country", "COUNTRIES", "filterable"),
    remote: select("Country", "found", 'filterable remote :remote-method="search"'),
    long: field("Item", '<el-select-v2 v-model="value" :options="ITEMS"/>'),
    multiple: select("Fruit", "FRUITS", "multiple"),
    "multiple/boxes": field(
      "Fruit",
      '<el-checkbox-group v-model="value"><el-checkbox v-for="each in FRUITS" v-bind="each"/></el-checkbox-group>',
    ),
    tags: field("Tags", '<el-input-tag v-model="value"/>'),
    suggest: field("Fruit", '<el-autocomplete v-model="value" :fetch-suggestions="suggest"/>'),
    "nested/cascader": field("Place", '<el-cascader v-model="value" :options="PLACES" :props="{emitPath: false}"/>'),
    "nested/tree": field("Place", '<el-tree-select v-model="value" :data="PLACES"/>'),
    date: date("Date"),
    "date/readonly": date("Date", 'value-format="YYYY-MM-DD" :editable="false"'),
    time: field("Time", '<el-time-picker v-model="value" format="HH:mm" value-format="HH:mm"/>'),
    "time/list": field("Time", '<el-time-select v-model="value" start="08:00" step="00:15" end="18:00"/>'),
    datetime: date("Start", 'type="datetime" value-format="YYYY-MM-DDTHH:mm"'),
    range: date("Stay", 'type="daterange" value-format="YYYY-MM-DD"'),
    slider: field("Volume", '<el-slider v-model="value"/>'),
    rating: field("Stars", '<el-rate v-model="value"/>'),
    number: field("Amount", '<el-input-number v-model="value"/>'),
    switch: field("Alerts", '<el-switch v-model="value"/>'),
    radio: field(
      "Size",
      '<el-radio-group v-model="value"><el-radio v-for="each in SIZES" v-bind="each"/></el-radio-group>',
    ),
    upload: `<el-upload :auto-upload="false" :on-change="(file) => value = file.name"><el-button>Upload</el-button></el-upload>`,
    tree: '<el-tree :data="PLACES" @node-click="(node) => value = node.value"/>',
    grid: `<el-table-v2 :columns="columns" :data="ROWS" :width="420" :height="400"
      :row-event-handlers="{onClick: ({rowData}) => value = rowData.name}"/>`,
  },
  (app) => app.use(ElementPlus),
  { columns, suggest },
);
