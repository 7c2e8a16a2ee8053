// Finding a day in a calendar of any make, by what a person sees: a run of numbers under the name of a month.

import { quiet } from "./activity.js";
import { classOf } from "./classes.js";
import { allIn, drawnText, encloses, firstIn, fits, lineage, nearest, outwards, parentOf, textsIn } from "./dom.js";
import { boxOf, styleOf, whileStill } from "./layout.js";
import { Pane } from "./panes.js";
import { listening } from "./probe.js";
import { Refusal } from "./refusal.js";
import { fold, hasWords } from "./strings.js";
import { SLIDE_MS, turn } from "./turning.js";
import { clipsContent, isSeen, visibleText } from "./visibility.js";

/** Such a calendar draws its months only once it rests. */
const SCROLLED_MS = 250;
const MOST_MS = 20_000;
const BY_HAND = "open it, and see which months it offers";
const BACK = /prev|left|back|earlier|[‹«<←]/i;
const FORWARD = /next|right|forward|later|[›»>→]/i;
const YEARLY = /year|super|double|d-arrow|[«»]|<<|>>/i;
const DISABLED = ":disabled, [aria-disabled=true], [data-disabled], [data-unavailable]";

/** @param {Element} element */
const isDisabled = (element) => fits(element, DISABLED) || /disabled/i.test(classOf(element));

/**
 * A class may only say how it would look if it were disabled.
 * @param {Element} arrow
 */
const mayTurn = (arrow) =>
  !isDisabled(arrow) || (!fits(arrow, DISABLED) && /disabled-[a-z]/.test(classOf(arrow)) && styleOf(arrow).hasPointer);

/** @param {Element} root @returns {Element[][]} Each month's days. */
function gridsIn(root) {
  /** @type {Element[][]} */
  const runs = [];
  for (const node of textsIn(root)) {
    const text = node.data.trim();
    const [cell] = /^\d\d?$/.test(text) ? outwards(parentOf(node)) : [];
    if (!cell?.checkVisibility({ visibilityProperty: true })) continue;
    if (nearest(cell, "select, th:not([role=gridcell]), [role=rowheader], [class*=weeknum i]")) continue;
    if (+text === 1) runs.push([]);
    if (+text === (runs.at(-1)?.length ?? -1) + 1) runs.at(-1)?.push(cell);
  }
  // Hours and minutes count up too, but in one column.
  return runs.filter((days) => days.length >= 28 && days.length <= 31 && boxOf(days[0]).left !== boxOf(days[1]).left);
}

/** @param {Element} element */
export const holdsCalendar = (element) => gridsIn(element).length > 0;

function monthNames() {
  const languages = [document.documentElement.lang, navigator.language, "en"].filter((tag) =>
    /^\w\w(-\w\w)?$/.test(tag),
  );
  /** @type {Map<string, number>} */
  const names = new Map();
  for (const language of languages) {
    for (const month of /** @type {const} */ (["long", "short"])) {
      for (const day of /** @type {const} */ ([undefined, "numeric"])) {
        const format = new Intl.DateTimeFormat(language, { month, day });
        for (let at = 0; at < 12; at++) {
          const name = format.formatToParts(new Date(2030, at, 15)).find(({ type }) => type === "month")?.value ?? "";
          if (/\p{L}/u.test(name)) names.set(fold(name).replace(".", ""), at);
        }
      }
    }
  }
  return names;
}

/** @param {string} text @param {Map<string, number>} names @returns {number[]} Months since the year 0. */
function monthsNamed(text, names) {
  const numeric = [...text.matchAll(/(\d{4})\s*[-年년]\s*(\d\d?)(?!\d)/g)].map(
    ([, year, month]) => +year * 12 + +month - 1,
  );
  if (numeric.length) return numeric;
  const years = text.match(/(?<!\d)\d{4}(?!\d)/g) ?? [];
  const months = (fold(text).match(/\p{L}+/gu) ?? []).flatMap((word) => names.get(word) ?? []);
  return years.length ? months.map((month, at) => +(years[at] ?? years[0]) * 12 + month) : [];
}

/** @param {Element[]} days */
function isInSight(days) {
  const { left, width } = boxOf(days[14]);
  const panes = outwards(days[14]).filter((outer) => clipsContent(outer, styleOf(outer)));
  return panes.map(boxOf).every((pane) => pane.left <= left + width / 2 && left + width / 2 <= pane.right);
}

