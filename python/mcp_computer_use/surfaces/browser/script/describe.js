// What a control's line says: its name, value, states and attributes.

import { aria } from "./aria.js";
import { isNumber } from "./captions.js";
import { firstIn, fits, hasText, SUBITEMS } from "./dom.js";
import { editorOf } from "./editors.js";
import { hintOf } from "./hints.js";
import { labelsOf } from "./labels.js";
import { foldText, ownLines } from "./lines.js";
import { colourOf, fillOf, markOf } from "./marks.js";
import { isIcon, nameOf } from "./names.js";
import { FIELDS, FORMATS, isControl, isEditor, isInput, isSecret, kindOf, roleOf } from "./roles.js";
import { formatIn, selectionIn } from "./selection.js";
import { shareOf, sliderAround } from "./sliders.js";
import { currentValue, limitsOf, statesOf } from "./states.js";
import { fold, hasWords, squeeze } from "./strings.js";
import { LONGEST_NAME, visibleText } from "./visibility.js";

/** The inner one of these only repeats the outer. */
const TWINS = ["tab tab", "menuitem button"];
/** A bare kind, or an identifier from the source. */
const NO_TITLE = /^([Mm]odal|[Dd]ialog|[Pp]op-?[Uu]p|[Ww]indow| )*$|^[a-z\d]+[_-][\w:-]+$/;
const COUNTS_CHOICES = /\d.* (selected|chosen)$/i;

/** @param {ElementLine} line @param {Element | null} focused @param {Element | undefined} modal */
export function describe(line, focused, modal) {
  const { element, role, attributes } = line;
  line.name = nameOf(element, role);
  line.value = currentValue(element, role);
  line.states = statesOf(element, role);
  line.kind = kindOf(element);
  line.hasRef = isControl(role);
  if (element === focused) line.states.unshift("focused");
  if (element === modal) {
    line.states.push("modal");
    const heading = firstIn(element, "h1, h2, h3, h4, h5, [role=heading]");
    if (heading && NO_TITLE.test(line.name)) line.name = visibleText(heading);
  }
  const shown = line.value === undefined ? null : (aria(element, "valuetext") ?? element.getAttribute("placeholder"));
  const isOwnName = !fits(element, "[aria-label], [aria-labelledby], [title]") && !labelsOf(element).length;
  // A number in a placeholder would read as the field's value.
  const isUnseen = line.value && !aria(element, "valuetext") && isNumber(shown ?? "");
  if (
    shown &&
    !isUnseen &&
    ![line.name, line.value].includes(squeeze(shown)) &&
    (isOwnName || aria(element, "valuetext") || (!line.value && COUNTS_CHOICES.test(shown)))
  )
    attributes.text = shown;
  if (role === "slider" && limitsOf(element).every(Boolean)) attributes.range = limitsOf(element).join("..");
  if (role === "slider" && line.value === undefined && sliderAround(element))
    attributes.text = `${Math.round(shareOf(element) * 100)}% along`;
  if (isInput(element, "file", ...Object.keys(FORMATS))) attributes.type = element.type;
  if (line.states.includes("invalid") && element.validationMessage) attributes.error = element.validationMessage;
  if (line.kind === "text" && element === focused && !isSecret(element)) {
    const { head, selected } = selectionIn(element);
    line.selectionStart = selected ? head.length : 0;
    if (selected) attributes.selection = selected;
    if (isEditor(element) && !editorOf(element)) Object.assign(attributes, formatIn(element));
  }
  if (!line.name && line.hasRef && !isEditor(element)) attributes.hint = hintOf(element);
  if (line.hasRef && !FIELDS.has(role) && (!line.name || isCalledLikeItsNeighbour(line)) && !hasText(element))
    attributes.color = colourOf(element);
  if (role === "button" && !line.states.includes("pressed"))
    attributes.mark = markOf(element, false) || fillOf(element);
  return line;
}

/** @param {ElementLine} line */
const isCalledLikeItsNeighbour = ({ element, name }) =>
  [element.previousElementSibling, element.nextElementSibling].some((each) => each && aria(each, "label") === name);

/**
 * Its text is its name. What it shows is told only where it has been given another.
 * @param {ElementLine} line
 */
export function finishCaptioned(line) {
  /** @param {Element} inner */
  const skips = (inner) => fits(inner, `${SUBITEMS}, [role=menu], ul`) || (!!line.name && isIcon(inner));
  const shown = visibleText(line.element, LONGEST_NAME, skips);
  const edges = line.element.textContent;
  line.shownText = `${/^\s/.test(edges) ? " " : ""}${shown}${/\s$/.test(edges) ? " " : ""}`;
  if (!line.name && line.value === undefined && shown) {
    line.name = shown;
    delete line.attributes.hint;
  }
  const isLabelled = fits(line.element, "[aria-label], [aria-labelledby]") || labelsOf(line.element).length > 0;
  const isRenamed = isLabelled && line.value === undefined;
  if (isRenamed && hasWords(shown) && !isIcon(line.element) && !fold(line.name).includes(fold(shown)))
    line.attributes.text = shown;
  foldText(line);
  for (const inner of ownLines(line)) {
    const isOwnWords = line.role === "treeitem" && inner.name === line.name && !roleOf(inner.element);
    const isSegment = line.role === "combobox" && inner.role === "spinbutton" && inner.name === line.name;
    const isTwice = TWINS.includes(`${line.role} ${inner.role}`) && inner.name === line.name;
    inner.folded ||= !inner.hasRef || isOwnWords || isSegment || isTwice;
  }
  for (const inner of line.children) {
    inner.isCaption = !inner.children.length && !inner.hasRef && inner.name === line.name;
  }
  // A heading, or plain words that listen for clicks, can still be found as text.
  if (isControl(roleOf(line.element))) line.children = line.children.filter((inner) => !inner.isCaption);
}
