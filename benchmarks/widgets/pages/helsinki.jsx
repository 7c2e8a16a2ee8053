import dayjs from "dayjs";
import * as H from "hds-react";
import "hds-design-tokens/lib/all.css";
import { COUNTRIES, FRUITS, ITEMS, SIZES, searchCountries } from "./page.js";
import { showReact } from "./react.jsx";

const filter = (option, text) => option.value.includes(text.toLowerCase());
const onSearch = async (text) => ({ options: await searchCountries(text) });
const select = (label, options, more = {}) => {
  const texts = { label, language: "en" };
  return ({ value, set }) => (
    <H.Select
      {...{ texts, options, ...more }}
      value={value ?? undefined}
      onChange={(own) => set(more.multiSelect ? own.map((each) => each.value) : own[0]?.value)}
    />
  );
};

showReact({
  select: select("Fruit", FRUITS),
  search: select("Country", COUNTRIES, { filter }),
  remote: select("Country", undefined, { onSearch }),
  long: select("Item", ITEMS, { virtualize: true }),
  multiple: select("Fruit", FRUITS, { multiSelect: true }),
  date: ({ value, set }) => (
    <H.DateInput
      id="field"
      label="Date"
      helperText="Use format D.M.YYYY"
      language="en"
      defaultValue={value ? dayjs(value).format("D.M.YYYY") : ""}
      onChange={(_, own) => set(dayjs(own).isValid() ? dayjs(own).format("YYYY-MM-DD") : null)}
    />
  ),
  time: ({ set }) => (
    <H.TimeInput
      id="field"
      label="Time"
      hoursLabel="hours"
      minutesLabel="minutes"
      onChange={({ target }) => set(target.value)}
    />
  ),
  number: ({ value, set }) => (
    <H.NumberInput
      id="field"
      label="Amount"
      step={1}
      value={value}
      onChange={({ target }) => set(Number(target.value))}
    />
  ),
  switch: ({ value, set }) => <H.ToggleButton id="field" label="Alerts" checked={value} onChange={() => set(!value)} />,
  radio: ({ value, set }) => (
    <H.SelectionGroup label="Size">
      {SIZES.map((each) => (
        <H.RadioButton
          key={each.value}
          {...{ ...each, id: each.value, name: "size", checked: value === each.value }}
          onChange={() => set(each.value)}
        />
      ))}
    </H.SelectionGroup>
  ),
  upload: ({ set }) => <H.FileInput id="field" label="Upload" language="en" onChange={([file]) => set(file?.name)} />,
});
