import * as G from "gestalt";
import "gestalt/dist/gestalt.css";
import { useState } from "react";
import { COUNTRIES, FRUITS, find, ITEMS, SIZES } from "./page.js";
import { showReact } from "./react.jsx";

function combobox(label, options) {
  return ({ value, set }) => {
    const [text, search] = useState(find(options, value)?.label ?? "");
    const isSearch = text !== find(options, value)?.label;
    return (
      <G.ComboBox
        {...{ id: "field", label, inputValue: text, selectedOption: find(options, value) ?? undefined }}
        options={isSearch ? options.filter((own) => own.value.includes(text.toLowerCase())) : options}
        onChange={(change) => search(change.value)}
        onBlur={() => search(find(options, value)?.label ?? "")}
        onSelect={({ item }) => {
          search(item.label);
          set(item.value);
        }}
      />
    );
  };
}

function Tags({ value, set }) {
  const [text, hold] = useState("");
  const onKeyDown = ({ event }) => {
    if (event.key !== "Enter") return;
    set([...value, text]);
    hold("");
  };
  const tags = value.map((tag) => (
    <G.Tag key={tag} text={tag} onRemove={() => set(value.filter((own) => own !== tag))} />
  ));
  return (
    <G.TextField
      {...{ id: "field", label: "Tags", value: text, tags, onKeyDown }}
      onChange={(own) => hold(own.value)}
    />
  );
}

showReact(
  {
    select: combobox("Fruit", FRUITS),
    search: combobox("Country", COUNTRIES),
    long: combobox("Item", ITEMS),
    tags: Tags,
    number: ({ value, set }) => (
      <G.NumberField id="field" label="Amount" value={value} onChange={(own) => set(own.value)} />
    ),
    switch: ({ value, set }) => (
      <>
        <G.Label htmlFor="field">Alerts</G.Label>
        <G.Switch id="field" switched={value} onChange={() => set(!value)} />
      </>
    ),
    radio: ({ value, set }) => (
      <G.RadioGroup id="field" legend="Size">
        {SIZES.map((own) => (
          <G.RadioGroup.RadioButton
            key={own.value}
            id={own.value}
            {...own}
            checked={own.value === value}
            onChange={() => set(own.value)}
          />
        ))}
      </G.RadioGroup>
    ),
  },
  G.ColorSchemeProvider,
);
