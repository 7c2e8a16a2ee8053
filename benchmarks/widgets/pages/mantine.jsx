import * as M from "@mantine/core";
import "@mantine/core/styles.css";
import * as D from "@mantine/dates";
import "@mantine/dates/styles.css";
import { COUNTRIES, FRUITS, ITEMS, PLACES, SIZES } from "./page.js";
import { showReact } from "./react.jsx";

const field =
  (label, Widget, props = {}, read = (value) => value) =>
  ({ value, set }) => (
    <Widget label={label} defaultValue={value ?? undefined} onChange={(to) => set(read(to))} {...props} />
  );
const wrapped =
  (label, Widget, props = {}) =>
  ({ value, set }) => (
    <M.Input.Wrapper label={label}>
      <Widget defaultValue={value ?? undefined} onChange={set} {...props} />
    </M.Input.Wrapper>
  );
const radios = SIZES.map((each) => <M.Radio key={each.value} {...each} />);
const boxes = FRUITS.map((each) => <M.Checkbox key={each.value} {...each} />);

function Tree({ set }) {
  const tree = M.useTree();
  const node = ({ node, elementProps }) => (
    <div {...elementProps} onClickCapture={() => set(node.value)}>
      {node.label}
    </div>
  );
  return <M.Tree data={PLACES} tree={tree} renderNode={node} />;
}

showReact(
  {
    select: field("Fruit", M.Select, { data: FRUITS }),
    search: field("Country", M.Select, { data: COUNTRIES, searchable: true }),
    long: field("Item", M.Select, { data: ITEMS }),
    multiple: field("Fruit", M.MultiSelect, { data: FRUITS }),
    "multiple/search": field("Fruit", M.MultiSelect, { data: FRUITS, searchable: true, hidePickedOptions: true }),
    "multiple/boxes": field("Fruit", M.Checkbox.Group, { children: boxes }),
    tags: field("Tags", M.TagsInput),
    suggest: field("Fruit", M.Autocomplete, { data: FRUITS.map(({ label }) => label) }),
    date: field("Date", D.DateInput),
    "date/button": field("Date", D.DatePickerInput),
    time: field("Time", D.TimePicker, {}, (time) => time.slice(0, 5)),
    datetime: field("Start", D.DateTimePicker, {}, (moment) => moment?.slice(0, 16).replace(" ", "T")),
    range: field("Stay", D.DatePickerInput, { type: "range" }),
    slider: wrapped("Volume", M.Slider),
    rating: wrapped("Stars", M.Rating),
    number: field("Amount", M.NumberInput, { thousandSeparator: "," }),
    switch: ({ value, set }) => <M.Switch label="Alerts" checked={value} onChange={(e) => set(e.target.checked)} />,
    radio: field("Size", M.Radio.Group, { children: radios }),
    "radio/segmented": wrapped("Size", M.SegmentedControl, { data: SIZES }),
    code: wrapped("Code", M.PinInput, { length: 6 }),
    upload: field("Upload", M.FileInput, {}, (file) => file.name),
    tree: Tree,
  },
  M.MantineProvider,
);
