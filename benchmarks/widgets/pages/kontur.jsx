import * as K from "@skbkontur/react-ui";
import { useState } from "react";
import { COUNTRIES, FRUITS, find, ITEMS, SIZES } from "./page.js";
import { showReact } from "./react.jsx";

const field =
  (label, Widget, { read = (value) => value, write = (value) => value, ...props } = {}) =>
  ({ value, set }) => {
    const [own, hold] = useState(() => write(value));
    const onValueChange = (change) => {
      hold(change);
      set(read(change));
    };
    return (
      <K.Gapped vertical>
        <label htmlFor="field">{label}</label>
        <Widget id="field" value={own} checked={!!own} onValueChange={onValueChange} {...props} />
      </K.Gapped>
    );
  };
const pairs = (options) => options.map(({ value, label }) => [value, label]);
const search = (options) => async (text) => options.filter(({ value }) => value.includes(text.toLowerCase()));
const labels = FRUITS.map(({ label }) => label);
const turned = (from, to) => (text) => text?.split(from).reverse().join(to);
const English = ({ children }) => (
  <K.LocaleContext.Provider value={{ langCode: K.LangCodes.en_GB }}>{children}</K.LocaleContext.Provider>
);

showReact(
  {
    select: field("Fruit", K.Select, { items: pairs(FRUITS) }),
    search: field("Country", K.ComboBox, {
      getItems: search(COUNTRIES),
      write: (value) => find(COUNTRIES, value),
      read: (own) => own?.value,
    }),
    long: field("Item", K.Select, { items: pairs(ITEMS) }),
    multiple: ({ value, set }) => (
      <K.TokenInput
        aria-label="Fruit"
        type={K.TokenInputType.WithReference}
        selectedItems={value.map((own) => find(FRUITS, own).label)}
        getItems={async (text) => labels.filter((label) => label.includes(text))}
        onValueChange={(chosen) => set(chosen.map((label) => label.toLowerCase()))}
      />
    ),
    tags: ({ value, set }) => (
      <K.TokenInput
        aria-label="Tags"
        type={K.TokenInputType.WithoutReference}
        selectedItems={value}
        onValueChange={set}
      />
    ),
    suggest: field("Fruit", K.Autocomplete, { source: labels }),
    date: field("Date", K.DatePicker, { write: turned("-", "."), read: turned(".", "-") }),
    number: field("Amount", K.CurrencyInput),
    switch: field("Alerts", K.Toggle),
    radio: field("Size", K.RadioGroup, { items: pairs(SIZES) }),
    "radio/buttons": field("Size", K.Switcher, { items: SIZES }),
    phone: field("Phone", K.MaskedInput, { mask: "(999) 999-9999", read: (text) => text.replace(/\D/g, "") }),
  },
  English,
);
