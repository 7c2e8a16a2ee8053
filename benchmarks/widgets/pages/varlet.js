import Varlet, { Locale } from "@varlet/ui";
import "@varlet/ui/es/style.mjs";
import "@varlet/touch-emulator";
import { showVue } from "./vue.js";

const field = (name, more = "", inner = "") => `<var-${name} v-model="value" ${more}>${inner}</var-${name}>`;
const below = (label, inner) => `<p>${label}</p>${inner}`;
const select = (label, options, more = "") => field("select", `placeholder="${label}" :options="${options}" ${more}`);

showVue(
  {
    select: select("Fruit", "FRUITS"),
    search: select("Country", "COUNTRIES", "filterable"),
    long: select("Item", "ITEMS"),
    multiple: select("Fruit", "FRUITS", "multiple chip"),
    "multiple/boxes": below("Fruit", field("checkbox-group", ':options="FRUITS"')),
    suggest: field(
      "auto-complete",
      'placeholder="Fruit" :options="FRUITS.map(({ label }) => ({ label, value: label }))"',
    ),
    slider: below("Volume", field("slider")),
    rating: below("Stars", field("rate")),
    number: below("Amount", field("counter")),
    switch: below("Alerts", field("switch")),
    radio: below("Size", field("radio-group", ':options="SIZES"')),
    code: below("Code", '<var-otp-input :model-value="value ?? \'\'" @update:model-value="value = $event"/>'),
    upload:
      '<var-uploader accept="*" @after-read="(own) => value = own.file.name"><var-button>Upload</var-button></var-uploader>',
  },
  (app) => {
    Locale.add("en-US", Locale.enUS);
    Locale.use("en-US");
    app.use(Varlet);
  },
);
