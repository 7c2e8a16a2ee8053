// The controls that turn a table's pages.

import { aria } from "./aria.js";
import { allIn, firstIn, fits, lineage, nearest } from "./dom.js";
import { TABLES } from "./tables.js";
import { isSeen, visibleText } from "./visibility.js";

const PAGERS = "[class*=pagina i], [class*=pager i], [class*=paging i], nav[aria-label*=pagina i]";

/**
 * Whether a pager that leads to another page follows it.
 * @param {Element} table
 */
export function hasOtherPages(table) {
  const after = [...lineage(table)]
    .slice(0, 5)
    .flatMap((each) => [each.nextElementSibling, each.nextElementSibling?.nextElementSibling]);
  const pager = after.flatMap((each) =>
    each && !fits(each, TABLES) && !firstIn(each, TABLES)
      ? ((fits(each, PAGERS) ? each : firstIn(each, PAGERS)) ?? [])
      : [],
  )[0];
  /** @param {Element} control */
  const leadsAway = (control) =>
    isSeen(control) &&
    !nearest(control, ":disabled, [aria-disabled=true], [class*=disabled i]") &&
    /^2$|to page|next|prev|[«‹›»]/i.test(
      `${aria(control, "label") ?? control.getAttribute("title") ?? visibleText(control)}`,
    );
  return !!pager && allIn(pager, "a, button, li").some(leadsAway);
}
