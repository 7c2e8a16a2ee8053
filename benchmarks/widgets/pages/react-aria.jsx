import { parseDate } from "@internationalized/date";
import { useState } from "react";
import * as A from "react-aria-components";
import { COUNTRIES, FRUITS, ITEMS, PLACES, SIZES } from "./page.js";
import { showReact } from "./react.jsx";

// The library comes without styles.
const STYLE = `.react-aria-Popover { background: white; border: 1px solid; overflow: auto; min-width: 200px }
.react-aria-Label, .react-aria-Radio { display: block }
.react-aria-Group, .react-aria-DateInput { display: flex; gap: 4px }
.react-aria-SliderTrack { height: 20px; background: #ddd }
.react-aria-SliderThumb { width: 16px; height: 16px; top: 50%; background: blue }
.react-aria-TreeItem { padding-left: calc(var(--tree-item-level) * 20px) }`;

const list = (items) => (
  <A.Popover>
    <A.ListBox items={items}>{({ value, label }) => <A.ListBoxItem id={value}>{label}</A.ListBoxItem>}</A.ListBox>
  </A.Popover>
);
const field =
  (label, Widget, inner, { write = (value) => value, read = (value) => value, ...props } = {}) =>
  ({ value, set }) => (
    <Widget defaultValue={useState(value && write(value))[0]} onChange={(to) => set(read(to))} {...props}>
      <A.Label>{label}</A.Label>
      {inner}
    </Widget>
  );
const select = (label, items, props) =>
  field(
    label,
    A.Select,
    <>
      <A.Button>
        <A.SelectValue />
      </A.Button>
      {list(items)}
    </>,
    props,
  );
const search = (items) => (
  <>
    <A.Input />
    <A.Button>▼</A.Button>
    {list(items)}
  </>
);
const segments = (slot) => <A.DateInput slot={slot}>{(segment) => <A.DateSegment segment={segment} />}</A.DateInput>;
const picker = (Calendar, ...slots) => (
  <>
    <A.Group>
      {slots.map(segments)}
      <A.Button>▼</A.Button>
    </A.Group>
    <A.Popover>
      <A.Dialog>
        <Calendar>
          <A.Button slot="previous">◀</A.Button>
          <A.Heading />
          <A.Button slot="next">▶</A.Button>
          <A.CalendarGrid>{(date) => <A.CalendarCell date={date} />}</A.CalendarGrid>
        </Calendar>
      </A.Dialog>
    </A.Popover>
  </>
);
const day = { write: parseDate, read: (date) => date?.toString() };
const branch = ({ value, label, children = [] }) => (
  <A.TreeItem key={value} id={value} textValue={label}>
    <A.TreeItemContent>
      {children.length > 0 && <A.Button slot="chevron">▸</A.Button>}
      {label}
    </A.TreeItemContent>
    {children.map(branch)}
  </A.TreeItem>
);
const each = (Box, options) =>
  options.map(({ value, label }) => (
    <Box key={value} value={value}>
      {label}
    </Box>
  ));

showReact(
  {
    select: select("Fruit", FRUITS),
    long: select("Item", ITEMS),
    multiple: select("Fruit", FRUITS, { selectionMode: "multiple" }),
    "multiple/boxes": field("Fruit", A.CheckboxGroup, each(A.Checkbox, FRUITS)),
    search: field("Country", A.ComboBox, search(COUNTRIES)),
    suggest: ({ value, set }) => (
      <A.ComboBox allowsCustomValue inputValue={value} onInputChange={set}>
        <A.Label>Fruit</A.Label>
        {search(FRUITS)}
      </A.ComboBox>
    ),
    date: field("Date", A.DatePicker, picker(A.Calendar, undefined), day),
    time: field("Time", A.TimeField, segments(), { read: (time) => time?.toString().slice(0, 5) }),
    datetime: field("Start", A.DateField, segments(), {
      granularity: "minute",
      read: (moment) => moment?.toString().slice(0, 16),
    }),
    range: field("Stay", A.DateRangePicker, picker(A.RangeCalendar, "start", "end"), {
      read: (range) => range && [`${range.start}`, `${range.end}`],
    }),
    slider: field(
      "Volume",
      A.Slider,
      <A.SliderTrack>
        <A.SliderThumb />
      </A.SliderTrack>,
    ),
    number: field("Amount", A.NumberField, <A.Input />),
    switch: ({ value, set }) => (
      <A.Switch isSelected={value} onChange={set}>
        Alerts
      </A.Switch>
    ),
    radio: field("Size", A.RadioGroup, each(A.Radio, SIZES)),
    upload: ({ set }) => (
      <A.FileTrigger onSelect={(files) => set(files[0].name)}>
        <A.Button>Upload</A.Button>
      </A.FileTrigger>
    ),
    tree: ({ set }) => (
      <A.Tree aria-label="Places" onAction={set}>
        {PLACES.map(branch)}
      </A.Tree>
    ),
  },
  ({ children }) => (
    <>
      <style>{STYLE}</style>
      {children}
    </>
  ),
);
