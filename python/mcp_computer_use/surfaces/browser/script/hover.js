// What a style sheet shows only while the pointer is near it.

import { fits } from "./dom.js";
import { styleOf } from "./layout.js";

/** The value of each that hides. */
const HIDING = { display: "none", visibility: "hidden", opacity: "0" };
const CONTROLS = 'a[href]:not([href^="#"]:not(li *)), button, input, [role=button], [role^=menuitem]';
const MOST_SHOWN = 6;
const HOVER = /:not\(:hover\)|(?<!\\):hover/g;

/** @typedef {{ property: string, selector: string }} Rule */
/** @type {WeakMap<CSSStyleSheet, { count: number, rules: Rule[] }>} */
const scanned = new WeakMap();

/**
 * Those of a list that the browser can match. A comma may lie in brackets, at any depth.
 * @param {string} list
 */
function selectorsIn(list) {
  const selectors = [""];
  let depth = 0;
  for (const [token] of list.matchAll(/\\.|"(?:[^"\\]|\\.)*"|./gs)) {
    depth += +(token === "(") - +(token === ")");
    if (token === "," && !depth) selectors.push("");
    else selectors[selectors.length - 1] += token;
  }
  return selectors.filter((each) => CSS.supports(`selector(${each})`));
}

/** @param {CSSRuleList} rules @param {string} outer @returns {Generator<Rule>} */
function* hoverRules(rules, outer = "") {
  for (const rule of /** @type {Iterable<Partial<CSSStyleRule>>} */ (rules)) {
    const selector = rule.selectorText?.replaceAll("&", `:is(${outer})`) ?? outer;
    if (rule.cssRules?.length) yield* hoverRules(rule.cssRules, selector);
    if (!selector.includes(":hover")) continue;
    for (const [property, hiding] of Object.entries(HIDING)) {
      const value = rule.style?.getPropertyValue(property);
      const own = value ? selectorsIn(selector).filter((each) => each.match(HOVER)) : [];
      const shows = own.filter((each) => (value === hiding) === each.includes(":not(:hover)"));
      if (shows.length) yield { property, selector: shows.join().replace(HOVER, ":is(*)") };
    }
  }
}

/** @param {CSSStyleSheet} sheet */
function rulesOf(sheet) {
  try {
    const count = sheet.cssRules.length;
    if (scanned.get(sheet)?.count !== count) scanned.set(sheet, { count, rules: [...hoverRules(sheet.cssRules)] });
  } catch {
    // Another site's sheet cannot be read.
  }
  return scanned.get(sheet)?.rules ?? [];
}

/**
 * For one reading, what finds the controls in a hidden element that the pointer would show.
 * A row's few buttons have their lines. A menu is closed, and so is found only by a query.
 */
export function hoverFinder() {
  const showsOnHover = hoverTest();
  /** @param {Element} element */
  return (element) => {
    const isControl = fits(element, CONTROLS);
    if (!((isControl || element.firstElementChild) && showsOnHover(element))) return [];
    const controls = isControl ? [element] : [...element.querySelectorAll(CONTROLS)];
    const isClosed = controls.length > MOST_SHOWN || fits(element, ":has(li, [role^=menuitem])");
    return controls.map((control) => ({ control, isClosed }));
  };
}

/** Whether only the pointer's absence hides an element. */
function hoverTest() {
  /** @type {Map<string, Rule[]> | undefined} */
  let byProperty;
  /** @param {Element} element */
  return (element) => {
    byProperty ??= Map.groupBy([...document.styleSheets].flatMap(rulesOf), ({ property }) => property);
    if (!byProperty.size) return false;
    const hiding = Object.entries(HIDING).filter(
      ([name, value]) => styleOf(element).all.getPropertyValue(name) === value,
    );
    const isLifted = (/** @type {string} */ name) =>
      !element.getAttribute("style")?.includes(name) &&
      byProperty?.get(name)?.some(({ selector }) => fits(element, `:is(${selector})`));
    return hiding.length > 0 && hiding.every(([name]) => isLifted(name));
  };
}
