// The parts of a widget that is made of several elements. A part that has no line of its own is given one.

import { afterTimers, noteInput } from "./activity.js";
import { aria } from "./aria.js";
import { turnToDay } from "./calendar.js";
import { boxAround, chosenIn, chosenText, isRemover, removerOf } from "./chosen.js";
import { classOf } from "./classes.js";
import { cellsForTime, stepToTime } from "./clock.js";
import { giveFocusBack, isInlineEditor, takeFocusFrom } from "./commit.js";
import { allIn, encloses, firstWords, fits, focusedElement, hasText, nearest, outwards, parentOf } from "./dom.js";
import { hintOf } from "./hints.js";
import { elementOf, isLive, known, numberOf } from "./identity.js";
import { placeOf } from "./labels.js";
import { boxOf, styleOf } from "./layout.js";
import { nameOf } from "./names.js";
import { listening } from "./probe.js";
import { isTextField, roleOf } from "./roles.js";
import { shareOf, trackAround } from "./sliders.js";
import { isDrawnOn } from "./toggles.js";
import { isSeen } from "./visibility.js";

const OPENS = /calendar|picker|clock|(choose|select|change|toggle) (a )?(date|time)/i;
const EXPANDS = /switcher|expand|toggle|arrow|caret|chevron|twist/i;

/** @param {Element} holder */
const textFieldsIn = (holder) => allIn(holder, "input").filter((each) => isTextField(each) && isSeen(each));

/**
 * Its box, or the one-line group that it shares with the other end of a range.
 * @param {Element} field
 */
function widgetAround(field) {
  const group = outwards(field)
    .slice(1, 5)
    .find((each) => fits(each, "[role=group]") && boxOf(each).height < boxOf(field).height * 2);
  const box = boxAround(field);
  return box === field && group && textFieldsIn(group).length === 2 ? group : box;
}

/**
 * The fields that make one value with this one: the ends of a range, the boxes of a code or the parts of a date.
 * @param {number} id
 */
export function siblingFields(id) {
  const field = elementOf(id);
  /** @param {Element} holder */
  const parts = (holder) => allIn(holder).filter((each) => roleOf(each) === "spinbutton");
  const whole =
    roleOf(field) === "spinbutton" &&
    outwards(field)
      .slice(1, 4)
      .findLast((each) => boxOf(each).height < boxOf(field).height * 3);
  if (whole) return parts(whole).map(numberOf);
  /** @param {Element} each */
  const isBox = (each) => each.getAttribute("maxlength") === "1" || boxOf(each).width < boxOf(each).height * 2.2;
  const holders = outwards(field).slice(1, 8).map(textFieldsIn);
  const boxes = holders.findLast((own) => own.length > 2 && own.every(isBox));
  return (boxes ?? [field, ...textFieldsIn(widgetAround(field)).filter((each) => each !== field)]).map(numberOf);
}

/**
 * The file input that a button or a drop zone stands for.
 * @param {number} id
 */
export function fileInputOf(id) {
  const near = outwards(elementOf(id))
    .slice(0, 4)
    .filter((each) => each !== document.body);
  const inputs = near.map((each) => allIn(each, "input[type=file]")).find((each) => each.length);
  const isOwn = inputs?.length === 1 && !(isSeen(inputs[0]) && styleOf(inputs[0]).opacity !== "0");
  const holder = isOwn && near.find((each) => encloses(each, inputs[0]));
  return holder && allIn(holder, "button, a[href]").length <= 1 ? numberOf(inputs[0]) : null;
}

/**
 * The button beside a field that opens its calendar or its clock, or the one in a box that takes no text.
 * @param {number} id
 */
