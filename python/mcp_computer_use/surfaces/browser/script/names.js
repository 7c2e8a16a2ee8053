// Accessible names, after https://www.w3.org/TR/accname-1.2/.

import { aria, declaredRole } from "./aria.js";
import { searched } from "./cache.js";
import {
  captionBeside,
  captionOfColumn,
  captionOfHiddenField,
  captionOverToolbar,
  isNumber,
  isSentence,
  LONGEST_CAPTION,
} from "./captions.js";
import { encloses, fits, isElement, isText, SUBITEMS, UNDRAWN } from "./dom.js";
import { editorOf } from "./editors.js";
import { labelsOf, standIn } from "./labels.js";
import { isInline, styleOf } from "./layout.js";
import { CAPTIONED, CHECKABLE, COLLECTIONS, FIELDS, isEditor, isInput, roleOf } from "./roles.js";
import { labelInside } from "./select_boxes.js";
import { currentValue } from "./states.js";
import { hasWords, squeeze } from "./strings.js";
import { columnOfBox } from "./tables.js";
import { isInsideToggle } from "./toggles.js";
import { isSeen, LONGEST_NAME, visibleText } from "./visibility.js";

/** The caret's row, or the key for help. */
const AFTER_AN_EDITORS_NAME = /,? ?Cursor at row \d+$|\. Press \S+ for help\.?$/;
const LONGEST_LABEL = 30;
const ONLY_A_KIND = /^(select|slider|input|combobox|switch|checkbox|editor)$/i;

/** @param {Element} element @param {Role} role */
export function nameOf(element, role) {
  const { names } = styleOf(element);
  names[`${role}`] ??= computeName(element, role);
  return names[`${role}`];
}

/** @param {Element} element @param {Role} role */
function computeName(element, role) {
  const from = { origin: element, budget: LONGEST_NAME * 2 };
  /** @param {NameContext} context */
  const shown = (context) => CAPTIONED.has(role) && once(squeeze(contentName(element, context)));
  const name =
    ((CHECKABLE.has(role) ? sharesItsLabel(element) : givesInstructions(element)) &&
      squeeze(nativeName(element, from))) ||
    squeeze(declaredName(element, from)).replace(AFTER_AN_EDITORS_NAME, "") ||
    once(squeeze(nativeName(element, from))) ||
    shown(from) ||
    squeeze(element.getAttribute("title") ?? "") ||
    // An editor may be all of its frame.
    (element === document.body && role === "textbox" && squeeze(frameElement?.getAttribute("title") ?? "")) ||
    (role === "button" && (wrappersName(element) || tooltipOf(element, from) || iconsTitle(element))) ||
    // The icon of a box to tick is its state.
    shown({
      ...from,
      iconsToo: !role?.match(/^(checkbox|radio|switch)$/),
      hiddenToo: !element.checkVisibility({ visibilityProperty: true }),
    }) ||
    (role === "link" || role === "button" ? foldedLabel(element) : "");
  const isLabelled = FIELDS.has(role) || CHECKABLE.has(role) || fits(element, "input[type=file], select");
  if (!isLabelled) return name;
  const placeholder = squeeze(element.getAttribute("placeholder") ?? aria(element, "placeholder") ?? "");
  const drawn = standIn(element);
  const isAfter = drawn === element.nextElementSibling && drawn.localName !== "label";
  const caption = () =>
    (isAfter && visibleText(drawn, LONGEST_CAPTION)) ||
    wordsUnder(element) ||
    (FIELDS.has(role) && captionOfColumn(element)) ||
    (CHECKABLE.has(role) && columnOfBox(element)) ||
    captionBeside(editorOf(element)?.root ?? (isAfter ? drawn : element), CHECKABLE.has(role), !!placeholder) ||
    (editorOf(element) || isEditor(element) ? captionOverToolbar(editorOf(element)?.root ?? element) : "") ||
    (FIELDS.has(role) ? captionOfHiddenField(element) : "");
  const isHelp = name.length > LONGEST_CAPTION && name === squeeze(element.getAttribute("title") ?? "");
  const own = isHelp ? "" : (role === "slider" ? withoutValue(name, element) : name).replace(ONLY_A_KIND, "");
  return (own || caption() || name || (hasWords(placeholder) ? placeholder : "")).replace(/(?<=\S)\s*[:：]$/, "");
}

/**
 * A label may show its slider's value, in a part of its own.
 * @param {string} name @param {Element} slider
 */
function withoutValue(name, slider) {
  const value = currentValue(slider, "slider");
  const labels = [...(slider.ariaLabelledByElements ?? []), ...labelsOf(slider)];
  const isShown = labels.some(({ lastChild: last }) => last?.textContent?.trim() === value);
  return isNumber(name) ? "" : isShown && value && name.endsWith(value) ? name.slice(0, -value.length).trim() : name;
}

/**
 * A clear file field is often laid over what looks like a button.
 * @param {Element} field
 */
