import "fomantic-ui-css/semantic.min.css";
import dayjs from "dayjs";
import $ from "jquery";
import { COUNTRIES, FRUITS, ITEMS, report, SIZES, show } from "./page.js";

const field = (root, label, html) =>
  $(root).html(`<form class="ui form"><div class="field"><label>${label}</label>${html}</div></form>`);
const select =
  (label, options, kind = "", settings = {}) =>
  (root, value) => {
    const many = kind.includes("multiple") ? "multiple" : "";
    const list = field(root, label, `<select class="ui ${kind} dropdown" ${many}></select>`).find("select");
    list.append(new Option("Choose", ""), ...options.map((own) => new Option(own.label, own.value))).val(value ?? "");
    list.dropdown(settings);
    list.on("change", () => report(list.val()));
  };
const CALENDAR = '<div class="ui calendar"><div class="ui input left icon"><i class="calendar icon"></i><input>';
const calendar = (label, type, format) => (root, value) => {
  const onChange = (day) => report(day && dayjs(day).format(format));
  field(root, label, `${CALENDAR}</div></div>`)
    .find(".ui.calendar")
    .calendar({ type, initialDate: value && dayjs(value).toDate(), onChange });
};
const box = (kind, type, { value, label }) =>
  `<div class="ui ${kind} checkbox"><input type="${type}" name="own" value="${value}"><label>${label}</label></div>`;
const boxes = (label, kind, type, options, read) => (root, value) => {
  const own = options.map((each) => `<div class="field">${box(kind, type, each)}</div>`).join("");
  $(root).html(`<form class="ui form"><div class="grouped fields"><label>${label}</label>${own}</div></form>`);
  $("input").val([value].flat());
  $(".checkbox").checkbox({ onChange: () => report(read([...$("input:checked")].map((each) => each.value))) });
};

show(
  {
    select: select("Fruit", FRUITS),
    search: select("Country", COUNTRIES, "search"),
    long: select("Item", ITEMS),
    multiple: select("Fruit", FRUITS, "multiple"),
    "multiple/search": select("Fruit", FRUITS, "multiple search"),
    "multiple/boxes": boxes("Fruit", "", "checkbox", FRUITS, (all) => all),
    tags: select("Tags", [], "multiple search", { allowAdditions: true }),
    date: calendar("Date", "date", "YYYY-MM-DD"),
    time: calendar("Time", "time", "HH:mm"),
    datetime: calendar("Start", "datetime", "YYYY-MM-DDTHH:mm"),
    slider: (root, start) =>
      field(root, "Volume", '<div class="ui slider"></div>')
        .find(".slider")
        .slider({ max: 100, start, onChange: report }),
    rating: (root, initialRating) =>
      field(root, "Stars", '<div class="ui yellow rating"></div>')
        .find(".rating")
        .rating({ initialRating, maxRating: 5, onRate: report }),
    switch: (root) =>
      $(box("toggle", "checkbox", { label: "Alerts" }))
        .appendTo(root)
        .checkbox({ onChange: () => report($("input").prop("checked")) }),
    radio: boxes("Size", "radio", "radio", SIZES, ([one]) => one),
  },
  async (widget, root, value) => {
    // It looks for jQuery as it loads.
    window.jQuery = $;
    await import("fomantic-ui-css/semantic.min.js");
    widget(root, value);
  },
);
