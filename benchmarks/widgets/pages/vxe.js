import VxeUI from "vxe-pc-ui";
import english from "vxe-pc-ui/lib/language/en-US";
import "vxe-pc-ui/lib/style.css";
import VxeTable from "vxe-table";
import "vxe-table/lib/style.css";
import { showVue } from "./vue.js";

const item = (label, inner) =>
  `<vxe-form vertical><vxe-form-item title="${label}" span="24"><template #default>${inner}</template></vxe-form-item></vxe-form>`;
const field = (label, name, more = "") => item(label, `<vxe-${name} v-model="value" ${more}/>`);
const select = (label, options, more = "") => field(label, "select", `:options="${options}" ${more}`);
const columns = ["Name", "City", "Stock"].map((title) => ({
  title,
  field: title.toLowerCase(),
  editRender: { name: "input" },
}));
const grid = (more) =>
  `<vxe-grid :columns="columns" :data="ROWS" :height="400" :virtual-y-config="{ enabled: true, gt: 0 }" ${more}/>`;

showVue(
  {
    select: select("Fruit", "FRUITS"),
    search: select("Country", "COUNTRIES", "filterable"),
    long: select("Item", "ITEMS"),
    multiple: select("Fruit", "FRUITS", "multiple"),
    "multiple/boxes": field("Fruit", "checkbox-group", ':options="FRUITS"'),
    "nested/tree": field("Place", "tree-select", ':options="PLACES"'),
    date: field("Date", "date-picker"),
    time: field("Time", "date-picker", 'type="time" value-format="HH:mm" label-format="HH:mm"'),
    range: item("Stay", `<vxe-date-range-picker :model-value="value ?? []" @update:model-value="value = $event"/>`),
    slider: field("Volume", "slider"),
    rating: field("Stars", "rate"),
    number: field("Amount", "number-input"),
    switch: field("Alerts", "switch"),
    radio: field("Size", "radio-group", ':options="SIZES"'),
    upload: '<vxe-upload button-text="Upload" @update:model-value="([file]) => value = file.name"/>',
    tree: '<vxe-tree :data="PLACES" title-field="label" key-field="value" @node-click="({ node }) => node.children || (value = node.value)"/>',
    grid: grid('@cell-click="({ row }) => value = row.name"'),
    cell: grid(
      `:edit-config="{ trigger: 'dblclick', mode: 'cell' }" @edit-closed="({ row }) => value = [row.name, row.city]"`,
    ),
  },
  (app) => {
    const own = VxeUI.VxeUI ?? VxeUI;
    own.setI18n("en-US", english.default ?? english);
    own.setLanguage("en-US");
    app.use(VxeUI).use(VxeTable);
  },
  { columns },
);
