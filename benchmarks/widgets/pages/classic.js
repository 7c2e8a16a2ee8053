// Small libraries that dress up a plain element.

import Choices from "choices.js";
import "choices.js/public/assets/styles/choices.css";
import dayjs from "dayjs";
import flatpickr from "flatpickr";
import "flatpickr/dist/flatpickr.css";
import Quill from "quill";
import "quill/dist/quill.snow.css";
import TomSelect from "tom-select";
import "tom-select/dist/css/tom-select.default.css";
import { COUNTRIES, FRUITS, labelled, report, show } from "./page.js";

const select = (label, options, dress) => (_, value) => {
  const own = Object.assign(labelled(label, document.createElement("select")), { multiple: Array.isArray(value) });
  const isChosen = (each) => [value].flat().includes(each.value);
  own.append(
    new Option("", ""),
    ...options.map((each) => new Option(each.label, each.value, isChosen(each), isChosen(each))),
  );
  own.onchange = () => report(own.multiple ? [...own.selectedOptions].map((each) => each.value) : own.value);
  dress(own);
};
const tom = (own) => new TomSelect(own, { plugins: own.multiple ? ["remove_button"] : [] });
const choices = (own) => new Choices(own, { removeItemButton: own.multiple });
const calendar = (label, options) => (_, value) => {
  const iso = (day) => dayjs(day).format("YYYY-MM-DD");
  const onChange = (days) => report(options.mode ? days.map(iso) : iso(days[0]));
  flatpickr(labelled(label, document.createElement("input")), {
    defaultDate: value && dayjs(value).toDate(),
    onChange,
    ...options,
  });
};

show({
  "search/tom-select": select("Country", COUNTRIES, tom),
  "multiple/tom-select": select("Fruit", FRUITS, tom),
  "search/choices": select("Country", COUNTRIES, choices),
  "multiple/choices": select("Fruit", FRUITS, choices),
  "date/flatpickr": calendar("Date", { dateFormat: "F j, Y" }),
  "range/flatpickr": calendar("Stay", { mode: "range" }),
  "rich/quill": (root, value) => {
    const editor = new Quill(root, { theme: "snow" });
    editor.root.ariaLabel = "Source";
    editor.setText(`${value}\n`);
    editor.on("text-change", () => report(editor.getText().slice(0, -1)));
  },
});
