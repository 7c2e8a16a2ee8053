import "layui/dist/css/layui.css";
import "layui/dist/layui.js";
import { COUNTRIES, FRUITS, ITEMS, PLACES, ROWS, report, SIZES, show } from "./page.js";

const { form, laydate, rate, slider, table, tree, upload } = window.layui;
const draw = (root, label, html) => {
  root.innerHTML = `<form class="layui-form"><div class="layui-form-item"><label class="layui-form-label">${label}</label>
    <div class="layui-input-block">${html}</div></div></form>`;
};
const field = (label, html, event, read) => (root, value) => {
  draw(root, label, html(value));
  form.render();
  form.on(event, ({ elem }) => report(read(elem)));
};
const own = (element) => element.value;
const select = (label, options, more = "") => {
  const option = (each, value) =>
    `<option value="${each.value}" ${each.value === value ? "selected" : ""}>${each.label}</option>`;
  const html = (value) =>
    `<select ${more}><option value="">Choose</option>${options.map((each) => option(each, value)).join("")}</select>`;
  return field(label, html, "select", own);
};
const boxes = (type, options) => (chosen) =>
  options
    .map(({ value, label }) => {
      const state = [chosen].flat().includes(value) ? "checked" : "";
      return `<input type="${type}" name="own" value="${value}" title="${label}" ${state}>`;
    })
    .join("");
const ticked = () => [...document.querySelectorAll("input:checked")].map(own);
const moment =
  (label, settings, read = (text) => text) =>
  (root, value) => {
    draw(root, label, '<input class="layui-input" id="field">');
    laydate.render({ elem: "#field", lang: "en", value, done: (text) => report(read(text)), ...settings });
  };
const drawn = (label, render) => (root, value) => {
  draw(root, label, '<div id="field" style="padding-top: 10px"></div>');
  render({ elem: "#field", value });
};
const nodes = (places) =>
  places?.map((each) => ({ id: each.value, title: each.label, children: nodes(each.children) }));

show({
  select: select("Fruit", FRUITS),
  search: select("Country", COUNTRIES, "lay-search"),
  long: select("Item", ITEMS),
  "multiple/boxes": field("Fruit", boxes("checkbox", FRUITS), "checkbox", ticked),
  date: moment("Date"),
  time: moment("Time", { type: "time", format: "HH:mm" }),
  range: moment("Stay", { range: true }, (text) => text.split(" - ")),
  slider: drawn("Volume", (settings) => slider.render({ ...settings, done: report })),
  rating: drawn("Stars", (settings) => rate.render({ ...settings, choose: report })),
  switch: field(
    "Alerts",
    () => '<input type="checkbox" lay-skin="switch">',
    "switch",
    (box) => box.checked,
  ),
  radio: field("Size", boxes("radio", SIZES), "radio", own),
  upload(root) {
    root.innerHTML = '<button type="button" class="layui-btn" id="field">Upload</button>';
    const choose = (chosen) => report(Object.values(chosen.pushFile())[0].name);
    upload.render({ elem: "#field", accept: "file", auto: false, choose });
  },
  tree: (root) =>
    tree.render({ elem: root, data: nodes(PLACES), onlyIconControl: true, click: ({ data }) => report(data.id) }),
  grid(root) {
    root.innerHTML = '<table id="field"></table>';
    const cols = [["Name", "City", "Stock"].map((title) => ({ title, field: title.toLowerCase() }))];
    table.render({ elem: "#field", cols, data: ROWS, limit: ROWS.length, height: 400 });
    table.on("row(field)", ({ data }) => report(data.name));
  },
});
