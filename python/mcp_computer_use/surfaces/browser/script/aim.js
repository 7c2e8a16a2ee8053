// Hit tests: a point at which an element can be hit, and the lines at a point.

import { areaOf, isEmpty, overlap, viewport } from "./boxes.js";
import { LONGEST_CAPTION } from "./captions.js";
import { boxAround, isRemover } from "./chosen.js";
import {
  allIn,
  elementAt,
  encloses,
  firstWords,
  fits,
  hasText,
  lineage,
  outwards,
  parentOf,
  scratchRange,
} from "./dom.js";
import { hintOf } from "./hints.js";
import { elementOf, entryOf, isLive, known, numberOf, numbers } from "./identity.js";
import { labelsOf, placeOf } from "./labels.js";
import { boxOf, frameGeometry, isClear, outOfFrame, styleOf } from "./layout.js";
import { nameOf } from "./names.js";
import { listening } from "./probe.js";
import { Refusal } from "./refusal.js";
import { isControl, isDisabled, isFrame, isInput, roleOf } from "./roles.js";
import { hasWords } from "./strings.js";
import { isInsideToggle } from "./toggles.js";
import { clipsContent, isSeen, scrolls, visibleText } from "./visibility.js";

const INTERACTIVE =
  "a[href], button, input, select, textarea, summary, [role=button], [role=link], [role=checkbox], [role=menuitem], [role=option], [role=treeitem], [role=switch]";

/** @param {number} id */
function boxesOf(id) {
  const texts = entryOf(id)
    .texts?.map((text) => /** @type {Text} */ (text.deref()))
    .filter((text) => text?.isConnected);
  const element = placeOf(elementOf(id));
  /** @param {Node} node */
  const contents = (node) => {
    scratchRange.selectNodeContents(node);
    return [...scratchRange.getClientRects()];
  };
  const box = roleOf(element) === "combobox" ? boxAround(element) : element;
  // Only the words of a tree's item may take a click.
  const words = roleOf(element) === "treeitem" ? firstWords(element) : null;
  const boxes = texts?.length
    ? texts.slice(0, 20).flatMap(contents)
    : [
        ...(words ? contents(words) : []),
        ...element.getClientRects(),
        ...contents(element).slice(0, 20),
        ...(box === element ? [] : [boxOf(box)]),
        // What is drawn over a clear box to tick may not pass a click on.
        ...(isInput(element, "checkbox", "radio") ? labelsOf(element).map(boxOf) : []),
      ];
  return boxes.filter((area) => !isEmpty(area));
}

/**
 * A label that has all of its entry's words is that entry.
 * @param {Element} element @param {Element} target
 */
function standsForAnother(element, target) {
  if (fits(element, "[role=radio], [role=tab], [role=combobox], [role=slider]")) return true;
  return element.localName === "label" && !!element.control && visibleText(element) !== visibleText(target);
}

/**
 * Whether a click on `hit` is a click on the target, and not on something over it or a control inside it.
 * @param {number} id @param {Element | null} hit
 */
export function reaches(id, hit, strictly = true) {
  const target = elementOf(id);
  const labels = labelsOf(target);
  const isPart = !entryOf(id).likeness;
  // The field of a combo box may be a sliver, under the value that its box shows.
  const place = roleOf(target) === "combobox" ? boxAround(target) : outwards(placeOf(target))[0];
  for (const element of lineage(hit)) {
    if ([target, place, ...labels].includes(element) || (isInsideToggle(element) && parentOf(element) === target))
      return true;
    const isInBox = (place !== target || roleOf(target) === "combobox") && encloses(place, element);
    if (isInBox && (isRemover(element) || (place !== target && element.localName === "button"))) return false;
    const isOwnControl = fits(element, INTERACTIVE) || (listening.has(element) && numbers.get(element)?.[0] && !isPart);
    // An item's own words may listen for its clicks.
    const isCaption = () =>
      !fits(element, "input, [role=checkbox], [role=treeitem]") &&
      roleOf(target) === "treeitem" &&
      visibleText(element) === nameOf(target, "treeitem");
    if (strictly && encloses(target, element) && (isOwnControl ? !isCaption() : standsForAnother(element, target)))
      return false;
    if (strictly && fits(element, "a[href], button") && labels.some((label) => encloses(label, element))) return false;
  }
  // A drawn control may be made of layers.
  const isLayer = (/** @type {Element} */ each, times = 1.5) =>
    encloses(each, target) && areaOf(boxOf(each)) <= areaOf(boxOf(target)) * times;
  const layers = [...lineage(hit)].slice(0, 5);
  const isDrawn = !entryOf(id).texts && !roleOf(target) && !!hit && !encloses(hit, target);
  if (
    isDrawn &&
    layers.some((each) => isLayer(each)) &&
    layers.every((each) => encloses(each, target) || !(roleOf(each) || hasWords(each.textContent)))
  )
    return true;
  // A cell may draw its ring over its own words.
  if (isPart && !roleOf(target) && hit && isLayer(hit, 12) && visibleText(hit) === visibleText(target)) return true;
  // What takes no pointer events leaves them to its parent. A disabled button does so too.
  const isPassive = entryOf(id).texts || isDisabled(target) || !isControl(roleOf(target)) || target.readOnly;
  const takesNone = styleOf(target).all.pointerEvents === "none" || target.hasAttribute("inert");
  if (!hit || !isPassive || !takesNone || !encloses(hit, target)) return false;
  // A pop-up that is still fading in lets them through to the page.
  const between = [...lineage(parentOf(target))].filter((outer) => !encloses(outer, hit));
  return !between.some((outer) => styleOf(outer).floats);
}

