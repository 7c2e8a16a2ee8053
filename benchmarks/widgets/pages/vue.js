import { createApp, ref, watchEffect } from "vue";
import * as data from "./page.js";

/** Each widget is a template, which sees `value`, the shared data, and `found` after `search`. */
export function showVue(widgets, install, extras = {}) {
  data.show(widgets, (template, root, initial) => {
    function setup() {
      const [value, found] = [ref(initial), ref([])];
      watchEffect(() => data.report(JSON.parse(JSON.stringify(value.value ?? null))));
      const search = async (text) => {
        found.value = await data.searchCountries(text);
      };
      return { ...data, ...extras, value, found, search };
    }
    const app = createApp({ template, setup });
    install(app);
    app.mount(root);
  });
}
