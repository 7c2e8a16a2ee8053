import * as J from "@mui/joy";
import { COUNTRIES, FRUITS, find, ITEMS, SIZES } from "./page.js";
import { showReact } from "./react.jsx";

const field =
  (label, Widget, { read = (value) => value, write = (value) => value, ...props } = {}) =>
  ({ value, set }) => (
    <J.FormControl>
      <J.FormLabel>{label}</J.FormLabel>
      <Widget value={write(value)} onChange={(event, own) => set(read(own, event?.target))} {...props} />
    </J.FormControl>
  );
const listed = (options) => ({
  children: options.map(({ value, label }) => (
    <J.Option key={value} value={value}>
      {label}
    </J.Option>
  )),
});

showReact({
  select: field("Fruit", J.Select, listed(FRUITS)),
  search: field("Country", J.Autocomplete, {
    options: COUNTRIES,
    write: (value) => find(COUNTRIES, value),
    read: (own) => own?.value,
  }),
  long: field("Item", J.Select, listed(ITEMS)),
  multiple: field("Fruit", J.Select, { ...listed(FRUITS), multiple: true }),
  tags: field("Tags", J.Autocomplete, { options: [], multiple: true, freeSolo: true }),
  slider: field("Volume", J.Slider),
  switch: field("Alerts", J.Switch, { read: (_, box) => box.checked }),
  radio: field("Size", J.RadioGroup, {
    children: SIZES.map((own) => <J.Radio key={own.value} {...own} />),
    read: (_, box) => box.value,
  }),
});
