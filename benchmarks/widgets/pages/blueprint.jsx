import * as B from "@blueprintjs/core";
import "@blueprintjs/core/lib/css/blueprint.css";
import * as D from "@blueprintjs/datetime";
import "@blueprintjs/datetime/lib/css/blueprint-datetime.css";
import * as S from "@blueprintjs/select";
import "@blueprintjs/select/lib/css/blueprint-select.css";
import dayjs from "dayjs";
import { COUNTRIES, FRUITS, find, ITEMS, SIZES } from "./page.js";
import { showReact } from "./react.jsx";

const field =
  (label, draw) =>
  ({ value, set }) => <B.FormGroup label={label}>{draw(value, set)}</B.FormGroup>;
const choices = (items, value) => ({
  items,
  itemPredicate: (text, item) => item.value.includes(text.toLowerCase()),
  itemRenderer: (item, { handleClick, modifiers }) => (
    <B.MenuItem
      key={item.value}
      {...{ text: item.label, active: modifiers.active, onClick: handleClick, roleStructure: "listoption" }}
      selected={[value].flat().includes(item.value)}
    />
  ),
});
const select = (label, items, filterable) =>
  field(label, (value, set) => (
    <S.Select {...choices(items, value)} filterable={filterable} onItemSelect={(item) => set(item.value)}>
      <B.Button text={find(items, value)?.label ?? "Choose"} endIcon="caret-down" />
    </S.Select>
  ));
const iso = (day) => day && dayjs(day).format("YYYY-MM-DD");

showReact({
  select: select("Fruit", FRUITS, false),
  search: select("Country", COUNTRIES, true),
  long: select("Item", ITEMS, false),
  "search/input": field("Country", (value, set) => (
    <S.Suggest
      {...choices(COUNTRIES, value)}
      {...{ selectedItem: find(COUNTRIES, value), inputValueRenderer: (item) => item.label }}
      onItemSelect={(item) => set(item.value)}
    />
  )),
  multiple: field("Fruit", (value, set) => (
    <S.MultiSelect
      {...choices(FRUITS, value)}
      {...{ selectedItems: value.map((each) => find(FRUITS, each)), tagRenderer: (item) => item.label }}
      resetOnSelect
      onItemSelect={(item) => set([...new Set([...value, item.value])])}
      onRemove={(item) => set(value.filter((each) => each !== item.value))}
    />
  )),
  tags: field("Tags", (value, set) => <B.TagInput values={value} onChange={set} />),
  date: field("Date", (value, set) => <D.DateInput value={value} onChange={set} />),
  time: field("Time", (_, set) => <D.TimePicker onChange={(time) => set(dayjs(time).format("HH:mm"))} />),
  range: field("Stay", (_, set) => <D.DateRangeInput onChange={(days) => set(days.map(iso))} />),
  slider: field("Volume", (value, set) => <B.Slider max={100} labelStepSize={50} value={value} onChange={set} />),
  number: field("Amount", (value, set) => <B.NumericInput defaultValue={value} onValueChange={set} />),
  switch: ({ value, set }) => <B.Switch label="Alerts" checked={value} onChange={() => set(!value)} />,
  radio: ({ value, set }) => (
    <B.RadioGroup label="Size" options={SIZES} selectedValue={value} onChange={({ target }) => set(target.value)} />
  ),
  "radio/segmented": field("Size", (value, set) => (
    <B.SegmentedControl options={SIZES} value={value} onValueChange={set} />
  )),
  upload: ({ set }) => <B.FileInput text="Upload" onInputChange={({ target }) => set(target.files[0].name)} />,
});