/** @param {number} id @param {boolean} anywhere On a control inside it too. */
function freePoint(id, anywhere = false) {
  const SPOTS = [
    [0.5, 0.5],
    [0.2, 0.5],
    [0.8, 0.5],
    [0.5, 0.15],
    [0.5, 0.85],
    [0.05, 0.1],
    [0.95, 0.9],
  ];
  const boxes = boxesOf(id)
    .map((area) => overlap(area, viewport()))
    .filter((area) => !isEmpty(area));
  const points = boxes
    .slice(0, 8)
    .flatMap(({ left, top, right, bottom }) =>
      SPOTS.map(([x, y]) => ({ x: left + (right - left) * x, y: top + (bottom - top) * y })),
    );
  /** @param {boolean} strictly */
  const free = (strictly) => points.find(({ x, y }) => reaches(id, elementAt(x, y), strictly));
  // A tab or a cell may consist of nothing but its link. A row's only button is not the row.
  const declared = allIn(elementOf(id), INTERACTIVE);
  const inner = declared.length
    ? declared
    : allIn(elementOf(id)).filter((each) => listening.has(each) && hasText(each));
  const controls = inner.filter((each) => each.checkVisibility());
  const isWrapper = controls.length === 1 && visibleText(controls[0]) === visibleText(elementOf(id));
  // The padding around a tab's or a menu item's link is often dead.
  const prefersLink = isWrapper && fits(elementOf(id), "[role=tab], [role=menuitem]");
  const onLink = prefersLink && points.find(({ x, y }) => encloses(controls[0], elementAt(x, y)));
  return { point: onLink || (free(true) ?? (isWrapper || anywhere ? free(false) : undefined)), first: points[0] };
}

/** @param {number} id */
export const isInReach = (id) => !!freePoint(id).point;

/** @param {number} id */
export function isCutOff(id) {
  let clip = viewport();
  for (const pane of lineage(parentOf(placeOf(elementOf(id))))) {
    if (clipsContent(pane, styleOf(pane))) clip = overlap(clip, boxOf(pane));
  }
  const [area] = boxesOf(id);
  return !area || areaOf(overlap(area, clip)) < Math.min(areaOf(area), areaOf(clip)) / 2 || isEmpty(clip);
}

/** @param {number} id @param {ScrollLogicalPosition} block */
export function reveal(id, block = "center") {
  placeOf(elementOf(id)).scrollIntoView({ block, inline: "nearest", behavior: "instant" });
}

/**
 * A point of this document at which the element can be hit, after scrolling if need be.
 * @param {number} id @param {boolean} mustScroll @param {boolean} anywhere On a control inside it too.
 */
