// What would have to be opened for a text to show.

import { numberOf } from "./identity.js";
import { standIn } from "./labels.js";
import { fold, squeeze } from "./strings.js";
import { isSeen } from "./visibility.js";

/**
 * The summaries of the closed `<details>` that hold all of the texts, from the outside in.
 * @param {string[]} texts
 */
export function closedAround(texts) {
  /** @param {Element} details */
  const holds = (details) => {
    const named = [...details.querySelectorAll("[aria-label], [placeholder], [title], [value]")];
    const names = named.flatMap((each) => [...each.attributes].map(({ value }) => value));
    return texts.every((text) => fold(`${details.textContent} ${names.join(" ")}`).includes(fold(text)));
  };
  const closed = [...document.querySelectorAll("details:not([open])")].filter(holds);
  const isOneWay = closed.every((each) => each.contains(closed.at(-1) ?? null));
  return isOneWay ? closed.flatMap((each) => each.querySelector(":scope > summary") ?? []).map(numberOf) : [];
}

/** @param {Element} opener */
export const panelsOf = (opener) =>
  opener.ariaControlsElements ?? (opener.ariaExpanded && opener.nextElementSibling ? [opener.nextElementSibling] : []);

/**
 * The tab or the button whose hidden panel has a control or a label with just this text.
 * @param {string} text
 */
export function panelWith(text) {
  /** @param {Element} opener */
  const hides = (opener) =>
    panelsOf(opener)
      .filter((panel) => !panel.checkVisibility())
      .flatMap((panel) => [...panel.querySelectorAll("label, legend, button, a, h2, h3, h4, [role]")])
      .some((each) => fold(squeeze(each.textContent)).replace(/\s*[:*]$/, "") === fold(text));
  const opener = [...document.querySelectorAll("[aria-controls], [aria-expanded=false]")].find(
    (each) => hides(each) && isSeen(standIn(each)),
  );
  return opener ? numberOf(opener) : null;
}

/**
 * The one closed menu's button, if its items are in the document already and one has just this text.
 * @param {string} text
 */
export function closedMenuWith(text) {
  /** @param {Element} opener */
  const hasItem = (opener) =>
    [opener, ...(opener.ariaControlsElements ?? [])]
      .flatMap((each) => [...each.querySelectorAll("[role^=menuitem]")])
      .some((item) => fold(squeeze(item.textContent)) === fold(text));
  const openers = [...document.querySelectorAll("[aria-expanded=false]")].filter(
    (each) => hasItem(each) && isSeen(each),
  );
  return openers.length === 1 ? numberOf(openers[0]) : null;
}