export function openerOf(id) {
  const field = elementOf(id);
  /** @param {Element} each */
  const opens = (each) =>
    !encloses(each, field) &&
    (fits(each, "button, [role=button]") || listening.has(each)) &&
    boxOf(each).width < boxOf(field).height * 3 &&
    (OPENS.test(`${nameOf(each, "button")} ${hintOf(each)}`) || (encloses(field, each) && !hasText(each))) &&
    !isRemover(each) &&
    isSeen(each);
  const holders = outwards(widgetAround(field)).slice(0, 4);
  const own = holders.filter(
    (each) => boxOf(each).height < boxOf(field).height * 2.5 && allIn(each, "input").length < 3,
  );
  const opener = own.flatMap((each) => allIn(each)).find(opens);
  return opener ? numberOf(opener) : null;
}

/** @param {number} id @param {string} label */
export function remover(id, label) {
  const piece = chosenIn(elementOf(id)).find((each) => chosenText(each) === label);
  const found = piece && removerOf(elementOf(id), piece);
  return found ? numberOf(found) : null;
}

/**
 * The arrow that opens a tree's item. A click on its words may choose it instead.
 * @param {number} id
 */
export function expander(id) {
  const own = elementOf(id);
  const item = nearest(own, "[role=treeitem]") ?? parentOf(own) ?? own;
  const { top, height } = boxOf(own);
  const beside = allIn(item).filter((each) => {
    const area = boxOf(each);
    const isSmall = area.width > 0 && area.width < 50;
    return isSmall && area.top < top + Math.min(height, 30) && area.bottom > top + 2 && isSeen(each);
  });
  /** @param {Element} each */
  const source = (each) => `${classOf(each)} ${each.getAttribute("part")} ${aria(each, "label")}`;
  const words = boxOf(firstWords(own) ?? firstWords(item) ?? item);
  // Whatever it is called, it is the first thing that takes a click, unless that is a box to tick.
  const [first] = beside.filter((each) => listening.has(each) && boxOf(each).right <= words.left);
  const isBare = first && !/check|radio|drag|grip/i.test(`${source(first)} ${roleOf(first)} ${first.innerHTML}`);
  const arrow = beside.find((each) => EXPANDS.test(source(each))) ?? (isBare ? first : undefined);
  return arrow && styleOf(arrow).all.pointerEvents !== "none" ? numberOf(arrow) : null;
}

/** @param {number[]} ids */
const liveElements = (ids) =>
  ids.map((id) => known.get(id)).flatMap((entry) => (isLive(entry) && entry?.element.deref()) || []);

/** @param {null} _ @param {number[]} ids @param {[year: number, month: number, day: number]} date */
export async function dayInCalendar(_, ids, ...date) {
  const cell = await turnToDay(liveElements(ids), ...date);
  return cell && numberOf(cell);
}

/** @param {null} _ @param {number[]} ids @param {number[]} time */
export const timeInColumns = (_, ids, ...time) => cellsForTime(liveElements(ids), time).map(numberOf);

/** @param {null} _ @param {number[]} ids @param {number[]} time */
export const timeBySteps = (_, ids, ...time) => stepToTime(liveElements(ids), time);

/** @param {null} _ @param {number[]} ids */
export const drawnStates = (_, ids) => liveElements(ids).map(isDrawnOn);

/**
 * How far a slider's thumb travels from its least value to its greatest, and what share of that lies behind it.
 * @param {number} id
 */
export function trackOf(id) {
  const thumb = placeOf(elementOf(id));
  const side = aria(elementOf(id), "orientation") === "vertical" ? "height" : "width";
  const track = trackAround(thumb, side);
  const length = track ? boxOf(track)[side] : 0;
  return side === "width" ? [length, 0, shareOf(thumb)] : [0, -length, 0];
}

/**
 * Takes the focus from a widget, as a person does who goes on. Whether it had it, and could give it up.
 * @param {number} id @param {boolean} isAnyField
 */
export async function leave(id, isAnyField) {
  const field = /** @type {HTMLElement} */ (focusedElement());
  if (!(isAnyField || encloses(boxAround(elementOf(id)), field)) || isInlineEditor(field)) return false;
  noteInput();
  takeFocusFrom(field, elementOf(id));
  await afterTimers();
  return true;
}

/** @param {number} id */
export const comeBack = (id) => giveFocusBack(/** @type {HTMLInputElement} */ (elementOf(id)));
