import { Combobox, MultiselectCombobox } from "@twilio-paste/core/combobox";
import { FilePicker, FilePickerButton } from "@twilio-paste/core/file-picker";
import { Label } from "@twilio-paste/core/label";
import { RadioButton, RadioButtonGroup } from "@twilio-paste/core/radio-button-group";
import { Slider } from "@twilio-paste/core/slider";
import { Switch } from "@twilio-paste/core/switch";
import { Theme } from "@twilio-paste/core/theme";
import { useState } from "react";
import { COUNTRIES, FRUITS, find, ITEMS, SIZES } from "./page.js";
import { showReact, useCountrySearch } from "./react.jsx";

const labels = (options) => options.map(({ label }) => label);
const matching = (options, text) => options.filter(({ value }) => value.includes(text.toLowerCase()));
const Select = ({ label, options, value, set, ...props }) => (
  <Combobox
    {...{ labelText: label, items: labels(options), initialSelectedItem: find(options, value)?.label, ...props }}
    onSelectedItemChange={({ selectedItem }) => set(selectedItem?.toLowerCase())}
  />
);

function Search({ found, search, ...props }) {
  const [text, setText] = useState("");
  const onInputValueChange = ({ inputValue }) => (search ?? setText)(inputValue);
  const options = found ?? matching(COUNTRIES, text);
  return <Select label="Country" autocomplete {...{ options, onInputValueChange, ...props }} />;
}

function Remote(props) {
  const [found, search] = useCountrySearch();
  return <Search {...{ found, search, ...props }} />;
}

function Several({ value, set }) {
  const [text, setText] = useState("");
  return (
    <MultiselectCombobox
      {...{ labelText: "Fruit", selectedItemsLabelText: "Chosen", items: labels(matching(FRUITS, text)) }}
      initialSelectedItems={labels(value.map((each) => find(FRUITS, each)))}
      onInputValueChange={({ inputValue }) => setText(inputValue ?? "")}
      onSelectedItemsChange={(own) => set(own.map((each) => each.toLowerCase()))}
    />
  );
}

showReact(
  {
    select: (props) => <Select label="Fruit" options={FRUITS} {...props} />,
    search: Search,
    remote: Remote,
    long: (props) => <Select label="Item" options={ITEMS} {...props} />,
    multiple: Several,
    slider: ({ value, set }) => (
      <>
        <Label htmlFor="field">Volume</Label>
        <Slider id="field" value={value} onChange={set} numberFormatter={new Intl.NumberFormat("en")} />
      </>
    ),
    switch: ({ value, set }) => (
      <Switch checked={value} onChange={() => set(!value)}>
        Alerts
      </Switch>
    ),
    radio: ({ value, set }) => (
      <RadioButtonGroup name="size" legend="Size" attached value={value} onChange={set}>
        {SIZES.map((each) => (
          <RadioButton key={each.value} value={each.value}>
            {each.label}
          </RadioButton>
        ))}
      </RadioButtonGroup>
    ),
    upload: ({ set }) => (
      <FilePicker onChange={({ target }) => set(target.files[0].name)}>
        <FilePickerButton variant="secondary">Upload</FilePickerButton>
      </FilePicker>
    ),
  },
  Theme.Provider,
);
