import "@angular/compiler";
import { provideAnimations } from "@angular/platform-browser/animations";
import { ClarityModule } from "@clr/angular";
import "@clr/ui/clr-ui.min.css";
import { DAY, each, MODEL, showAngular } from "./angular.js";
import { COUNTRIES, FRUITS, ITEMS } from "./page.js";

document.body.setAttribute("cds-theme", "light");

const field = (kind, label, html) =>
  `<form clrForm><clr-${kind}-container><label>${label}</label>${html}</clr-${kind}-container></form>`;
const combo = (label, options, isMultiple = false) => {
  const labelOf = (value) => options.find((own) => own.value === value)?.label;
  const lower = (text) => text?.toLowerCase();
  return {
    template: field(
      "combobox",
      label,
      `<clr-combobox name="own" ${MODEL} [clrMulti]="${isMultiple}">
      <ng-container *clrOptionSelected="let chosen">{{chosen}}</ng-container>
      <clr-options><clr-option *clrOptionItems="let text of labels" [clrValue]="text">{{text}}</clr-option></clr-options>
      </clr-combobox>`,
    ),
    labels: options.map((own) => own.label),
    write: isMultiple ? (values) => values.map(labelOf) : labelOf,
    read: isMultiple ? (texts) => texts?.map(lower) : lower,
  };
};

showAngular(
  {
    select: combo("Fruit", FRUITS),
    search: combo("Country", COUNTRIES),
    long: combo("Item", ITEMS),
    multiple: combo("Fruit", FRUITS, true),
    date: {
      template: field("date", "Date", '<input type="text" [clrDate]="own()" (clrDateChange)="set($event)">'),
      ...DAY,
    },
    switch: `<clr-toggle-wrapper><input type="checkbox" clrToggle ${MODEL}><label>Alerts</label></clr-toggle-wrapper>`,
    radio: field(
      "radio",
      "Size",
      each(
        "SIZES",
        `<clr-radio-wrapper><input type="radio" clrRadio name="own" [value]="option.value" ${MODEL}>
        <label>{{option.label}}</label></clr-radio-wrapper>`,
      ),
    ),
    upload: field(
      "file-input",
      "Upload",
      '<input type="file" clrFileInput (change)="set($event.target.files[0].name)">',
    ),
    tree: {
      template: `<clr-tree><clr-tree-node *clrRecursiveFor="let node of PLACES; getChildren: inside">
        <button class="clr-treenode-link" (click)="set(node.value)">{{node.label}}</button></clr-tree-node></clr-tree>`,
      inside: (node) => node.children,
    },
    grid: `<clr-datagrid style="height: 400px">
      <clr-dg-column>Name</clr-dg-column><clr-dg-column>City</clr-dg-column><clr-dg-column>Stock</clr-dg-column>
      <ng-template clrVirtualScroll let-row [clrVirtualRowsOf]="ROWS" [clrVirtualRowsItemSize]="32">
      <clr-dg-row (click)="set(row.name)"><clr-dg-cell>{{row.name}}</clr-dg-cell><clr-dg-cell>{{row.city}}</clr-dg-cell>
      <clr-dg-cell>{{row.stock}}</clr-dg-cell></clr-dg-row></ng-template></clr-datagrid>`,
  },
  [ClarityModule],
  [provideAnimations()],
);
