import * as F from "@fluentui/react-components";
import { DatePicker } from "@fluentui/react-datepicker-compat";
import { TimePicker } from "@fluentui/react-timepicker-compat";
import dayjs from "dayjs";
import { COUNTRIES, FRUITS, find, ITEMS, PLACES, SIZES } from "./page.js";
import { showReact } from "./react.jsx";

const field =
  (label, draw) =>
  ({ value, set }) => <F.Field label={label}>{draw(value, set)}</F.Field>;
const options = (all, Option = F.Option) =>
  all.map(({ value, label }) => (
    <Option key={value} value={value}>
      {label}
    </Option>
  ));
const single = (Box, label, all) =>
  field(label, (value, set) => (
    <Box
      defaultValue={find(all, value)?.label}
      defaultSelectedOptions={value ? [value] : []}
      onOptionSelect={(_, { optionValue }) => set(optionValue)}
    >
      {options(all)}
    </Box>
  ));
const date = (props) =>
  field("Date", (value, set) => (
    <DatePicker
      {...props}
      value={value && dayjs(value).toDate()}
      onSelectDate={(day) => set(day && dayjs(day).format("YYYY-MM-DD"))}
    />
  ));
const branches = (places) =>
  places.map(({ value, label, children }) => (
    <F.TreeItem key={value} value={value} itemType={children ? "branch" : "leaf"}>
      <F.TreeItemLayout data-place={value}>{label}</F.TreeItemLayout>
      {children && <F.Tree>{branches(children)}</F.Tree>}
    </F.TreeItem>
  ));

showReact(
  {
    select: single(F.Dropdown, "Fruit", FRUITS),
    long: single(F.Dropdown, "Item", ITEMS),
    search: single(F.Combobox, "Country", COUNTRIES),
    multiple: field("Fruit", (value, set) => (
      <F.Dropdown
        {...{ multiselect: true, selectedOptions: value }}
        value={value.map((each) => find(FRUITS, each).label).join(", ")}
        onOptionSelect={(_, data) => set(data.selectedOptions)}
      >
        {options(FRUITS)}
      </F.Dropdown>
    )),
    "multiple/tags": field("Fruit", (value, set) => (
      <F.TagPicker selectedOptions={value} onOptionSelect={(_, data) => set(data.selectedOptions)}>
        <F.TagPickerControl>
          <F.TagPickerGroup>
            {options(
              FRUITS.filter((each) => value.includes(each.value)),
              F.Tag,
            )}
          </F.TagPickerGroup>
          <F.TagPickerInput />
        </F.TagPickerControl>
        <F.TagPickerList>
          {options(
            FRUITS.filter((each) => !value.includes(each.value)),
            F.TagPickerOption,
          )}
        </F.TagPickerList>
      </F.TagPicker>
    )),
    date: date({}),
    "date/typed": date({ allowTextInput: true }),
    time: field("Time", (_, set) => (
      <TimePicker onTimeChange={(_, { selectedTime }) => set(selectedTime && dayjs(selectedTime).format("HH:mm"))} />
    )),
    slider: field("Volume", (value, set) => <F.Slider value={value} onChange={(_, data) => set(data.value)} />),
    rating: field("Stars", (value, set) => <F.Rating value={value} onChange={(_, data) => set(data.value)} />),
    number: field("Amount", (value, set) => (
      <F.SpinButton value={value} onChange={(_, data) => set(data.value ?? Number(data.displayValue))} />
    )),
    switch: ({ value, set }) => <F.Switch label="Alerts" checked={value} onChange={(_, data) => set(data.checked)} />,
    radio: field("Size", (value, set) => (
      <F.RadioGroup value={value} onChange={(_, data) => set(data.value)}>
        {SIZES.map((each) => (
          <F.Radio key={each.value} {...each} />
        ))}
      </F.RadioGroup>
    )),
    tree: ({ set }) => (
      <F.Tree aria-label="Places" onClick={({ target }) => set(target.closest("[data-place]")?.dataset.place)}>
        {branches(PLACES)}
      </F.Tree>
    ),
  },
  ({ children }) => <F.FluentProvider theme={F.webLightTheme}>{children}</F.FluentProvider>,
);
