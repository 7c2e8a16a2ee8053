import "@primer/primitives/dist/css/primitives.css";
import "@primer/primitives/dist/css/functional/themes/light.css";
import * as P from "@primer/react";
import { useState } from "react";
import { COUNTRIES, FRUITS, find, ITEMS, PLACES, SIZES } from "./page.js";
import { showReact } from "./react.jsx";

const { FormControl, Autocomplete, ActionMenu, ActionList, TreeView } = P;
const field = (label, draw) =>
  function Field(props) {
    return (
      <FormControl id="field">
        <FormControl.Label id="label">{label}</FormControl.Label>
        {draw(props)}
      </FormControl>
    );
  };
const items = (options) => options.map(({ value, label }) => ({ id: value, text: label }));
const panel = (label, options) => {
  const all = items(options);
  return field(label, ({ value, set }) => {
    const [[open, onOpenChange], [text, onFilterChange]] = [useState(false), useState("")];
    const own = (id) => all.find((each) => each.id === id);
    return (
      <P.SelectPanel
        {...{ open, onOpenChange, onFilterChange, title: "Choose", placeholder: "Select" }}
        items={all.filter((each) => each.id.includes(text.toLowerCase()))}
        selected={Array.isArray(value) ? value.map(own) : own(value)}
        onSelectedChange={(to) => set(Array.isArray(to) ? to.map(({ id }) => id) : to?.id)}
      />
    );
  });
};
const boxes = (label, Group, Box, options, next) =>
  function Boxes({ value, set }) {
    return (
      <Group name="own">
        <Group.Label>{label}</Group.Label>
        {options.map((own) => (
          <FormControl key={own.value}>
            <Box
              value={own.value}
              checked={[value].flat().includes(own.value)}
              onChange={() => set(next(value, own.value))}
            />
            <FormControl.Label>{own.label}</FormControl.Label>
          </FormControl>
        ))}
      </Group>
    );
  };
const toggled = (all, one) => (all.includes(one) ? all.filter((each) => each !== one) : [...all, one]);
const branches = (places, set) =>
  places.map(({ value, label, children }) => (
    <TreeView.Item key={value} id={value} onSelect={children ? undefined : () => set(value)}>
      {label}
      {children && <TreeView.SubTree>{branches(children, set)}</TreeView.SubTree>}
    </TreeView.Item>
  ));

showReact(
  {
    select: panel("Fruit", FRUITS),
    "select/menu": field("Fruit", ({ value, set }) => (
      <ActionMenu>
        <ActionMenu.Button id="field">{find(FRUITS, value)?.label ?? "Select"}</ActionMenu.Button>
        <ActionMenu.Overlay>
          <ActionList selectionVariant="single">
            {FRUITS.map((own) => (
              <ActionList.Item key={own.value} selected={own.value === value} onSelect={() => set(own.value)}>
                {own.label}
              </ActionList.Item>
            ))}
          </ActionList>
        </ActionMenu.Overlay>
      </ActionMenu>
    )),
    search: panel("Country", COUNTRIES),
    long: panel("Item", ITEMS),
    multiple: panel("Fruit", FRUITS),
    "multiple/tokens": field("Fruit", ({ value, set }) => (
      <Autocomplete>
        <Autocomplete.Input
          as={P.TextInputWithTokens}
          tokens={items(value.map((own) => find(FRUITS, own)))}
          onTokenRemove={(id) => set(toggled(value, id))}
        />
        <Autocomplete.Overlay>
          <Autocomplete.Menu
            {...{ items: items(FRUITS), selectedItemIds: value, selectionVariant: "multiple" }}
            aria-labelledby="label"
            onSelectedChange={(all) => set(all.map(({ id }) => id))}
          />
        </Autocomplete.Overlay>
      </Autocomplete>
    )),
    "multiple/boxes": boxes("Fruit", P.CheckboxGroup, P.Checkbox, FRUITS, toggled),
    number: field("Amount", ({ value, set }) => (
      <P.TextInput type="number" value={value} onChange={({ target }) => set(Number(target.value))} />
    )),
    switch: field("Alerts", ({ value, set }) => (
      <P.ToggleSwitch aria-labelledby="label" checked={value} onClick={() => set(!value)} />
    )),
    radio: boxes("Size", P.RadioGroup, P.Radio, SIZES, (_, one) => one),
    tree: ({ set }) => <TreeView aria-label="Places">{branches(PLACES, set)}</TreeView>,
  },
  ({ children }) => (
    <P.ThemeProvider>
      <P.BaseStyles>{children}</P.BaseStyles>
    </P.ThemeProvider>
  ),
);
