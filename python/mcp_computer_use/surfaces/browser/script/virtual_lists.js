// All rows of a list that draws only some, gathered by scrolling through it.

import { FRAME_MS, quiet, stirred } from "./activity.js";
import { aria } from "./aria.js";
import { drawnRows, LEAST_BLANK, partsUnseen } from "./coverage.js";
import { allIn, drawnText, encloses, outwards } from "./dom.js";
import { boxOf, styleOf } from "./layout.js";
import { Pane } from "./panes.js";
import { fold, squeeze } from "./strings.js";
import { visibleText } from "./visibility.js";

const MOST_ROWS = 10_000;
const MOST_MS = 15_000;
/** For rows that come from a server. */
const DRAWING_MS = 1500;
const LATE_ROWS_MS = 300;
/** How long the search goes on after a match, for another. */
const RIVAL_MS = 1500;
const MOST_PLACES = 20;
const MOST_STALLS = 8;

/** How many rows' heights a list's guess of a row's place may be off. */
const MOST_DRIFT = 5;

/**
 * Rows with no index are numbered on from those seen before, where their texts overlap. Places only break ties.
 * @param {KeyedRow[]} before @param {KeyedRow[]} rows
 */
function firstKeyAfter(before, rows) {
  if (!before.length) return 0;
  const height = rows[0].bottom - rows[0].top;
  const areUnique = [before, rows].every((own) => new Set(own.map(({ text }) => text)).size === own.length);
  const candidates = Array.from({ length: before.length + rows.length }, (_, at) => {
    const shift = at + 1 - rows.length;
    const top = before[Math.max(shift, 0)]?.top ?? before[shift - 1].bottom;
    const agrees = rows.every(({ text }, own) => (before[own + shift]?.text ?? text) === text);
    // Rows that share no text agree too, which says less.
    const doubt = agrees ? +(areUnique && shift === before.length) : 1 + +areUnique;
    return { shift, error: Math.abs(rows[Math.max(-shift, 0)].top - top) + doubt * MOST_DRIFT * height };
  });
  return before[0].key + candidates.reduce((a, b) => (b.error < a.error ? b : a)).shift;
}

export class VirtualList {
  /**
   * Why it was not seen to its end.
   * @type {"" | "limit" | "not_drawn"}
   */
  shortfall = "";
  /** @type {Set<number>} */
  #seen = new Set();
  /** @type {KeyedRow[]} */
  #last = [];
  /**
   * The rows as they were before the last move, until new ones have been waited for.
   * @type {{ top: number, text: string }[]}
   */
  #left = [];

  /** @param {Element} element @param {Element[]} rows */
  constructor(element, rows) {
    this.element = element;
    this.parent = outwards(rows[rows.length >> 1])[1];
    this.pane = new Pane(rows[rows.length >> 1], true);
    this.count = Number(aria(element, "rowcount") ?? aria(rows[0], "setsize") ?? NaN);
  }

  /** @param {Omit<Part, "id">} part */
  static of({ element, reason, lacksOnlyColumns }) {
    const rows = reason === "not_drawn" && !lacksOnlyColumns ? drawnRows(element) : [];
    return rows.length ? new VirtualList(element, rows) : undefined;
  }

