// Gathering the lines of one element: inline text is joined, and text that only names a control is folded.

import { sideOf, union } from "./boxes.js";
import { parentOf } from "./dom.js";
import { labelsOf } from "./labels.js";
import { CELLS, CHECKABLE, COLLECTIONS, ENTRIES, FIELDS } from "./roles.js";
import { hasWords, squeeze } from "./strings.js";

/** @param {string} name */
const bare = (name) => name.replace(/[\s:：*]+$/, "");

/** @param {Line | undefined} line */
function isLabelled(line) {
  if (line?.role === "button") return line.element.hasAttribute("aria-labelledby") || labelsOf(line.element).length > 0;
  return line && (FIELDS.has(line.role) || CHECKABLE.has(line.role) || line.kind || /group$|^list/.test(line.role));
}

/** @param {Line} line */
const isBox = ({ kind, area }) => kind === "text" && area.right - area.left < (area.bottom - area.top) * 2.2;

export class Lines {
  /** @type {Line[]} */
  items = [];
  /** @type {TextRun | null} */
  #run = null;

  /**
   * `slots` counts the runs of text in each element, for a whole walk.
   * @param {Map<Element, number>} slots
   */
  constructor(slots) {
    this.slots = slots;
  }

  space() {
    if (this.#run) this.#run.text += " ";
  }

  /** @param {Text} node @param {string} text @param {Box} area @param {WalkContext} context */
  text(node, text, area, context) {
    const run = this.#extend(text, area, context);
    run.own += text;
    run.texts.push(node);
  }

  /**
   * A link in a sentence is part of the sentence, and has its own line below it.
   * @param {Line} line @param {string} text @param {WalkContext} context
   */
  inline(line, text, context) {
    this.#extend(text, line.area, context).children.push(line);
  }

  /** @param {Line} line */
  add(line) {
    this.close();
    this.#push(line);
  }

  close() {
    const run = this.#run;
    this.#run = null;
    if (!run) return this.items;
    const isPunctuation = !hasWords(run.own) && (run.children.length || run.context.isDecor);
    if (isPunctuation || !squeeze(run.own)) {
      this.items.push(...run.children);
    } else {
      const element = /** @type {Element} */ (parentOf(run.texts[0]));
      const slot = (this.slots.get(element) ?? 0) + 1;
      this.slots.set(element, slot);
      const { area, texts, children, context } = run;
      const name = context.keepsLines ? run.text.trim() : squeeze(run.text);
      this.#push({
        element,
        slot,
        role: "text",
        name,
        texts,
        children,
        area,
        side: sideOf(area, context.clip),
        behind: context.behind,
      });
    }
    return this.items;
  }

  /** @param {string} text @param {Box} area @param {WalkContext} context */
  #extend(text, area, context) {
    this.#run ??= { text: "", own: "", texts: [], children: [], area, context };
    const run = this.#run;
    run.text += context.keepsLines ? text : text.replace(/\s+/g, " ");
    run.area = union(run.area, area);
    return run;
  }

  /** @param {Line} line */
  #push(line) {
    const last = this.items.at(-1);
    // A place for its errors may lie around a control.
    const inner = !line.name && line.children.length === 1 && line.role === "alert" ? line.children[0] : line;
    const [caption, control] = line.role === "text" ? [line, last] : [last, inner];
    const mayName = isLabelled(control) && caption?.role === "text";
    if (mayName && bare(caption.name) === bare(/** @type {Line} */ (control).name)) caption.folded = true;
    const row = isBox(line) ? this.items.filter((each) => isBox(each) && each.area.top === line.area.top) : [];
    // The boxes of a code may all have its label.
    if (line.name && row[0]?.name === line.name) line.name += ` ${row.length + 1}`;
    this.items.push(line);
  }
}

/** @param {Line[]} lines @param {(line: Line) => boolean} enters @returns {Generator<Line>} */
export function* descendants(lines, enters = () => true) {
  for (const line of lines) {
    yield line;
    if (enters(line)) yield* descendants(line.children, enters);
  }
}

/**
 * The lines that belong to an entry or a control, and not to one that is nested in it.
 * @param {Line} line
 */
export const ownLines = (line) =>
  descendants(
    line.children,
    (inner) => !ENTRIES.has(inner.role) && !COLLECTIONS.has(inner.role) && !/dialog$/.test(inner.role),
  );

/** @param {Line} line */
export function foldText(line) {
  for (const inner of ownLines(line)) if (inner.role === "text") inner.folded = true;
}

/**
 * A grid that recycles or moves its rows and cells leaves them in the document in any order.
 * @param {Line[]} lines
 */
export function inGridOrder(lines) {
  const areRows = lines[0]?.role === "row";
  const index = (/** @type {Line} */ line) =>
    Number.parseInt(line.element.getAttribute(areRows ? "aria-rowindex" : "aria-colindex") ?? "", 10);
  // Some count from 0, against the standard.
  const isPlaced = (/** @type {Line} */ line) =>
    (areRows ? line.role === "row" : CELLS.has(line.role)) && index(line) >= 0;
  // The pane of the columns that are not pinned has given its rows to those that are.
  const others = areRows ? lines.filter((line) => line.role === "group" && !line.children.length) : [];
  const own = others.length ? lines.filter((line) => !others.includes(line)) : lines;
  return own.every(isPlaced) ? [...own.sort((a, b) => index(a) - index(b)), ...others] : lines;
}
