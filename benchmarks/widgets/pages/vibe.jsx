import * as V from "@vibe/core";
import "@vibe/core/tokens";
import dayjs from "dayjs";
import { COUNTRIES, FRUITS, find, ITEMS, SIZES } from "./page.js";
import { showReact } from "./react.jsx";

const dropdown =
  (label, options, more = {}) =>
  ({ value, set }) => (
    <V.Dropdown
      {...{ id: "field", label, options, ...more }}
      value={more.multi ? value.map((own) => find(options, own)) : find(options, value)}
      onChange={(own) => set(more.multi ? own.map((each) => each.value) : own?.value)}
    />
  );
const below = (label, Widget) => (props) => (
  <>
    <V.Text>{label}</V.Text>
    <Widget {...props} />
  </>
);

showReact({
  select: dropdown("Fruit", FRUITS),
  search: dropdown("Country", COUNTRIES, { searchable: true }),
  long: dropdown("Item", ITEMS),
  multiple: dropdown("Fruit", FRUITS, { multi: true, multiline: true }),
  date: below("Date", ({ value, set }) => (
    <V.DatePicker
      date={value ? dayjs(value).toDate() : undefined}
      onDateChange={(day) => set(dayjs(day).format("YYYY-MM-DD"))}
    />
  )),
  slider: below("Volume", ({ value, set }) => <V.Slider value={value} onChange={set} showValue />),
  number: ({ value, set }) => <V.NumberField id="field" label="Amount" value={value} onChange={set} />,
  switch: below("Alerts", ({ value, set }) => <V.Toggle isSelected={value} onChange={set} />),
  radio: below("Size", ({ value, set }) => (
    <V.ButtonGroup options={SIZES.map((own) => ({ ...own, text: own.label }))} value={value} onSelect={set} />
  )),
});
