// Moving through a list that draws only the rows near its view.

import { noteInput, quiet } from "./activity.js";
import { boxesIn, lineage } from "./dom.js";
import { boxOf, styleOf } from "./layout.js";
import { delay } from "./timers.js";
import { clipsContent } from "./visibility.js";

const MOST_TURNS = 12;

/** Scroll events come with a frame, and a tab that is not in front gets none. */
const nextFrame = () => Promise.race([new Promise(requestAnimationFrame), delay(100)]);

export class Pane {
  /** @param {Element} row @param {boolean} vertically */
  constructor(row, vertically) {
    /** @param {Element} each */
    const room = (each) => (vertically ? each.scrollHeight - each.clientHeight : each.scrollWidth - each.clientWidth);
    const [inner, outer] = [...lineage(row)]
      .slice(1)
      .filter((each) => clipsContent(each, styleOf(each)) && room(each) > 20);
    // A window that sticks in the pane, and is as large, only cuts off the rows that are drawn ahead.
    const own = outer && styleOf(inner).position === "sticky" ? outer : inner;
    this.element = own ?? document.scrollingElement ?? document.documentElement;
    this.vertically = vertically;
    const style = own && styleOf(own).all;
    /** Such a pane moves by its own script, at the wheel. */
    this.isScripted = !!style && !/auto|scroll/.test(vertically ? style.overflowY : style.overflowX);
    this.start = () => (own ? boxOf(own)[vertically ? "top" : "left"] : 0);
    this.size = vertically ? this.element.clientHeight : this.element.clientWidth;
  }

  get offset() {
    if (!this.isScripted) return this.vertically ? this.element.scrollTop : this.element.scrollLeft;
    return this.start() - this.#content()[this.vertically ? "top" : "left"];
  }

  /** The height of all that it scrolls through. */
  get extent() {
    return this.isScripted ? this.#content().height : this.element.scrollHeight;
  }

  #content() {
    const side = this.vertically ? "height" : "width";
    return boxesIn(this.element)
      .map(boxOf)
      .reduce((a, b) => (b[side] > a[side] ? b : a));
  }

  /** @param {number} offset */
  async moveTo(offset) {
    for (let turn = 0; turn < MOST_TURNS && Math.abs(offset - this.offset) > 1; turn++) {
      const from = this.offset;
      noteInput();
      const delta = { [this.vertically ? "deltaY" : "deltaX"]: offset - from };
      const wheel = new WheelEvent("wheel", { ...delta, bubbles: true, cancelable: true });
      if (!this.isScripted || this.element.dispatchEvent(wheel)) {
        this.element.scrollBy({ [this.vertically ? "top" : "left"]: offset - from, behavior: "instant" });
      }
      await nextFrame();
      await quiet(4, 100);
      if (this.offset === from) await nextFrame();
      if (!this.isScripted || this.offset === from) return;
    }
  }
}
