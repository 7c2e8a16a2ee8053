import * as R from "@radix-ui/themes";
import "@radix-ui/themes/styles.css";
import { unstable_OneTimePasswordField as Otp } from "radix-ui";
import { FRUITS, find, ITEMS, SIZES } from "./page.js";
import { showReact } from "./react.jsx";

const items = (options, Item) =>
  options.map(({ value, label }) => (
    <Item key={value} value={value}>
      {label}
    </Item>
  ));
const select =
  (label, options) =>
  ({ value, set }) => (
    <R.Select.Root value={value ?? ""} onValueChange={set}>
      <R.Select.Trigger aria-label={label} placeholder="Choose one" />
      <R.Select.Content>{items(options, R.Select.Item)}</R.Select.Content>
    </R.Select.Root>
  );
const Menu = ({ text, children }) => (
  <R.DropdownMenu.Root>
    <R.DropdownMenu.Trigger>
      <R.Button aria-label="Fruit">{text || "Choose"}</R.Button>
    </R.DropdownMenu.Trigger>
    <R.DropdownMenu.Content>{children}</R.DropdownMenu.Content>
  </R.DropdownMenu.Root>
);
const group =
  ({ Root, Item }) =>
  ({ value, set }) => (
    <Root aria-label="Size" value={value} onValueChange={set}>
      {items(SIZES, Item)}
    </Root>
  );

showReact(
  {
    select: select("Fruit", FRUITS),
    long: select("Item", ITEMS),
    "select/menu": ({ value, set }) => (
      <Menu text={find(FRUITS, value)?.label}>
        <R.DropdownMenu.RadioGroup value={value} onValueChange={set}>
          {items(FRUITS, R.DropdownMenu.RadioItem)}
        </R.DropdownMenu.RadioGroup>
      </Menu>
    ),
    "multiple/menu": ({ value, set }) => (
      <Menu text={value.map((each) => find(FRUITS, each).label).join(", ")}>
        {FRUITS.map(({ value: own, label }) => (
          <R.DropdownMenu.CheckboxItem
            key={own}
            checked={value.includes(own)}
            onCheckedChange={(on) => set(on ? [...value, own] : value.filter((each) => each !== own))}
          >
            {label}
          </R.DropdownMenu.CheckboxItem>
        ))}
      </Menu>
    ),
    "multiple/boxes": ({ value, set }) => (
      <R.CheckboxGroup.Root aria-label="Fruit" value={value} onValueChange={set}>
        {items(FRUITS, R.CheckboxGroup.Item)}
      </R.CheckboxGroup.Root>
    ),
    slider: ({ value, set }) => (
      <>
        <R.Text as="div">Volume</R.Text>
        <R.Slider defaultValue={[value]} onValueCommit={([to]) => set(to)} />
      </>
    ),
    switch: ({ value, set }) => (
      <R.Text as="label">
        <R.Switch checked={value} onCheckedChange={set} /> Alerts
      </R.Text>
    ),
    radio: group(R.RadioGroup),
    "radio/segmented": group(R.SegmentedControl),
    "radio/cards": group(R.RadioCards),
    code: ({ value, set }) => (
      <Otp.Root aria-label="Code" value={value ?? ""} onValueChange={set}>
        {[1, 2, 3, 4, 5, 6].map((key) => (
          <Otp.Input key={key} style={{ width: 30 }} />
        ))}
      </Otp.Root>
    ),
  },
  R.Theme,
);
