import { AutoComplete } from "@consta/uikit/AutoComplete";
import { ChoiceGroup } from "@consta/uikit/ChoiceGroup";
import { Combobox } from "@consta/uikit/Combobox";
import { DatePicker } from "@consta/uikit/DatePicker";
import { RadioGroup } from "@consta/uikit/RadioGroup";
import { Select } from "@consta/uikit/Select";
import { Slider } from "@consta/uikit/Slider";
import { Switch } from "@consta/uikit/Switch";
import { Text } from "@consta/uikit/Text";
import { presetGpnDefault, Theme } from "@consta/uikit/Theme";
import { enUS } from "date-fns/locale";
import dayjs from "dayjs";
import { useState } from "react";
import { COUNTRIES, FRUITS, find, ITEMS, SIZES } from "./page.js";
import { showReact } from "./react.jsx";

const field =
  (label, Widget, { read = (value) => value, write = (value) => value, ...props } = {}) =>
  ({ value, set }) => {
    const [own, hold] = useState(() => write(value));
    const onChange = (change) => {
      hold(change);
      set(read(change));
    };
    return <Widget label={label} value={own} onChange={onChange} {...props} />;
  };
const below =
  (Widget) =>
  ({ label, ...props }) => (
    <>
      <Text>{label}</Text>
      <Widget {...props} />
    </>
  );
const getItemKey = ({ value }) => value;
const one = (items) => ({ items, getItemKey, write: (value) => find(items, value), read: (own) => own?.value });
const iso = (format) => (day) => day && dayjs(day).format(format);
const day = { locale: enUS, write: (text) => text && dayjs(text).toDate(), read: iso("YYYY-MM-DD") };

showReact(
  {
    select: field("Fruit", Select, one(FRUITS)),
    search: field("Country", Combobox, one(COUNTRIES)),
    long: field("Item", Select, { ...one(ITEMS), virtualScroll: true }),
    multiple: field("Fruit", Combobox, {
      ...{ ...one(FRUITS), multiple: true },
      write: (values) => values.map((own) => find(FRUITS, own)),
      read: (chosen) => (chosen ?? []).map(getItemKey),
    }),
    suggest: field("Fruit", AutoComplete, { type: "text", items: FRUITS, getItemKey }),
    date: field("Date", DatePicker, day),
    time: field("Time", DatePicker, { type: "time", format: "HH:mm", read: iso("HH:mm") }),
    range: field("Stay", DatePicker, { ...day, type: "date-range", read: (days) => days?.map(day.read) }),
    slider: field("Volume", Slider, { withTooltip: true }),
    switch: ({ value, set }) => <Switch label="Alerts" checked={value} onChange={() => set(!value)} />,
    radio: field("Size", below(RadioGroup), one(SIZES)),
    "radio/buttons": field("Size", below(ChoiceGroup), {
      ...one(SIZES),
      name: "size",
      getItemLabel: (own) => own.label,
    }),
  },
  ({ children }) => <Theme preset={presetGpnDefault}>{children}</Theme>,
);
