// What can be seen of an element, as Markdown.
// biome-ignore-all lint/suspicious/noControlCharactersInRegex: they are the placeholders that `Markdown` writes.

import { aria, headingLevel } from "./aria.js";
import { codeIn, tickIn } from "./cell_text.js";
import { chosenIn, fieldIn } from "./chosen.js";
import { classOf } from "./classes.js";
import { boxesIn, childrenOf, DEEPEST, encloses, firstIn, fits, isElement, isText, nearest, parentOf } from "./dom.js";
import { drawnCellsOf, drawnHeadingsOf } from "./drawn_tables.js";
import { editorOf, editorText } from "./editors.js";
import { numbers } from "./identity.js";
import { drawnFor, standIn } from "./labels.js";
import { boxOf, isInline, styleOf } from "./layout.js";
import { isIcon, nameOf } from "./names.js";
import { CHECKABLE, FIELDS, isEditor, isFrame, isInput, isSecret, roleOf } from "./roles.js";
import { currentValue, statesOf } from "./states.js";
import { squeeze } from "./strings.js";
import { TABLES, Table } from "./tables.js";
import { escapes, isConcealed, isOffPage, isOutOfSight, isRendered, visibleText } from "./visibility.js";

const FORMATS =
  "h1, h2, h3, h4, h5, h6, li, blockquote, pre, table, a[href], strong, b, em, code, [style*=bold], [style*=italic]";
const MARKS = new Map(Object.entries({ code: "`", strong: "**", b: "**", em: "*", i: "*" }));

/**
 * An icon's name adds nothing to the words of its control.
 * @param {Element} picture
 */
function isBesideWords(picture) {
  const control = isIcon(picture) && nearest(picture, "a, button");
  return !!control && !!visibleText(control, 1);
}

/**
 * Spaces and line breaks that must survive the tidying are written as \u0001 and \u0002. The edge of a plain block is
 * written as \v, and any number of those make one line break.
 */
export class Markdown {
  /**
   * The numbers of the frames, each of which stands in the text as \0.
   * @type {number[]}
   */
  frames = [];
  isVerbatim = false;
  isTooDeep = false;
  /** @type {Set<Element>} */
  leftOut = new Set();
  #numbers = new Map();
  /** What shows a select's value, which its field gives. */
  #chosen = new Set();
  /**
   * What stands for each element whose rows were scrolled through.
   * @type {Map<Element, string>}
   */
  #gathered = new Map();

  /** @param {Element} element */
  whole(element) {
    return tidy(this.of(element))
      .replace(/\u0001/g, " ")
      .replace(/\u0002/g, "\n");
  }

