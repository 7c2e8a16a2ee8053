// What an element's classes say about it.

/** Such as `disabled:opacity-50`, which is there whether or not the element is disabled. */
const CONDITIONAL = /(?<!\S)[^\s:[]*[:[]\S*/g;
const HASH = /\b(?=\w{5,}\b)\w*\d[a-z]\w*/gi;
/** Libraries put these on everything. */
const OF_A_LIBRARY = /^(Mui|Private[A-Z]|css-|sc-|jsx-|ng-|svelte-)/;
const UTILITY = new RegExp(
  "^-?(((inline-)?(flex|block|grid)|border|rounded|shadow|ring|outline|transition|shrink|grow|group|peer)(-|/|$)|" +
    "(relative|absolute|truncate|underline)$|" +
    "([mp][xytrblse]?|[whz]|m(in|ax)-[wh]|size|gap|space|items|justify|self|text|font|bg|leading|tracking|whitespace|" +
    "cursor|opacity|overflow|duration|ease|inset|top|bottom|left|right|pointer-events|resize|select)-)",
);
/** With fewer, a class such as `select-all` or `left-arrow` is more likely a name. */
const LEAST_UTILITIES = 3;

/** @param {Element | null | undefined} element */
export function classOf(element) {
  const all = element?.getAttribute("class") ?? "";
  return /[:[]/.test(all) ? all.replace(CONDITIONAL, "") : all;
}

/**
 * The words that may tell what it is for, and not how it is styled.
 * @param {Element} element
 */
export function wordsInClasses(element) {
  const all = classOf(element).split(/\s+/);
  const own = all.filter((each) => !OF_A_LIBRARY.test(each));
  const names = own.filter((each) => !UTILITY.test(each));
  const telling = own.length - names.length < LEAST_UTILITIES ? own : names;
  return telling.join(" ").replace(/[-_]+/g, " ").replace(HASH, "");
}
