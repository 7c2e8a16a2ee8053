import "@angular/compiler";
import "@angular/localize/init";
import { NgbModule } from "@ng-bootstrap/ng-bootstrap";
import { NgSelectModule } from "@ng-select/ng-select";
import "@ng-select/ng-select/themes/default.theme.css";
import "bootstrap/dist/css/bootstrap.css";
import { map } from "rxjs";
import { DAY, MODEL, showAngular } from "./angular.js";
import { FRUITS } from "./page.js";

const field = (label, html) => `<label for="field" class="form-label d-block">${label}</label>${html}`;
const select = (label, options, more = "") =>
  field(
    label,
    `<ng-select labelForId="field" [items]="${options}" bindLabel="label" bindValue="value" ${MODEL} ${more} />`,
  );
const date = (more) => ({
  template: field(
    "Date",
    `<div class="input-group"><input id="field" class="form-control" ngbDatepicker #picker="ngbDatepicker" ${MODEL} ${more}>
    <button class="btn btn-outline-secondary bi bi-calendar3" (click)="picker.toggle()"></button></div>`,
  ),
  write: (text) => text && Object.fromEntries(text.split("-").map((part, at) => [["year", "month", "day"][at], +part])),
  read: (own) => (own?.year ? DAY.read(new Date(own.year, own.month - 1, own.day)) : null),
});
const offered = (text) =>
  FRUITS.filter(({ value }) => text && value.includes(text.toLowerCase())).map((own) => own.label);

showAngular(
  {
    select: select("Fruit", "FRUITS", '[searchable]="false"'),
    search: select("Country", "COUNTRIES"),
    remote: select("Country", "found()", '(search)="search($event.term)"'),
    long: select("Item", "ITEMS", '[virtualScroll]="true" [searchable]="false"'),
    multiple: select("Fruit", "FRUITS", '[multiple]="true"'),
    tags: field(
      "Tags",
      `<ng-select labelForId="field" [items]="[]" [addTag]="true" [multiple]="true" [isOpen]="false" ${MODEL} />`,
    ),
    suggest: {
      template: field("Fruit", `<input id="field" class="form-control" [ngbTypeahead]="offer" ${MODEL}>`),
      offer: (texts) => texts.pipe(map(offered)),
    },
    date: date('placeholder="yyyy-mm-dd"'),
    "date/read-only": date("readonly"),
    time: { template: field("Time", `<ngb-timepicker ${MODEL} />`), read: (own) => own && `${own.hour}:${own.minute}` },
    rating: field("Stars", `<ngb-rating [max]="5" ${MODEL} />`),
  },
  [NgbModule, NgSelectModule],
);