  /** Whether rows that were gathered found no place, as when their list was drawn anew. */
  get hasLostRows() {
    return [...this.#gathered.values()].some(Boolean);
  }

  /** @param {Element} table @param {VirtualList} [list] */
  async gatherTable(table, list) {
    const cells = await new Table((cell) => this.#cell(cell, 0)).addAll(table, list);
    // Its header may be a table of its own, beside the list.
    if (list && !encloses(list.element, table)) this.#gathered.set(list.element, "");
    this.#gathered.set(table, this.#table(table, cells));
  }

  /** @param {VirtualList} list */
  async gather(list) {
    /** @type {Map<number, string>} */
    const texts = new Map();
    await list.sweep((rows) => {
      for (const { element, key } of rows) texts.set(key, squeeze(this.of(element)));
      return false;
    });
    const lines = [...texts].sort(([a], [b]) => a - b).map(([, text]) => text);
    this.#gathered.set(list.parent, lines.join("\n"));
  }

  /** @param {Element} element @returns {string} */
  of(element, depth = 0) {
    const style = styleOf(element);
    this.isTooDeep ||= depth > DEEPEST;
    if (!isRendered(element, style) || depth > DEEPEST || this.leftOut.has(element)) return "";
    const area = boxOf(element);
    if (isConcealed(element, style, area) || isOffPage(area, element)) return "";
    if (isOutOfSight(element, style, area)) return this.#escaped(element, element, depth);
    const role = style.visibility === "visible" ? roleOf(element) : null;
    const inner = () => this.#inside(element, style, depth);
    const line = () => squeeze(inner());
    if (isFrame(element)) return this.#frame(element);
    const rows = this.#gathered.get(element);
    if (this.#gathered.delete(element)) return block(rows ?? "");
    const editor = editorOf(element);
    const code = editor?.root === element ? editorText(editor.field) : undefined;
    if (code !== undefined) return block(`\`\`\`\n${verbatim(code)}\n\`\`\``);
    /** @param {Element} source */
    const field = (source) => ` [${this.#field(source, roleOf(source))}] `;
    if (standIn(element) !== element || this.#chosen.has(element)) return "";
    const select = fieldIn(element);
    for (const piece of select && !select.value ? chosenIn(select) : [])
      if (!encloses(piece, select)) this.#chosen.add(piece);
    if (hasFormatting(element)) return block(inner());
    if (isEditor(element) && !style.display.startsWith("inline")) return `\v${field(element).trim()}\v`;
    if (role && (FIELDS.has(role) || fits(element, "input, select"))) return field(element);
    if (CHECKABLE.has(role)) return field(element) + inner();
    const hidden = !editor && drawnFor(element);
    if (hidden) return field(hidden) + inner();
    if (role === "heading") {
      return block(`${"#".repeat(Math.min(6, headingLevel(element)))} ${line()}`);
    }
    if (element.isContentEditable && fits(element, "a[href]")) return this.#link(element, inner());
    if (role === "link") return this.#placed(element, this.#link(element, inner()));
    if (role === "img") return isBesideWords(element) ? "" : nameOf(element, role) && `![${nameOf(element, role)}]`;
    if (role === "listitem") return this.#item(element, inner());
    if (fits(element, TABLES) && !firstIn(element, TABLES)) {
      return block(this.#table(element, new Table((cell) => this.#cell(cell, depth)).addDrawn(element, true)));
    }
    const [cells, headings] = [drawnCellsOf(element), drawnHeadingsOf(element)];
    if (cells.length) return `\v${tableRow(cells.map((cell) => this.#cell(cell, depth)))}\v`;
    if (headings.length) return `\n\n${tableHead(headings.map((cell) => this.#cell(cell, depth)))}\v`;
    const edit = isInline(style) && editOf(element);
    if (edit) return wrap(inner(), edit);
    if (isStruckOut(element) && !this.isVerbatim) return this.#placed(element, wrap(inner(), "~~"));
    const mark = !this.isVerbatim && (MARKS.get(element.localName) ?? editorsMark(element));
    if (mark) return this.#placed(element, mark === "`" && element.querySelector("a") ? inner() : wrap(inner(), mark));
    switch (element.localName) {
      case "br":
        return "\n";
      case "hr":
        return block("---");
      case "pre":
        return block(`\`\`\`\n${this.#verbatim(element, depth)}\n\`\`\``);
      case "blockquote":
        return block(tidy(inner()).replace(/^|\u0002/gm, "$&>\u0001"));
      default:
        return this.#placed(element, inner());
    }
  }

  /**
   * By how it is laid out, whatever its tag.
   * @param {Element} element @param {string} text
   */
  #placed(element, text) {
    const style = styleOf(element);
    if (isInline(style) && !style.standsApart) return text;
    if (isInline(style) || style.display.startsWith("inline")) return ` ${text} `;
    if (this.isVerbatim) return `${text}\u0002`;
    return element.localName === "p" ? block(text) : plainBlock(element, text);
  }

  /** @param {Element} holder @param {Element} element @param {number} depth @returns {string} */
  #escaped(holder, element, depth) {
    const children = depth < DEEPEST ? [...childrenOf(element)].filter(isElement) : [];
    const shown = children.filter((child) => isRendered(child, styleOf(child)));
    return shown
      .map((child) => (escapes(child, holder) ? this.of(child, depth + 1) : this.#escaped(holder, child, depth + 1)))
      .join("");
  }

  /** @param {Element} element @param {Layout} style @param {number} depth */
  #inside(element, style, depth) {
    if (style.all.contentVisibility === "hidden") return "";
    const [isLegible, keepsSpace] = [style.hasLegibleText, style.all.whiteSpaceCollapse !== "collapse"];
    if (style.display.endsWith("grid") && !this.isVerbatim && ![...childrenOf(element)].some(isWords)) {
      return gridLines(boxesIn(element).map((child) => ({ box: boxOf(child), text: this.of(child, depth + 1) })));
    }
    const parts = [];
    for (const child of childrenOf(element)) {
      let part = "";
      if (isElement(child)) part = this.of(child, depth + 1);
      else if (isText(child) && isLegible) {
        part = keepsSpace ? verbatim(child.data) : child.data.replace(/[\0-\u0002]/g, "").replace(/\s+/g, " ");
      }
      if (/\s/.test(parts.at(-1)?.at(-1) ?? "")) part = part.replace(/^ +/, "");
      if (part) parts.push(part);
    }
    return parts.join("");
  }

  /** @param {Element} element @param {number} depth */
  #verbatim(element, depth) {
    this.isVerbatim = true;
    const text = this.#inside(element, styleOf(element), depth).replace(/\u0002+$/, "");
    this.isVerbatim = false;
    return text;
  }

  /** @param {Element} element */
  #frame(element) {
    const id = numbers.get(element)?.[0];
    if (!id) return "";
    this.frames.push(id);
    return "\n\n\0\n\n";
  }

  /** @param {Element} element @param {Role} role */
  #field(element, role) {
    if (CHECKABLE.has(role)) return statesOf(element, role).includes("checked") ? "x" : " ";
    if (role === "button" && !isInput(element, "file")) return nameOf(element, role);
    const shown = role === "slider" ? aria(element, "valuetext") : null;
    return isSecret(element) ? "password" : (shown ?? currentValue(element, role) ?? "");
  }

  /** @param {Element} element @param {string} text */
  #link(element, text) {
    const target = element.getAttribute("href") ?? "";
    if (this.isVerbatim || !/^[^#]/.test(target) || /^\s*(javascript|data):/i.test(target)) return text;
    const label = squeeze(text) || nameOf(element, "link");
    const url = URL.parse(target, document.baseURI)?.href ?? target;
    return label && `${/^\s/.test(text) ? " " : ""}[${label}](${url})${/\s$/.test(text) ? " " : ""}`;
  }

  /** @param {Element} element @param {string} text */
  #item(element, text) {
    const list = element.parentElement;
    const mark =
      list?.localName === "ol" ? `${element.value || this.#number(/** @type {HTMLOListElement} */ (list))}. ` : "- ";
    const indent = "\u0001".repeat(mark.length);
    const lines = text.trim().replace(/\s*[\n\v]\s*/g, `\n${indent}`);
    return lines && `\n${mark}${this.isVerbatim ? lines : lines.replace(/\u0002/g, `$&${indent}`)}`;
  }

  /** @param {HTMLOListElement} list */
  #number(list) {
    this.#numbers.set(list, (this.#numbers.get(list) ?? list.start - 1) + 1);
    return this.#numbers.get(list);
  }

