import * as H from "@headlessui/react";
import { useState } from "react";
import { COUNTRIES, FRUITS, find, ITEMS, SIZES } from "./page.js";
import { showReact } from "./react.jsx";

// It comes with no styles.
const BOX = { border: "1px solid", minWidth: 200, minHeight: 32, background: "white" };
const LIST = { ...BOX, "--anchor-max-height": "300px" };
const DOT = { display: "inline-block", width: 16, height: 16, border: "1px solid" };

const field = (label, Draw) => (props) => (
  <H.Field style={{ display: "grid", justifyItems: "start", gap: 4 }}>
    <H.Label>{label}</H.Label>
    <Draw {...props} />
  </H.Field>
);
const each = (Option, options) =>
  options.map((own) => (
    <Option key={own.value} value={own.value}>
      {own.label}
    </Option>
  ));
const listbox = (label, options, multiple = false) =>
  field(label, ({ value, set }) => (
    <H.Listbox {...{ value, multiple }} onChange={set}>
      <H.ListboxButton style={BOX}>
        {[value ?? []]
          .flat()
          .map((own) => find(options, own).label)
          .join(", ") || "Select"}
      </H.ListboxButton>
      <H.ListboxOptions anchor="bottom start" style={LIST}>
        {each(H.ListboxOption, options)}
      </H.ListboxOptions>
    </H.Listbox>
  ));

showReact({
  select: listbox("Fruit", FRUITS),
  long: listbox("Item", ITEMS),
  multiple: listbox("Fruit", FRUITS, true),
  search: field("Country", ({ value, set }) => {
    const [text, search] = useState("");
    const found = COUNTRIES.filter((own) => own.value.includes(text.toLowerCase()));
    return (
      <H.Combobox value={value} onChange={set} onClose={() => search("")}>
        <H.ComboboxInput
          style={BOX}
          displayValue={(own) => find(COUNTRIES, own)?.label}
          onChange={({ target }) => search(target.value)}
        />
        <H.ComboboxOptions anchor="bottom start" style={LIST}>
          {each(H.ComboboxOption, found)}
        </H.ComboboxOptions>
      </H.Combobox>
    );
  }),
  switch: field("Alerts", ({ value, set }) => <H.Switch checked={value} onChange={set} style={DOT} />),
  radio: ({ value, set }) => (
    <H.RadioGroup value={value} onChange={set} aria-label="Size">
      {SIZES.map((own) => (
        <H.Field key={own.value}>
          <H.Radio value={own.value} style={DOT} /> <H.Label>{own.label}</H.Label>
        </H.Field>
      ))}
    </H.RadioGroup>
  ),
});
