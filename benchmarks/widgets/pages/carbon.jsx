import * as C from "@carbon/react";
import "@carbon/styles/css/styles.css";
import dayjs from "dayjs";
import { COUNTRIES, FRUITS, find, ITEMS, PLACES, SIZES } from "./page.js";
import { showReact } from "./react.jsx";

const single =
  (Box, titleText, items, props) =>
  ({ value, set }) => (
    <Box
      {...{ id: "own", titleText, items, label: "Choose", initialSelectedItem: find(items, value), ...props }}
      onChange={({ selectedItem }) => set(selectedItem?.value)}
    />
  );
const several =
  (Box) =>
  ({ value, set }) => (
    <Box
      {...{
        id: "own",
        titleText: "Fruit",
        items: FRUITS,
        label: value.map((each) => find(FRUITS, each).label).join(", "),
      }}
      selectedItems={value.map((each) => find(FRUITS, each))}
      onChange={({ selectedItems }) => set(selectedItems.map((each) => each.value))}
    />
  );
const iso = (day) => dayjs(day).format("YYYY-MM-DD");
const day = (labelText) => <C.DatePickerInput id={labelText} labelText={labelText} placeholder="mm/dd/yyyy" />;
const branch = ({ value, label, children }) => (
  <C.TreeNode key={value} id={value} label={label}>
    {children?.map(branch)}
  </C.TreeNode>
);
const shouldFilterItem = ({ item, inputValue }) => item.value.includes(inputValue?.toLowerCase() ?? "");

showReact({
  select: single(C.Dropdown, "Fruit", FRUITS),
  long: single(C.Dropdown, "Item", ITEMS),
  search: single(C.ComboBox, "Country", COUNTRIES, { shouldFilterItem }),
  multiple: several(C.MultiSelect),
  date: ({ value, set }) => (
    <C.DatePicker datePickerType="single" value={value ? dayjs(value).toDate() : ""} onChange={([to]) => set(iso(to))}>
      {day("Date")}
    </C.DatePicker>
  ),
  range: ({ set }) => (
    <C.DatePicker datePickerType="range" onChange={(days) => set(days.map(iso))}>
      {day("Stay")}
      {day("Until")}
    </C.DatePicker>
  ),
  time: ({ set }) => <C.TimePicker id="own" labelText="Time" onChange={({ target }) => set(target.value)} />,
  slider: ({ value, set }) => (
    <C.Slider labelText="Volume" min={0} max={100} hideTextInput value={value} onChange={(to) => set(to.value)} />
  ),
  number: ({ value, set }) => (
    <C.NumberInput id="own" label="Amount" value={value} onChange={(_, to) => set(Number(to.value))} />
  ),
  switch: ({ value, set }) => <C.Toggle id="own" labelText="Alerts" toggled={value} onToggle={set} />,
  radio: ({ value, set }) => (
    <C.RadioButtonGroup legendText="Size" name="size" valueSelected={value} onChange={set}>
      {SIZES.map((each) => (
        <C.RadioButton key={each.value} id={each.value} value={each.value} labelText={each.label} />
      ))}
    </C.RadioButtonGroup>
  ),
  upload: ({ set }) => <C.FileUploaderButton labelText="Upload" onChange={({ target }) => set(target.files[0].name)} />,
  tree: ({ set }) => (
    <C.TreeView label="Places" onSelect={(_, { id }) => set(id)}>
      {PLACES.map(branch)}
    </C.TreeView>
  ),
});
