import * as A from "@aws-amplify/ui-react";
import "@aws-amplify/ui-react/styles.css";
import { COUNTRIES, FRUITS, find, ITEMS, SIZES } from "./page.js";
import { showReact, useCountrySearch } from "./react.jsx";

const Search = ({ label, options, value, set, ...props }) => (
  <A.Autocomplete
    {...{ label, labelHidden: false, defaultValue: find(options, value)?.label, ...props }}
    options={options.map((each) => ({ id: each.value, label: each.label }))}
    onSelect={({ id }) => set(id)}
  />
);

function Remote(props) {
  const [options, search] = useCountrySearch();
  return <Search label="Country" options={options} onChange={({ target }) => search(target.value)} {...props} />;
}

showReact({
  search: (props) => <Search label="Country" options={COUNTRIES} {...props} />,
  remote: Remote,
  long: (props) => <Search label="Item" options={ITEMS} {...props} />,
  suggest: ({ set }) => (
    <Search
      label="Fruit"
      options={FRUITS}
      onChange={({ target }) => set(target.value)}
      set={(id) => set(find(FRUITS, id).label)}
    />
  ),
  slider: ({ value, set }) => <A.SliderField label="Volume" value={value} onChange={set} />,
  number: ({ value, set }) => <A.StepperField label="Amount" value={value} onStepChange={set} />,
  switch: ({ value, set }) => <A.SwitchField label="Alerts" isChecked={value} onChange={() => set(!value)} />,
  phone: ({ set }) => (
    <A.PhoneNumberField label="Phone" defaultDialCode="+1" onChange={({ target }) => set(target.value)} />
  ),
  radio: ({ value, set }) => (
    <A.RadioGroupField legend="Size" name="size" value={value} onChange={({ target }) => set(target.value)}>
      {SIZES.map((each) => (
        <A.Radio key={each.value} value={each.value}>
          {each.label}
        </A.Radio>
      ))}
    </A.RadioGroupField>
  ),
});
