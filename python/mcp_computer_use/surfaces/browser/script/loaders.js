// The signs by which a page says that its content has yet to come.

import { sideOf, viewport } from "./boxes.js";
import { searched } from "./cache.js";
import { classOf } from "./classes.js";
import { encloses, nearest, outwards } from "./dom.js";
import { boxOf } from "./layout.js";
import { isSeen, visibleText } from "./visibility.js";

/** Such as "Making a copy…". A longer one may be a text that was cut short, unless its verb leaves no doubt. */
const WORDS =
  /^(loading|please wait)$|^((loading|initiali[sz]ing|please wait)\b.{0,60}|\w{2,}(?<!th)ing( \w+){0,2}) ?(…|\.\.\.)$/i;
const SPINNER = /spin|load|skeleton|shimmer/i;
const AROUND_A_SPINNER = /(?<![a-z])(spinner|loader|loading|progress-circular)/i;
const SLOWEST_TURN_MS = 2500;
const ENDLESS_IN_SVG = ":is(animate, animateTransform, animateMotion)[repeatCount=indefinite]";
/** There it tells the state of one thing, such as a job that runs for hours. */
const OF_ONE_THING = "a, button, li, tr, [role=button], [role=row], [role=listitem], [role=treeitem], [role=tab]";

/** @param {Line} line */
const saysSo = ({ role, name, value, side, behind }) =>
  !side && !behind && (role === "progressbar" ? value === undefined : role === "text" && WORDS.test(name));

/** @param {Element} element */
const isShown = (element) =>
  element.checkVisibility({ opacityProperty: true }) && isSeen(element) && !sideOf(boxOf(element), viewport());

/** @param {Element} element */
const sourceOf = (element) =>
  `${classOf(element)} ${element.getAttribute("id")} ${element.getAttribute("data-testid")}`;

/** @param {KeyframeEffect} effect */
const turns = (effect) =>
  Number(effect.getComputedTiming().duration) <= SLOWEST_TURN_MS &&
  effect.getKeyframes().some(({ transform, rotate }) => /(359|360)deg|1turn/.test(`${transform} ${rotate}`));

/** @param {Element} moving @param {string} motion */
function isSpinner(moving, motion) {
  const [own, around] = [`${motion} ${classOf(moving)}`, outwards(moving).slice(0, 4).map(sourceOf).join(" ")];
  return (SPINNER.test(own) || AROUND_A_SPINNER.test(around)) && !/logo/i.test(own) && isShown(moving);
}

function spinners() {
  const byCss = document.getAnimations().flatMap((animation) => {
    const effect = /** @type {KeyframeEffect} */ (animation.effect);
    const { target } = effect;
    const isEndless = animation.playState === "running" && effect.getComputedTiming().endTime === Infinity;
    if (!isEndless || !target) return [];
    // A generated name tells nothing.
    const motion = turns(effect) ? "spin" : /** @type {CSSAnimation} */ (animation).animationName;
    return isSpinner(target, motion) ? target : [];
  });
  const drawings = [...searched(document, ENDLESS_IN_SVG)].flatMap((each) => each.closest("svg") ?? []);
  return [...byCss, ...drawings.filter((each) => isSpinner(each, ""))];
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
    (main) => !lines.some(({ element }) => encloses(main, element)) && !visibleText(main, 1) && main.checkVisibility(),
  );
