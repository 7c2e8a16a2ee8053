import "semantic-ui-css/components/checkbox.css";
import "semantic-ui-css/components/dropdown.css";
import "semantic-ui-css/components/form.css";
import "semantic-ui-css/components/icon.css";
import "semantic-ui-css/components/input.css";
import "semantic-ui-css/components/label.css";
import "semantic-ui-css/components/rating.css";
import "semantic-ui-css/components/reset.css";
import "semantic-ui-css/components/search.css";
import "semantic-ui-css/components/transition.css";
import * as S from "semantic-ui-react";
import { COUNTRIES, FRUITS, ITEMS, SIZES } from "./page.js";
import { showReact, useCountrySearch } from "./react.jsx";

const listed = (options) => options.map(({ value, label }) => ({ value, text: label }));
const dropdown =
  (label, options, props) =>
  ({ value, set }) => (
    <S.Form.Dropdown
      {...{ label, value, options: listed(options), selection: true, ...props }}
      onChange={(_, own) => set(own.value)}
    />
  );

function Remote(props) {
  const [found, search] = useCountrySearch();
  return dropdown("Country", found, { search: true, onSearchChange: (_, own) => search(own.searchQuery) })(props);
}

showReact(
  {
    select: dropdown("Fruit", FRUITS),
    search: dropdown("Country", COUNTRIES, { search: true }),
    remote: Remote,
    long: dropdown("Item", ITEMS),
    multiple: dropdown("Fruit", FRUITS, { multiple: true }),
    "multiple/search": dropdown("Fruit", FRUITS, { multiple: true, search: true }),
    tags: (props) =>
      dropdown(
        "Tags",
        props.value.map((value) => ({ value, label: value })),
        { multiple: true, search: true, allowAdditions: true },
      )(props),
    suggest: ({ value, set }) => (
      <S.Form.Field
        label="Fruit"
        control={S.Search}
        value={value}
        results={FRUITS.filter(({ label }) => label.includes(value)).map(({ label }) => ({ title: label }))}
        onSearchChange={(_, own) => set(own.value)}
        onResultSelect={(_, own) => set(own.result.title)}
      />
    ),
    rating: ({ value, set }) => (
      <S.Form.Field
        label="Stars"
        control={S.Rating}
        maxRating={5}
        rating={value}
        onRate={(_, own) => set(own.rating)}
      />
    ),
    switch: ({ value, set }) => <S.Checkbox toggle label="Alerts" checked={value} onChange={() => set(!value)} />,
    radio: ({ value, set }) => (
      <S.Form.Group inline>
        <span>Size</span>
        {SIZES.map((own) => (
          <S.Form.Radio
            key={own.value}
            label={own.label}
            checked={own.value === value}
            onChange={() => set(own.value)}
          />
        ))}
      </S.Form.Group>
    ),
  },
  S.Form,
);