  /** @param {Element} cell @param {number} depth */
  #cell(cell, depth) {
    const code = codeIn(cell);
    const text = /\S/.test(code) ? `\`${verbatim(code)}\`` : squeeze(this.of(cell, depth + 1).replace(/\u0002/g, " "));
    return (text || tickIn(cell)).replace(/\|/g, "\\|");
  }

  /** @param {Element} table @param {Table} cells */
  #table(table, cells) {
    const { rows } = cells.ordered();
    const lines = rows.map((cells, at) => (at ? tableRow(cells) : tableHead(cells)));
    return [table.caption ? `${visibleText(table.caption)}\n` : "", ...lines].join("\n");
  }
}

/** @param {string} text */
const block = (text) => `\n\n${text.trim()}\n\n`;

/** @param {string[]} cells */
const tableRow = (cells) => `| ${cells.join(" | ")} |`;

/** @param {string[]} cells */
const tableHead = (cells) => `${tableRow(cells)}\n|${" --- |".repeat(cells.length)}`;

/** @param {string} text */
const verbatim = (text) =>
  text
    .replace(/[\0-\u0002]/g, "")
    .replace(/ /g, "\u0001")
    .replace(/[\n\v]/g, "\u0002");

/** @param {string} text */
const tidy = (text) =>
  text.trim().replace(/\s+/g, (gap) => (/\n\s*\n/.test(gap) ? "\n\n" : gap.includes("\v") ? "\n" : gap));

/**
 * Short parts that stand side by side are one line to a reader.
 * @param {Element} element @param {string} text
 */
function plainBlock(element, text) {
  const outer = styleOf(parentOf(element) ?? element);
  const isInRow = outer.display.endsWith("flex") && outer.all.flexDirection === "row";
  return isInRow && !/[\n\v]/.test(text.trim()) ? ` ${text.trim()} ` : `\v${text}\v`;
}

/**
 * Words that are struck out or put in, as in a diff or a reduced price, would otherwise read as one text.
 * @param {Element} element
 */
function editOf(element) {
  const [, kind] = classOf(element).match(/(?:^|\s)diff[_-]?(out|del|removed|in|ins|add|added)(?:\s|$)/) ?? [];
  if (fits(element, "del, s, strike") || /^(out|del|rem)/.test(kind)) return "~~";
  return kind || element.localName === "ins" ? "++" : "";
}

/**
 * By its style, as a finished task or an old price is.
 * @param {Element} element
 */
const isStruckOut = (element) =>
  element.childElementCount < 2 && styleOf(element).all.textDecorationLine.includes("line-through");

/**
 * Some editors style a span, in place of a tag.
 * @param {Element} element
 */
function editorsMark(element) {
  const own = element.localName === "span" && element.isContentEditable && element.getAttribute("style");
  return own && (/weight: ?(bold|700)/.test(own) ? "**" : /style: ?italic/.test(own) ? "*" : "");
}

/** @param {Element} element */
export const hasFormatting = (element) => isEditor(element) && !editorOf(element) && !!element.querySelector(FORMATS);

/** @param {Node} node */
const isWords = (node) => isText(node) && /\S/.test(node.data);

/**
 * A grid may have no elements for its rows. Its short items that stand side by side are one line.
 * @param {{ box: DOMRect, text: string }[]} items
 */
function gridLines(items) {
  /** @type {string[][]} */
  const lines = [];
  let right = Infinity;
  for (const { box, text } of items.filter((each) => each.text.trim())) {
    if (box.left < right - 1) lines.push([]);
    lines[lines.length - 1].push(text);
    right = box.right;
  }
  const isShort = (/** @type {string} */ text) => !/[\n\v]|^#/.test(text.trim());
  return lines
    .map((line) => (line[1] && line.every(isShort) ? `\v${line.map(squeeze).join(" | ")}\v` : line.join("")))
    .join("");
}

/** @param {string} text @param {string} mark */
const wrap = (text, mark) => text.replace(/^(\s*)(\S.*?)(\s*)$/s, `$1${mark}$2${mark}$3`);
