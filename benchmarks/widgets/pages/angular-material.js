import "@angular/compiler";
import { ScrollingModule } from "@angular/cdk/scrolling";
import { MatAutocompleteModule } from "@angular/material/autocomplete";
import { MatButtonModule } from "@angular/material/button";
import { MatButtonToggleModule } from "@angular/material/button-toggle";
import { MatChipsModule } from "@angular/material/chips";
import { provideNativeDateAdapter } from "@angular/material/core";
import { MatDatepickerModule } from "@angular/material/datepicker";
import { MatInputModule } from "@angular/material/input";
import { MatListModule } from "@angular/material/list";
import { MatRadioModule } from "@angular/material/radio";
import { MatSelectModule } from "@angular/material/select";
import { MatSlideToggleModule } from "@angular/material/slide-toggle";
import { MatSliderModule } from "@angular/material/slider";
import { MatTableModule } from "@angular/material/table";
import { MatTimepickerModule } from "@angular/material/timepicker";
import { MatTreeModule } from "@angular/material/tree";
import "@angular/material/prebuilt-themes/azure-blue.css";
import { DAY, each, iso, MODEL, showAngular } from "./angular.js";

const field = (label, html) => `<mat-form-field><mat-label>${label}</mat-label>${html}</mat-form-field>`;
const items = (tag, options, key = "value") =>
  each(options, `<${tag} [value]="option.${key}">{{option.label}}</${tag}>`);
const select = (label, options, more = "") =>
  field(label, `<mat-select ${MODEL} ${more}>${items("mat-option", options)}</mat-select>`);
const toggle = '<mat-datepicker-toggle matIconSuffix [for]="picker" />';
const date = (more) =>
  field("Date", `<input matInput ${MODEL} [matDatepicker]="picker" ${more}>${toggle}<mat-datepicker #picker />`);
const column = (key, title) => `<ng-container matColumnDef="${key}">
  <th mat-header-cell *matHeaderCellDef>${title}</th><td mat-cell *matCellDef="let row">{{row.${key}}}</td></ng-container>`;

showAngular(
  {
    select: select("Fruit", "FRUITS"),
    long: select("Item", "ITEMS"),
    multiple: select("Fruit", "FRUITS", "multiple"),
    "multiple/list": `<mat-selection-list aria-label="Fruit" ${MODEL}>${items("mat-list-option", "FRUITS")}</mat-selection-list>`,
    suggest: field(
      "Fruit",
      `<input matInput ${MODEL} [matAutocomplete]="list">
      <mat-autocomplete #list>${items("mat-option", "matching(FRUITS)", "label")}</mat-autocomplete>`,
    ),
    tags: field(
      "Tags",
      `<mat-chip-grid #grid>${each("own()", "<mat-chip-row>{{option}}</mat-chip-row>")}</mat-chip-grid>
      <input [matChipInputFor]="grid" (matChipInputTokenEnd)="set(own().concat($event.value)); $event.chipInput.clear()">`,
    ),
    date: { template: date(""), ...DAY },
    "date/read-only": { template: date("readonly"), ...DAY },
    range: {
      template: field(
        "Stay",
        `<mat-date-range-input [rangePicker]="picker">
        <input matStartDate placeholder="Start date" (dateChange)="set([$event.value, own()[1]])">
        <input matEndDate placeholder="End date" (dateChange)="set([own()[0], $event.value])">
        </mat-date-range-input>${toggle}<mat-date-range-picker #picker />`,
      ),
      write: () => [],
      read: (days) => days.map(DAY.read),
    },
    time: {
      template: field("Time", `<input matInput ${MODEL} [matTimepicker]="picker"><mat-timepicker #picker />`),
      read: iso("HH:mm"),
    },
    slider: `<label>Volume</label><mat-slider discrete><input matSliderThumb ${MODEL}></mat-slider>`,
    switch: `<mat-slide-toggle ${MODEL}>Alerts</mat-slide-toggle>`,
    radio: `<label>Size</label><mat-radio-group ${MODEL}>${items("mat-radio-button", "SIZES")}</mat-radio-group>`,
    "radio/buttons": `<p>Size</p><mat-button-toggle-group ${MODEL}>${items("mat-button-toggle", "SIZES")}</mat-button-toggle-group>`,
    "radio/chips": `<mat-chip-listbox aria-label="Size" ${MODEL}>${items("mat-chip-option", "SIZES")}</mat-chip-listbox>`,
    tree: {
      template: `<mat-tree #tree [dataSource]="PLACES" [childrenAccessor]="inside">
        <mat-tree-node *matTreeNodeDef="let node" matTreeNodePadding (click)="set(node.value)">{{node.label}}</mat-tree-node>
        <mat-tree-node *matTreeNodeDef="let node; when: isBranch" matTreeNodePadding matTreeNodeToggle [isExpandable]="true">
        <button matIconButton matTreeNodeToggle [attr.aria-label]="'Toggle ' + node.label">›</button>{{node.label}}</mat-tree-node></mat-tree>`,
      inside: (node) => node.children ?? [],
      isBranch: (_, node) => !!node.children,
    },
    grid: `<cdk-virtual-scroll-viewport itemSize="52" style="height: 400px"><table mat-table [dataSource]="ROWS">
      ${column("name", "Name")}${column("city", "City")}${column("stock", "Stock")}
      <tr mat-header-row *matHeaderRowDef="['name', 'city', 'stock']; sticky: true"></tr>
      <tr mat-row *matRowDef="let row; columns: ['name', 'city', 'stock']" (click)="set(row.name)"></tr>
      </table></cdk-virtual-scroll-viewport>`,
  },
  [
    ...[MatAutocompleteModule, MatButtonModule, MatButtonToggleModule, MatChipsModule, MatDatepickerModule],
    ...[MatInputModule, MatListModule, MatRadioModule, MatSelectModule, MatSlideToggleModule, MatSliderModule],
    ...[MatTableModule, MatTimepickerModule, MatTreeModule, ScrollingModule],
  ],
  [provideNativeDateAdapter()],
);
