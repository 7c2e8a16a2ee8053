import * as E from "evergreen-ui";
import { COUNTRIES, FRUITS, find, ITEMS, ROWS, SIZES } from "./page.js";
import { showReact } from "./react.jsx";

const field = (label, Draw) => (props) => (
  <E.FormField label={label} labelFor="field">
    <Draw {...props} />
  </E.FormField>
);
const menu = (label, options, isMultiSelect = false) =>
  field(label, ({ value, set }) => (
    <E.SelectMenu
      {...{ options, isMultiSelect, title: label, selected: value, closeOnSelect: !isMultiSelect }}
      onSelect={(own) => set(isMultiSelect ? [...value, own.value] : own.value)}
      onDeselect={(own) => isMultiSelect && set(value.filter((each) => each !== own.value))}
    >
      <E.Button id="field">
        {[value ?? []]
          .flat()
          .map((own) => find(options, own).label)
          .join(", ") || "Select…"}
      </E.Button>
    </E.SelectMenu>
  ));
const combobox = (label, items) =>
  field(label, ({ value, set }) => (
    <E.Combobox
      {...{ items, inputProps: { id: "field" }, selectedItem: find(items, value) }}
      itemToString={(own) => own?.label ?? ""}
      onChange={(own) => set(own?.value)}
    />
  ));

showReact({
  select: menu("Fruit", FRUITS),
  search: menu("Country", COUNTRIES),
  "search/combobox": combobox("Country", COUNTRIES),
  long: combobox("Item", ITEMS),
  multiple: menu("Fruit", FRUITS, true),
  tags: field("Tags", ({ value, set }) => <E.TagInput inputProps={{ id: "field" }} values={value} onChange={set} />),
  number: ({ value, set }) => (
    <E.TextInputField label="Amount" type="number" value={value} onChange={({ target }) => set(Number(target.value))} />
  ),
  switch: field("Alerts", ({ value, set }) => <E.Switch id="field" checked={value} onChange={() => set(!value)} />),
  radio: ({ value, set }) => (
    <E.RadioGroup label="Size" value={value} options={SIZES} onChange={({ target }) => set(target.value)} />
  ),
  upload: ({ set }) => <E.FileUploader label="Upload" onChange={([file]) => set(file.name)} />,
  grid: ({ set }) => (
    <E.Table role="table">
      <E.Table.Head>
        {["Name", "City", "Stock"].map((title) => (
          <E.Table.TextHeaderCell key={title}>{title}</E.Table.TextHeaderCell>
        ))}
      </E.Table.Head>
      <E.Table.VirtualBody height={400}>
        {ROWS.map((row) => (
          <E.Table.Row key={row.id} isSelectable onSelect={() => set(row.name)}>
            {[row.name, row.city, row.stock].map((text) => (
              <E.Table.TextCell key={text}>{text}</E.Table.TextCell>
            ))}
          </E.Table.Row>
        ))}
      </E.Table.VirtualBody>
    </E.Table>
  ),
});
