// What an element is.

import { aria, declaredRole } from "./aria.js";
import { classOf } from "./classes.js";
import { drawnText, firstWords, fits, nearest, parentOf } from "./dom.js";
import { drawnTableRole } from "./drawn_tables.js";
import { editorOf } from "./editors.js";
import { styleOf } from "./layout.js";
import { isSelectBox, labelInside, looksLikeSelect, overlayOf, selectBoxAround } from "./select_boxes.js";
import { sliderAround } from "./sliders.js";
import { hasWords } from "./strings.js";
import { drawnToggleRole } from "./toggles.js";

/** An embedded PDF is a document of its own too. */
export const FRAMES = "iframe, frame, :is(embed, object):is([type$=pdf i], [src*='.pdf' i], [data*='.pdf' i])";
const FRAME_TAGS = new Set(["iframe", "frame", "embed", "object"]);

/** @param {string} words @returns {Set<Role | undefined>} */
const set = (words) => new Set(words.trim().split(/\s+/));

export const CHECKABLE = set("checkbox radio switch menuitemcheckbox menuitemradio");
export const FIELDS = set("textbox searchbox combobox slider spinbutton");
export const GAUGES = set("progressbar meter");
export const CELLS = set("cell gridcell columnheader rowheader");
export const ENTRIES = set("row listitem");
/** Named by the text inside them. */
export const CAPTIONED = new Set([...CHECKABLE, ...set("button link tab menuitem option treeitem heading tooltip")]);
export const COLLECTIONS = set("list listbox table grid treegrid tree menu menubar tablist radiogroup");
const LANDMARKS = set("banner complementary contentinfo main navigation search dialog alertdialog");
export const SHOWN_IF_NAMED = set("form region group article figure tabpanel application document feed list");
export const CONTAINERS = new Set([
  ...COLLECTIONS,
  ...LANDMARKS,
  ...SHOWN_IF_NAMED,
  ...set("alert status log toolbar"),
]);
const ROLES = new Set([...FIELDS, ...GAUGES, ...CELLS, ...ENTRIES, ...CAPTIONED, ...CONTAINERS, "img"]);

/** @param {Role} role */
export const isControl = (role) =>
  FIELDS.has(role) || (CAPTIONED.has(role) && role !== "heading" && role !== "tooltip");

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

/** @type {Record<string, string>} */
const INPUT_ROLES = {
  ...Object.fromEntries(["button", "submit", "reset", "image", "file"].map((type) => [type, "button"])),
  checkbox: "checkbox",
  radio: "radio",
  range: "slider",
  number: "spinbutton",
  search: "searchbox",
};

/**
 * Inputs that take their value whole, in this form, and not key by key.
 * @type {Record<string, string>}
 */
export const FORMATS = {
  date: "2030-12-31",
  time: "23:59",
  "datetime-local": "2030-12-31T23:59",
  month: "2030-12",
  week: "2030-W52",
  color: "#ff8800",
};

/** @param {Element} element @param {...string} types @returns {element is HTMLInputElement} */
export const isInput = (element, ...types) =>
  element.localName === "input" && types.includes(/** @type {string} */ (element.type));

/** @param {Element} element */
export const isFrame = (element) => FRAME_TAGS.has(element.localName) && fits(element, FRAMES);

/** @param {Element} element @returns {element is HTMLSelectElement} */
export const isDropDown = (element) =>
  element.localName === "select" && !element.multiple && /** @type {number} */ (element.size) <= 1;

/** @param {Element} element */
export const isEditor = (element) => element.isContentEditable === true && !element.parentElement?.isContentEditable;

/** @param {Element} element @returns {element is HTMLInputElement | HTMLTextAreaElement} */
export function isTextField(element) {
  if (element.localName !== "input") return element.localName === "textarea";
  return isInput(element, "text", "search", "email", "url", "tel", "password", "number");
}

