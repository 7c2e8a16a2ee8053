// What an element is, and which states and value it has.

const set = (words) => new Set(words.trim().split(/\s+/));

const CHECKABLE = set("checkbox radio switch menuitemcheckbox menuitemradio");
const FIELDS = set("textbox searchbox combobox slider spinbutton");
const GAUGES = set("progressbar meter");
const CELLS = set("cell gridcell columnheader rowheader");
const ENTRIES = set("row listitem");
/** Named by the text inside them. */
const CAPTIONED = new Set([...CHECKABLE, ...set("button link tab menuitem option treeitem heading tooltip")]);
const COLLECTIONS = set("list listbox table grid treegrid tree menu menubar tablist radiogroup");
const LANDMARKS = set("banner complementary contentinfo main navigation search dialog alertdialog");
const SHOWN_IF_NAMED = set("form region group article figure tabpanel application document feed list");
const CONTAINERS = new Set([...COLLECTIONS, ...LANDMARKS, ...SHOWN_IF_NAMED, ...set("alert status log toolbar")]);
const ROLES = new Set([...FIELDS, ...GAUGES, ...CELLS, ...ENTRIES, ...CAPTIONED, ...CONTAINERS, "img"]);

const isControl = (role) => FIELDS.has(role) || (CAPTIONED.has(role) && role !== "heading" && role !== "tooltip");

const TAG_ROLES = new Map(
  Object.entries({
    button: "button summary",
    textbox: "textarea",
    heading: "h1 h2 h3 h4 h5 h6",
    list: "ul ol menu",
    listitem: "li",
    table: "table",
    row: "tr",
    cell: "td",
    option: "option",
    group: "fieldset optgroup",
    img: "img canvas video audio",
    navigation: "nav",
    main: "main",
    complementary: "aside",
    search: "search",
    form: "form",
    region: "section",
    article: "article",
    dialog: "dialog",
    status: "output",
    progressbar: "progress",
    meter: "meter",
  }).flatMap(([role, tags]) => tags.split(" ").map((tag) => [tag, role])),
);
const INPUT_ROLES = {
  ...Object.fromEntries(["button", "submit", "reset", "image", "file"].map((type) => [type, "button"])),
  checkbox: "checkbox",
  radio: "radio",
  range: "slider",
  number: "spinbutton",
  search: "searchbox",
};
/** Inputs that take their value whole, in this form, and not key by key. */
const FORMATS = {
  date: "2030-12-31",
  time: "23:59",
  "datetime-local": "2030-12-31T23:59",
  month: "2030-12",
  week: "2030-W52",
  color: "#ff8800",
};

const isInput = (element, ...types) => element.localName === "input" && types.includes(element.type);
const isFrame = (element) => element.localName === "iframe" || element.localName === "frame";
const isDropDown = (element) => element.localName === "select" && !element.multiple && element.size <= 1;
const isEditor = (element) => element.isContentEditable === true && !element.parentElement?.isContentEditable;
const aria = (element, name) => element.getAttribute(`aria-${name}`);

function isTextField(element) {
  if (element.localName !== "input") return element.localName === "textarea";
  return isInput(element, "text", "search", "email", "url", "tel", "password", "number");
}

function roleOf(element) {
  if (isFrame(element)) return "document";
  const declared = element.getAttribute("role")?.toLowerCase().split(/\s+/) ?? [];
  const known = declared.map((role) => (role === "image" ? "img" : role)).find((role) => ROLES.has(role));
  if (isEditor(element) && element !== document.documentElement) return FIELDS.has(known) ? known : "textbox";
  if (known) return known;
  const native = nativeRole(element);
  const isDecor = declared.includes("none") || declared.includes("presentation");
  return isDecor && !isControl(native) ? null : native;
}

