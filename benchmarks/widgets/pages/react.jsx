import { Fragment, useState } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { report, searchCountries, show } from "./page.js";

function Page({ Widget, initial }) {
  const [value, set] = useState(initial);
  report(value);
  return <Widget value={value} set={set} />;
}

export function showReact(widgets, Provider = Fragment) {
  const page = (Widget, value) => (
    <Provider>
      <Page Widget={Widget} initial={value} />
    </Provider>
  );
  show(widgets, (Widget, root, value) => flushSync(() => createRoot(root).render(page(Widget, value))));
}

export function useCountrySearch() {
  const [options, setOptions] = useState([]);
  return [options, (text) => searchCountries(text).then(setOptions)];
}
