import { BaseProvider, LightTheme } from "baseui";
import { Checkbox } from "baseui/checkbox";
import { Combobox } from "baseui/combobox";
import { DatePicker } from "baseui/datepicker";
import { FormControl } from "baseui/form-control";
import { Input } from "baseui/input";
import { PinCode } from "baseui/pin-code";
import { Radio, RadioGroup } from "baseui/radio";
import { StarRating } from "baseui/rating";
import { Select } from "baseui/select";
import { Slider } from "baseui/slider";
import { TimePicker } from "baseui/timepicker";
import dayjs from "dayjs";
import { useState } from "react";
import { Client } from "styletron-engine-monolithic";
import { Provider } from "styletron-react";
import { COUNTRIES, FRUITS, ITEMS, SIZES } from "./page.js";
import { showReact } from "./react.jsx";

const field = (label, Draw) => (props) => (
  <FormControl label={label}>
    <Draw {...props} />
  </FormControl>
);
const select = (label, options, props = {}) =>
  field(label, ({ value, set }) => (
    <Select
      {...{ options, valueKey: "value", ...props }}
      value={[value ?? []]
        .flat()
        .map((own) => options.find((each) => each.value === own) ?? { value: own, label: own })}
      onChange={({ value }) => set(props.multi ? value.map((each) => each.value) : value[0]?.value)}
    />
  ));
const iso = (day) => day && dayjs(day).format("YYYY-MM-DD");
/** For a widget whose own value is not the one that is reported. */
const holding = (label, first, read, draw) =>
  field(label, ({ value, set }) => {
    const [own, hold] = useState(() => first(value));
    return draw(own, (next) => {
      hold(next);
      set(read(next));
    });
  });
const engine = new Client();

showReact(
  {
    select: select("Fruit", FRUITS, { searchable: false }),
    search: select("Country", COUNTRIES),
    long: select("Item", ITEMS, { searchable: false }),
    multiple: select("Fruit", FRUITS, { multi: true }),
    tags: select("Tags", [], { multi: true, creatable: true }),
    suggest: field("Fruit", ({ value, set }) => (
      <Combobox value={value} onChange={(own) => set(own)} options={FRUITS} mapOptionToString={({ label }) => label} />
    )),
    date: holding(
      "Date",
      (text) => text && dayjs(text).toDate(),
      iso,
      (value, set) => <DatePicker value={value} onChange={({ date }) => set(date)} />,
    ),
    range: holding(
      "Stay",
      () => [],
      (days) => days.map(iso),
      (value, set) => <DatePicker range value={value} onChange={({ date }) => set([date].flat())} />,
    ),
    time: holding(
      "Time",
      () => null,
      (time) => dayjs(time).format("HH:mm"),
      (value, set) => <TimePicker nullable value={value} onChange={set} />,
    ),
    slider: field("Volume", ({ value, set }) => <Slider value={[value]} onChange={(own) => set(own.value[0])} />),
    rating: field("Stars", ({ value, set }) => <StarRating value={value} onChange={(own) => set(own.value)} />),
    number: field("Amount", ({ value, set }) => (
      <Input type="number" value={value} onChange={({ target }) => set(Number(target.value))} />
    )),
    switch: ({ value, set }) => (
      <Checkbox checkmarkType="toggle" checked={value} onChange={() => set(!value)}>
        Alerts
      </Checkbox>
    ),
    radio: field("Size", ({ value, set }) => (
      <RadioGroup value={value} onChange={({ target }) => set(target.value)}>
        {SIZES.map((own) => (
          <Radio key={own.value} value={own.value}>
            {own.label}
          </Radio>
        ))}
      </RadioGroup>
    )),
    code: holding(
      "Code",
      () => Array(6).fill(""),
      (digits) => digits.join(""),
      (values, set) => <PinCode values={values} onChange={(own) => set(own.values)} />,
    ),
  },
  ({ children }) => (
    <Provider value={engine}>
      <BaseProvider theme={LightTheme}>{children}</BaseProvider>
    </Provider>
  ),
);
