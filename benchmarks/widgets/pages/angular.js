import "@angular/compiler";
import { Component, signal } from "@angular/core";
import { FormsModule } from "@angular/forms";
import { bootstrapApplication } from "@angular/platform-browser";
import dayjs from "dayjs";
import * as data from "./page.js";

const same = (value) => value;
export const MODEL = '[ngModel]="own()" (ngModelChange)="set($event)"';
export const iso = (format) => (day) => day && dayjs(day).format(format);
export const DAY = { write: (text) => text && dayjs(text).toDate(), read: iso("YYYY-MM-DD") };
export const each = (options, html) => `@for (option of ${options}; track option) {${html}}`;

/** Each widget is a template, or has one. It sees `own`, `set`, the shared data, and `found` after `search`. */
export function showAngular(widgets, imports, providers = []) {
  data.show(widgets, (widget, _, initial) => {
    const { template = widget, read = same, write = same, ...extras } = widget.template ? widget : {};
    class Page {
      own = signal(write(initial));
      found = signal([]);
      constructor() {
        Object.assign(this, data, extras);
      }
      set(value) {
        this.own.set(value);
        data.report(read(value));
      }
      search = async (text) => this.found.set(await data.searchCountries(text));
      matching = (options) => options.filter(({ value }) => value.includes(`${this.own() ?? ""}`.toLowerCase()));
    }
    const component = Component({ selector: "[id=root]", template, imports: [FormsModule, ...imports] });
    return bootstrapApplication(component(Page), { providers });
  });
}
