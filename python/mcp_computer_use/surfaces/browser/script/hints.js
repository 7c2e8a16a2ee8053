// What the page's source calls a control that has no name, such as an icon.

import { LONGEST_CAPTION } from "./captions.js";
import { wordsInClasses } from "./classes.js";
import { FIELDS, roleOf } from "./roles.js";
import { squeeze } from "./strings.js";

/** As React, Angular Material and Vue's libraries make them. */
const GENERATED_ID =
  /(radix-|react-aria\d*-|base-ui-|headlessui-)?([:«]r\w{1,4}[:»]|_r_[\da-z]{1,4}_)|^(mat|el|reka)-[a-z-]+-\d.*/;
const UUID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}-?/i;
const ICON_NAMES = ["data-mat-icon-name", "data-icon", "icon"];

/**
 * An icon component may be told by an attribute which icon to draw.
 * @param {Element} element
 */
function iconName(element) {
  const icon = element.querySelector(`[${ICON_NAMES.join("], [")}]`);
  return ICON_NAMES.map((name) => icon?.getAttribute(name)?.match(/^[\w:-]+$/)?.[0]).find(Boolean);
}

/** @param {Element} element */
export function hintOf(element) {
  const named = iconName(element);
  const icon = named ? null : element.querySelector("img[src], use, i[class], svg[class], span[class]");
  /** @param {Element | null} node */
  const file = (node) =>
    (node?.getAttribute("src") ?? node?.getAttribute("href"))?.match(/^(?!data:).*?([\w-]+)(\.\w+)?$/)?.[1];
  // A page may copy what is typed in a field, a password too, to its `data-value`.
  const keys = [...(FIELDS.has(roleOf(element)) ? [] : ["data-value"]), "data-testid", "id", "name", "part"];
  /** @param {Element} node */
  const labels = (node) => keys.map((name) => node.getAttribute(name)?.replace(GENERATED_ID, "").replace(UUID, ""));
  const hints = [element, icon].flatMap((node) => node && [...labels(node), named ? "" : wordsInClasses(node)]);
  // A shape's group tells it from its like, such as an input from an output.
  if (element instanceof SVGGeometryElement && element.parentElement) hints.push(wordsInClasses(element.parentElement));
  const words = [named, element.localName === "a" ? null : file(element), file(icon), ...hints].join(" ");
  return [...new Set(squeeze(words).split(" "))].join(" ").slice(0, LONGEST_CAPTION);
}
