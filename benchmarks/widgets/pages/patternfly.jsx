import * as P from "@patternfly/react-core";
import "@patternfly/react-core/dist/styles/base.css";
import * as T from "@patternfly/react-templates";
import { COUNTRIES, FRUITS, find, ITEMS, PLACES, SIZES } from "./page.js";
import { showReact } from "./react.jsx";

const field = (label, draw) => (props) => (
  <P.FormGroup label={label} fieldId="own">
    {draw(props)}
  </P.FormGroup>
);
const listed = (options, chosen) =>
  options.map(({ value, label }) => ({ value, content: label, selected: [chosen].flat().includes(value) }));
const select = (label, Select, options) =>
  field(label, ({ value, set }) => (
    <Select
      isScrollable
      initialOptions={listed(options, value)}
      toggleProps={{ id: "own" }}
      toggleWidth="300px"
      onSelect={(_, own) => set(own)}
    />
  ));
const nodes = (places) =>
  places?.map(({ value, label, children }) => ({ id: value, name: label, children: nodes(children) }));

showReact(
  {
    select: select("Fruit", T.SimpleSelect, FRUITS),
    search: select("Country", T.TypeaheadSelect, COUNTRIES),
    long: select("Item", T.SimpleSelect, ITEMS),
    multiple: field("Fruit", ({ value, set }) => (
      <T.MultiTypeaheadSelect initialOptions={listed(FRUITS, value)} onSelectionChange={(_, own) => set(own)} />
    )),
    "multiple/boxes": field("Fruit", ({ value, set }) =>
      FRUITS.map((own) => (
        <P.Checkbox
          key={own.value}
          id={own.value}
          label={own.label}
          isChecked={value.includes(own.value)}
          onChange={(_, is) => set(is ? [...value, own.value] : value.filter((each) => each !== own.value))}
        />
      )),
    ),
    date: field("Date", ({ value, set }) => (
      <P.DatePicker aria-label="Date" value={value ?? ""} onChange={(_, own, date) => date && set(own)} />
    )),
    time: field("Time", ({ set }) => (
      <P.TimePicker
        aria-label="Time"
        onChange={(_, __, hour, minute, ___, isValid) => isValid && set(`${hour}:${minute}`)}
      />
    )),
    slider: field("Volume", ({ value, set }) => <P.Slider value={value} onChange={(_, own) => set(own)} />),
    number: field("Amount", ({ value, set }) => (
      <P.NumberInput value={value} inputAriaLabel="Amount" onChange={({ target }) => set(Number(target.value))} />
    )),
    switch: ({ value, set }) => <P.Switch id="own" label="Alerts" isChecked={value} onChange={() => set(!value)} />,
    radio: field("Size", ({ value, set }) =>
      SIZES.map((own) => (
        <P.Radio
          key={own.value}
          id={own.value}
          name="size"
          label={own.label}
          isChecked={own === find(SIZES, value)}
          onChange={() => set(own.value)}
        />
      )),
    ),
    upload: ({ value, set }) => (
      <P.FileUpload
        id="own"
        browseButtonText="Upload"
        filename={value ?? ""}
        onFileInputChange={(_, file) => set(file.name)}
      />
    ),
    tree: ({ set }) => <P.TreeView data={nodes(PLACES)} onSelect={(_, { id }) => set(id)} />,
  },
  P.Form,
);
