import * as F from "@contentful/f36-components";
import dayjs from "dayjs";
import { useState } from "react";
import { COUNTRIES, FRUITS, find, ITEMS, SIZES } from "./page.js";
import { showReact, useCountrySearch } from "./react.jsx";

const Field = ({ label, children, ...props }) => (
  <F.FormControl {...props}>
    <F.FormControl.Label as={props.as && "legend"}>{label}</F.FormControl.Label>
    {children}
  </F.FormControl>
);

function Search({ label, all, value, set, found, search }) {
  const [text, setText] = useState("");
  const items = found ?? all.filter((each) => each.value.includes(text.toLowerCase()));
  const name = (item) => item?.label ?? "";
  return (
    <Field label={label}>
      <F.Autocomplete
        {...{ items, selectedItem: find(all, value), itemToString: name, renderItem: name }}
        onInputValueChange={search ?? setText}
        onSelectItem={(item) => set(item.value)}
      />
    </Field>
  );
}

function Remote(props) {
  const [found, search] = useCountrySearch();
  return <Search {...{ label: "Country", all: COUNTRIES, found, search, ...props }} />;
}

function Several({ value, set }) {
  const toggle = (own) => set(value.includes(own) ? value.filter((each) => each !== own) : [...value, own]);
  return (
    <Field label="Fruit">
      <F.Multiselect currentSelection={value.map((each) => find(FRUITS, each).label)}>
        {FRUITS.map((each) => (
          <F.Multiselect.Option
            key={each.value}
            {...{ ...each, itemId: each.value, isChecked: value.includes(each.value) }}
            onSelectItem={() => toggle(each.value)}
          />
        ))}
      </F.Multiselect>
    </Field>
  );
}

showReact({
  search: (props) => <Search label="Country" all={COUNTRIES} {...props} />,
  remote: Remote,
  long: (props) => <Search label="Item" all={ITEMS} {...props} />,
  multiple: Several,
  date: ({ value, set }) => (
    <Field label="Date">
      <F.Datepicker
        selected={value ? dayjs(value).toDate() : undefined}
        onSelect={(own) => set(own && dayjs(own).format("YYYY-MM-DD"))}
      />
    </Field>
  ),
  switch: ({ value, set }) => (
    <F.Switch isChecked={value} onChange={() => set(!value)}>
      Alerts
    </F.Switch>
  ),
  radio: ({ value, set }) => (
    <Field label="Size" as="fieldset">
      <F.Radio.Group name="size" value={value} onChange={({ target }) => set(target.value)}>
        {SIZES.map((each) => (
          <F.Radio key={each.value} value={each.value}>
            {each.label}
          </F.Radio>
        ))}
      </F.Radio.Group>
    </Field>
  ),
});
