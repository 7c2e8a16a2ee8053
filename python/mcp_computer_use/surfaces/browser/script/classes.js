// What an element's classes say about it.

/** Such as `disabled:opacity-50`, which is there whether or not the element is disabled. */
const CONDITIONAL = /(?<!\S)[^\s:[]*[:[]\S*/g;
/** What CSS modules append, as in `Tab_selected__kfuBd` and `_selected_1x2yz_14`. */
const MODULE_HASH = /(?:(?:__|--)(?=[\w-]{0,4}[A-Z\d])(?![A-Z][a-z]{4}|[a-z]+\d)[\w-]{5}|_[a-z\d]{5}_\d+)(?!\S)/g;
const HASH = /\b(?=\w{5,}\b)\w*\d[a-z]\w*/gi;
/** Libraries put these on everything. */
const OF_A_LIBRARY = /^(Mui|Private[A-Z]|css-|sc-|jsx-|ng-|mat-|mdc-|cdk-|svelte-|hover-|focus-)/;
const OF_STYLED_COMPONENTS = /-sc-|^(?=.*[A-Z])[a-zA-Z]{5,7}$/;
const UTILITY = new RegExp(
  "^-?(((inline-)?(flex|block|grid)|border|rounded|shadow|ring|outline|transition|shrink|grow|group|peer)(-|/|$)|" +
    "(relative|absolute|truncate|underline)$|" +
    "([mp][xytrblse]?|[whz]|m(in|ax)-[wh]|size|gap|space|items|justify|self|text|font|bg|leading|tracking|whitespace|" +
    "cursor|opacity|overflow|duration|ease|inset|top|bottom|left|right|pointer-events|resize|select)-)",
);
const NEVER_A_NAME =
  /^-?(flex|hidden|no-underline|fill-current|(items|justify)-center|whitespace-nowrap|bg-transparent|outline-(hidden|none)|(size|shrink|[mp][xytrbl]?|[wh])-[\d.]+)$/;
const STYLE_MODIFIER = /--((icon-)?(size|style|variant|theme|position)-|with|(icon-only|default|background)$)/;
/** With fewer, a class such as `select-all` or `left-arrow` is more likely a name. */
const LEAST_UTILITIES = 3;

/** @param {Element | null | undefined} element */
export function classOf(element) {
  const all = element?.getAttribute("class") ?? "";
  const own = /[:[]/.test(all) ? all.replace(CONDITIONAL, "") : all;
  return /[_-]/.test(own) ? own.replace(MODULE_HASH, "") : own;
}

/**
 * The words that may tell what it is for, and not how it is styled.
 * @param {Element} element
 */
export function wordsInClasses(element) {
  const all = classOf(element).split(/\s+/);
  const isStyled = all.some((each) => /(^|-)sc-/.test(each));
  const own = all.filter((each) => !OF_A_LIBRARY.test(each) && !(isStyled && OF_STYLED_COMPONENTS.test(each)));
  const names = own.filter((each) => !UTILITY.test(each));
  const telling = own.length - names.length < LEAST_UTILITIES ? own : names;
  return telling
    .filter((each) => !NEVER_A_NAME.test(each) && !STYLE_MODIFIER.test(each))
    .join(" ")
    .replace(/[-_]+/g, " ")
    .replace(HASH, "");
}
