import * as E from "@equinor/eds-core-react";
import dayjs from "dayjs";
import { useMemo } from "react";
import { COUNTRIES, FRUITS, find, ITEMS } from "./page.js";
import { showReact, useCountrySearch } from "./react.jsx";

const iso = (date) => date && dayjs(date).format("YYYY-MM-DD");

function Search({ all, value, set, ...props }) {
  const chosen = useMemo(() => [value ?? []].flat().map((each) => find(all, each)), [all, value]);
  const take = (values) => set(props.multiple ? values : values[0]);
  return (
    <E.Autocomplete
      options={all}
      optionLabel={(each) => each.label}
      selectedOptions={chosen}
      onOptionsChange={({ selectedItems }) => take(selectedItems.map((each) => each.value))}
      {...props}
    />
  );
}

function Remote(props) {
  const [found, search] = useCountrySearch();
  return <Search label="Country" all={COUNTRIES} options={found} onInputChange={search} {...props} />;
}

const day = (label, format, more) => {
  return ({ value, set }) => (
    <E.DatePicker
      {...{ label, ...more }}
      value={value && dayjs(value).toDate()}
      onChange={(own) => set(own && dayjs(own).format(format))}
    />
  );
};

showReact({
  select: (props) => <Search label="Fruit" all={FRUITS} {...props} />,
  search: (props) => <Search label="Country" all={COUNTRIES} {...props} />,
  remote: Remote,
  long: (props) => <Search label="Item" all={ITEMS} {...props} />,
  multiple: (props) => <Search label="Fruit" all={FRUITS} multiple {...props} />,
  date: day("Date", "YYYY-MM-DD"),
  datetime: day("Start", "YYYY-MM-DDTHH:mm", { showTimeInput: true }),
  range: ({ set }) => (
    <E.DateRangePicker label="Stay" onChange={(own) => set(own?.to ? [iso(own.from), iso(own.to)] : null)} />
  ),
  slider: ({ value, set }) => (
    <>
      <E.Label id="own" label="Volume" />
      <E.Slider aria-labelledby="own" value={value} onChange={(_, own) => set(Number(own))} />
    </>
  ),
  switch: ({ value, set }) => <E.Switch label="Alerts" checked={value} onChange={() => set(!value)} />,
});
