// Sliders with no role, which only their classes and their shape give away.

import { classOf } from "./classes.js";
import { allIn, drawnText, outwards, parentOf, textsIn } from "./dom.js";
import { boxOf, styleOf } from "./layout.js";
import { floaters } from "./modal.js";
import { isSeen } from "./visibility.js";

export const LARGEST_THUMB = 50;
const THUMB = /(^|[\s_-])(thumb|handle|knob)(\s|$)|slider\S*[_-](button|btn|dot)(\s|$)/i;
const SLIDER = /(^|[\s_-])(slider|range)(\s|$)/i;
const NO_THUMB = /mark|tick|step|stop|tip|bar|track|fill/i;
const TELLS_VALUE = /tip|value|bubble/i;
const IS_FILLED = /(width|height|right): \d\d?(\.\d+)?%/;
const NUMBER = /^-?\d+(\.\d+)?$/;
const SMALLEST_THUMB = 10;

/** @param {Element} element @param {RegExp} words */
const isCalled = (element, words) => words.test(classOf(element));

/**
 * Whatever it is called, it is round or square, floats on the track, and takes the pointer.
 * @param {Element} element
 */
function isShapedLikeThumb(element) {
  const style = styleOf(element);
  if (style.position !== "absolute" || Math.min(style.box.width, style.box.height) < SMALLEST_THUMB) return false;
  const { width, height } = style.box;
  return style.hasPointer && (width === height || parseFloat(style.all.borderRadius) * 3 >= height);
}

/** @param {Element} element */
const isThumb = (element) => isCalled(element, THUMB) || (isShapedLikeThumb(element) && !isCalled(element, NO_THUMB));

/**
 * The slider whose thumb this is. A carousel has that name too, but is tall.
 * @param {Element} thumb
 */
export function sliderAround(thumb) {
  if (!isThumb(thumb) || boxOf(thumb).width > LARGEST_THUMB) return undefined;
  const way = outwards(thumb).slice(1, 7);
  const slider = way.find((outer) => isCalled(outer, SLIDER) && boxOf(outer).width > LARGEST_THUMB);
  const isBare =
    slider &&
    boxOf(slider).height * 3 < boxOf(slider).width &&
    ![...way.slice(0, 4), slider].some((outer) => outer.getAttribute("role") === "slider") &&
    !allIn(slider, "[role=slider], input[type=range]").length &&
    !allIn(isCalled(thumb, THUMB) ? thumb : slider).some((inner) => isCalled(inner, THUMB));
  return isBare ? slider : undefined;
}

/**
 * The number in the tooltip that is nearest to the thumb, shown or not.
 * @param {Element} thumb @param {Element} slider
 */
export function tooltipValue(thumb, slider) {
  const way = outwards(thumb);
  /** @param {Text} text */
  const isValue = (text) =>
    NUMBER.test(text.data.trim()) &&
    outwards(parentOf(text))
      .slice(0, 2)
      .some((each) => each === thumb || isCalled(each, TELLS_VALUE));
  const found = way
    .slice(0, way.indexOf(slider) + 1)
    .map((outer) => textsIn(outer).filter(isValue))
    .find((texts) => texts.length);
  return found?.length === 1 ? found[0].data.trim() : numberOver(thumb);
}

/**
 * A tooltip may be drawn anywhere in the tree.
 * @param {Element} thumb
 */
function numberOver(thumb) {
  const { left, right, top } = boxOf(thumb);
  /** @param {DOMRect} area */
  const isOver = ({ x, width, bottom }) =>
    left <= x + width / 2 && x + width / 2 <= right && Math.abs(top - bottom) < LARGEST_THUMB / 2;
  const tips = floaters().found.filter((each) => isOver(boxOf(each)) && isSeen(each) && !each.closest("[class*=mark]"));
  return tips.map(drawnText).find((text) => NUMBER.test(text));
}

/**
 * What a thumb slides on. The part that is filled may lie between them, and has its size set as a share.
 * @param {Element} thumb @param {"width" | "height"} side
 */
export const trackAround = (thumb, side) =>
  outwards(thumb)
    .slice(1, 7)
    .find((each) => boxOf(each)[side] > boxOf(thumb)[side] * 4 && !IS_FILLED.test(each.getAttribute("style") ?? ""));

/**
 * How far along its track the thumb is, from 0 to 1.
 * @param {Element} thumb
 */
export function shareOf(thumb) {
  const [own, track] = [boxOf(thumb), boxOf(trackAround(thumb, "width") ?? thumb)];
  return Math.min(1, Math.max(0, (own.left + own.width / 2 - track.left) / track.width));
}
