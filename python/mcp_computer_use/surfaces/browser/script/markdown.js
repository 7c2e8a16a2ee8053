// Content for reading: what can be seen of an element as Markdown, or a table's cells.
// biome-ignore-all lint/suspicious/noControlCharactersInRegex: they are the placeholders that `Markdown` writes.

import { partsUnseen } from "./coverage.js";
import { childrenOf, DEEPEST, encloses, fits, isElement, isText } from "./dom.js";
import { elementOf, numbers } from "./identity.js";
import { isStandIn, standIn } from "./labels.js";
import { boxOf, isInline, styleOf } from "./layout.js";
import { modalDialog } from "./modal.js";
import { nameOf } from "./names.js";
import { aria, CHECKABLE, FIELDS, isFrame, isInput, isSecret, kindOf, roleOf } from "./roles.js";
import { currentValue, statesOf } from "./states.js";
import { squeeze } from "./strings.js";
import { textIn } from "./text_model.js";
import { isConcealed, isOffPage, isRendered, isSeen, visibleText } from "./visibility.js";

const ROWS = "tr, [role=row]";
const TABLES = "table, [role=table], [role=grid], [role=treegrid]";

/** @param {number | null} id @param {boolean} wantsTable */
export function content(id, wantsTable) {
  const element = id
    ? elementOf(id)
    : wantsTable
      ? largestTable()
      : (modalDialog() ?? document.body ?? document.documentElement);
  const parts = partsUnseen().filter(
    (part) =>
      element && (encloses(element, part.element) || (encloses(part.element, element) && holdsTheRows(element, part))),
  );
  return { parts: parts.map(({ id, reason, detail }) => ({ id, reason, detail })), ...contentOf(element) };
}

/**
 * One row of a list that is partly drawn is itself whole.
 * @param {Element} element @param {Part} part
 */
const holdsTheRows = (element, part) =>
  kindOf(element) === "text"
    ? fits(element, "textarea, [aria-multiline=true]")
    : element.textContent.length * 2 >= part.element.textContent.length;

/** @param {Element | undefined} element */
function contentOf(element) {
  if (element && kindOf(element) === "text") return { text: textIn(element) };
  if (element?.localName === "select") {
    return { text: [.../** @type {HTMLSelectElement} */ (element).options].map((option) => option.label).join("\n") };
  }
  if (element && fits(element, TABLES)) {
    return tableOf(element, (cell) => visibleText(cell, 100_000) || picturesIn(cell));
  }
  const reader = new Markdown();
  const text = element
    ? reader
        .of(element)
        .replace(/[ \t]*\n\s*\n/g, "\n\n")
        .trim()
    : "";
  return {
    text: text.replace(/\u0001/g, " ").replace(/\u0002/g, "\n"),
    frames: reader.frames,
    is_too_deep: reader.isTooDeep,
  };
}

/**
 * Many tables say yes or no with an icon.
 * @param {Element} cell
 */
function picturesIn(cell) {
  return [...cell.querySelectorAll("img, [role=img]")]
    .filter(isSeen)
    .map((picture) => nameOf(picture, "img"))
    .join(" ")
    .trim();
}

function largestTable() {
  /** @param {Element} table */
  const size = (table) => table.querySelectorAll(ROWS).length;
  return [...document.querySelectorAll(TABLES)].filter(isSeen).sort((a, b) => size(b) - size(a))[0];
}

/** @param {Element} table @param {(cell: Element) => string} textOfCell */
function tableOf(table, textOfCell) {
  const rows = [...table.querySelectorAll(ROWS)].filter((row) => row.closest(TABLES) === table && isSeen(row));
  /** @param {Element} row */
  const cellsOf = (row) => [...childrenOf(row)].filter(isElement).filter(isSeen);
  /** @param {Element} cell */
  const spanned = (cell) => [textOfCell(cell), ...Array(Math.min(cell.colSpan ?? 1, 100) - 1).fill("")];
  /** @param {Element} row */
  const isHeader = (row) => cellsOf(row).every((cell) => roleOf(cell) === "columnheader");
  return {
    rows: rows.map((row) => cellsOf(row).flatMap(spanned)),
    headers: Math.max(
      0,
      rows.findIndex((row) => !isHeader(row)),
    ),
  };
}

/** Spaces and line breaks that must survive the tidying are written as \u0001 and \u0002. */
class Markdown {
  /**
   * The numbers of the frames, each of which stands in the text as \0.
   * @type {number[]}
   */
  frames = [];
  isVerbatim = false;
  isTooDeep = false;
  #numbers = new Map();

