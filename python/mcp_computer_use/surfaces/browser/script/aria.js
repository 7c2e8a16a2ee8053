// What an element declares: in its attributes, or else through `internals_hook.js`.

import { answerTo } from "./hooks.js";
import { styleOf } from "./layout.js";

/** @param {Element} element @param {string} name */
export const aria = (element, name) => element.getAttribute(`aria-${name}`) ?? internal(element, `aria${name}`);

/** @param {Element} element */
export const declaredRole = (element) => element.getAttribute("role") ?? internal(element, "role");

/** @param {Element} heading */
export const headingLevel = (heading) => Math.round(Number(aria(heading, "level") ?? heading.localName[1])) || 2;

/** @param {Element} element @param {string} name */
function internal(element, name) {
  if (!element.localName.includes("-")) return null;
  const layout = styleOf(element);
  layout.internals ??= internalsOf(element);
  const value = layout.internals.get(name);
  return typeof value === "string" ? value : null;
}

/** @param {Element} element @returns {Map<unknown, unknown>} */
function internalsOf(element) {
  const answer = answerTo(element, new Event("computer-use-internals"));
  return new Map(Array.isArray(answer) ? answer.filter(Array.isArray).map(([name, value]) => [name, value]) : []);
}
