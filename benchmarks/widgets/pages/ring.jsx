import DatePicker from "@jetbrains/ring-ui-built/components/date-picker/date-picker";
import Radio from "@jetbrains/ring-ui-built/components/radio/radio";
import Select from "@jetbrains/ring-ui-built/components/select/select";
import { Slider } from "@jetbrains/ring-ui-built/components/slider/slider";
import "@jetbrains/ring-ui-built/components/style.css";
import TagsInput from "@jetbrains/ring-ui-built/components/tags-input/tags-input";
import Toggle from "@jetbrains/ring-ui-built/components/toggle/toggle";
import dayjs from "dayjs";
import { useState } from "react";
import { COUNTRIES, FRUITS, ITEMS, SIZES } from "./page.js";
import { showReact } from "./react.jsx";

const below = (label, Widget) => (props) => (
  <>
    <p>{label}</p>
    <Widget {...props} />
  </>
);
function select(label, options, more = {}) {
  const data = options.map((each) => ({ ...each, key: each.value }));
  return ({ value, set }) => {
    const [selected] = useState(() => data.filter(({ key }) => [value].flat().includes(key)));
    return (
      <Select
        {...{ data, selectedLabel: label, selected: more.multiple ? selected : selected[0], ...more }}
        onChange={(own) => set(more.multiple ? own.map(({ key }) => key) : own?.key)}
      />
    );
  };
}
const iso = (day) => day && dayjs(day).format("YYYY-MM-DD");

showReact({
  select: select("Fruit", FRUITS),
  search: select("Country", COUNTRIES, { filter: true }),
  long: select("Item", ITEMS),
  multiple: select("Fruit", FRUITS, { multiple: true, filter: true }),
  tags: ({ set }) => (
    <TagsInput
      {...{ label: "Tags", allowAddNewTags: true, dataSource: () => [] }}
      onAddTag={({ tag }) => set((tags) => [...tags, tag.label])}
    />
  ),
  date: below("Date", ({ value, set }) => (
    <DatePicker date={value && dayjs(value).toDate()} onChange={(day) => set(iso(day))} />
  )),
  range: below("Stay", ({ value, set }) => (
    <DatePicker range from={value?.[0]} to={value?.[1]} onChange={({ from, to }) => set([iso(from), iso(to)])} />
  )),
  slider: below("Volume", ({ value, set }) => <Slider value={value} onChange={set} />),
  switch: ({ value, set }) => (
    <Toggle checked={value} onChange={() => set(!value)}>
      Alerts
    </Toggle>
  ),
  radio: below("Size", ({ value, set }) => (
    <Radio value={value} onChange={set}>
      {SIZES.map((own) => (
        <Radio.Item key={own.value} value={own.value}>
          {own.label}
        </Radio.Item>
      ))}
    </Radio>
  )),
});
