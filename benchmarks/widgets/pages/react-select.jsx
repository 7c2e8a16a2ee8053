import Select from "react-select";
import AsyncSelect from "react-select/async";
import Creatable from "react-select/creatable";
import { COUNTRIES, FRUITS, find, ITEMS, searchCountries } from "./page.js";
import { showReact } from "./react.jsx";

const field =
  (label, Box, props) =>
  ({ value, set }) => {
    const option = (own) => find(props.options ?? COUNTRIES, own) ?? (own && { value: own, label: own });
    return (
      <>
        <label htmlFor="field">{label}</label>
        <Box
          {...props}
          inputId="field"
          value={props.isMulti ? value.map(option) : option(value)}
          onChange={(to) => set(props.isMulti ? to.map((each) => each.value) : to?.value)}
        />
      </>
    );
  };

showReact({
  select: field("Fruit", Select, { options: FRUITS, isSearchable: false }),
  search: field("Country", Select, { options: COUNTRIES }),
  remote: field("Country", AsyncSelect, { loadOptions: searchCountries }),
  long: field("Item", Select, { options: ITEMS }),
  multiple: field("Fruit", Select, { options: FRUITS, isMulti: true }),
  tags: field("Tags", Creatable, { options: [], isMulti: true }),
});
