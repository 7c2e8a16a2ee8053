import * as S from "@adobe/react-spectrum";
import { parseDate, parseTime } from "@internationalized/date";
import { COUNTRIES, FRUITS, ITEMS, ROWS, SIZES } from "./page.js";
import { showReact } from "./react.jsx";

const list =
  (label, Widget, options) =>
  ({ value, set }) => (
    <Widget label={label} selectedKey={value} onSelectionChange={set}>
      {options.map((own) => (
        <S.Item key={own.value}>{own.label}</S.Item>
      ))}
    </Widget>
  );
const field =
  (label, Widget, { read = (value) => value, write = (value) => value, ...props } = {}) =>
  ({ value, set }) => (
    <Widget label={label} defaultValue={value && write(value)} onChange={(own) => set(own && read(own))} {...props} />
  );
const boxes = (Box, options) => ({
  children: options.map(({ value, label }) => (
    <Box key={value} value={value}>
      {label}
    </Box>
  )),
});
const TITLES = ["Name", "City", "Stock"];

showReact(
  {
    select: list("Fruit", S.Picker, FRUITS),
    search: list("Country", S.ComboBox, COUNTRIES),
    long: list("Item", S.Picker, ITEMS),
    multiple: field("Fruit", S.CheckboxGroup, boxes(S.Checkbox, FRUITS)),
    date: field("Date", S.DatePicker, { write: parseDate, read: String }),
    time: field("Time", S.TimeField, { write: parseTime, read: (time) => `${time}`.slice(0, 5) }),
    range: field("Stay", S.DateRangePicker, { write: () => null, read: ({ start, end }) => [`${start}`, `${end}`] }),
    slider: field("Volume", S.Slider),
    number: field("Amount", S.NumberField),
    radio: field("Size", S.RadioGroup, boxes(S.Radio, SIZES)),
    grid: ({ set }) => (
      <S.TableView aria-label="People" height={400} onAction={(id) => set(`Person ${id}`)}>
        <S.TableHeader>
          {TITLES.map((title) => (
            <S.Column key={title.toLowerCase()}>{title}</S.Column>
          ))}
        </S.TableHeader>
        <S.TableBody items={ROWS}>{(row) => <S.Row>{(key) => <S.Cell>{row[key]}</S.Cell>}</S.Row>}</S.TableBody>
      </S.TableView>
    ),
  },
  ({ children }) => (
    <S.Provider theme={S.lightTheme} colorScheme="light">
      {children}
    </S.Provider>
  ),
);