function wordsUnder(field) {
  const button =
    isInput(field, "file") && styleOf(field).floats && styleOf(field).opacity === "0" && field.parentElement;
  const text = button ? visibleText(button, LONGEST_CAPTION) : "";
  return text.length <= LONGEST_CAPTION ? text : "";
}

/**
 * A narrow sidebar or toolbar hides the words beside its icons.
 * @param {Element} control
 */
function foldedLabel(control) {
  const [icon, ...others] = control.children;
  const labels = others.filter((each) => hasWords(each.textContent));
  const isLabel = labels.length === 1 && !hasWords(icon.textContent) && fits(labels[0], "span:not([hidden], :has(*))");
  const text = isLabel ? squeeze(labels[0].textContent) : "";
  return text.length <= LONGEST_LABEL ? text : "";
}

/**
 * A disabled button hears no pointer, so its tooltip is put on a wrapper.
 * @param {Element} button
 */
function wrappersName({ parentElement: wrapper }) {
  if (wrapper?.childElementCount !== 1 || !fits(wrapper, ":is(span, div):not([role])")) return "";
  return squeeze(aria(wrapper, "label") ?? wrapper.getAttribute("title") ?? "");
}

/** @param {Element} button */
const iconsTitle = (button) =>
  button.childElementCount === 1 ? squeeze(button.firstElementChild?.getAttribute("title") ?? "") : "";

/**
 * A tooltip that is not drawn yet may wait in a hidden description.
 * @param {Element} button @param {NameContext} from
 */
function tooltipOf(button, from) {
  const tip = button.ariaDescribedByElements?.find((each) => fits(each, "[role=tooltip]"));
  const text = tip ? squeeze(contentName(tip, { ...from, hiddenToo: true })) : "";
  return text.length <= LONGEST_CAPTION ? text : "";
}

/**
 * Such as which key opens its calendar. That would hide its label, and changes as it opens.
 * @param {Element} field
 */
const givesInstructions = (field) => field.localName === "input" && isSentence(aria(field, "label") ?? "");

/**
 * Each box of a group may point to the group's label, beside having one of its own.
 * @param {Element} box
 */
function sharesItsLabel(box) {
  const ids = aria(box, "labelledby");
  const named = ids ? [...searched(/** @type {ParentNode} */ (box.getRootNode()), "input[aria-labelledby]")] : [];
  return named.some((other) => other !== box && aria(other, "labelledby") === ids);
}

/**
 * A tab often repeats its words, in an icon's label or to keep room for them in bold.
 * @param {string} name
 */
const once = (name) =>
  name.length < LONGEST_CAPTION ? name.replace(/^((?:\p{L}{4}|\p{Lu}{3}).*) \1(?= \d|$)/u, "$1") : name;

/**
 * Whether its words are only the name of an icon: in a font that draws them, or in a label that repeats its class
 * or its file.
 * @param {Element} element
 */
export function isIcon(element) {
  const label = element.getAttribute("role") === "img" && aria(element, "label");
  if (label) {
    const { maskImage, backgroundImage } = styleOf(element).all;
    return (
      !!element.getAttribute("class")?.includes(`icon-${label}`) ||
      `${maskImage}${backgroundImage}`.includes(`/${label}.`)
    );
  }
  if (element.firstElementChild) return false;
  const words = element.textContent || generatedText(element, "::before") + generatedText(element, "::after");
  return /^ ?[a-z_]+\d? ?$/.test(words) && /icon|symbols/i.test(styleOf(element).all.fontFamily.split(",")[0]);
}

/** @param {Element} element @param {NameContext} from @returns {string} */
function declaredName(element, from) {
  const sources = (!from.referred && element.hasAttribute("aria-labelledby") && element.ariaLabelledByElements) || [];
  // A combo box that is labelled by its own value has no name yet.
  const isValue = (/** @type {Element} */ source) =>
    encloses(element, source) && !(source === element && aria(element, "label")) && roleOf(element) === "combobox";
  // An item is known by the words that it shows, without those about its state.
  const isItem = fits(element, "[role=treeitem], [role=option]") && sources.some(isSeen);
  const referred = sources
    .filter((source) => !isValue(source) && (!isItem || isSeen(source)))
    .filter((source) => source !== element || aria(element, "label") || !COLLECTIONS.has(roleOf(element)))
    .map((source) => {
      const inner = { ...from, referred: true, hiddenToo: !source.checkVisibility({ visibilityProperty: true }) };
      return source === element ? aria(element, "label") || contentName(element, inner) : partName(source, inner);
    });
  return [...new Set(referred.map(squeeze))].join(" ").trim() || (aria(element, "label") ?? "").trim();
}

