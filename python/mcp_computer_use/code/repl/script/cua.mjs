// The global `cua`.

import { readFileSync } from "node:fs";

import { App, asShown, Desktop, optionsOf, shownIf, Tab } from "./handles.mjs";
import { call, show } from "./link.mjs";

const PLATFORMS = {
  linux: "This is Linux: shortcuts use ctrl. An application's name is that of its menu entry.",
  win32: "This is Windows: shortcuts use ctrl. An application's name is that in the Start menu.",
  darwin: "This is macOS: shortcuts use cmd. An application's name is that of its bundle, such as TextEdit.",
};
const DOCUMENTATION = readFileSync(new URL("../documentation.md", import.meta.url), "utf8");

/** Nothing, where that is only because of these errors. */
const unless = (promise, ...codes) => promise.catch((error) => (codes.includes(error.code) ? { error } : Promise.reject(error)));

async function shownTab(within, emit) {
  const { text, result } = await call("browser_observe", { within });
  shownIf(emit, text);
  return new Tab(result.observations[0].scope.ref);
}

export const cua = Object.freeze({
  desktop: new Desktop(),

  rewriteDocumentation: () => show(`${DOCUMENTATION}\n${PLATFORMS[process.platform]}\n`),

  async getState(options) {
    const { emit } = optionsOf(options, "emit");
    const [windows, pages] = [await call("windows"), await call("browser_pages")];
    return shownIf(emit, pages.result.pages?.length ? `${windows.text}\n${pages.text}` : windows.text);
  },

  /** A window that belongs to no installed application is found by its title or ref. */
  async getApp(name, options) {
    const { emit, open } = optionsOf(options, "open", "emit");
    const launch = await unless(call("launch", { app: name, open }), ...(open ? [] : ["APP_NOT_FOUND", "POLICY_DENIED"]));
    const seen = await unless(call("observe", { within: launch.error ? name : launch.scope }), "WINDOW_NOT_FOUND");
    if (seen.error) throw launch.error ?? seen.error;
    shownIf(emit, seen.text);
    const { scope } = seen.result.observations[0];
    return scope.ref.startsWith("page_") ? new Tab(scope.ref) : new App(scope);
  },

  /** There is one browser at a time, so a name that comes first is passed over. */
  async getBrowser(...given) {
    const { emit, headed, profile, attach } = optionsOf(given.find((each) => typeof each === "object"), "headed", "profile", "attach", "emit");
    shownIf(emit, (await call("browser_launch", { headed, profile, attach })).text);
    return asShown({
      getTab: cua.getTab,
      createTab: cua.createBrowserTab,
      listTabs: async () => (await call("browser_pages")).result.pages ?? [],
      close: async () => void show((await call("browser_close")).text),
    });
  },

  async getTab(id, options) {
    const { emit } = optionsOf(options, "emit", "browser");
    return shownTab(Number.isInteger(id) ? `page_${id}` : id, emit);
  },

  /** The address is the last text, since other servers take a browser's name before it. */
  async createBrowserTab(...given) {
    const { emit } = optionsOf(given.find((each) => typeof each === "object"), "emit", "browser");
    const url = given.findLast((each) => typeof each === "string") ?? "about:blank";
    return shownTab((await call("browser_navigate", { url, new_page: true })).scope, emit);
  },

  async call(tool, given) {
    const { text, result } = await call(tool, given);
    return asShown({ ...result, text: show(text) });
  },
});
