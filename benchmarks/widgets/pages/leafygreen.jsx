import "./node_globals.js";
import { Combobox, ComboboxOption } from "@leafygreen-ui/combobox";
import { DatePicker } from "@leafygreen-ui/date-picker";
import Provider from "@leafygreen-ui/leafygreen-provider";
import { NumberInput } from "@leafygreen-ui/number-input";
import { Radio, RadioGroup } from "@leafygreen-ui/radio-group";
import { Option, Select } from "@leafygreen-ui/select";
import { Toggle } from "@leafygreen-ui/toggle";
import { COUNTRIES, FRUITS, ITEMS, SIZES } from "./page.js";
import { showReact } from "./react.jsx";

const labelled = (Kind, options) =>
  options.map((each) => (
    <Kind key={each.value} value={each.value}>
      {each.label}
    </Kind>
  ));
const select = (label, options) => {
  return ({ value, set }) => (
    <Select label={label} value={value ?? ""} onChange={set}>
      {labelled(Option, options)}
    </Select>
  );
};
const search = (label, options, multiselect) => {
  return ({ value, set }) => (
    <Combobox {...{ label, value, multiselect }} onChange={set}>
      {options.map((each) => (
        <ComboboxOption key={each.value} value={each.value} displayName={each.label} />
      ))}
    </Combobox>
  );
};

showReact(
  {
    select: select("Fruit", FRUITS),
    search: search("Country", COUNTRIES),
    long: select("Item", ITEMS),
    multiple: search("Fruit", FRUITS, true),
    date: ({ value, set }) => (
      <DatePicker
        label="Date"
        initialValue={value ? new Date(value) : undefined}
        onDateChange={(own) => set(own?.toJSON()?.slice(0, 10))}
      />
    ),
    number: ({ value, set }) => (
      <NumberInput label="Amount" value={String(value)} onChange={({ target }) => set(Number(target.value))} />
    ),
    switch: ({ value, set }) => <Toggle aria-label="Alerts" checked={value} onChange={set} />,
    radio: ({ value, set }) => (
      <fieldset>
        <legend>Size</legend>
        <RadioGroup value={value} onChange={({ target }) => set(target.value)}>
          {labelled(Radio, SIZES)}
        </RadioGroup>
      </fieldset>
    ),
  },
  Provider,
);
