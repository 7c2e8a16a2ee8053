import * as E from "@elastic/eui";
import moment from "moment";
import { useState } from "react";
import { COUNTRIES, FRUITS, find, ITEMS, PLACES, ROWS, SIZES } from "./page.js";
import { showReact, useCountrySearch } from "./react.jsx";

const field =
  (label, draw) =>
  ({ value, set }) => <E.EuiFormRow label={label}>{draw(value, set)}</E.EuiFormRow>;
const single = (options, value, set, props) => (
  <E.EuiComboBox
    {...{ options, singleSelection: { asPlainText: true }, ...props }}
    selectedOptions={value ? [find([...options, ...COUNTRIES], value)] : []}
    onChange={([own]) => set(own?.value)}
  />
);
const moments = (label, format, props) =>
  field(label, (value, set) => (
    <E.EuiDatePicker
      selected={value && moment(value, format)}
      onChange={(own) => set(own?.format(format))}
      {...props}
    />
  ));
const withIds = SIZES.map(({ value, label }) => ({ id: value, label }));

function Remote({ value, set }) {
  const [options, onSearchChange] = useCountrySearch();
  return <E.EuiFormRow label="Country">{single(options, value, set, { async: true, onSearchChange })}</E.EuiFormRow>;
}

function Grid({ set }) {
  const columns = ["name", "city", "stock"];
  const [visibleColumns, setVisibleColumns] = useState(columns);
  const [Cell] = useState(() => ({ rowIndex, columnId }) => (
    <E.EuiLink onClick={() => set(ROWS[rowIndex].name)}>{ROWS[rowIndex][columnId]}</E.EuiLink>
  ));
  return (
    <E.EuiDataGrid
      {...{ columns: columns.map((id) => ({ id })), rowCount: ROWS.length, height: 400, renderCellValue: Cell }}
      aria-label="People"
      columnVisibility={{ visibleColumns, setVisibleColumns }}
    />
  );
}

const items = (places, set) =>
  places.map(({ value, label, children }) => ({
    ...{ id: value, label },
    ...(children ? { children: items(children, set) } : { callback: () => set(value) }),
  }));

showReact(
  {
    select: field("Fruit", (value, set) => (
      <E.EuiSuperSelect
        options={FRUITS.map((each) => ({ value: each.value, inputDisplay: each.label }))}
        valueOfSelected={value ?? undefined}
        onChange={set}
      />
    )),
    search: field("Country", (value, set) => single(COUNTRIES, value, set)),
    "search/pill": field("Country", (value, set) => single(COUNTRIES, value, set, { singleSelection: true })),
    remote: Remote,
    long: field("Item", (value, set) => single(ITEMS, value, set)),
    multiple: field("Fruit", (value, set) => (
      <E.EuiComboBox
        options={FRUITS}
        selectedOptions={value.map((each) => find(FRUITS, each))}
        onChange={(own) => set(own.map((each) => each.value))}
      />
    )),
    tags: field("Tags", (value, set) => (
      <E.EuiComboBox
        noSuggestions
        selectedOptions={value.map((label) => ({ label }))}
        onCreateOption={(label) => set([...value, label])}
        onChange={(own) => set(own.map((each) => each.label))}
      />
    )),
    date: moments("Date", "YYYY-MM-DD"),
    time: moments("Time", "HH:mm", { showTimeSelect: true, showTimeSelectOnly: true, dateFormat: "hh:mm A" }),
    datetime: moments("Start", "YYYY-MM-DDTHH:mm", { showTimeSelect: true }),
    slider: field("Volume", (value, set) => (
      <E.EuiRange min={0} max={100} showValue value={value} onChange={({ target }) => set(Number(target.value))} />
    )),
    number: field("Amount", (value, set) => (
      <E.EuiFieldNumber value={value} onChange={({ target }) => set(Number(target.value))} />
    )),
    switch: ({ value, set }) => <E.EuiSwitch label="Alerts" checked={value} onChange={() => set(!value)} />,
    radio: ({ value, set }) => (
      <E.EuiRadioGroup name="size" legend={{ children: "Size" }} options={withIds} idSelected={value} onChange={set} />
    ),
    "radio/buttons": ({ value, set }) => (
      <E.EuiButtonGroup legend="Size" options={withIds} idSelected={value} onChange={set} />
    ),
    upload: field("Upload", (_, set) => <E.EuiFilePicker onChange={(files) => set(files[0].name)} />),
    tree: ({ set }) => <E.EuiTreeView aria-label="Places" items={items(PLACES, set)} />,
    grid: Grid,
  },
  E.EuiProvider,
);
