import { AllCommunityModule, createGrid, ModuleRegistry } from "ag-grid-community";
import { ROWS, report, show } from "./page.js";

ModuleRegistry.registerModules([AllCommunityModule]);

const grid =
  (options, name = {}, city = {}) =>
  (root) => {
    Object.assign(root.style, { height: "400px", width: "700px" });
    const columnDefs = [{ field: "name", ...name }, { field: "city", ...city }, { field: "stock" }];
    createGrid(root, { rowData: ROWS, columnDefs, ...options });
  };
const clicks = { onRowClicked: ({ data }) => report(data.name) };
const edits = { onCellValueChanged: ({ data }) => report([data.name, data.city]) };
const choices = { cellEditor: "agSelectCellEditor", cellEditorParams: { values: ["Bergen", "Oslo"] } };

show({
  grid: grid(clicks),
  "grid/pinned": grid(clicks, { pinned: "left" }),
  "grid/wide": grid(clicks, { width: 600 }, { width: 600 }),
  cell: grid(edits, {}, { editable: true }),
  "cell/choice": grid(edits, {}, { editable: true, ...choices }),
});