/** @param {Element} element @returns {Role} */
export function roleOf(element) {
  if (isFrame(element)) return "document";
  const declared = declaredRole(element)?.toLowerCase().split(/\s+/) ?? [];
  const known = declared.map((role) => (role === "image" ? "img" : role)).find((role) => ROLES.has(role));
  if (isEditor(element) && element !== document.documentElement) {
    return FIELDS.has(known) ? /** @type {string} */ (known) : "textbox";
  }
  // One field may have the role twice, on its box too.
  const isBox = known === "combobox" || (known === "button" && fits(element, BARE_COMBO_BOX));
  if (isBox && element.querySelector(OWN_FIELD)) return null;
  if (known === "listbox" && aria(element, "expanded") && looksLikeSelect(element)) return "combobox";
  if (known === "group" && aria(element, "expanded") && fits(element, "[role=tree] [tabindex]")) return "treeitem";
  if (known === "group" && isOpener(element)) return "combobox";
  // Some libraries call every pop-up a tooltip.
  if (known === "tooltip" && element.querySelector("input, button, select, textarea")) return "dialog";
  // Some give a list the role of its items.
  if (known?.startsWith("menuitem") && fits(element, "ul:has(> li)")) return "menu";
  if (known === "row" && isTreeRow(element)) return "treeitem";
  // It takes no text, so it can only open something that does.
  if (known === "textbox" && !isTextField(element) && !element.editContext && looksLikeSelect(element, true))
    return "combobox";
  // A field stays a field, whatever else it is called.
  const own =
    isTextField(element) && (CONTAINERS.has(known) || (known === "textbox" && outerComboBox(element)))
      ? undefined
      : known;
  if (own && own !== "button") return own;
  const native = own ?? nativeRole(element);
  if (native === "button" && isSelectButton(element)) return "combobox";
  if ((native === "textbox" || native === "searchbox") && fits(element, OWN_FIELD) && outerComboBox(element))
    return "combobox";
  if (native === "textbox" ? selectBoxAround(element) || overlayOf(element) : !native && isSelectBox(element))
    return "combobox";
  if (!native && sliderAround(element)) return "slider";
  if ((!native || native === "listitem") && looksLikeTreeItem(element)) return "treeitem";
  const isDecor = declared.includes("none") || declared.includes("presentation");
  return isDecor && !isControl(native) ? null : (native ?? drawnToggleRole(element) ?? drawnTableRole(element) ?? null);
}

/**
 * In ARIA 1.1, the role and the states of a combo box are on the box around its field.
 * @param {Element} field
 */
export const outerComboBox = (field) =>
  fits(field, OWN_FIELD) ? nearest(parentOf(field), `[role=combobox], ${BARE_COMBO_BOX}`) : undefined;

/**
 * A group that says it opens a list or a calendar, and has no field of its own.
 * @param {Element} group
 */
const isOpener = (group) =>
  fits(group, "[aria-haspopup]:not([aria-haspopup=false])") &&
  !group.querySelector(`:is(input, [role=combobox]):not(${IN_A_POPUP})`);

/**
 * A grid of one column whose rows have levels is a tree.
 * @param {Element} row
 */
const isTreeRow = (row) => row.hasAttribute("aria-level") && row.querySelectorAll("td, [role=gridcell]").length === 1;

/**
 * One line of a tree that draws its items side by side.
 * @param {Element} element
 */
const isLevelledRow = (element) =>
  element.hasAttributes() &&
  fits(element, "[class*=tree i] :is([data-depth], [data-level]):not(:has([data-depth], [data-level]))") &&
  styleOf(element).box.height < TALLEST_ITEM;

/** @param {Element} element */
const looksLikeTreeItem = (element) =>
  (TREE_CLASS.test(classOf(element)) ||
    isLevelledRow(element) ||
    (element.localName === "li" && TREE_LIST.test(classOf(element.parentElement)))) &&
  !nearest(element, "[role=treeitem], [role=treegrid]") &&
  !(nearest(element, "[role=tree]") ?? element).querySelector("[role=treeitem]");

/**
 * One that has a label beside it, shows its choice and opens a list.
 * @param {Element} button
 */
