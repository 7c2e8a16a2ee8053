import Vue from "vue";
import * as data from "./page.js";

/** As `showVue` does for Vue 3. */
export function showVue2(widgets, methods = {}) {
  async function search(text) {
    this.found = await data.searchCountries(text);
  }
  data.show(widgets, (template, root, value) => {
    const page = new Vue({
      template: `<div>${template}</div>`,
      data: () => ({ ...data, value, found: [] }),
      methods: { ...methods, search },
      watch: { value: (own) => data.report(JSON.parse(JSON.stringify(own ?? null))) },
    });
    root.append(page.$mount().$el);
  });
}
