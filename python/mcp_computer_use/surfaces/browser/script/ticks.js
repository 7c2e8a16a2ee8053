// Which options a list for several choices calls ticked, on screen or not.

import { aria } from "./aria.js";
import { allIn, firstIn, fits, nearest, outwards } from "./dom.js";
import { elementOf } from "./identity.js";
import { styleOf } from "./layout.js";
import { nameOf } from "./names.js";
import { roleOf } from "./roles.js";
import { statesOf } from "./states.js";
import { declaresState } from "./toggles.js";

const BOX = "[type=checkbox], [role$=checkbox]";
const MOST_WRAPPERS = 6;

/**
 * It and the others of its list.
 * @param {Element} option
 */
function optionsLike(option) {
  /** @param {Element} holder */
  const optionsIn = (holder) =>
    allIn(holder, option.localName).filter((each) => roleOf(each) === roleOf(option) && each.checkVisibility());
  const list = nearest(option, "[role=listbox], [role=menu]");
  if (list) return optionsIn(list);
  const way = outwards(option).slice(1, MOST_WRAPPERS);
  const holder = way.find((each) => each !== document.body && optionsIn(each).length > 1);
  // What lies further out than the pop-up is the page's own.
  const isInPopup = holder && outwards(holder).some((each) => styleOf(each).floats);
  return isInPopup ? optionsIn(holder) : [option];
}

/** @param {Element} option */
const tickBoxOf = (option) => (fits(option, BOX) ? option : firstIn(option, BOX));

/** @param {Element} option */
function isTicked(option) {
  const box = tickBoxOf(option);
  return box
    ? declaresState(box) && statesOf(box, "checkbox").includes("checked")
    : aria(option, "selected") === "true";
}

/**
 * Their names. A lone `aria-selected` may be no more than the highlight, and then does not count.
 * @param {number} id One of the options. @param {boolean} hadSeveral Which shows that it is no highlight.
 */
export function tickedOptions(id, hadSeveral) {
  const ticked = optionsLike(elementOf(id)).filter(isTicked);
  const isDoubtful = !hadSeveral && ticked.length === 1 && !tickBoxOf(ticked[0]);
  return isDoubtful ? [] : ticked.map((each) => nameOf(each, roleOf(each)));
}
