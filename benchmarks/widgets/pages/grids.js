import { defineCustomElements } from "@revolist/revogrid/loader";
import DataTable from "datatables.net-dt";
import "datatables.net-dt/css/dataTables.dataTables.css";
import "datatables.net-scroller-dt";
import "datatables.net-scroller-dt/css/scroller.dataTables.css";
import { Editors, SlickGrid } from "slickgrid";
import "slickgrid/dist/styles/css/slick-alpine-theme.css";
import { ROWS, report, show } from "./page.js";

defineCustomElements();

const columnsOf = (make) => ["Name", "City", "Stock"].map((title) => make(title.toLowerCase(), title));
const add = (root, tag) => root.appendChild(document.createElement(tag));

function slick(root, editable) {
  root.style.height = "400px";
  root.className = "slick-container";
  const columns = columnsOf((field, name) => ({ id: field, field, name, width: 140, editor: Editors.Text }));
  return new SlickGrid(root, ROWS, columns, { editable, enableColumnReorder: false, autoEdit: false });
}

function revo(root, readonly) {
  const grid = add(root, "revo-grid");
  grid.style.height = "400px";
  return Object.assign(grid, { columns: columnsOf((prop, name) => ({ prop, name })), source: ROWS, readonly });
}

show({
  "grid/slick": (root) => slick(root, false).onClick.subscribe((_, { row }) => report(ROWS[row].name)),
  "cell/slick": (root) => slick(root, true).onCellChange.subscribe((_, { item }) => report([item.name, item.city])),
  "grid/revo": (root) => revo(root, true).addEventListener("afterfocus", ({ detail }) => report(detail.model?.name)),
  "cell/revo": (root) =>
    revo(root, false).addEventListener("afteredit", ({ detail: { model } }) => report([model.name, model.city])),
  "grid/datatables"(root) {
    const columns = columnsOf((data, title) => ({ data, title }));
    const table = new DataTable(add(root, "table"), { data: ROWS, columns, order: [], scrollY: 400, scroller: true });
    table.on("click", "tbody tr", ({ currentTarget }) => report(table.row(currentTarget).data().name));
  },
});