const isSelectButton = (button) =>
  (aria(button, "haspopup") === "listbox" ||
    (aria(button, "haspopup") === "true" && button.ariaLabelledByElements?.[0]?.localName === "label")) &&
  hasWords(drawnText(button)) &&
  ((button.ariaLabelledByElements ?? []).some((label) => !button.contains(label)) || !!labelInside(button));

const IN_A_POPUP = "[role=group] :is([role=dialog], [role=listbox], [role=menu]) *";
const IN_ITS_LIST = "[role=combobox] :is([aria-expanded], [class*=dropdown i]) *";
const BARE_COMBO_BOX =
  "div[aria-haspopup=listbox][aria-expanded]:is(:not([role]), [role=button]:has(> input:not([type=hidden]))):not(:has([role=combobox]))";
const OWN_FIELD = `input[role=combobox], [role=combobox] input:is([aria-autocomplete=list], [aria-controls], [role=combobox][aria-autocomplete] *):not([role]:not([role=textbox]), ${IN_ITS_LIST}), ${BARE_COMBO_BOX} input`;
const TREE_CLASS = /tree[-_]*(node|item|node[-_]+item|entry)(\s|$)/i;
const TALLEST_ITEM = 50;
const TREE_LIST = /tree[-_]+children(\s|$)/i;

/** @param {Element} element */
function nativeRole(element) {
  switch (element.localName) {
    case "a":
      return element.hasAttribute("href") || element.hasAttribute("xlink:href") ? "link" : null;
    case "input":
      return INPUT_ROLES[/** @type {string} */ (element.type)] ?? (element.list ? "combobox" : "textbox");
    case "select":
      return isDropDown(element) ? "combobox" : "listbox";
    case "th":
      return element.scope === "row" || element.parentElement?.querySelector(":scope > td")
        ? "rowheader"
        : "columnheader";
    case "svg":
      return element.hasAttribute("aria-label") || element.querySelector(":scope > title") ? "img" : null;
    case "header":
    case "footer":
      if (element.closest("article, aside, main, nav, section, dialog, [role$=dialog]")) return null;
      return element.localName === "header" ? "banner" : "contentinfo";
    default:
      return TAG_ROLES.get(element.localName) ?? null;
  }
}

/**
 * A menu's item may be no more than a wrapper, whose link or button has its words and its states.
 * @param {Element} element
 */
export function faceOf(element) {
  const face = declaredRole(element) === "menuitem" ? element.querySelector("a, button") : null;
  return face?.contains(firstWords(element)) && declaredRole(face) !== "menuitem" ? face : element;
}

/** @param {Element} element */
export function isDisabled(element) {
  const face = faceOf(element);
  // A link has no attribute for it.
  const isDeadLink = fits(face, "a.disabled") && styleOf(face).all.pointerEvents === "none";
  return isDeadLink || fits(face, ":disabled") || liesInDisabled(face);
}

/** @param {Element | null} element @returns {boolean} */
function liesInDisabled(element) {
  if (!element) return false;
  const layout = styleOf(element);
  layout.liesInDisabled ??= aria(element, "disabled") === "true" || liesInDisabled(parentOf(element));
  return layout.liesInDisabled;
}

/** @param {Element} element */
export const isSecret = (element) =>
  isInput(element, "password") || (isTextField(element) && styleOf(element).all.webkitTextSecurity !== "none");

/**
 * The browser draws the options of a `datalist` itself.
 * @param {Element} field
 */
export const suggests = (field) =>
  (roleOf(field) === "combobox" || ["list", "both"].includes(aria(field, "autocomplete") ?? "")) && !field.list;

/**
 * How a value is put into it.
 * @param {Element} element
 */
export function kindOf(element) {
  if (element.localName === "select" || element.localName === "option") return element.localName;
  if (isTextField(element) || isEditor(element) || editorOf(element)?.field === element) return "text";
  if (isInput(element, "file")) return "file";
  // A read-only range only tells where a hand-made thumb is.
  if (isInput(element, ...Object.keys(FORMATS)) || fits(element, "input[type=range]:not([readonly])")) return "whole";
  return isFrame(element) ? "frame" : undefined;
}
