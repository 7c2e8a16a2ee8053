import "@navikt/ds-css";
import * as A from "@navikt/ds-react";
import { en } from "@navikt/ds-react/locales";
import dayjs from "dayjs";
import { COUNTRIES, FRUITS, find, ITEMS, SIZES } from "./page.js";
import { showReact, useCountrySearch } from "./react.jsx";

const iso = (date) => date && dayjs(date).format("YYYY-MM-DD");
const toggling = (value, set) => (own, isOn) => set(isOn ? [...value, own] : value.filter((each) => each !== own));

const Search = ({ all, value, set, ...props }) => (
  <A.UNSAFE_Combobox
    options={all}
    selectedOptions={value ? [find(all, value)] : []}
    onToggleSelected={(own, isOn) => set(isOn ? own : null)}
    {...props}
  />
);

function Remote(props) {
  const [found, search] = useCountrySearch();
  return <Search label="Country" all={COUNTRIES} filteredOptions={found} onChange={search} {...props} />;
}

function Day({ value, set }) {
  const defaultSelected = value ? dayjs(value).toDate() : undefined;
  const { datepickerProps, inputProps } = A.useDatepicker({ defaultSelected, onDateChange: (own) => set(iso(own)) });
  return (
    <A.DatePicker {...datepickerProps}>
      <A.DatePicker.Input {...inputProps} label="Date" />
    </A.DatePicker>
  );
}

function Range({ set }) {
  const own = A.useRangeDatepicker({ onRangeChange: (days) => set(days?.to ? [iso(days.from), iso(days.to)] : null) });
  return (
    <A.Fieldset legend="Stay">
      <A.DatePicker {...own.datepickerProps}>
        <A.DatePicker.Input {...own.fromInputProps} label="From" />
        <A.DatePicker.Input {...own.toInputProps} label="To" />
      </A.DatePicker>
    </A.Fieldset>
  );
}

showReact(
  {
    select: (props) => <Search label="Fruit" all={FRUITS} {...props} />,
    search: (props) => <Search label="Country" all={COUNTRIES} shouldAutocomplete {...props} />,
    remote: Remote,
    long: (props) => <Search label="Item" all={ITEMS} {...props} />,
    multiple: ({ value, set }) => (
      <A.UNSAFE_Combobox
        label="Fruit"
        isMultiSelect
        options={FRUITS}
        selectedOptions={value.map((each) => find(FRUITS, each))}
        onToggleSelected={toggling(value, set)}
      />
    ),
    tags: ({ value, set }) => (
      <A.UNSAFE_Combobox
        label="Tags"
        isMultiSelect
        allowNewValues
        options={[]}
        selectedOptions={value}
        onToggleSelected={toggling(value, set)}
      />
    ),
    date: Day,
    range: Range,
    switch: ({ value, set }) => (
      <A.Switch checked={value} onChange={() => set(!value)}>
        Alerts
      </A.Switch>
    ),
    radio: ({ value, set }) => (
      <A.RadioGroup legend="Size" value={value} onChange={set}>
        {SIZES.map((each) => (
          <A.Radio key={each.value} value={each.value}>
            {each.label}
          </A.Radio>
        ))}
      </A.RadioGroup>
    ),
    upload: ({ set }) => <A.FileUpload.Dropzone label="Upload" onSelect={([{ file }]) => set(file.name)} />,
  },
  ({ children }) => <A.Provider locale={en}>{children}</A.Provider>,
);
