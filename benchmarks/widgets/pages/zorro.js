import "@angular/compiler";
import { NzCascaderModule } from "ng-zorro-antd/cascader";
import { provideNzNativeDateAdapter } from "ng-zorro-antd/core/time";
import { NzDatePickerModule } from "ng-zorro-antd/date-picker";
import { NzFormModule } from "ng-zorro-antd/form";
import { en_US, provideNzI18n } from "ng-zorro-antd/i18n";
import { NzInputModule } from "ng-zorro-antd/input";
import { NzInputNumberModule } from "ng-zorro-antd/input-number";
import "ng-zorro-antd/ng-zorro-antd.min.css";
import { NzRadioModule } from "ng-zorro-antd/radio";
import { NzRateModule } from "ng-zorro-antd/rate";
import { NzSelectModule } from "ng-zorro-antd/select";
import { NzSliderModule } from "ng-zorro-antd/slider";
import { NzSwitchModule } from "ng-zorro-antd/switch";
import { NzTableModule } from "ng-zorro-antd/table";
import { NzTimePickerModule } from "ng-zorro-antd/time-picker";
import { NzTreeModule } from "ng-zorro-antd/tree";
import { NzTreeSelectModule } from "ng-zorro-antd/tree-select";
import { DAY, each, iso, MODEL, showAngular } from "./angular.js";
import { PLACES } from "./page.js";

const field = (label, tag, more = "", inside = "") => `<nz-form-item><nz-form-label>${label}</nz-form-label>
  <nz-form-control><nz-${tag} ${MODEL} ${more}>${inside}</nz-${tag}></nz-form-control></nz-form-item>`;
const select = (label, options, more = "") =>
  field(label, "select", `[nzOptions]="${options}" style="width: 300px" ${more}`);
const nodesOf = (places) =>
  places?.map((own) => ({
    ...own,
    key: own.value,
    title: own.label,
    isLeaf: !own.children,
    children: nodesOf(own.children),
  }));
const nodes = nodesOf(PLACES);

showAngular(
  {
    select: select("Fruit", "FRUITS"),
    search: select("Country", "COUNTRIES", "nzShowSearch"),
    remote: select("Country", "found()", 'nzShowSearch nzServerSearch (nzOnSearch)="search($event)"'),
    long: select("Item", "ITEMS"),
    multiple: select("Fruit", "FRUITS", 'nzMode="multiple"'),
    tags: select("Tags", "[]", 'nzMode="tags"'),
    nested: { template: field("Place", "cascader", '[nzOptions]="nodes"'), nodes, read: (path) => path.at(-1) },
    "nested/tree": { template: field("Place", "tree-select", '[nzNodes]="nodes" style="width: 300px"'), nodes },
    date: { template: field("Date", "date-picker"), ...DAY },
    datetime: { template: field("Start", "date-picker", "nzShowTime"), read: iso("YYYY-MM-DDTHH:mm") },
    range: { template: field("Stay", "range-picker"), read: (days) => days.map(DAY.read) },
    time: { template: field("Time", "time-picker", 'nzFormat="HH:mm"'), read: iso("HH:mm") },
    slider: field("Volume", "slider"),
    rating: field("Stars", "rate"),
    number: field("Amount", "input-number"),
    switch: field("Alerts", "switch"),
    code: field("Code", "input-otp"),
    radio: field(
      "Size",
      "radio-group",
      "",
      each("SIZES", '<label nz-radio-button [nzValue]="option.value">{{option.label}}</label>'),
    ),
    tree: { template: '<nz-tree [nzData]="nodes" (nzClick)="set($event.node.key)" />', nodes },
    grid: `<nz-table [nzData]="ROWS" [nzVirtualItemSize]="55" [nzFrontPagination]="false" [nzShowPagination]="false" [nzScroll]="{y: '400px'}">
      <thead><tr><th>Name</th><th>City</th><th>Stock</th></tr></thead><tbody><ng-template nz-virtual-scroll let-row>
      <tr (click)="set(row.name)"><td>{{row.name}}</td><td>{{row.city}}</td><td>{{row.stock}}</td></tr>
      </ng-template></tbody></nz-table>`,
  },
  [
    ...[NzCascaderModule, NzDatePickerModule, NzFormModule, NzInputModule, NzInputNumberModule, NzRadioModule],
    ...[NzRateModule, NzSelectModule, NzSliderModule, NzSwitchModule, NzTableModule, NzTimePickerModule],
    ...[NzTreeModule, NzTreeSelectModule],
  ],
  [provideNzI18n(en_US), provideNzNativeDateAdapter()],
);
