import * as C from "@chakra-ui/react";
import { useState } from "react";
import { COUNTRIES, FRUITS, ITEMS, PLACES, SIZES } from "./page.js";
import { showReact } from "./react.jsx";

const collect = (items) => C.createListCollection({ items });
const popup = (Box, items) => (
  <C.Portal>
    <Box.Positioner>
      <Box.Content>
        {items.map((item) => (
          <Box.Item key={item.value} item={item}>
            {item.label}
            <Box.ItemIndicator />
          </Box.Item>
        ))}
      </Box.Content>
    </Box.Positioner>
  </C.Portal>
);
const select =
  (label, items, multiple = false) =>
  ({ value, set }) => (
    <C.Select.Root
      {...{ multiple, collection: collect(items), value: [value ?? []].flat() }}
      onValueChange={({ value }) => set(multiple ? value : value[0])}
    >
      <C.Select.HiddenSelect />
      <C.Select.Label>{label}</C.Select.Label>
      <C.Select.Control>
        <C.Select.Trigger>
          <C.Select.ValueText placeholder="Select" />
        </C.Select.Trigger>
      </C.Select.Control>
      {popup(C.Select, items)}
    </C.Select.Root>
  );

function Search({ value, set }) {
  const [text, setText] = useState("");
  const items = COUNTRIES.filter((each) => each.value.includes(text.toLowerCase()));
  return (
    <C.Combobox.Root
      {...{ collection: collect(items), defaultValue: [value ?? []].flat() }}
      onInputValueChange={({ inputValue }) => setText(inputValue)}
      onValueChange={({ value }) => set(value[0])}
    >
      <C.Combobox.Label>Country</C.Combobox.Label>
      <C.Combobox.Control>
        <C.Combobox.Input />
      </C.Combobox.Control>
      {popup(C.Combobox, items)}
    </C.Combobox.Root>
  );
}

/** `inner` draws its parts. */
const widget =
  (Box, label, inner, { write = (value) => value, read = ({ value }) => value, ...props } = {}) =>
  ({ value, set }) => (
    <Box.Root defaultValue={write(value)} onValueChange={(details) => set(read(details))} {...props}>
      <Box.Label>{label}</Box.Label>
      {inner}
    </Box.Root>
  );
const radios = SIZES.map(({ value, label }) => (
  <C.RadioGroup.Item key={value} value={value}>
    <C.RadioGroup.ItemHiddenInput />
    <C.RadioGroup.ItemIndicator />
    <C.RadioGroup.ItemText>{label}</C.RadioGroup.ItemText>
  </C.RadioGroup.Item>
));
const places = C.createTreeCollection({ rootNode: { value: "root", children: PLACES } });
const place = ({ node, nodeState }) =>
  nodeState.isBranch ? (
    <C.TreeView.BranchControl>
      <C.TreeView.BranchText>{node.label}</C.TreeView.BranchText>
    </C.TreeView.BranchControl>
  ) : (
    <C.TreeView.Item>
      <C.TreeView.ItemText>{node.label}</C.TreeView.ItemText>
    </C.TreeView.Item>
  );

showReact(
  {
    select: select("Fruit", FRUITS),
    long: select("Item", ITEMS),
    multiple: select("Fruit", FRUITS, true),
    search: Search,
    tags: widget(
      C.TagsInput,
      "Tags",
      <C.TagsInput.Control>
        <C.TagsInput.Items />
        <C.TagsInput.Input />
      </C.TagsInput.Control>,
    ),
    slider: widget(
      C.Slider,
      "Volume",
      <C.Slider.Control>
        <C.Slider.Track />
        <C.Slider.Thumbs />
      </C.Slider.Control>,
      { write: (value) => [value], read: ({ value }) => value[0] },
    ),
    rating: widget(C.RatingGroup, "Stars", <C.RatingGroup.Control />, { count: 5 }),
    number: widget(C.NumberInput, "Amount", <C.NumberInput.Input />, {
      write: String,
      read: ({ valueAsNumber }) => valueAsNumber,
    }),
    radio: widget(C.RadioGroup, "Size", radios),
    code: widget(
      C.PinInput,
      "Code",
      <C.PinInput.Control>
        {[0, 1, 2, 3, 4, 5].map((index) => (
          <C.PinInput.Input key={index} index={index} />
        ))}
      </C.PinInput.Control>,
      { write: () => undefined, read: ({ valueAsString }) => valueAsString },
    ),
    switch: ({ value, set }) => (
      <C.Switch.Root checked={value} onCheckedChange={({ checked }) => set(checked)}>
        <C.Switch.HiddenInput />
        <C.Switch.Control />
        <C.Switch.Label>Alerts</C.Switch.Label>
      </C.Switch.Root>
    ),
    upload: ({ set }) => (
      <C.FileUpload.Root onFileAccept={({ files }) => set(files[0].name)}>
        <C.FileUpload.HiddenInput />
        <C.FileUpload.Trigger>Upload</C.FileUpload.Trigger>
      </C.FileUpload.Root>
    ),
    tree: ({ set }) => (
      <C.TreeView.Root collection={places} onSelectionChange={({ selectedValue }) => set(selectedValue[0])}>
        <C.TreeView.Tree>
          <C.TreeView.Node render={place} />
        </C.TreeView.Tree>
      </C.TreeView.Root>
    ),
  },
  ({ children }) => <C.ChakraProvider value={C.defaultSystem}>{children}</C.ChakraProvider>,
);