function nativeRole(element) {
  switch (element.localName) {
    case "a":
      return element.hasAttribute("href") || element.hasAttribute("xlink:href") ? "link" : null;
    case "input":
      return INPUT_ROLES[element.type] ?? (element.list ? "combobox" : "textbox");
    case "select":
      return isDropDown(element) ? "combobox" : "listbox";
    case "th":
      return element.scope === "row" || element.parentElement?.querySelector(":scope > td") ? "rowheader" : "columnheader";
    case "svg":
      return element.hasAttribute("aria-label") || element.querySelector(":scope > title") ? "img" : null;
    case "header":
    case "footer":
      if (element.closest("article, aside, main, nav, section, dialog")) return null;
      return element.localName === "header" ? "banner" : "contentinfo";
    default:
      return TAG_ROLES.get(element.localName) ?? null;
  }
}

const isDisabled = (element) => fits(element, ":disabled") || !!element.closest('[aria-disabled="true"]');
const isSecret = (element) => isInput(element, "password") || (isTextField(element) && styleOf(element).all.webkitTextSecurity !== "none");

function statesOf(element, role) {
  const is = (name) => aria(element, name) === "true";
  const states = [];
  const note = (state, holds) => holds && states.push(state);
  const isField = FIELDS.has(role);
  note("disabled", isDisabled(element));
  note("readonly", isField && (element.readOnly === true || is("readonly")));
  note("required", element.required === true || is("required"));
  note("invalid", is("invalid") || (!CONTAINERS.has(role) && fits(element, ":user-invalid")));
  if (CHECKABLE.has(role)) {
    const isChecked = isInput(element, "checkbox", "radio") ? element.checked : is("checked");
    const isMixed = element.indeterminate || aria(element, "checked") === "mixed";
    states.push(isMixed ? "mixed" : isChecked ? "checked" : "unchecked");
  }
  note("pressed", is("pressed"));
  note("selected", element.localName === "option" ? element.selected : is("selected") || isCurrent(element, role));
  const isOpen = element.localName === "summary" ? `${element.parentElement?.open}` : aria(element, "expanded");
  note("expanded", isOpen === "true" || element === openDropDown());
  note("collapsed", isOpen === "false");
  note("busy", is("busy"));
  note("multiline", isField && (element.localName === "textarea" || (isEditor(element) && aria(element, "multiline") !== "false")));
  note("password", isField && isSecret(element));
  return states;
}

/** Most hand-made widgets tell their choice by a class alone. */
function isCurrent(element, role) {
  if (![null, "false"].includes(aria(element, "current"))) return true;
  if (aria(element, "selected") || FIELDS.has(role) || CHECKABLE.has(role) || CONTAINERS.has(role)) return false;
  return /(^|\s|is-|--)(active|selected)(\s|$)/.test(element.getAttribute("class") ?? "");
}

function valueOf(element, role) {
  if (isInput(element, "file")) return [...element.files].map((file) => file.name).join("\n");
  if (element.localName === "select") return [...element.selectedOptions].map((option) => squeeze(option.label)).join("\n");
  if (!FIELDS.has(role) && !GAUGES.has(role)) return undefined;
  if (isSecret(element)) return undefined;
  if (fits(element, "input, textarea, progress[value], meter")) return `${element.value}`;
  if (isEditor(element)) return new Prose(element).text;
  const declared = aria(element, "valuenow") ?? aria(element, "valuetext");
  if (declared !== null || GAUGES.has(role)) return declared ?? undefined;
  return visibleText(element).replace(/\s*[▾▼⌄▴▲]$/, "");
}

function limitsOf(element) {
  if (isInput(element, "range")) return [element.min || "0", element.max || "100"];
  if (isInput(element, "number")) return [element.min, element.max];
  return [aria(element, "valuemin") ?? "", aria(element, "valuemax") ?? ""];
}

/** The browser draws the options of a `datalist` itself. */
const suggests = (field) => (roleOf(field) === "combobox" || ["list", "both"].includes(aria(field, "autocomplete"))) && !field.list;

/** How a value is put into it. */
function kindOf(element) {
  if (element.localName === "select" || element.localName === "option") return element.localName;
  if (isTextField(element) || isEditor(element)) return "text";
  if (isInput(element, "file")) return "file";
  if (isInput(element, "range", ...Object.keys(FORMATS))) return "whole";
  return isFrame(element) ? "frame" : undefined;
}
