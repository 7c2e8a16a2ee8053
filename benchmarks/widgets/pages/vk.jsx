import * as V from "@vkontakte/vkui";
import "@vkontakte/vkui/dist/vkui.css";
import dayjs from "dayjs";
import { useState } from "react";
import { COUNTRIES, FRUITS, ITEMS, SIZES } from "./page.js";
import { showReact } from "./react.jsx";

const field =
  (label, Widget, { read = (value) => value, write = (value) => value, ...props } = {}) =>
  ({ value, set }) => {
    const [own, hold] = useState(() => write(value));
    const onChange = (change, chosen) => {
      const now = change?.target ? chosen : change;
      hold(now);
      set(read(now));
    };
    return (
      <V.FormItem top={label} htmlFor="field">
        <Widget id="field" value={own} onChange={onChange} {...props} />
      </V.FormItem>
    );
  };
const chips = { read: (chosen) => chosen.map(({ value }) => value) };
const iso = (day) => day && dayjs(day).format("YYYY-MM-DD");

showReact(
  {
    select: field("Fruit", V.CustomSelect, { options: FRUITS }),
    search: field("Country", V.CustomSelect, { options: COUNTRIES, searchable: true }),
    long: field("Item", V.CustomSelect, { options: ITEMS }),
    multiple: field("Fruit", V.ChipsSelect, {
      ...{ ...chips, options: FRUITS },
      write: (values) => FRUITS.filter(({ value }) => values.includes(value)),
    }),
    tags: field("Tags", V.ChipsInput, chips),
    date: field("Date", V.DateInput, { write: (text) => text && dayjs(text).toDate(), read: iso }),
    range: field("Stay", V.DateRangeInput, { read: (days) => days?.map(iso) }),
    slider: field("Volume", V.Slider),
    switch: ({ value, set }) => (
      <V.SimpleCell Component="label" after={<V.Switch checked={value} onChange={() => set(!value)} />}>
        Alerts
      </V.SimpleCell>
    ),
    radio: field("Size", V.SegmentedControl, { options: SIZES }),
  },
  ({ children }) => (
    <V.ConfigProvider locale="en" colorScheme="light">
      <V.AdaptivityProvider>
        <V.AppRoot mode="partial">{children}</V.AppRoot>
      </V.AdaptivityProvider>
    </V.ConfigProvider>
  ),
);
