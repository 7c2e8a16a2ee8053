// A choice that a widget shows beside its text field, and not in it.

import { aria } from "./aria.js";
import { areaOf, overlap } from "./boxes.js";
import { searched } from "./cache.js";
import { classOf } from "./classes.js";
import {
  allIn,
  boxesIn,
  encloses,
  firstIn,
  fits,
  hasMoreThan,
  hasText,
  lineage,
  outwards,
  parentOf,
  shadowOf,
  textsIn,
} from "./dom.js";
import { boxOf, isClear, isInline, styleOf } from "./layout.js";
import { outerComboBox, roleOf } from "./roles.js";
import { classesOf, isSelectBox, labelInside, overlayOf, selectBoxAround } from "./select_boxes.js";
import { hasWords } from "./strings.js";
import { isSeen, LONGEST_NAME, visibleText } from "./visibility.js";

/** What reaches further below the box is its list. */
const OVERHANG = 20;
const MOST_IN_A_TAG = 20;
const HOLDS_A_VALUE = /select|value|tag|chip|token|choice|item|pill|^ui label|(^| )text /i;
const HOLDS_TAGS = /tag(?!e)|chip|token|pill|multi/i;
const REMOVES = /(remove|deselect|close|delete|clear|dismiss|cancel)(?!able|d)|×|✕/i;
const NO_CHOICE = "label, legend, kbd, [aria-hidden=true], [role=status], textarea, select";

/**
 * What the source calls it. A web component has parts and tags of its own in place of classes.
 * @param {Element} element
 */
const sourceOf = (element) =>
  `${classesOf(element)} ${element.getAttribute("id")} ${element.getAttribute("part")} ${element.localName.replace(/^\w+$/, "")}`;

/** @param {CSSStyleDeclaration} style */
const hasFrame = (style) =>
  parseFloat(style.borderBottomWidth) > 0 || style.boxShadow !== "none" || !isClear(style.backgroundColor);

/**
 * A field with a frame of its own may still have its choices laid over it, or beside it.
 * @param {Element} outer @param {Element} field
 */
const addsChoices = (outer, field) =>
  boxOf(outer).height < boxOf(field).height * 3.5 &&
  boxesIn(outer).some((each) => /tags|selection/i.test(sourceOf(each)) && !encloses(each, field));

/**
 * The box that a person takes for the field. A bare input has it drawn by an element around it.
 * @param {Element} field
 */
export function boxAround(field) {
  const hasNoRoom = fits(field, "[role=combobox]") && (styleOf(field).position === "absolute" || !boxOf(field).height);
  if (!hasNoRoom && !fits(field, "input, textarea, span[role=combobox]:not(:has(*))")) return field;
  const overlay = overlayOf(field);
  if (overlay) return overlay;
  const way = outwards(field).slice(1, 6);
  const { borderBottomWidth, borderBottomColor } = styleOf(field).all;
  const isOnlyPadded = isClear(borderBottomColor) && !!outerComboBox(field);
  if (parseFloat(borderBottomWidth) > 0 && !isOnlyPadded && isSeen(field.parentElement ?? field)) {
    const isChoice = fits(field, "[role=combobox]") || selectBoxAround(field);
    return (isChoice && way.find((outer) => addsChoices(outer, field))) || field;
  }
  /** @param {Element} outer */
  const isBox = (outer) =>
    hasFrame(styleOf(outer).all) ||
    !!outer.querySelector(":scope > :is(fieldset, div[class*=outline i]):not(:has(input))") ||
    ["::before", "::after"].some((part) => parseFloat(getComputedStyle(outer, part).borderBottomWidth) > 0);
  const framed = way.find((outer) => isBox(outer) && isSeen(outer));
  const declared = way.find((outer) => fits(outer, "[role=combobox]") && isSeen(outer));
  // Tags stand beside the combo box, in a frame around both.
  const isWider = declared && framed && encloses(framed, declared) && !HOLDS_TAGS.test(sourceOf(framed));
  const box = isWider ? declared : (framed ?? declared ?? selectBoxAround(field));
  return box && box !== document.body && allIn(box, "input:not([type=hidden], [hidden])").length <= 2 ? box : field;
}

/**
 * The combo box whose box this is.
 * @param {Element} box
 */
export function fieldIn(box) {
  /** @param {ParentNode} root */
  const byBox = (root) =>
    searched(root, "boxes", () => {
      const fields = [...root.querySelectorAll("input, [role=combobox]")].filter((each) => roleOf(each) === "combobox");
      return new Map(fields.map((field) => [boxAround(field), field]));
    });
  const shadow = shadowOf(box);
  return byBox(/** @type {ParentNode} */ (box.getRootNode())).get(box) ?? (shadow && byBox(shadow).get(box));
}

/**
 * Whether a click there would take a value away.
 * @param {Element} element
 */
export const isRemover = (element) =>
  REMOVES.test(
    `${sourceOf(element)} ${aria(element, "label")} ${element.getAttribute("title")} ${element.childElementCount ? "" : element.textContent}`,
  );

/** @param {Element} field */
export const takesTags = (field) =>
  /\btags?\b/i.test(field.getAttribute("placeholder") ?? "") ||
  outwards(field)
    .slice(0, 4)
    .some((outer) => outer !== document.body && HOLDS_TAGS.test(sourceOf(outer)));

