// Ending an action in one call, on a page that is known to have nothing left to do.

import { isIdle } from "./activity.js";
import { textWithoutFocus } from "./commit.js";
import { dropGuard, guardedSince, hasMissed } from "./guards.js";
import { whileStill } from "./layout.js";
import { Refusal } from "./refusal.js";
import { snapshot } from "./snapshot.js";

/** What the pointer's arrival or the focus has put off comes just before the guard. */
const LEAD_MS = 100;

/**
 * Drops the guard, then goes on for as long as the page is idle.
 * @param {SnapshotRequest} request @param {number | null} field One whose text is wanted without the focus.
 */
export async function finish(request, field) {
  const since = guardedSince() - LEAD_MS;
  const [missed, blocked] = [hasMissed(), dropGuard()];
  if (blocked || missed || !(await isIdle(since, !!field))) return { blocked, missed };
  let text;
  try {
    if (field) text = await textWithoutFocus(field, since);
  } catch (error) {
    if (error instanceof Refusal) return { blocked };
    throw error;
  }
  return { blocked, text, page: !field || (await isIdle(since, true)) ? whileStill(snapshot)(request) : undefined };
}
