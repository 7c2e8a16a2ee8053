// The dialog that blocks the rest of the page.

import { areaOf, overlap, sideOf, viewport } from "./boxes.js";
import { searched } from "./cache.js";
import { elementAt, encloses, fits, focusedElement, lineage } from "./dom.js";
import { boxOf, styleOf } from "./layout.js";
import { isSeen } from "./visibility.js";

export function modalDialog() {
  const dialogs = [...searched(document, "dialog, [aria-modal]")].filter((each) =>
    fits(each, 'dialog:modal, [aria-modal="true"]'),
  );
  const own = [...lineage(focusedElement())].find((element) => fits(element, ":modal"));
  /** @param {Element} dialog */
  const isOnScreen = (dialog) =>
    dialog.checkVisibility({ opacityProperty: true }) && isSeen(dialog) && !sideOf(boxOf(dialog), viewport());
  // Consent banners often claim to be modal and block nothing.
  /** @param {Element} dialog */
  const blocks = (dialog) => dialog.matches(":modal") || isBackdropped(dialog);
  return own ?? dialogs.findLast((dialog) => isOnScreen(dialog) && blocks(dialog));
}

/** @param {Element} dialog */
function isBackdropped(dialog) {
  return [
    [0.02, 0.5],
    [0.98, 0.5],
    [0.5, 0.02],
    [0.5, 0.98],
  ].every(([x, y]) => {
    const hit = elementAt(x * innerWidth, y * innerHeight);
    if (!hit || hit === document.documentElement || encloses(dialog, hit)) return true;
    /** @param {Element} element */
    const covers = (element) =>
      styleOf(element).position !== "static" && areaOf(overlap(boxOf(element), viewport())) > 0.9 * areaOf(viewport());
    return covers(hit) && !hit.textContent.replace(dialog.textContent, "").trim();
  });
}
