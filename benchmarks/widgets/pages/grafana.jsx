import { createTheme, dateTime, ThemeContext } from "@grafana/data";
import * as G from "@grafana/ui";
import { COUNTRIES, FRUITS, find, ITEMS, SIZES, searchCountries } from "./page.js";
import { showReact } from "./react.jsx";

const field =
  (label, Widget, { read = (own) => own, write = (value) => value, ...props } = {}) =>
  ({ value, set }) => (
    <G.Field label={label}>
      <Widget id="field" value={write(value)} onChange={(own) => set(read(own))} {...props} />
    </G.Field>
  );
const one = (options) => ({ options, read: (own) => own?.value });
const several = { options: FRUITS, read: (chosen) => chosen.map(({ value }) => value) };
const theme = createTheme({ colors: { mode: "light" } });

// Its icons would come from a Grafana server.
document.head.insertAdjacentHTML(
  "beforeend",
  "<style>[aria-label^=Remove] { min-width: 14px; min-height: 14px }</style>",
);

showReact(
  {
    select: field("Fruit", G.Select, one(FRUITS)),
    search: field("Country", G.Combobox, one(COUNTRIES)),
    remote: field("Country", G.Combobox, { ...one(searchCountries), write: (value) => find(COUNTRIES, value) }),
    long: field("Item", G.Combobox, one(ITEMS)),
    multiple: field("Fruit", G.MultiCombobox, several),
    "multiple/select": field("Fruit", G.MultiSelect, several),
    tags: field("Tags", ({ value, ...props }) => <G.TagsInput tags={value} {...props} />),
    date: field("Date", G.DatePickerWithInput, {
      write: (text) => (text ? dateTime(text).toDate() : undefined),
      read: (day) => dateTime(day).format("YYYY-MM-DD"),
    }),
    time: field("Time", G.TimeOfDayPicker, {
      write: (text) => (text ? dateTime(`2020-01-01T${text}`) : undefined),
      read: (time) => time?.format("HH:mm"),
    }),
    slider: field("Volume", G.Slider, { min: 0, max: 100, inputId: "field" }),
    switch: field("Alerts", G.Switch, { read: ({ currentTarget }) => currentTarget.checked }),
    radio: field("Size", G.RadioButtonGroup, { options: SIZES }),
  },
  ({ children }) => (
    <ThemeContext.Provider value={theme}>
      <G.GlobalStyles />
      {children}
      <G.PortalContainer />
    </ThemeContext.Provider>
  ),
);
