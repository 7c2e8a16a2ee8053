import WaveUI from "wave-ui";
import "wave-ui/dist/wave-ui.css";
import { showVue } from "./vue.js";

const field = (name, more = "") => `<w-${name} v-model="value" ${more}/>`;
const below = (label, inner) => `<p>${label}</p>${inner}`;
const select = (label, options, more = "") => field("select", `label="${label}" :items="${options}" ${more}`);
const headers = ["Name", "City", "Stock"].map((label) => ({ label, key: label.toLowerCase() }));

showVue(
  {
    select: select("Fruit", "FRUITS"),
    "select/list": below("Fruit", field("list", ':items="FRUITS" hover')),
    search: field("autocomplete", 'label="Country" :items="COUNTRIES"'),
    long: select("Item", "ITEMS"),
    multiple: select("Fruit", "FRUITS", "multiple"),
    "multiple/boxes": below("Fruit", field("checkboxes", ':items="FRUITS"')),
    slider: below("Volume", field("slider", "thumb-label")),
    rating: below("Stars", field("rating")),
    number: '<w-input label="Amount" type="number" v-model.number="value"/>',
    switch: field("switch", 'label="Alerts"'),
    radio: below("Size", field("radios", ':items="SIZES"')),
    upload: '<w-input type="file" label="Upload" @update:model-value="(own) => value = [own].flat()[0].name"/>',
    tree: '<w-tree :data="PLACES" selectable @click="({ item }) => item.children || (value = item.value)"/>',
    grid: '<w-table :headers="headers" :items="ROWS" fixed-headers style="height: 400px" @row-click="({ item }) => value = item.name"/>',
  },
  (app) => app.use(WaveUI),
  { headers },
);
