import * as F from "@fluentui/react";
import dayjs from "dayjs";
import { COUNTRIES, FRUITS, ITEMS, ROWS, SIZES } from "./page.js";
import { showReact } from "./react.jsx";

F.registerIcons({
  icons: {
    FavoriteStar: "☆",
    FavoriteStarFill: "★",
    ChevronDown: "▾",
    Cancel: "×",
    Up: "↑",
    Down: "↓",
    CheckMark: "✓",
  },
});

const listed = (options) => options.map(({ value, label }) => ({ key: value, text: label }));
const one =
  (label, Widget, options, props) =>
  ({ value, set }) => (
    <Widget
      label={label}
      options={listed(options)}
      selectedKey={value}
      onChange={(_, own) => own && set(own.key)}
      {...props}
    />
  );
const toggled = (value, { key, selected }) => (selected ? [...value, key] : value.filter((each) => each !== key));
const columns = ["Name", "City", "Stock"].map((name) => ({
  name,
  key: name,
  fieldName: name.toLowerCase(),
  minWidth: 90,
}));

showReact({
  select: one("Fruit", F.Dropdown, FRUITS),
  search: one("Country", F.ComboBox, COUNTRIES, { allowFreeInput: true, autoComplete: "on" }),
  long: one("Item", F.VirtualizedComboBox, ITEMS),
  multiple: ({ value, set }) => (
    <F.Dropdown
      multiSelect
      label="Fruit"
      options={listed(FRUITS)}
      selectedKeys={value}
      onChange={(_, own) => set(toggled(value, own))}
    />
  ),
  "multiple/tags": ({ value, set }) => {
    const tags = FRUITS.map(({ value, label }) => ({ key: value, name: label }));
    return (
      <F.TagPicker
        label="Fruit"
        selectedItems={tags.filter(({ key }) => value.includes(key))}
        onResolveSuggestions={(text) => tags.filter(({ key }) => key.includes(text.toLowerCase()))}
        onChange={(own) => set(own.map(({ key }) => key))}
      />
    );
  },
  date: ({ value, set }) => (
    <F.DatePicker
      label="Date"
      value={value && dayjs(value).toDate()}
      onSelectDate={(day) => set(dayjs(day).format("YYYY-MM-DD"))}
    />
  ),
  time: ({ set }) => <F.TimePicker label="Time" onChange={(_, time) => set(dayjs(time).format("HH:mm"))} />,
  slider: ({ value, set }) => <F.Slider label="Volume" max={100} value={value} onChange={set} />,
  rating: ({ value, set }) => (
    <F.Rating ariaLabel="Stars" aria-label="Stars" rating={value} onChange={(_, own) => set(own)} />
  ),
  number: ({ value, set }) => (
    <F.SpinButton label="Amount" value={`${value}`} onChange={(_, own) => set(Number(own))} />
  ),
  switch: ({ value, set }) => <F.Toggle label="Alerts" checked={value} onChange={() => set(!value)} />,
  radio: one("Size", F.ChoiceGroup, SIZES),
  grid: ({ set }) => (
    <div data-is-scrollable style={{ height: 400, overflow: "auto" }}>
      <F.DetailsList items={ROWS} columns={columns} selectionMode={0} onActiveItemChanged={({ name }) => set(name)} />
    </div>
  ),
});
