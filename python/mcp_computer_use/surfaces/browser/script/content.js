// Content for reading: a field's text, a table's cells, or what can be seen of an element as Markdown.

import { everywhere } from "./cache.js";
import { plainText } from "./cell_text.js";
import { partsUnseen } from "./coverage.js";
import { drawnText, encloses, firstIn, fits, hasText, nearest } from "./dom.js";
import { allEditors, editorOf, findEditors, hookFor } from "./editors.js";
import { elementOf, numberOf } from "./identity.js";
import { placeOf } from "./labels.js";
import { whileStill } from "./layout.js";
import { hasFormatting, Markdown } from "./markdown.js";
import { modalDialog } from "./modal.js";
import { hasOtherPages } from "./pagers.js";
import { kindOf, roleOf } from "./roles.js";
import { headerBefore, largestTable, TABLES, Table } from "./tables.js";
import { textIn } from "./text_model.js";
import { VirtualList } from "./virtual_lists.js";

/** @type {Set<Role>} */
const AROUND = new Set(["banner", "navigation", "complementary", "contentinfo"]);
const MOST_EDITORS = 30;
const LIMIT = "a list goes on past the 10,000 rows or the 15 s that one read scrolls through";

/** @param {number | null} id @param {boolean} wantsTable */
export async function content(id, wantsTable) {
  findEditors();
  const element = id
    ? elementOf(id)
    : wantsTable
      ? largestTable()
      : (modalDialog() ?? document.body ?? document.documentElement);
  if (!element) return { parts: [], text: "" };
  const [reader, parts] = [new Markdown(), /** @type {Omit<Part, "element">[]} */ ([])];
  /** @type {Table | undefined} */
  let cells;
  if (element === document.body && !id) reader.leftOut = new Set(whileStill(aroundMain)());
  const isRead = (/** @type {Part} */ part) => ![...reader.leftOut].some((outer) => encloses(outer, part.element));
  const unseen = whileStill(partsIn)(element).filter(isRead);
  for (const { element: holder, ...part } of unseen) {
    if (part.lacksOnlyColumns) {
      if (holder === element) cells = await new Table(plainText).addAll(holder);
      else await reader.gatherTable(holder);
      continue;
    }
    const list = !editorOf(holder) && VirtualList.of({ element: holder, ...part });
    const table = list && tableOf(list);
    if (list && table === element) cells = await new Table(plainText).addAll(table, list);
    else if (list) await (table ? reader.gatherTable(table, list) : reader.gather(list));
    if (!list || list.shortfall === "not_drawn") parts.push(part);
    else if (list.shortfall) parts.push({ ...part, reason: "limit", detail: LIMIT });
  }
  const found = cells?.ordered() ?? whileStill(contentOf)(element, reader, !!id);
  const gaps = reader.hasLostRows ? unseen.map(({ element: _, ...part }) => part) : parts;
  const has_pages = fits(element, TABLES) && hasOtherPages(element);
  return { parts: gaps, has_pages, left_out: [...new Set([...reader.leftOut].map((each) => roleOf(each)))], ...found };
}

/**
 * Not one that lies in one of its rows.
 * @param {VirtualList} list
 */
function tableOf({ element, parent }) {
  const inner = firstIn(element, TABLES);
  const isInRow = inner && inner !== parent && encloses(parent, inner);
  return nearest(element, TABLES) ?? (isInRow ? undefined : inner) ?? headerBefore(element);
}

/**
 * Those that have never been on screen, and so have no hook yet.
 * @param {number | null} id
 */
export function unreachedEditors(id) {
  findEditors();
  return allEditors()
    .filter(({ root, field }) => hookFor(field) && root.checkVisibility() && (!id || encloses(elementOf(id), root)))
    .slice(0, MOST_EDITORS)
    .map(({ field }) => ({ id: numberOf(field), hook: hookFor(field) }));
}

/** The site's own header, sidebars and footer, on a page that says where its content is. */
function aroundMain() {
  const mains = everywhere("main, [role=main]").filter((each) => each.checkVisibility() && hasText(each));
  /** @param {Element} part */
  const isAround = (part) =>
    AROUND.has(roleOf(part)) &&
    part.checkVisibility() &&
    hasText(part) &&
    !firstIn(part, "[role=alert]") &&
    mains.every((main) => !encloses(main, part) && !encloses(part, main));
  return mains.length ? everywhere("header, nav, aside, footer, [role]").filter(isAround) : [];
}

/** @param {Element} element */
function partsIn(element) {
  const own = placeOf(element);
  /** @param {Element} holder */
  const meets = (holder) =>
    encloses(own, holder) ||
    // One row of a list that is partly drawn is itself whole.
    (encloses(holder, own) && drawnText(own).length * 2 >= drawnText(holder).length) ||
    headerBefore(holder) === own;
  return partsUnseen().filter((part) => meets(part.element) && !editorOf(part.element)?.isAttached);
}

/** @param {Element} element @param {Markdown} reader @param {boolean} isNamed An editor may be all of its frame. */
function contentOf(element, reader, isNamed) {
  const has_formatting = hasFormatting(element);
  if (kindOf(element) === "text" && (isNamed || !has_formatting)) return { text: textIn(element), has_formatting };
  if (element.localName === "select") {
    return { text: [.../** @type {HTMLSelectElement} */ (element).options].map((option) => option.label).join("\n") };
  }
  if (fits(element, TABLES)) return new Table(plainText).addDrawn(element, true).ordered();
  return { text: reader.whole(element), frames: reader.frames, is_too_deep: reader.isTooDeep };
}
