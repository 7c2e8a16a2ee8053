// What all pages share. The address names a widget and its first value, and `window.state` is the truth.

const address = new URLSearchParams(location.search);
const option = (label) => ({ value: label.toLowerCase(), label });
const branch = (label, ...children) => ({ ...option(label), ...(children.length && { children }) });
const numbered = (count, make) => Array.from({ length: count }, (_, at) => make(at + 1));
const regions = new Intl.DisplayNames("en", { type: "region", fallback: "none" });
const letters = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
const codes = letters.flatMap((first) => letters.map((second) => first + second));

export const FRUITS = ["Apple", "Banana", "Cherry", "Grape", "Lemon", "Mango"].map(option);
export const SIZES = ["Small", "Medium", "Large"].map(option);
export const ITEMS = numbered(600, (number) => option(`Item ${number}`));
export const COUNTRIES = [...new Set(codes.map((code) => regions.of(code)).filter(Boolean))].sort().map(option);
export const PLACES = [
  branch("Asia", branch("Japan", branch("Kyoto"), branch("Osaka"))),
  branch("Europe", branch("France", branch("Paris")), branch("Norway", branch("Bergen"), branch("Oslo"))),
];
export const ROWS = numbered(500, (id) => ({ id, name: `Person ${id}`, city: `City ${id}`, stock: 1000 + id }));

export const find = (options, value) => options.find((each) => each.value === value) ?? null;

/** As a server would. */
export async function searchCountries(text) {
  await fetch(`blank.html?${encodeURIComponent(text)}`);
  await new Promise((resolve) => setTimeout(resolve, 250));
  return COUNTRIES.filter(({ value }) => text && value.includes(text.toLowerCase())).slice(0, 10);
}

export function report(value) {
  window.state = value ?? null;
  // A click on a row shows nothing by itself.
  if (/^(grid|tree)/.test(address.get("widget"))) document.querySelector("output").value = value ?? "";
}

/** What a page takes only when its field is left counts as taken. */
window.sendState = async () => {
  document.activeElement.blur();
  await new Promise((resolve) => setTimeout(resolve, 50));
  return (await fetch("state", { method: "POST", body: JSON.stringify(window.state) })).ok;
};

export function labelled(text, element) {
  const label = Object.assign(document.createElement("label"), { textContent: text, htmlFor: "field" });
  label.style.display = "block";
  element.id = "field";
  document.getElementById("root").append(label, element);
  return element;
}

/** A widget's key is its kind, which decides its tasks, and then any variant after a slash. */
export async function show(widgets, mount = (widget, root, value) => widget(root, value)) {
  window.widgets = Object.keys(widgets);
  if (!address.has("widget")) return;
  const value = await (await fetch(address.get("value"))).json();
  report(value);
  await mount(widgets[address.get("widget")], document.getElementById("root"), value);
  document.title = "Ready";
}
