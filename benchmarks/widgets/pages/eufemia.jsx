import * as D from "@dnb/eufemia";
import { Provider } from "@dnb/eufemia/shared";
import "@dnb/eufemia/style/dnb-ui-core.min.css";
import "@dnb/eufemia/style/themes/ui/ui-theme-basis.min.css";
import "@dnb/eufemia/style/themes/ui/ui-theme-components.min.css";
import { COUNTRIES, FRUITS, ITEMS, SIZES, searchCountries } from "./page.js";
import { showReact } from "./react.jsx";

const entries = (options) => options.map(({ value, label }) => ({ selectedKey: value, content: label }));
const choice = (Kind, label, options, more) => {
  const data = entries(options);
  return ({ value, set }) => (
    <Kind {...{ label, data, ...more }} value={value ?? undefined} onChange={(own) => set(own.data?.selectedKey)} />
  );
};
const onType = async ({ value, updateData }) => updateData(entries(await searchCountries(value)));

showReact(
  {
    select: choice(D.Dropdown, "Fruit", FRUITS),
    search: choice(D.Autocomplete, "Country", COUNTRIES),
    remote: choice(D.Autocomplete, "Country", [], { mode: "async", onType }),
    long: choice(D.Dropdown, "Item", ITEMS),
    date: ({ value, set }) => <D.DatePicker label="Date" showInput date={value} onChange={({ date }) => set(date)} />,
    range: ({ set }) => (
      <D.DatePicker label="Stay" range showInput onChange={(own) => set(own.endDate && [own.startDate, own.endDate])} />
    ),
    slider: ({ value, set }) => <D.Slider label="Volume" value={value} onChange={(own) => set(own.value)} />,
    number: ({ value, set }) => (
      <D.InputMasked label="Amount" asNumber value={value} onChange={({ numberValue }) => set(numberValue)} />
    ),
    switch: ({ value, set }) => <D.Switch label="Alerts" checked={value} onChange={({ checked }) => set(checked)} />,
    radio: ({ value, set }) => (
      <D.Radio.Group label="Size" value={value} onChange={(own) => set(own.value)}>
        {SIZES.map((each) => (
          <D.Radio key={each.value} {...each} />
        ))}
      </D.Radio.Group>
    ),
    upload: ({ set }) => (
      <D.Upload
        id="field"
        title="Upload"
        acceptedFileTypes={["txt"]}
        onChange={({ files }) => set(files[0]?.file.name)}
      />
    ),
  },
  ({ children }) => <Provider locale="en-GB">{children}</Provider>,
);
