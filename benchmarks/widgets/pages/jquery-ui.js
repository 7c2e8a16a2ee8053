import "jquery-ui/dist/themes/base/jquery-ui.css";
import dayjs from "dayjs";
import $ from "jquery";
import { FRUITS, ITEMS, labelled, report, SIZES, show } from "./page.js";

const input = (label, value) => $(labelled(label, document.createElement("input"))).val(value);
const select = (label, options) => (_, value) => {
  const list = $(labelled(label, document.createElement("select")));
  list.append(new Option(), ...options.map((own) => new Option(own.label, own.value))).val(value ?? "");
  list
    .selectmenu({ change: () => report(list.val()) })
    .selectmenu("menuWidget")
    .css("max-height", 300);
};
const radio = ({ value, label }) => `<label>${label}<input type="radio" name="size" value="${value}"></label>`;

show(
  {
    select: select("Fruit", FRUITS),
    long: select("Item", ITEMS),
    suggest(_, value) {
      const field = input("Fruit", value);
      field.autocomplete({ source: FRUITS.map(({ label }) => label), change: () => report(field.val()) });
    },
    date(_, value) {
      const field = input("Date").datepicker();
      field.datepicker("setDate", value && dayjs(value).toDate());
      field.on("change", () => report(dayjs(field.datepicker("getDate")).format("YYYY-MM-DD")));
    },
    slider: (_, value) =>
      $(labelled("Volume", document.createElement("div"))).slider({ value, change: (_, own) => report(own.value) }),
    number(_, value) {
      const field = input("Amount", value).spinner({ change: () => report(field.spinner("value")) });
    },
    radio(root, value) {
      $(root).html(`<fieldset><legend>Size</legend>${SIZES.map(radio).join("")}</fieldset>`);
      $("input")
        .val([value])
        .checkboxradio()
        .on("change", ({ target }) => report(target.value));
    },
  },
  async (widget, root, value) => {
    // It looks for jQuery as it loads.
    window.jQuery = $;
    await import("jquery-ui/dist/jquery-ui.js");
    widget(root, value);
  },
);
