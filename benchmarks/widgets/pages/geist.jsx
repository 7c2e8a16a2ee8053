import * as G from "@geist-ui/core";
import { FRUITS, ITEMS, SIZES } from "./page.js";
import { showReact } from "./react.jsx";

const field =
  (label, Widget, { read = (own) => own, prop = "value", ...props } = {}) =>
  ({ value, set }) => (
    <>
      <G.Text small>{label}</G.Text>
      <G.Spacer h={0.5} />
      <Widget {...{ [prop]: value ?? undefined }} onChange={(own) => set(read(own))} {...props} />
    </>
  );
const listed = (Item, options) => ({
  children: options.map(({ value, label }) => (
    <Item key={value} value={value}>
      {label}
    </Item>
  )),
});

showReact(
  {
    select: field("Fruit", G.Select, listed(G.Select.Option, FRUITS)),
    long: field("Item", G.Select, listed(G.Select.Option, ITEMS)),
    multiple: field("Fruit", G.Select, { ...listed(G.Select.Option, FRUITS), multiple: true, width: "300px" }),
    "multiple/boxes": field("Fruit", G.Checkbox.Group, listed(G.Checkbox, FRUITS)),
    suggest: field("Fruit", G.AutoComplete, { options: FRUITS.map(({ label }) => ({ label, value: label })) }),
    slider: field("Volume", G.Slider),
    rating: field("Stars", ({ value, onChange }) => <G.Rating initialValue={value} onValueChange={onChange} />),
    switch: field("Alerts", G.Toggle, { prop: "checked", read: ({ target }) => target.checked }),
    radio: field("Size", G.Radio.Group, listed(G.Radio, SIZES)),
  },
  G.GeistProvider,
);