/**
 * Element Plus draws its value and its placeholder with one element.
 * @param {string} classes
 */
const isPlaceholder = (classes) =>
  /placeholder|^default text/i.test(classes) && (!/selected/.test(classes) || /transparent/.test(classes));

/**
 * Whatever it is called, a tag has a frame of its own and a way to remove it.
 * @param {Element} element @param {Element} field
 */
const isTag = (element, field) =>
  !encloses(element, field) &&
  !hasMoreThan(element, MOST_IN_A_TAG) &&
  hasFrame(styleOf(element).all) &&
  allIn(element).some(isRemover);

/**
 * Such as Add. Tags stand before their field.
 * @param {Element} element @param {Element} field
 */
const isButtonAfter = (element, field) =>
  element.localName === "button" &&
  fits(field, "input") &&
  boxOf(element).left >= boxOf(field).right - 1 &&
  !fits(field, "[readonly]");

/**
 * A tag may hide its words from screen readers, to give them more in a text that is not seen.
 * @param {Element} element
 */
const isSaidApart = (element) =>
  fits(element, "span[aria-hidden]") &&
  [element.previousElementSibling, element.nextElementSibling].some(
    (each) => each?.textContent.includes(element.textContent) && !isSeen(each),
  );

/**
 * An element for each chosen value.
 * @param {Element} field @returns {Element[]}
 */
export function chosenIn(field) {
  const box = boxAround(field);
  const isChoice = roleOf(field) === "combobox" || aria(field, "autocomplete") === "list" || takesTags(field);
  if (!isChoice || !boxesIn(box).length) return [];
  const label = labelInside(box);
  const [pieces, others] = [new Set(), new Set()];
  for (const text of textsIn(box)) {
    const way = outwards(parentOf(text));
    const inner = way.slice(0, Math.max(1, way.indexOf(box)));
    const area = boxOf(text);
    const isShown =
      hasWords(text.data) &&
      areaOf(overlap(area, boxOf(box))) > 4 &&
      !inner.some((each) => isButtonAfter(each, field)) &&
      inner.every((each) => boxOf(each).bottom < boxOf(box).bottom + OVERHANG) &&
      inner.every(
        (each) =>
          each !== label &&
          (!fits(each, NO_CHOICE) || (each.localName !== "label" && encloses(each, field)) || isSaidApart(each)) &&
          !isPlaceholder(sourceOf(each)) &&
          isSeen(each),
      );
    if (!isShown) continue;
    const isValue = inner.some(
      (each) => HOLDS_A_VALUE.test(sourceOf(each)) || fits(each, "div[value]") || isTag(each, field),
    );
    (isValue ? pieces : others).add(inner.find((each) => !isInline(styleOf(each))) ?? inner[0]);
  }
  // The only words in a select's box are its choice, whatever they are called. A count may follow them.
  const words = [...others].filter((each) => others.size === 1 || !/^\W*\d+\W*$/.test(each.textContent));
  const isBox = isSelectBox(field) || (box === field && !fits(field, "input") && !!firstIn(field, "input[readonly]"));
  return !pieces.size && words.length === 1 && (isBox || sharesPlaceWith(words[0], field))
    ? words
    : withoutTotal([...pieces]);
}

/**
 * Tags may be followed by how many they are.
 * @param {Element[]} pieces
 */
function withoutTotal(pieces) {
  const last = pieces.at(-1);
  const isTotal = last && pieces.length > 1 && last.textContent.trim() === `${pieces.length - 1}`;
  return isTotal && classOf(last) !== classOf(pieces[0]) ? pieces.slice(0, -1) : pieces;
}

/**
 * A grid may put the choice in the cell where the search is typed. A label or a placeholder there is out of the flow.
 * @param {Element} words @param {Element} field
 */
const sharesPlaceWith = (words, field) =>
  fits(field, "input[role=combobox]") &&
  /grid/.test(styleOf(parentOf(words) ?? words).display) &&
  !styleOf(words).floats &&
  !encloses(words, field) &&
  !field.ariaDescribedByElements?.includes(words) &&
  areaOf(overlap(boxOf(words), boxOf(field))) > 0;

/** @param {Element} piece */
export const chosenText = (piece) =>
  visibleText(piece, LONGEST_NAME, (inner) => fits(inner, "button") && isRemover(inner)).replace(
    /^[×✕]\s*|\s*[×✕,]$/,
    "",
  );

/**
 * What takes one chosen value away: the cross on its tag, or the one that clears the field.
 * @param {Element} field @param {Element} piece
 */
export function removerOf(field, piece) {
  const others = chosenIn(field).filter((each) => each !== piece);
  /** @param {Element} each */
  const removes = (each) => !encloses(each, piece) && each.checkVisibility() && isRemover(each);
  /** @param {Element} each */
  const isBareIcon = (each) =>
    fits(each, "[tabindex], button") && !hasText(each) && boxOf(each).left >= boxOf(piece).left;
  for (const tag of lineage(piece)) {
    if (!encloses(boxAround(field), tag) || others.some((other) => encloses(tag, other))) break;
    const isOwnTag = HOLDS_TAGS.test(sourceOf(tag)) && !encloses(tag, field);
    const remover = allIn(tag).find(removes) ?? (isOwnTag && allIn(tag).find(isBareIcon));
    if (remover) return remover;
  }
  return undefined;
}