export function aim(id, mustScroll, anywhere = false) {
  const free = () => freePoint(id, anywhere);
  const position = () => JSON.stringify(boxOf(placeOf(elementOf(id))));
  const start = position();
  if (mustScroll || (isCutOff(id) && !free().point)) reveal(id);
  let { point, first } = free();
  const panes = [...lineage(elementOf(id))].map((pane) => ({ pane, left: pane.scrollLeft, top: pane.scrollTop }));
  // A bar that sticks to an edge covers only some positions.
  for (const block of /** @type {const} */ (["center", "end", "start"])) {
    if (point) break;
    reveal(id, block);
    point = free().point;
  }
  // Tall bars may leave only a strip free.
  for (const share of [0.9, 0.8, 0.7, 0.6, 0.4, 0.3, 0.2, 0.1]) {
    if (point || !first) break;
    const { top, height } = boxOf(placeOf(elementOf(id)));
    const pane = panes.find((each) => scrolls(each.pane, styleOf(each.pane), true))?.pane ?? window;
    pane.scrollBy({ top: top + height / 2 - share * innerHeight, behavior: "instant" });
    point = free().point;
  }
  if (point) return { ...point, scrolled: position() !== start };
  for (const { pane, left, top } of panes) pane.scrollTo({ left, top, behavior: "instant" });
  if (!first) {
    throw new Refusal(
      "LOCATOR_FAILED",
      "has no area on screen that could be hit",
      "use the keyboard, or its action press",
    );
  }
  throw coveredBy(elementAt(first.x, first.y), elementOf(id));
}

/**
 * Its middle, if all that lies over it is a clear sheet. That is how a drop zone is laid over its own caption.
 * @param {number} id
 */
export function pointUnderSheet(id) {
  const { first } = freePoint(id);
  const hit = first && elementAt(first.x, first.y);
  const layers = [...lineage(hit)].filter((each) => !encloses(each, elementOf(id)));
  const isSheet = layers.every((each) => !roleOf(each) && isClear(styleOf(each).all.backgroundColor));
  return hit && isSheet && !hasText(hit) ? first : null;
}

/**
 * The line over which the pointer must rest for a hidden control to show.
 * @param {number} id
 */
export function hoverHost(id) {
  /** @param {Element} outer */
  const isShown = (outer) =>
    outer.checkVisibility({ opacityProperty: true }) && isSeen(outer) && !isEmpty(boxOf(outer));
  return numberOf([...lineage(elementOf(id))].find(isShown) ?? document.body);
}

/**
 * Whether what lies over a field is its own label, placeholder or chosen value.
 * @param {number} id
 */
export function isUnderItsOwnWidget(id) {
  const { left, top, width, height } = boxOf(elementOf(id));
  const hit = elementAt(left + width / 2, top + height / 2);
  const widget = [...lineage(elementOf(id))].find((element) => encloses(element, hit));
  return !!widget && widget !== document.body && boxOf(widget).height <= Math.max(3 * height, 80);
}

/** @param {Element | null} hit @param {Element} target */
function coveredBy(hit, target) {
  /** @param {Element} each */
  const isCover = (each) => isControl(roleOf(each)) || (roleOf(each)?.endsWith("dialog") && !encloses(each, target));
  const cover = [...lineage(hit)].find(isCover) ?? hit;
  const name = cover ? nameOf(cover, roleOf(cover)) || visibleText(cover, LONGEST_CAPTION) || hintOf(cover) : "";
  const caption = cover
    ? `${roleOf(cover) ?? "an element"} ${JSON.stringify(name.slice(0, LONGEST_CAPTION))}`
    : "something";
  return new Refusal("NOT_ACTIONABLE", `is covered by ${caption}`, "close or move what covers it");
}

/**
 * A point of a frame as a point of this document, or words that name what covers it.
 * @param {number} id @param {Point} point
 */
export function throughFrame(id, point) {
  const frame = elementOf(id);
  const outer = outOfFrame(frame, point);
  const hit = elementAt(outer.x, outer.y);
  return hit === frame ? outer : coveredBy(hit, frame).message;
}

/**
 * The numbered lines under a point, innermost first, and the point in the frame that may lie there.
 * @param {number} x @param {number} y
 */
export function linesAt(x, y) {
  const hit = elementAt(x, y);
  /** @param {number} id */
  const holdsPoint = (id) =>
    boxesOf(id).some((area) => x >= area.left && x <= area.right && y >= area.top && y <= area.bottom);
  const ids = [...lineage(hit)].flatMap((element) => {
    const [own, ...runs] = numbers.get(element.localName === "label" ? (element.control ?? element) : element) ?? [];
    return [...runs.filter((id) => isLive(known.get(id)) && holdsPoint(id)), own].filter(Boolean);
  });
  const frame = hit && isFrame(hit) && frameGeometry(hit);
  return { ids, inner: frame ? { x: (x - frame.x) / frame.scale, y: (y - frame.y) / frame.scale } : null };
}