/** @param {Element[]} days @param {Element[][]} grids @param {Map<string, number>} names */
function monthOf(days, grids, names) {
  const way = outwards(days[14]);
  const grid = way.findIndex((outer) => encloses(outer, days[0]));
  for (const outer of way.slice(grid, grid + 7)) {
    const fields = allIn(outer, "select, input").filter(isSeen);
    const chosen = fields.map((each) => each.querySelector(":checked")?.textContent ?? each.value);
    const months = monthsNamed(`${chosen.join(" ")} ${visibleText(outer)}`, names);
    const own = grids.filter((each) => encloses(outer, each[0]));
    // The months before and after may wait out of sight, with no heading.
    if (months.length) return months[(months.length < own.length ? own.filter(isInSight) : own).indexOf(days)];
  }
  // The heading comes first, since an attribute may count months from 0.
  for (const { value } of way.slice(0, grid).flatMap((each) => [...each.attributes])) {
    const [month] = value.includes("15") ? monthsNamed(value, names) : [];
    if (month) return month;
  }
  return undefined;
}

/**
 * What a button is called decides, since its classes may only say where it stands.
 * @param {Element} element
 */
function turnerBySource(element) {
  const said = ["aria-label", "title"].map((name) => element.getAttribute(name));
  const source = [...element.attributes].filter(({ name }) => /^(name|slot|part|data-)/.test(name));
  const icon = [classOf(firstIn(element, "[class]")), firstIn(element, "[aria-label]")?.getAttribute("aria-label")];
  const hints = [`${said} ${drawnText(element)}`, `${source.map(({ value }) => value)} ${classOf(element)}`, `${icon}`];
  // One that shows a month's name opens a list of them.
  const hint = hints
    .slice(0, /\p{L}{3}/u.test(visibleText(element)) ? 1 : undefined)
    .find((each) => BACK.test(each) !== FORWARD.test(each));
  return hint ? [{ element, step: stepOf(BACK.test(hint), YEARLY.test(hints.join())) }] : [];
}

/** @param {boolean} isBack @param {boolean} isYearly */
const stepOf = (isBack, isYearly) => (isBack ? -1 : 1) * (isYearly ? 12 : 1);

/**
 * Bare arrows above the days stand in pairs, those for years outside. Each month may have its own.
 * @param {Element[]} buttons @param {Element[][]} grids
 */
function turnersByOrder(buttons, grids) {
  const firstDay = grids[0]?.[0];
  const bare = buttons.filter((each) => !hasWords(drawnText(each)) && !each.hasAttribute("aria-label"));
  const arrows = bare.filter((each) => firstDay && boxOf(each).bottom <= boxOf(firstDay).top);
  const size = [arrows.length, arrows.length / grids.length].find((count) => count === 2 || count === 4);
  if (!size) return [];
  return arrows.map((element, at) => ({
    element,
    step: stepOf(at % size < size / 2, size === 4 && (at % size) % 3 === 0),
  }));
}

/**
 * The buttons that turn it, each with a guess of how many months.
 * @param {Element} root
 */
function turnersIn(root) {
  /** @param {Element} each */
  const isButton = (each) =>
    fits(each, "button, a, [role=button]") ||
    ((styleOf(each).hasPointer || listening.has(each)) && !nearest(parentOf(each), "button, a"));
  const buttons = allIn(root).filter((each) => isButton(each) && /^\D{0,14}$/.test(visibleText(each)) && isSeen(each));
  const all = buttons.flatMap(turnerBySource);
  // The icon in a button for years may be that of one for months.
  const named = all.filter(
    ({ element }) => !all.some((outer) => outer.element === parentOf(element) && Math.abs(outer.step) > 1),
  );
  const outermost = buttons.filter((each) => !buttons.includes(/** @type {Element} */ (outwards(each)[1])));
  return named.length ? named : turnersByOrder(outermost, gridsIn(root));
}

/** @param {Element[]} elements Parts of the calendar, or one around it. */
function calendarAt(elements) {
  /** @param {Element} day */
  const isMeant = (day) => elements.some((element) => encloses(element, day));
  const grids = gridsIn(document.body).filter((days) => isMeant(days[14]));
  const way = grids.length ? outwards(grids[0][0]).filter((each) => encloses(each, grids.at(-1)?.[27])) : [];
  const near = way.slice(0, 7).filter((each) => each !== document.body);
  return near.find((each) => turnersIn(each).length) ?? near.at(-1);
}

/**
 * Turns the calendar to that month, and gives the middle of the day. Null if no calendar can be made out.
 * @param {Element[]} elements @param {number} year @param {number} month @param {number} day
 */
