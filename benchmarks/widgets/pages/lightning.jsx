import * as L from "@salesforce/design-system-react/module/components/index.js";
import "@salesforce-ux/design-system/assets/styles/salesforce-lightning-design-system-offline.css";
import dayjs from "dayjs";
import { useState } from "react";
import { COUNTRIES, FRUITS, ITEMS, PLACES, SIZES } from "./page.js";
import { showReact } from "./react.jsx";

function combobox(label, options, { multiple = false, variant }) {
  const all = options.map((own) => ({ id: own.value, label: own.label }));
  return ({ value, set }) => {
    const [text, search] = useState("");
    function take(_, { selection }) {
      search("");
      set(multiple ? selection.map(({ id }) => id) : selection.at(-1)?.id);
    }
    return (
      <L.Combobox
        {...{ labels: { label }, multiple, variant, value: text }}
        options={all.filter(({ id }) => id.includes(text.toLowerCase()))}
        selection={all.filter(({ id }) => [value].flat().includes(id))}
        events={{ onChange: (_, own) => search(own.value), onSelect: take, onRequestRemoveSelectedOption: take }}
      />
    );
  };
}

function Tree({ set }) {
  const [open, hold] = useState({});
  const nodes = (places) =>
    places?.map(({ value, label, children }) => ({
      ...{ id: value, label, expanded: !!open[value], nodes: nodes(children) },
      type: children ? "branch" : "item",
    }));
  const onExpandClick = (_, { node, expand }) => hold({ ...open, [node.id]: expand });
  return (
    <L.Tree
      id="places"
      heading="Places"
      nodes={nodes(PLACES)}
      onExpandClick={onExpandClick}
      onClick={(_, { node }) => set(node.id)}
    />
  );
}

showReact(
  {
    select: combobox("Fruit", FRUITS, { variant: "readonly" }),
    long: combobox("Item", ITEMS, { variant: "readonly" }),
    remote: combobox("Country", COUNTRIES, { variant: "inline-listbox" }),
    multiple: combobox("Fruit", FRUITS, { multiple: true }),
    date: ({ value, set }) => (
      <L.Datepicker
        labels={{ label: "Date" }}
        value={value ? dayjs(value).toDate() : undefined}
        onChange={(_, { date }) => set(dayjs(date).format("YYYY-MM-DD"))}
      />
    ),
    time: ({ set }) => <L.Timepicker label="Time" onDateChange={(day) => set(dayjs(day).format("HH:mm"))} />,
    slider: ({ value, set }) => <L.Slider label="Volume" value={value} onChange={(_, own) => set(own.value)} />,
    number: ({ value, set }) => (
      <L.Input label="Amount" variant="counter" value={value} onChange={(_, own) => set(+own.value)} />
    ),
    switch: ({ value, set }) => (
      <L.Checkbox labels={{ label: "Alerts" }} variant="toggle" checked={value} onChange={() => set(!value)} />
    ),
    radio: ({ value, set }) => (
      <L.RadioButtonGroup labels={{ label: "Size" }} onChange={({ target }) => set(target.value)}>
        {SIZES.map((own) => (
          <L.Radio
            key={own.value}
            value={own.value}
            labels={own}
            variant="button-group"
            checked={own.value === value}
          />
        ))}
      </L.RadioButtonGroup>
    ),
    tree: Tree,
  },
  ({ children }) => <L.IconSettings iconPath="">{children}</L.IconSettings>,
);
