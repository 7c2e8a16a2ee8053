import Handsontable from "handsontable";
import "handsontable/dist/handsontable.full.css";
import { useState } from "react";
import { DataGrid, renderTextEditor } from "react-data-grid";
import "react-data-grid/lib/styles.css";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { ROWS, report, show } from "./page.js";

const TITLES = ["Name", "City", "Stock"];

function Grid({ edits }) {
  const [rows, setRows] = useState(ROWS);
  function onRowsChange(changed, { indexes: [at] }) {
    setRows(changed);
    report([changed[at].name, changed[at].city]);
  }
  return (
    <DataGrid
      columns={TITLES.map((name) => ({ key: name.toLowerCase(), name, renderEditCell: edits && renderTextEditor }))}
      {...{ rows, onRowsChange, onCellClick: ({ row }) => edits || report(row.name) }}
    />
  );
}

const inReact = (edits) => (root) => flushSync(() => createRoot(root).render(<Grid edits={edits} />));
const sheet = (root, options) =>
  new Handsontable(root, {
    ...{ data: ROWS, colHeaders: TITLES, height: 400, colWidths: 130, ...options },
    columns: TITLES.map((title) => ({ data: title.toLowerCase() })),
  });

show({
  "grid/react": inReact(undefined),
  "cell/react": inReact(true),
  "grid/handsontable": (root) => sheet(root, { readOnly: true, afterSelectionEnd: (at) => report(ROWS[at].name) }),
  "cell/handsontable": (root) =>
    sheet(root, { afterChange: (own) => own && report([ROWS[own[0][0]].name, ROWS[own[0][0]].city]) }),
});
