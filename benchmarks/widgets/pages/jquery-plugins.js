import "@selectize/selectize/dist/css/selectize.default.css";
import "chosen-js/chosen.css";
import "daterangepicker/daterangepicker.css";
import "jstree/dist/themes/default/style.css";
import $ from "jquery";
import { COUNTRIES, FRUITS, ITEMS, labelled, PLACES, report, show } from "./page.js";

const select = (label, options, start) => (_, value) => {
  const list = $(labelled(label, document.createElement("select"))).prop("multiple", Array.isArray(value));
  list.append(new Option(), ...options.map((own) => new Option(own.label, own.value))).val(value ?? "");
  start(list);
};
const chosen = (list) =>
  list.chosen({ width: "100%", disable_search_threshold: 10 }).on("change", () => report(list.val()));
const selectize = (list) =>
  list.selectize({ plugins: list.prop("multiple") ? ["remove_button"] : [], onChange: (own) => own && report(own) });
const picker = (label, singleDatePicker) => (_, value) => {
  const first = value && { startDate: new Date(`${value}T12:00`) };
  $(labelled(label, document.createElement("input"))).daterangepicker({ singleDatePicker, ...first }, (...ends) => {
    const [start, end] = ends.slice(0, 2).map((each) => each.format("YYYY-MM-DD"));
    report(singleDatePicker ? start : [start, end]);
  });
};
const nodes = (places) =>
  places?.map(({ value, label, children }) => ({ id: value, text: label, children: nodes(children) }));

show(
  {
    "select/chosen": select("Fruit", FRUITS, chosen),
    "search/chosen": select("Country", COUNTRIES, chosen),
    "multiple/chosen": select("Fruit", FRUITS, chosen),
    "search/selectize": select("Country", COUNTRIES, selectize),
    "long/selectize": select("Item", ITEMS, selectize),
    "multiple/selectize": select("Fruit", FRUITS, selectize),
    date: picker("Date", true),
    range: picker("Stay", false),
    tree: (root) =>
      new Promise((resolve) =>
        $(root)
          .on("ready.jstree", resolve)
          .on("select_node.jstree", (_, { node }) => report(node.id))
          .jstree({ core: { data: nodes(PLACES) } }),
      ),
  },
  async (widget, root, value) => {
    // They look for jQuery as they load.
    window.jQuery = $;
    await Promise.all([
      import("chosen-js"),
      import("@selectize/selectize"),
      import("daterangepicker"),
      import("jstree"),
    ]);
    await widget(root, value);
  },
);