  /** @param {Element} element @returns {string} */
  of(element, depth = 0) {
    const style = styleOf(element);
    this.isTooDeep ||= depth > DEEPEST;
    if (!isRendered(element, style) || depth > DEEPEST) return "";
    const area = boxOf(element);
    if (isConcealed(element, style, area) || isOffPage(area, element)) return "";
    const role = style.visibility === "visible" ? roleOf(element) : null;
    const inner = () => this.#inside(element, style, depth);
    const line = () => squeeze(inner());
    /** @param {string} text */
    const block = (text) => `\n\n${text.trim()}\n\n`;
    if (isFrame(element)) return this.#frame(element);
    /** @param {Element} source */
    const field = (source) => ` [${this.#field(source, roleOf(source))}] `;
    if (standIn(element) !== element) return "";
    if (role && (FIELDS.has(role) || fits(element, "input, select"))) return field(element);
    if (CHECKABLE.has(role)) return field(element) + inner();
    if (isStandIn(element)) return field(element.control) + inner();
    if (role === "heading") {
      return block(`${"#".repeat(Math.min(6, +(aria(element, "level") ?? element.localName[1]) || 2))} ${line()}`);
    }
    if (role === "link") return this.#link(element, inner());
    if (role === "img") return nameOf(element, role) && `![${nameOf(element, role)}]`;
    if (role === "listitem") return this.#item(element, inner());
    if (fits(element, TABLES) && !element.querySelector(TABLES)) return block(this.#table(element, depth));
    switch (element.localName) {
      case "br":
        return "\n";
      case "hr":
        return block("---");
      case "pre":
        return block(`\`\`\`\n${this.#verbatim(element, depth)}\n\`\`\``);
      case "code":
        return this.isVerbatim || element.querySelector("a") ? inner() : wrap(inner(), "`");
      case "strong":
      case "b":
        return this.isVerbatim ? inner() : wrap(inner(), "**");
      case "em":
      case "i":
        return this.isVerbatim ? inner() : wrap(inner(), "*");
      case "blockquote":
        return block(
          inner()
            .trim()
            .replace(/\n\s*\n/g, "\n\n")
            .replace(/^/gm, "> "),
        );
      default:
        if (style.display.startsWith("inline") || isInline(style)) {
          return isInline(style) && !style.standsApart ? inner() : ` ${inner()} `;
        }
        return this.isVerbatim ? `${inner()}\u0002` : block(inner());
    }
  }

  /** @param {Element} element @param {Layout} style @param {number} depth */
  #inside(element, style, depth) {
    if (style.all.contentVisibility === "hidden") return "";
    const [isLegible, keepsSpace] = [style.hasLegibleText, style.all.whiteSpaceCollapse !== "collapse"];
    const parts = [];
    for (const child of childrenOf(element)) {
      let part = "";
      if (isElement(child)) part = this.of(child, depth + 1);
      else if (isText(child) && isLegible) part = child.data.replace(/[\0-\u0002]/g, "");
      if (isText(child)) {
        part = keepsSpace ? part.replace(/ /g, "\u0001").replace(/\n/g, "\u0002") : part.replace(/\s+/g, " ");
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
    return isSecret(element) ? "password" : (currentValue(element, role) ?? "");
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
    return text.trim() && `\n${mark}${text.trim().replace(/\s*\n\s*/g, `\n${"\u0001".repeat(mark.length)}`)}`;
  }

  /** @param {HTMLOListElement} list */
  #number(list) {
    this.#numbers.set(list, (this.#numbers.get(list) ?? list.start - 1) + 1);
    return this.#numbers.get(list);
  }

  /** @param {Element} table @param {number} depth */
  #table(table, depth) {
    const { rows } = tableOf(table, (cell) =>
      squeeze(this.of(cell, depth + 1).replace(/\u0002/g, " ")).replace(/\|/g, "\\|"),
    );
    const lines = rows.map((cells) => `| ${cells.join(" | ")} |`);
    if (lines.length) lines.splice(1, 0, `|${" --- |".repeat(rows[0].length)}`);
    return [table.caption ? `${visibleText(table.caption)}\n` : "", ...lines].join("\n");
  }
}

/** @param {string} text @param {string} mark */
const wrap = (text, mark) => text.replace(/^(\s*)(\S.*?)(\s*)$/s, `$1${mark}$2${mark}$3`);