export async function turnToDay(elements, year, month, day) {
  const [way, names, wanted] = [[...lineage(calendarAt(elements))], monthNames(), year * 12 + month - 1];
  if (!way.length) return null;
  // Each month may be drawn anew, with its buttons.
  const root = () => way.find((each) => each.isConnected) ?? way[0];
  const shown = whileStill(() =>
    gridsIn(root()).map((days, _, grids) => ({ days, month: monthOf(days, grids, names) })),
  );
  const visited = new Set();
  const end = performance.now() + MOST_MS;
  /** @type {Map<string, number>} How far each button has really turned it. */
  const learnt = new Map();
  /** @param {ReturnType<typeof shown>} grids */
  const monthsOf = (grids) => grids.flatMap(({ month }) => month ?? []);
  for (let grids = shown(); !monthsOf(grids).includes(wanted); grids = shown()) {
    const were = monthsOf(grids);
    if (!were.length) return null;
    const all = whileStill(turnersIn)(root());
    if (!all.length) {
      if (performance.now() < end && (await scrollMonths(grids, wanted))) continue;
      return null;
    }
    // One that goes round in a circle has a heading that is misread.
    if (visited.has(`${were} ${[...learnt]}`)) return null;
    visited.add(`${were} ${[...learnt]}`);
    /** @param {number} step */
    const distance = (step) => Math.min(...were.map((month) => Math.abs(month + step - wanted)));
    const useful = all
      .map(({ element, step }, at) => {
        const key = `${step} ${all.slice(0, at).filter((each) => each.step === step).length}`;
        return { element, key, step: learnt.get(key) ?? step };
      })
      // A button for years, by its class, may turn out to be one for months.
      .filter(({ key, step }) => distance(learnt.has(key) ? step : Math.sign(step)) < distance(0))
      .sort((a, b) => distance(a.step) - distance(b.step));
    // The two sides of a range may turn one by one, and the first cannot pass the second.
    const enabled = useful.filter(({ element }) => mayTurn(element));
    const turner = wanted > Math.max(...were) ? enabled.findLast(({ step }) => step === enabled[0].step) : enabled[0];
    if (!useful.length) return null;
    if (!turner) {
      throw new Refusal("NOT_ACTIONABLE", "has a calendar whose arrow towards that month is disabled", BY_HAND);
    }
    if (performance.now() > end) {
      throw new Refusal(
        "NOT_ACTIONABLE",
        `has a calendar that did not reach that month in ${MOST_MS / 1000} s`,
        BY_HAND,
      );
    }
    const moved = () => {
      const now = monthsOf(shown());
      return (now.length === were.length && now.map((month, at) => month - were[at]).find(Boolean)) || 0;
    };
    await turn(turner.element, () => shown().length === grids.length && !!moved());
    const step = moved();
    if (step || mayTurn(turner.element)) learnt.set(turner.key, step);
  }
  // Scrolling to the day later would give its cell to another month.
  if (!turnersIn(root()).length) await scrollMonths(shown(), wanted);
  await quiet(20, 500);
  const cell = shown().findLast((each) => each.month === wanted)?.days[day - 1];
  const own = outwards(cell)
    .slice(0, 6)
    .filter((each) => cell && drawnText(each) === drawnText(cell));
  if (!cell || own.some(isDisabled)) {
    throw new Refusal("NOT_ACTIONABLE", "has that day disabled in its calendar", "choose another date");
  }
  return cell;
}

/**
 * For a calendar whose months lie one below the other. Whether it has moved.
 * @param {{ days: Element[], month: number | undefined }[]} grids @param {number} wanted
 */
async function scrollMonths(grids, wanted) {
  const places = grids.flatMap(({ days, month }) => (month ? [{ month, top: boxOf(days[0]).top }] : []));
  const [first, last] = [places.sort((a, b) => a.top - b.top)[0], places[places.length - 1]];
  const [pane, { top }] = [new Pane(grids[0].days[0], true), boxOf(grids[0].days[0])];
  const [from, height] = [pane.offset, (last.top - first.top) / (last.month - first.month)];
  if (!(height > 0) || pane.element === document.scrollingElement) return false;
  const deltaY = first.top - pane.start() + (wanted - first.month) * height;
  // One that moves its months by script has no offset to go by.
  const wheel = new WheelEvent("wheel", { deltaY, bubbles: true, cancelable: true, composed: true });
  if (!pane.isScripted || grids[0].days[0].dispatchEvent(wheel)) await pane.moveTo(from + deltaY);
  await quiet(SCROLLED_MS, SLIDE_MS);
  return boxOf(grids[0].days[0]).top !== top || !grids[0].days[0].isConnected;
}
