// Reading a rating from how its stars are drawn.

import { allIn, encloses, outwards } from "./dom.js";
import { elementOf, numberOf } from "./identity.js";
import { styleOf } from "./layout.js";

/** @param {Element} star */
const lookOf = (star) =>
  [star, ...allIn(star)]
    .map((each) => styleOf(each).all)
    .map(({ color, fill, opacity, width }) => `${color} ${fill} ${opacity} ${Math.round(parseFloat(width))}`)
    .join();

/**
 * Each star with all of its layers, and how many are drawn like the first. Null if all are: they may be lit or dark.
 * @param {null} _ @param {number[]} ids
 */
export function wholeStars(_, ids) {
  const parts = ids.map(elementOf);
  /** @param {Element} part */
  const whole = (part) =>
    outwards(part).findLast((outer) => parts.every((other) => other === part || !encloses(outer, other))) ?? part;
  const stars = parts.map(whole);
  const looks = stars.map(lookOf);
  const count = looks.findIndex((look) => look !== looks[0]);
  return { ids: stars.map(numberOf), lit: count > 0 && !looks.slice(count).includes(looks[0]) ? count : null };
}
