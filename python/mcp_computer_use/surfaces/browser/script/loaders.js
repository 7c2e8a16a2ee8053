// The signs by which a page says that its content has yet to come.

import { sideOf, viewport } from "./boxes.js";
import { searched } from "./cache.js";
import { classOf } from "./classes.js";
import { encloses, nearest } from "./dom.js";
import { boxOf } from "./layout.js";
import { isSeen } from "./visibility.js";

/** Such as "Making a copy…". A longer one may be a text that was cut short, unless its verb leaves no doubt. */
const WORDS =
  /^(loading|please wait)$|^((loading|initiali[sz]ing|please wait)\b.{0,60}|\w{2,}(?<!th)ing( \w+){0,2}) ?(…|\.\.\.)$/i;
const SPINNER = /spin|load|skeleton|shimmer/i;
/** There it tells the state of one thing, such as a job that runs for hours. */
const OF_ONE_THING = "a, button, li, tr, [role=button], [role=row], [role=listitem], [role=treeitem], [role=tab]";

/** @param {Line} line */
const saysSo = ({ role, name, value, side, behind }) =>
  !side && !behind && (role === "progressbar" ? value === undefined : role === "text" && WORDS.test(name));

/** @param {Element} element */
const isShown = (element) =>
  element.checkVisibility({ opacityProperty: true }) && isSeen(element) && !sideOf(boxOf(element), viewport());

function spinners() {
  return document.getAnimations().flatMap((animation) => {
    const effect = /** @type {KeyframeEffect} */ (animation.effect);
    const { target } = effect;
    const isEndless = animation.playState === "running" && effect.getComputedTiming().endTime === Infinity;
    if (!isEndless || !target) return [];
    const words = `${/** @type {CSSAnimation} */ (animation).animationName} ${classOf(target)}`;
    return SPINNER.test(words) && !/logo/i.test(words) && isShown(target) ? target : [];
  });
}

/** @param {Line[]} lines */
export const loaderCount = (lines) =>
  [...lines.filter(saysSo).map(({ element }) => element), ...spinners()].filter((each) => !nearest(each, OF_ONE_THING))
    .length;

/**
 * An application may draw its frame before it has the code for a route.
 * @param {Line[]} lines
 */
export const hasEmptyMain = (lines) =>
  [...searched(document, "main, [role=main]")].some(
    (main) =>
      !lines.some(({ element }) => encloses(main, element)) && !main.textContent.trim() && main.checkVisibility(),
  );
