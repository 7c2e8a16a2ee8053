import * as P from "@shopify/polaris";
import "@shopify/polaris/build/esm/styles.css";
import english from "@shopify/polaris/locales/en.json";
import dayjs from "dayjs";
import { useState } from "react";
import { COUNTRIES, FRUITS, find, ITEMS, SIZES } from "./page.js";
import { showReact, useCountrySearch } from "./react.jsx";

const like = (options, text) => options.filter((each) => each.value.includes(text.toLowerCase()));

function Search({ label, all, value, set, found, search }) {
  const [text, setText] = useState(null);
  const type = (own) => {
    setText(own);
    search?.(own);
  };
  const choose = ([own]) => {
    set(own);
    setText(null);
  };
  const shown = text ?? find(all, value)?.label ?? "";
  const field = <P.Autocomplete.TextField label={label} value={shown} onChange={type} />;
  return (
    <P.Autocomplete options={found ?? like(all, text ?? "")} selected={[value]} onSelect={choose} textField={field} />
  );
}

function Remote(props) {
  const [found, search] = useCountrySearch();
  return <Search {...{ label: "Country", all: COUNTRIES, found, search, ...props }} />;
}

function Several({ value, set }) {
  const [text, setText] = useState("");
  const choose = (own) => {
    set(own);
    setText("");
  };
  const tags = value.map((own) => (
    <P.Tag key={own} onRemove={() => set(value.filter((each) => each !== own))}>
      {find(FRUITS, own).label}
    </P.Tag>
  ));
  const row = <P.InlineStack gap="100">{tags}</P.InlineStack>;
  const field = <P.Autocomplete.TextField label="Fruit" value={text} onChange={setText} verticalContent={row} />;
  return (
    <P.Autocomplete allowMultiple options={like(FRUITS, text)} selected={value} onSelect={choose} textField={field} />
  );
}

function Day({ value, set }) {
  const [isOpen, setOpen] = useState(false);
  const [text, setText] = useState(value ?? "");
  const [shown, setShown] = useState({
    month: dayjs(value ?? undefined).month(),
    year: dayjs(value ?? undefined).year(),
  });
  const take = (own) => {
    setText(own);
    if (/^\d{4}-\d\d-\d\d$/.test(own)) set(own);
  };
  const field = <P.TextField role="combobox" label="Date" value={text} onFocus={() => setOpen(true)} onChange={take} />;
  return (
    <P.Popover active={isOpen} autofocusTarget="none" onClose={() => setOpen(false)} activator={field}>
      <P.DatePicker
        {...shown}
        selected={value ? dayjs(value).toDate() : undefined}
        onMonthChange={(month, year) => setShown({ month, year })}
        onChange={({ end }) => {
          take(dayjs(end).format("YYYY-MM-DD"));
          setOpen(false);
        }}
      />
    </P.Popover>
  );
}

showReact(
  {
    select: ({ value, set }) => (
      <P.Select label="Fruit" placeholder="Choose" options={FRUITS} value={value ?? ""} onChange={set} />
    ),
    search: (props) => <Search label="Country" all={COUNTRIES} {...props} />,
    remote: Remote,
    long: (props) => <Search label="Item" all={ITEMS} {...props} />,
    multiple: Several,
    date: Day,
    slider: ({ value, set }) => <P.RangeSlider label="Volume" value={value} onChange={set} output />,
    number: ({ value, set }) => (
      <P.TextField label="Amount" type="number" value={String(value)} onChange={(own) => set(Number(own))} />
    ),
    switch: ({ value, set }) => <P.Checkbox label="Alerts" checked={value} onChange={set} />,
    radio: ({ value, set }) => (
      <P.ChoiceList title="Size" choices={SIZES} selected={[value]} onChange={([own]) => set(own)} />
    ),
    upload: ({ set }) => (
      <P.DropZone label="Upload" onDrop={([file]) => set(file.name)}>
        <P.DropZone.FileUpload />
      </P.DropZone>
    ),
  },
  ({ children }) => <P.AppProvider i18n={english}>{children}</P.AppProvider>,
);
