import * as A from "@ariakit/react";
import { useState } from "react";
import { COUNTRIES, FRUITS, find, ITEMS, SIZES } from "./page.js";
import { showReact } from "./react.jsx";

const style = { background: "white", border: "1px solid", maxHeight: 260, overflow: "auto", minWidth: 200 };
const labelOf = (options, value) =>
  [value]
    .flat()
    .map((each) => find(options, each)?.label)
    .join(", ") || "Choose";
const matching = (options, text) => options.filter(({ value }) => value.includes(text.toLowerCase()));
const Select = ({ label, options, value, set, children }) => (
  <A.SelectProvider value={value ?? ""} setValue={set}>
    <A.SelectLabel>{label}</A.SelectLabel>
    <A.Select>{labelOf(options, value)}</A.Select>
    <A.SelectPopover style={style}>
      {children ??
        options.map((each) => (
          <A.SelectItem key={each.value} value={each.value}>
            {each.label}
          </A.SelectItem>
        ))}
    </A.SelectPopover>
  </A.SelectProvider>
);

function Search(props) {
  const [text, setText] = useState("");
  return (
    <A.ComboboxProvider resetValueOnHide setValue={setText}>
      <Select label="Country" options={COUNTRIES} {...props}>
        <A.Combobox autoSelect placeholder="Search" />
        <A.ComboboxList>
          {matching(COUNTRIES, text).map((each) => (
            <A.SelectItem key={each.value} value={each.value} render={<A.ComboboxItem />}>
              {each.label}
            </A.SelectItem>
          ))}
        </A.ComboboxList>
      </Select>
    </A.ComboboxProvider>
  );
}

showReact({
  select: (props) => <Select label="Fruit" options={FRUITS} {...props} />,
  search: Search,
  long: (props) => <Select label="Item" options={ITEMS} {...props} />,
  multiple: (props) => <Select label="Fruit" options={FRUITS} {...props} />,
  suggest: ({ value, set }) => (
    <A.ComboboxProvider value={value} setValue={set}>
      <A.ComboboxLabel>Fruit</A.ComboboxLabel>
      <A.Combobox />
      <A.ComboboxPopover style={style}>
        {matching(FRUITS, value).map(({ label }) => (
          <A.ComboboxItem key={label} value={label} />
        ))}
      </A.ComboboxPopover>
    </A.ComboboxProvider>
  ),
  "radio/menu": ({ value, set }) => (
    <A.MenuProvider values={{ size: value }} setValues={({ size }) => set(size)}>
      <A.MenuButton aria-label="Size">{labelOf(SIZES, value)}</A.MenuButton>
      <A.Menu style={style}>
        {SIZES.map((each) => (
          <A.MenuItemRadio key={each.value} name="size" value={each.value}>
            {each.label}
          </A.MenuItemRadio>
        ))}
      </A.Menu>
    </A.MenuProvider>
  ),
});