/** @param {Element} element @param {NameContext} from @returns {string} */
function nativeName(element, from) {
  /** @param {string} selector */
  const child = (selector) => {
    const caption = searched(element, `:scope > ${selector}`)[0];
    return caption ? contentName(caption, from) : "";
  };
  if (
    element === from.origin &&
    fits(element, "input, select, textarea, button, meter, progress, output, :not(a)[id]")
  ) {
    // Fields that share an id by mistake each bring the same label.
    const labels = new Set(labelsOf(element).map((label) => aria(label, "label") || contentName(label, from)));
    if ([...labels].join("").trim()) return [...labels].join(" ");
  }
  const input = element === from.origin && element.firstElementChild;
  if (input && isInsideToggle(input)) return computeName(input, roleOf(input));
  const floating = element === from.origin && roleOf(element) === "combobox" && labelInside(element);
  if (floating) return contentName(floating, from);
  switch (element.localName) {
    case "input": {
      const input = /** @type {HTMLInputElement} */ (element);
      if (input.type === "image") return input.alt || input.value || input.title || "Submit";
      if (!isInput(element, "button", "submit", "reset")) return "";
      return element.getAttribute("value") ?? { submit: "Submit", reset: "Reset" }[input.type] ?? "";
    }
    case "img":
      return /** @type {HTMLImageElement} */ (element).alt;
    case "option":
    case "optgroup":
      return /** @type {HTMLOptionElement} */ (element).label;
    case "fieldset":
      return child("legend");
    case "table":
      return child("caption");
    default:
      return element instanceof SVGElement ? (element.querySelector(":scope > title")?.textContent ?? "") : "";
  }
}

/** @param {Element} element @param {NameContext} from @returns {string} */
function contentName(element, from) {
  // A match of a search may be announced, in the middle of a word.
  const generated = (/** @type {string} */ pseudo) =>
    element.localName === "mark" ? "" : generatedText(element, pseudo);
  let text = generated("::before");
  for (const child of styleOf(element).children) {
    if (from.budget <= 0) break;
    if (isText(child)) {
      text += child.data.slice(0, from.budget);
      from.budget -= child.data.trim().length;
    } else if (isElement(child) && child !== from.origin && !UNDRAWN.has(child.localName)) {
      const style = styleOf(child);
      const isHidden = style.display === "none" || style.visibility !== "visible" || aria(child, "hidden") === "true";
      // An item is not named by the items below it.
      const isNested =
        fits(child, `${SUBITEMS}, [role=menu], [role=tree], [role=listbox]`) ||
        ((fits(child, "ul, ol") || declaredRole(child) === "treeitem") &&
          /^(tree|menu)item$/.test(`${declaredRole(from.origin)}`));
      const isItsButton =
        fits(child, "button, [role=button]") &&
        !hasWords(child.textContent) &&
        fits(from.origin, "[role=treeitem], [role=option], [role=tab], [role=tabpanel]");
      if (fits(element, "label, legend") && standsBesideLabel(child)) continue;
      if ((isHidden && !from.hiddenToo) || isNested || isItsButton || (!from.iconsToo && isIcon(child))) continue;
      const part = partName(child, from);
      const isApart = !isInline(style) || fits(child, "br, img, svg, [aria-label]");
      text += isApart ? ` ${part} ` : part;
    }
  }
  return text + generated("::after");
}

/**
 * A link in a label that is no part of its sentence, such as an icon for help or "Lost password".
 * @param {Element} child
 */
const standsBesideLabel = (child) =>
  child.localName === "a" &&
  child.parentElement?.textContent.trim() !== child.textContent.trim() &&
  (!hasWords(child.textContent) || styleOf(child).all.float !== "none");

/** @param {Element} element @param {NameContext} from @returns {string} */
function partName(element, from) {
  const role = roleOf(element);
  if (FIELDS.has(role)) return currentValue(element, role) ?? "";
  const own = declaredName(element, from) || nativeName(element, from) || contentName(element, from);
  return own.trim() || !role ? own : (element.getAttribute("title") ?? own);
}

/** @param {Element} element @param {string} pseudo */
export function generatedText(element, pseudo) {
  const { generated } = styleOf(element);
  generated[pseudo] ??= textIn(getComputedStyle(element, pseudo));
  return generated[pseudo];
}

/** @param {CSSStyleDeclaration} style */
function textIn(style) {
  if (!style.content.includes('"') || style.display === "none" || style.visibility === "hidden") return "";
  // What follows a slash is the alternative text.
  const tokens = /** @type {string[]} */ (style.content.match(/url\("(?:[^"\\]|\\.)*"\)|"(?:[^"\\]|\\.)*"|\//g));
  const strings = tokens.slice(tokens.indexOf("/") + 1).filter((token) => token.startsWith('"'));
  /** @param {string} _ @param {string} code @param {string | undefined} plain */
  const decode = (_, code, plain) => plain ?? String.fromCodePoint(parseInt(code, 16));
  const text = strings.map((token) => token.slice(1, -1).replace(/\\(?:([0-9a-f]{1,6}) ?|(.))/g, decode)).join("");
  return isInline(style) ? text : ` ${text} `;
}
