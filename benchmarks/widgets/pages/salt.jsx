import * as S from "@salt-ds/core";
import "@salt-ds/theme/index.css";
import { useState } from "react";
import { COUNTRIES, FRUITS, find, ITEMS, SIZES } from "./page.js";
import { showReact, useCountrySearch } from "./react.jsx";

const Field = ({ label, children }) => (
  <S.FormField>
    <S.FormFieldLabel>{label}</S.FormFieldLabel>
    {children}
  </S.FormField>
);
const field =
  (label, draw) =>
  ({ value, set }) => <Field label={label}>{draw(value, set)}</Field>;
const valueToString = (value) => find([...FRUITS, ...ITEMS, ...COUNTRIES], value).label;
const listed = (options) => options.map(({ value }) => <S.Option key={value} value={value} />);
const dropdown = (label, options) =>
  field(label, (value, set) => (
    <S.Dropdown {...{ valueToString, selected: value ? [value] : [] }} onSelectionChange={(_, [own]) => set(own)}>
      {listed(options)}
    </S.Dropdown>
  ));
const matching = (options, text) => options.filter(({ value }) => value.includes(text.toLowerCase()));

function Search({ value, set, options, search }) {
  const [text, setText] = useState(value ? valueToString(value) : "");
  function onChange({ target }) {
    setText(target.value);
    search?.(target.value);
  }
  function onSelectionChange(_, [own]) {
    set(own);
    setText(own ? valueToString(own) : "");
  }
  return (
    <Field label="Country">
      <S.ComboBox {...{ valueToString, onChange, onSelectionChange, value: text, selected: value ? [value] : [] }}>
        {listed(options ?? matching(COUNTRIES, text))}
      </S.ComboBox>
    </Field>
  );
}

function Remote(props) {
  const [options, search] = useCountrySearch();
  return <Search {...{ options, search, ...props }} />;
}

const several = (Widget) =>
  field("Fruit", (value, set) => (
    <Widget {...{ valueToString, multiselect: true, selected: value }} onSelectionChange={(_, own) => set(own)}>
      {listed(FRUITS)}
    </Widget>
  ));

showReact(
  {
    select: dropdown("Fruit", FRUITS),
    search: Search,
    remote: Remote,
    long: dropdown("Item", ITEMS),
    multiple: several(S.Dropdown),
    "multiple/pills": several(S.ComboBox),
    "multiple/list": several(S.ListBox),
    slider: field("Volume", (value, set) => <S.Slider max={100} value={value} onChange={(_, own) => set(own)} />),
    rating: field("Stars", (value, set) => <S.Rating value={value} onChange={(_, own) => set(own)} />),
    number: field("Amount", (value, set) => (
      <S.NumberInput defaultValue={value} onNumberChange={(_, own) => set(own)} />
    )),
    switch: ({ value, set }) => <S.Switch label="Alerts" checked={value} onChange={() => set(!value)} />,
    radio: field("Size", (value, set) => (
      <S.RadioButtonGroup value={value} onChange={({ target }) => set(target.value)}>
        {SIZES.map((each) => (
          <S.RadioButton key={each.value} {...each} />
        ))}
      </S.RadioButtonGroup>
    )),
    "radio/buttons": field("Size", (value, set) => (
      <S.ToggleButtonGroup value={value} onChange={({ currentTarget }) => set(currentTarget.value)}>
        {SIZES.map((each) => (
          <S.ToggleButton key={each.value} value={each.value}>
            {each.label}
          </S.ToggleButton>
        ))}
      </S.ToggleButtonGroup>
    )),
    upload: ({ set }) => (
      <S.FileDropZone onDrop={(_, [file]) => set(file.name)}>
        <S.FileDropZoneTrigger onChange={(_, [file]) => set(file.name)}>Upload</S.FileDropZoneTrigger>
      </S.FileDropZone>
    ),
  },
  S.SaltProvider,
);
