import "bootstrap/dist/css/bootstrap.css";
import dayjs from "dayjs";
import { useState } from "react";
import { AsyncTypeahead, Typeahead } from "react-bootstrap-typeahead";
import "react-bootstrap-typeahead/css/Typeahead.css";
import DatePicker from "react-datepicker";
import "react-datepicker/dist/react-datepicker.css";
import { COUNTRIES, FRUITS, find, ITEMS } from "./page.js";
import { showReact, useCountrySearch } from "./react.jsx";

const field = (label, Draw) => (props) => (
  <>
    <label htmlFor="field" className="form-label d-block">
      {label}
    </label>
    <Draw {...props} />
  </>
);
const shared = { id: "list", inputProps: { id: "field" } };
const typeahead = (label, options, more = {}) =>
  field(label, ({ value, set }) => (
    <Typeahead
      {...{ ...shared, options, ...more }}
      defaultSelected={[value ?? []].flat().map((own) => find(options, own))}
      onChange={(all) => set(more.multiple ? all.map((own) => own.value ?? own.label) : (all[0]?.value ?? value))}
    />
  ));
const picker = (label, format, more) =>
  field(label, ({ value, set }) => {
    const [own, hold] = useState(value && dayjs(value).toDate());
    const iso = (date) => date && dayjs(date).format(format);
    const onChange = (to) => {
      hold(to);
      set(Array.isArray(to) ? to.map(iso) : iso(to));
    };
    const held = Array.isArray(own) ? { startDate: own[0], endDate: own[1] } : { selected: own };
    return <DatePicker id="field" className="form-control" {...{ onChange, ...held, ...more }} />;
  });

showReact({
  search: typeahead("Country", COUNTRIES),
  remote: field("Country", ({ set }) => {
    const [options, onSearch] = useCountrySearch();
    return <AsyncTypeahead {...{ ...shared, options, onSearch }} onChange={([own]) => set(own?.value)} />;
  }),
  long: typeahead("Item", ITEMS),
  multiple: typeahead("Fruit", FRUITS, { multiple: true }),
  tags: typeahead("Tags", [], { multiple: true, allowNew: true }),
  date: picker("Date", "YYYY-MM-DD"),
  time: picker("Time", "HH:mm", { showTimeSelect: true, showTimeSelectOnly: true, dateFormat: "h:mm aa" }),
  datetime: picker("Start", "YYYY-MM-DDTHH:mm", { showTimeSelect: true, dateFormat: "Pp" }),
  range: picker("Stay", "YYYY-MM-DD", { selectsRange: true }),
});