  /** Each with its place in the whole list. */
  #drawn() {
    const origin = this.pane.start() - this.pane.offset;
    return drawnRows(this.element, this.parent)
      .map((element) => ({ element, top: boxOf(element).top - origin, bottom: boxOf(element).bottom - origin }))
      .filter(({ top, bottom }) => bottom > top)
      .sort((a, b) => a.top - b.top);
  }

  rowHeight() {
    const rows = this.#drawn();
    return rows.length ? (rows[rows.length - 1].bottom - rows[0].top) / rows.length : 0;
  }

  /** @returns {KeyedRow[]} */
  rows() {
    const rows = this.#withTexts().map((row) => {
      const index = aria(row.element, "rowindex") ?? row.element.getAttribute("data-index");
      return { ...row, key: Number(index ?? NaN) };
    });
    if (!rows.some(({ key }) => Number.isNaN(key))) return rows;
    const first = firstKeyAfter(this.#last, rows);
    return rows.map((row, at) => ({ ...row, key: first + at }));
  }

  /** How far down from the top of the view the rows are drawn without a break. */
  #reach() {
    let reach = this.pane.offset;
    const rows = this.#drawn();
    // A header may lie above the first row.
    if (reach <= 1 && rows[0]?.top < this.pane.size) reach = rows[0].top;
    for (const { top, bottom } of rows) if (top - reach < Math.max(bottom - top, 24)) reach = Math.max(reach, bottom);
    return reach;
  }

  /** @param {() => boolean} holds */
  async #until(holds, ms = DRAWING_MS) {
    const end = performance.now() + ms;
    while (!holds() && performance.now() < end) await stirred(50);
    return holds();
  }

  #withTexts() {
    return this.#drawn().map((row) => ({ ...row, text: drawnText(row.element) }));
  }

  /** @param {number} offset */
  async #moveTo(offset) {
    this.#left = this.#withTexts();
    await this.pane.moveTo(offset);
    await this.#untilRefilled();
  }

  /** A list may carry its old rows along, and then fill them in over several turns. */
  async #untilRefilled() {
    const left = this.#left;
    const isCarried = () => {
      const rows = this.#withTexts();
      const areSame = rows.length === left.length && rows.every(({ text }, at) => text === left[at].text);
      return areSame && Math.abs(rows[0]?.top - left[0]?.top) > 2;
    };
    if (!(await this.#until(() => !isCarried(), LATE_ROWS_MS))) this.#left = [];
    const were = Map.groupBy(this.#left, ({ text }) => text);
    const isAnyStale = this.#withTexts().some(({ text, top, bottom }) => {
      const own = were.get(text);
      return own?.length === 1 && Math.abs(own[0].top - top) > bottom - top;
    });
    if (!isAnyStale) return;
    await quiet(FRAME_MS, LATE_ROWS_MS);
    this.#left = [];
  }

  /**
   * Shows `visit` each stretch of rows from the top on, until it says to stop. The view is left as it was.
   * @param {(rows: KeyedRow[]) => Promise<boolean> | boolean} visit
   */
  async sweep(visit) {
    const { pane } = this;
    const [home, end] = [pane.offset, performance.now() + MOST_MS];
    await this.#moveTo(0);
    for (let stalls = 0, before = 0; stalls < MOST_STALLS; ) {
      if (!(await this.#untilDrawn())) this.shortfall = "not_drawn";
      const [from, rows, reach] = [pane.offset, this.rows(), this.#reach()];
      // Rows that are taller than the list reckons make it skip some.
      const isApart = this.#last.length && !rows.some(({ text }) => this.#last.some((last) => last.text === text));
      if (isApart && from - before > pane.size / 2) {
        await this.#moveTo((from + before) / 2);
        if (pane.offset < from) continue;
      }
      before = from;
      for (const { key } of rows) this.#seen.add(key);
      if (rows.length) this.#last = rows;
      if (await visit(rows)) break;
      if (this.#seen.size >= MOST_ROWS || performance.now() > end) this.shortfall = "limit";
      if (this.shortfall) break;
      await this.#moveTo(Math.max(reach - 1, from + pane.size / 2));
      if (pane.offset > from) continue;
      if (reach > this.#end() - LEAST_BLANK) {
        if (await this.#grows()) continue;
        break;
      }
      // Its last rows may be drawn late.
      if (++stalls === MOST_STALLS) this.shortfall = "not_drawn";
      await stirred(100);
    }
    // Something else in it may be what really scrolls.
    const isPart = this.element !== pane.element && this.element.scrollHeight > pane.extent * 2;
    if (this.#lacksRows() || isPart) this.shortfall ||= "not_drawn";
    await this.show(home);
  }

  /** Where the room for its rows ends. */
  #end() {
    const { element, pane } = this;
    const fillsPane = encloses(element, pane.element) || drawnText(element) === drawnText(pane.element);
    return fillsPane ? pane.extent : boxOf(element).bottom - pane.start() + pane.offset;
  }

  /** @param {number} offset */
  async show(offset) {
    // A list may move itself back as it draws.
    const { pane } = this;
    for (let tries = 0; tries < MOST_STALLS; tries++) {
      await this.#moveTo(offset);
      await this.#untilDrawn();
      if (Math.abs(pane.offset - Math.min(offset, pane.extent - pane.size)) < pane.size / 3) break;
    }
    // Many a list ignores the pointer while it scrolls.
    await this.#until(() => this.#drawn().some(({ element }) => styleOf(element).all.pointerEvents !== "none"));
  }

  async #untilDrawn() {
    const { pane } = this;
    // A blank at either end may be a header or a margin, or rows that are yet to come.
    if (pane.offset <= 1) await this.#until(() => this.#drawn()[0]?.top < 2, LATE_ROWS_MS);
    if (pane.offset + pane.size >= this.#end() - 1)
      await this.#until(() => this.#reach() > this.#end() - 2, LATE_ROWS_MS);
    const fillsView = () => this.#reach() > Math.min(pane.offset + pane.size / 2, this.#end() - LEAST_BLANK);
    if (!(await this.#until(fillsView))) return false;
    await this.#untilRefilled();
    return this.#until(fillsView);
  }

  /** Whether more rows arrive at its end. */
  async #grows() {
    const end = this.#end();
    return (this.count < 0 || this.#lacksRows()) && (await this.#until(() => this.#end() > end));
  }

  /** Its count may include rows of headers. */
  #lacksRows() {
    const headers = allIn(this.element, ":is(tr, [role=row]):has(> th, [role=columnheader])").length;
    return this.#seen.size + headers < this.count;
  }
}

/** @param {number} partId */
function listOf(partId) {
  const part = partsUnseen().find(({ id }) => id === partId);
  return part && VirtualList.of(part);
}

/**
 * The offsets at which rows are in view that hold all of the texts.
 * @param {number} partId @param {string[]} texts @param {boolean} isWhole Whether the first row that is the text will do.
 */
export async function placesOfRows(partId, texts, isWhole) {
  const list = listOf(partId);
  const wanted = texts.map((text) => fold(squeeze(text)));
  /** @type {Map<number, number>} */
  const places = new Map();
  let end = Infinity;
  const home = list?.pane.offset;
  await list?.sweep((rows) => {
    for (const { element, key, top } of rows) {
      const labels = [element, ...allIn(element, "[aria-label]")].map((each) => aria(each, "label") ?? "");
      const text = fold(visibleText(element));
      if (!wanted.every((each) => fold(`${text} ${labels.join(" ")}`).includes(each))) continue;
      if (isWhole && text === wanted[0]) places.clear();
      places.set(key, Math.max(0, top - list.pane.size / 3));
      if (isWhole && text === wanted[0]) return true;
      if (wanted.every((each) => ` ${text} `.includes(` ${each} `))) end = Math.min(end, performance.now() + RIVAL_MS);
    }
    return performance.now() > end;
  });
  const size = list?.pane.size ?? 1;
  const apart = new Map([...places.values()].reverse().map((offset) => [Math.floor((offset * 2) / size), offset]));
  return { home, offsets: [...apart.values()].reverse().slice(0, MOST_PLACES) };
}

/**
 * Gives the offset that it has reached.
 * @param {number} partId @param {number} offset
 */
export async function showRowsAt(partId, offset) {
  const list = listOf(partId);
  await list?.show(offset);
  return list?.pane.offset ?? 0;
}
