import * as B from "@base-ui/react";
import { COUNTRIES, FRUITS, find, ITEMS, SIZES } from "./page.js";
import { showReact } from "./react.jsx";

// It comes with no styles.
const BOX = { border: "1px solid", minWidth: 200, minHeight: 32, background: "white" };
const LIST = { ...BOX, maxHeight: 300, overflowY: "auto" };
const DOT = { display: "inline-block", width: 16, height: 16, border: "1px solid", background: "white" };

const field = (label, Draw) => (props) => (
  <B.Field.Root style={{ display: "grid", justifyItems: "start", gap: 4 }}>
    <B.Field.Label>{label}</B.Field.Label>
    <Draw {...props} />
  </B.Field.Root>
);
const popup = ({ Portal, Positioner, Popup, List, Item }) => (
  <Portal>
    <Positioner>
      <Popup style={LIST}>
        <List>
          {(own) => (
            <Item key={own.value} value={own}>
              {own.label}
            </Item>
          )}
        </List>
      </Popup>
    </Positioner>
  </Portal>
);
const select = (label, items, multiple = false) =>
  field(label, ({ value, set }) => (
    <B.Select.Root {...{ items, multiple, value }} onValueChange={set}>
      <B.Select.Trigger style={BOX}>
        <B.Select.Value placeholder="Select" />
      </B.Select.Trigger>
      <B.Select.Portal>
        <B.Select.Positioner>
          <B.Select.Popup style={LIST}>
            {items.map((own) => (
              <B.Select.Item key={own.value} value={own.value}>
                <B.Select.ItemText>{own.label}</B.Select.ItemText>
              </B.Select.Item>
            ))}
          </B.Select.Popup>
        </B.Select.Positioner>
      </B.Select.Portal>
    </B.Select.Root>
  ));
const group = (legend, Group, Box, options) =>
  function Boxes({ value, set }) {
    return (
      <B.Fieldset.Root render={<Group value={value} onValueChange={set} />}>
        <B.Fieldset.Legend>{legend}</B.Fieldset.Legend>
        {options.map((own) => (
          <B.Field.Root key={own.value}>
            <B.Field.Label>
              <Box value={own.value} style={DOT} /> {own.label}
            </B.Field.Label>
          </B.Field.Root>
        ))}
      </B.Fieldset.Root>
    );
  };

showReact({
  select: select("Fruit", FRUITS),
  long: select("Item", ITEMS),
  multiple: select("Fruit", FRUITS, true),
  search: field("Country", ({ value, set }) => (
    <B.Combobox.Root items={COUNTRIES} value={find(COUNTRIES, value)} onValueChange={(own) => set(own?.value)}>
      <B.Combobox.Input style={BOX} />
      {popup(B.Combobox)}
    </B.Combobox.Root>
  )),
  "multiple/chips": field("Fruit", ({ value, set }) => (
    <B.Combobox.Root
      multiple
      items={FRUITS}
      value={value.map((own) => find(FRUITS, own))}
      onValueChange={(all) => set(all.map((own) => own.value))}
    >
      <B.Combobox.Chips className="chips" style={{ ...BOX, display: "flex", gap: 4 }}>
        {value.map((own) => (
          <B.Combobox.Chip key={own} className="chip">
            {find(FRUITS, own).label}
            <B.Combobox.ChipRemove aria-label="Remove">×</B.Combobox.ChipRemove>
          </B.Combobox.Chip>
        ))}
        <B.Combobox.Input style={{ border: 0 }} />
      </B.Combobox.Chips>
      {popup(B.Combobox)}
    </B.Combobox.Root>
  )),
  "multiple/boxes": group("Fruit", B.CheckboxGroup, B.Checkbox.Root, FRUITS),
  suggest: field("Fruit", ({ value, set }) => (
    <B.Autocomplete.Root items={FRUITS} value={value} onValueChange={set}>
      <B.Autocomplete.Input style={BOX} />
      {popup(B.Autocomplete)}
    </B.Autocomplete.Root>
  )),
  slider: field("Volume", ({ value, set }) => (
    <B.Slider.Root value={value} onValueChange={set}>
      <B.Slider.Control style={{ width: 300, padding: "12px 0" }}>
        <B.Slider.Track style={{ height: 4, background: "grey" }}>
          <B.Slider.Thumb style={DOT} />
        </B.Slider.Track>
      </B.Slider.Control>
    </B.Slider.Root>
  )),
  number: field("Amount", ({ value, set }) => (
    <B.NumberField.Root value={value} onValueChange={set}>
      <B.NumberField.Input />
    </B.NumberField.Root>
  )),
  switch: field("Alerts", ({ value, set }) => <B.Switch.Root checked={value} onCheckedChange={set} style={DOT} />),
  radio: group("Size", B.RadioGroup, B.Radio.Root, SIZES),
});
