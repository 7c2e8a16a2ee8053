import $ from "jquery";
import install from "select2";
import "select2/dist/css/select2.css";
import { COUNTRIES, FRUITS, ITEMS, labelled, report, searchCountries, show } from "./page.js";

install(window, $);

const results = (found) => ({ results: found.map(({ value, label }) => ({ id: value, text: label })) });
const ajax = {
  delay: 250,
  transport: ({ data }, give) =>
    searchCountries(data.term ?? "")
      .then(results)
      .then(give),
};
const field = (label, options, settings) => (_, value) => {
  const select = $(labelled(label, document.createElement("select"))).prop("multiple", Array.isArray(value));
  select.append(options.map((each) => new Option(each.label, each.value))).val(value);
  select.select2({ width: "100%", ...settings }).on("change", () => report(select.val()));
};

show({
  select: field("Fruit", FRUITS, { minimumResultsForSearch: Infinity }),
  search: field("Country", COUNTRIES),
  remote: field("Country", [], { ajax, minimumInputLength: 2 }),
  long: field("Item", ITEMS),
  multiple: field("Fruit", FRUITS),
  tags: field("Tags", [], { tags: true }),
});
