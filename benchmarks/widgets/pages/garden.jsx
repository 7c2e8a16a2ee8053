import { DatePicker } from "@zendeskgarden/react-datepickers";
import * as D from "@zendeskgarden/react-dropdowns";
import * as F from "@zendeskgarden/react-forms";
import { ThemeProvider } from "@zendeskgarden/react-theming";
import dayjs from "dayjs";
import { useState } from "react";
import { COUNTRIES, FRUITS, ITEMS, SIZES } from "./page.js";
import { showReact } from "./react.jsx";

const combobox =
  (label, options, more) =>
  ({ value, set }) => {
    const [text, search] = useState("");
    function onChange({ selectionValue, inputValue }) {
      if (selectionValue !== undefined) set(selectionValue);
      if (inputValue !== undefined && more.isAutocomplete) search(inputValue.toLowerCase());
    }
    const found = options.filter((own) => own.value.includes(text));
    return (
      <D.Field>
        <D.Field.Label>{label}</D.Field.Label>
        <D.Combobox onChange={onChange} {...more}>
          {found.map((own) => (
            <D.Option key={own.value} {...own} isSelected={[value].flat().includes(own.value)} />
          ))}
        </D.Combobox>
      </D.Field>
    );
  };
const field = (label, draw) => (props) => (
  <F.Field>
    <F.Field.Label>{label}</F.Field.Label>
    {draw(props)}
  </F.Field>
);

showReact(
  {
    select: combobox("Fruit", FRUITS, { isEditable: false }),
    search: combobox("Country", COUNTRIES, { isAutocomplete: true }),
    long: combobox("Item", ITEMS, { isEditable: false }),
    multiple: combobox("Fruit", FRUITS, { isAutocomplete: true, isMultiselectable: true }),
    date: field("Date", ({ value, set }) => (
      <DatePicker
        value={value ? dayjs(value).toDate() : undefined}
        onChange={(day) => set(dayjs(day).format("YYYY-MM-DD"))}
      >
        <F.Input />
      </DatePicker>
    )),
    slider: field("Volume", ({ value, set }) => (
      <F.Range value={value} onChange={({ target }) => set(+target.value)} />
    )),
    switch: ({ value, set }) => (
      <F.Field>
        <F.Toggle checked={value} onChange={() => set(!value)}>
          <F.Field.Label>Alerts</F.Field.Label>
        </F.Toggle>
      </F.Field>
    ),
    radio: ({ value, set }) => (
      <F.Tiles name="size" aria-label="Size" value={value} onChange={({ target }) => set(target.value)}>
        {SIZES.map((own) => (
          <F.Tiles.Tile key={own.value} value={own.value}>
            <F.Tiles.Label>{own.label}</F.Tiles.Label>
          </F.Tiles.Tile>
        ))}
      </F.Tiles>
    ),
  },
  ThemeProvider,
);
