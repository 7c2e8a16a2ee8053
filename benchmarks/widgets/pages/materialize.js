import * as M from "@materializecss/materialize";
import "@materializecss/materialize/dist/css/materialize.css";
import dayjs from "dayjs";
import { FRUITS, ITEMS, report, SIZES, show } from "./page.js";

const field = (root, label, html) => {
  root.innerHTML = `<div class="input-field">${html}<label for="field">${label}</label></div>`;
  return root.querySelector("#field");
};
const select = (label, options) => (root, value) => {
  const multiple = Array.isArray(value);
  const list = field(root, label, `<select id="field" ${multiple ? "multiple" : ""}></select>`);
  const own = options.map((each) => new Option(each.label, each.value, false, [value].flat().includes(each.value)));
  list.append(...(multiple ? own : [new Option("Choose", ""), ...own]));
  list.onchange = () => report(multiple ? [...list.selectedOptions].map((each) => each.value) : list.value);
  M.FormSelect.init(list);
};
const INPUT = '<input id="field" type="text" placeholder=" ">';
const boxes = (label, type, options, read) => (root, chosen) => {
  const box = ({ value, label }) =>
    `<p><label><input type="${type}" name="own" value="${value}" ${[chosen].flat().includes(value) ? "checked" : ""}><span>${label}</span></label></p>`;
  root.innerHTML = `<p>${label}</p><form>${options.map(box).join("")}</form>`;
  root.onchange = () => report(read([...root.querySelectorAll(":checked")].map((each) => each.value)));
};

show({
  select: select("Fruit", FRUITS),
  long: select("Item", ITEMS),
  multiple: select("Fruit", FRUITS),
  "multiple/boxes": boxes("Fruit", "checkbox", FRUITS, (all) => all),
  tags(root) {
    root.innerHTML = '<p>Tags</p><div class="chips"></div>';
    const tell = () => report(chips.getData().map(({ id }) => id));
    const chips = M.Chips.init(root.lastChild, { allowUserInput: true, onChipAdd: tell, onChipDelete: tell });
  },
  date(root, value) {
    const input = field(root, "Date", INPUT);
    const defaultDate = value && dayjs(value).toDate();
    M.Datepicker.init(input, { defaultDate, setDefaultDate: !!value });
    input.onchange = () => report(dayjs(input.value).format("YYYY-MM-DD"));
  },
  switch(root) {
    root.innerHTML =
      '<div class="switch"><label>Alerts<input type="checkbox"><span class="lever"></span></label></div>';
    root.onchange = ({ target }) => report(target.checked);
  },
  radio: boxes("Size", "radio", SIZES, ([one]) => one),
});
