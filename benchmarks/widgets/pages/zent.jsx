import { useState } from "react";
import { render } from "react-dom";
import * as Z from "zent";
import "zent/css/index.css";
import * as english from "zent/es/i18n/en-US";
import { COUNTRIES, FRUITS, find, ITEMS, PLACES, report, SIZES, searchCountries, show } from "./page.js";

const entry = (own) => own && { key: own.value, text: own.label };
const nodes = (options) =>
  options.map(({ value, label, children }) => ({ id: value, title: label, children: children && nodes(children) }));
const TREE = nodes(PLACES);
const field = (label, Widget) => (props) => (
  <Z.FormControl label={label}>
    <Widget {...props} />
  </Z.FormControl>
);
const plain = (label, Kind, more) =>
  field(label, ({ value, set }) => <Kind {...more} value={value ?? undefined} onChange={set} />);

const Select = ({ all, value, set, ...props }) => (
  <Z.Select options={all.map(entry)} value={entry(find(all, value))} onChange={(own) => set(own?.key)} {...props} />
);

function Remote(props) {
  const [found, setFound] = useState([]);
  const [keyword, setKeyword] = useState("");
  const search = (text) => {
    setKeyword(text);
    searchCountries(text).then(setFound);
  };
  return <Select all={COUNTRIES} options={found.map(entry)} keyword={keyword} onKeywordChange={search} {...props} />;
}

function Nested({ set }) {
  const [path, setPath] = useState([]);
  const take = (own) => {
    setPath(own);
    set(own.at(-1));
  };
  return <Z.MenuCascader options={PLACES} value={path} onChange={take} />;
}

function Page({ Widget, initial }) {
  const [value, set] = useState(initial);
  report(value);
  return (
    <Z.I18nProvider value={english}>
      <Widget value={value} set={set} />
    </Z.I18nProvider>
  );
}

show(
  {
    select: field("Fruit", (props) => <Select all={FRUITS} disableSearch {...props} />),
    search: field("Country", (props) => <Select all={COUNTRIES} {...props} />),
    remote: field("Country", Remote),
    long: field("Item", (props) => <Select all={ITEMS} {...props} />),
    multiple: field("Fruit", ({ value, set }) => (
      <Z.Select
        multiple
        options={FRUITS.map(entry)}
        value={value.map((each) => entry(find(FRUITS, each)))}
        onChange={(own) => set(own.map((each) => each.key))}
      />
    )),
    suggest: plain("Fruit", Z.AutoComplete, { data: FRUITS.map((each) => each.label) }),
    nested: field("Place", Nested),
    date: plain("Date", Z.DatePicker),
    time: plain("Time", Z.TimePicker, { format: "HH:mm" }),
    range: plain("Stay", Z.CombinedDateRangePicker),
    slider: plain("Volume", Z.Slider, { width: 300 }),
    rating: plain("Stars", Z.Rate),
    number: plain("Amount", Z.NumberInput, { integer: true, showStepper: true }),
    switch: field("Alerts", ({ value, set }) => <Z.Switch checked={value} onChange={set} />),
    radio: field("Size", ({ value, set }) => (
      <Z.Radio.Group value={value} onChange={({ target }) => set(target.value)}>
        {SIZES.map((each) => (
          <Z.Radio key={each.value} value={each.value}>
            {each.label}
          </Z.Radio>
        ))}
      </Z.Radio.Group>
    )),
    tree: ({ set }) => <Z.Tree data={TREE} onSelect={(node) => node.children || set(node.id)} />,
  },
  (Widget, root, value) => render(<Page Widget={Widget} initial={value} />, root),
);
