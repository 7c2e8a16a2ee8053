// One pass over what is on screen and what is wanted besides, which gives a tree of lines.

import { aria } from "./aria.js";
import { areaOf, box, isEmpty, overlap, sideOf, union, viewport } from "./boxes.js";
import { chosenIn, fieldIn } from "./chosen.js";
import { LONG_TEXT, visiblePart, visibleSpan, weightOf } from "./culling.js";
import { describe, finishCaptioned } from "./describe.js";
import {
  DEEPEST,
  elementAt,
  encloses,
  fits,
  focusedElement,
  isElement,
  isText,
  MANY_CHILDREN,
  outwards,
  parentOf,
  shadowOf,
} from "./dom.js";
import { openDropDown } from "./dropdown.js";
import { editorOf, onlyDraws } from "./editors.js";
import { finishCell, finishEntry, isCard, isListOfOptions, LONGEST_ENTRY } from "./entries.js";
import { hintOf } from "./hints.js";
import { hoverFinder } from "./hover.js";
import { drawnFor, standIn } from "./labels.js";
import { boxOf, frameGeometry, isInline, styleOf } from "./layout.js";
import { descendants, inGridOrder, Lines, ownLines } from "./lines.js";
import { openLists } from "./modal.js";
import { EVERYWHERE, isTickerInSight, travellers } from "./motion.js";
import { watch } from "./mutations.js";
import { nameOf } from "./names.js";
import { isClickable, isProbed, Probe } from "./probe.js";
import {
  CELLS,
  CHECKABLE,
  CONTAINERS,
  ENTRIES,
  FIELDS,
  isControl,
  isDropDown,
  isFrame,
  roleOf,
  SHOWN_IF_NAMED,
} from "./roles.js";
import { isOnlyHeader, partsOfRow } from "./tables.js";
import { terminalLines } from "./terminal.js";
import { isInsideToggle } from "./toggles.js";
import {
  clipsContent,
  isConcealed,
  isOffPage,
  isRendered,
  letsOut,
  liesBeforePage,
  scrolls,
  visibleText,
} from "./visibility.js";
import { wireNamer } from "./wires.js";

const MOST_LINES = 30_000;
/** The server waits 5 s for an answer, and a part that says so is better than none. */
const MOST_MS = 2500;
/** What is hidden from screen readers only while a dialog or a menu is open. */
const SET_ASIDE = "[data-aria-hidden], [data-base-ui-inert], body > div";

/** @param {Element} modal */
const dialogRole = (modal) => (roleOf(modal) === "alertdialog" ? "alertdialog" : "dialog");

/** @param {Element} element @param {Layout} style */
const scrolling = (element, style) =>
  scrolls(element, style, true) ? "down" : scrolls(element, style, false) ? "across" : "";

/** One whose content comes to fit has not gone. */
const panes = new WeakSet();

/** @param {Layout} style @param {WalkContext} outer */
const clipOf = ({ position }, outer) =>
  position === "fixed" ? outer.screen : position === "absolute" ? outer.outerClip : outer.clip;

/**
 * Each part of a row is cut off at its sides by a pane of its own.
 * @param {Element} part @param {WalkContext} context @returns {WalkContext}
 */
function inPart(part, context) {
  const pane = outwards(part).find((outer) => outer !== part && clipsContent(outer, styleOf(outer)));
  const { left, right } = pane ? overlap(boxOf(pane), context.screen) : context.screen;
  const clip = box(left, context.clip.top, right, context.clip.bottom);
  return { ...context, clip, outerClip: clip };
}

export class Walk {
  omitted = { above: 0, below: 0, beside: 0 };
  /** @type {{ element: Element, side: Side, weight: number }[]} */
  culled = [];
  unprobed = new Probe();
  /** Whether something that was wanted was left out, for the number of lines or for time. */
  isFull = false;
  isTooDeep = false;
  #count = 0;
  #end = performance.now() + MOST_MS;
  #slots = new Map();
  /** @type {Set<Element>} */
  #rows = new Set();
  #focus = focusedElement();
  #shownOnHover = hoverFinder();
  #lists = openLists();
  #nameWire = wireNamer();
  #travellers = travellers();

  /** @param {Reach} reach @param {Element | undefined} modal @param {boolean} wantsOptions */
  constructor(reach, modal, wantsOptions) {
    this.reach = reach;
    this.modal = modal;
    this.wantsOptions = wantsOptions;
  }

  /** @param {Box} clip */
  run(clip) {
    const lines = new Lines(this.#slots);
    const context = { clip, screen: clip, outerClip: clip, depth: 0, behind: !!this.modal };
    if (document.documentElement) this.#visit(document.documentElement, lines, context);
    return lines.close();
  }

  #omittedInAll() {
    return this.omitted.above + this.omitted.below + this.omitted.beside;
  }

  #isAtLimit() {
    return this.#count > MOST_LINES || performance.now() > this.#end;
  }

  /** @param {Element} element @param {Lines} lines @param {WalkContext} outer */
  #visit(element, lines, outer) {
    if (element.localName === "br") return lines.close();
    const style = styleOf(element);
    if (standIn(element) !== element || onlyDraws(element, outer.editor) || outer.chosen?.includes(element)) return;
    if (!isRendered(element, style)) return this.#visitHidden(element, lines, outer);
    const area = boxOf(element);
    if (isConcealed(element, style, area)) return this.#visitHidden(element, lines, outer);
    if (style.visibility === "hidden" && !outer.isHidden) this.#visitHidden(element, lines, outer);
    const travels = this.#travellers.has(element) && isTickerInSight(element, outer.clip);
    const clip = travels ? EVERYWHERE : clipOf(style, outer);
    const all = outer.all || this.reach.whole.has(element);
    const side = sideOf(area, clip);
    const isFull = !!side && this.#isAtLimit();
    if (side && isOffPage(area, element)) return;
    if (outer.depth > DEEPEST || (side && (isFull || !all) && this.#mayCull(element, style, area, clip))) {
      this.isTooDeep ||= outer.depth > DEEPEST;
      this.isFull ||= isFull && (all || this.reach.entered.has(element));
      const own = { element, side: side ?? "below", weight: weightOf(element) };
      this.culled.push(own);
      this.omitted[own.side] += own.weight;
      return lines.close();
    }
    /** @type {WalkContext} */
    const context = { ...outer, all, clip, depth: outer.depth + 1 };
    context.behind &&= element !== this.modal && !this.#floatsOverModal(element, style, area);
    context.isDecor ||= aria(element, "hidden") === "true" && !fits(element, SET_ASIDE);
    context.hasPointer = style.hasPointer;
    context.isHidden = style.visibility === "hidden";
    // A hand-made select may hold its own list.
    if (
      outer.inControl &&
      style.position === "absolute" &&
      area.height > 28 &&
      roleOf(parentOf(element) ?? element) === "combobox"
    ) {
      Object.assign(context, { inControl: false, inList: true });
    }
    const field = fieldIn(element);
    // The field's line has these as its value.
    if (field) context.chosen = chosenIn(field).filter((piece) => !encloses(piece, field));
    context.inList ||= this.#lists.has(element);
    context.editor = editorOf(element) ?? outer.editor;
    context.keepsLines = style.all.whiteSpaceCollapse !== "collapse";
    if (clipsContent(element, style) && !travels) context.clip = overlap(clip, area);
    if (style.position !== "static") context.outerClip = context.clip;

    const hasRole =
      style.visibility === "visible" &&
      !(outer.inControl && context.isDecor && !outer.isDecor && fits(element, "button"));
    const hidden = drawnFor(element);
    const declared = element === this.modal ? dialogRole(element) : hasRole ? roleOf(element) : null;
    // A label may repeat the role of its box, and an input that of the box around it.
    const isRepeat = CHECKABLE.has(declared) && (hidden || isInsideToggle(element));
    const role = isRepeat ? null : declared;
    if (isRepeat && !hidden) return;
    if (!isControl(role) && !isProbed(element, !!side)) this.unprobed.add(element, !!(side || outer.inControl));
    context.inStandIn ||= !!hidden && CHECKABLE.has(roleOf(hidden));
    const isPart = outer.inControl || hidden || (outer.inStandIn && context.isDecor);
    const isPressable = style.visibility === "visible" && !isPart && isClickable(element, style, outer.hasPointer);
    /** @param {string} role */
    const start = (role, source = element) => this.#line(source, role, area, side, context);
    if (hidden) {
      const line = this.#describe(start(roleOf(hidden) ?? "textbox", hidden));
      lines.add(Object.assign(line, { children: terminalLines(line, (row) => all || this.reach.matches(row)) }));
    }
    const wire = !side && this.#nameWire(element);
    if (wire) return lines.add(Object.assign(start("img"), { name: wire, hasRef: true }));
    const [first] = role === "row" ? partsOfRow(element) : [element];
    if (role === "row" && this.#rows.has(first)) return;
    if (role === "row") this.#rows.add(first);
    if (role && (!SHOWN_IF_NAMED.has(role) || role === "list" || isFrame(element) || nameOf(element, role))) {
      return this.#visitKnown(start(role, first), style, isPressable, lines, context);
    }
    const direction = scrolling(element, style);
    if (direction || panes.has(element)) {
      const pane = Object.assign(start("group"), { name: nameOf(element, "group"), hasRef: true });
      pane.attributes.scrolls = direction;
      panes.add(element);
      this.#fill(pane, style, context);
      lines.add(pane);
    } else if (isPressable && !isEmpty(area) && areaOf(area) < areaOf(viewport()) / 3) {
      this.#visitClickable(start(context.inList ? "option" : "button"), style, lines, context);
    } else {
      this.#visitPlain(element, style, lines, context, start);
    }
  }

  /** @param {Element} element @param {Lines} lines @param {WalkContext} context */
  #visitHidden(element, lines, context) {
    for (const { control, isClosed } of this.#shownOnHover(element)) {
      const area = boxOf(parentOf(element) ?? element);
      const line = this.#line(control, roleOf(control) ?? "button", area, sideOf(area, context.clip), context);
      this.#describe(line).attributes.shown = "on hover";
      lines.add(Object.assign(line, { isClosed }));
    }
  }

  /**
   * A dialog's menus and lists are often drawn outside it.
   * @param {Element} element @param {Layout} style @param {DOMRect} area
   */
  #floatsOverModal(element, style, area) {
    if (!style.floats || encloses(element, this.modal)) return false;
    return encloses(element, elementAt(area.left + area.width / 2, area.top + area.height / 2));
  }

  /** @param {Element} element @param {Layout} style @param {Box} area @param {Box} clip */
  #mayCull(element, style, area, clip) {
    if (this.reach.entered.has(element) && !this.#isAtLimit()) return false;
    if (isInline(style) || (isEmpty(clip) && letsOut(element, true))) return false;
    if (style.overflow !== "visible" || !element.firstElementChild) return true;
    const { scrollWidth = 0, scrollHeight = 0 } = element;
    return !!sideOf(union(area, box(area.left, area.top, area.left + scrollWidth, area.top + scrollHeight)), clip);
  }

  /**
   * @param {Element} element @param {string} role @param {DOMRect} area @param {Side | null} side
   * @param {WalkContext} context @returns {ElementLine}
   */
  #line(element, role, area, side, { behind, clip }) {
    this.#count++;
    return { element, role, name: "", attributes: {}, children: [], area, side, behind, clip };
  }

  /** @param {ElementLine} line */
  #describe(line) {
    return describe(line, this.#focus, this.modal);
  }

  /**
   * @param {ElementLine} line @param {Layout} style @param {boolean} isPressable @param {Lines} lines
   * @param {WalkContext} context
   */
  #visitKnown(line, style, isPressable, lines, context) {
    const { element, role } = this.#describe(line);
    const isSmall = line.area.height < innerHeight;
    if (line.kind === "frame") {
      Object.assign(line, {
        hasRef: true,
        frame: frameGeometry(element, line.clip),
        isWanted: context.all || this.reach.entered.has(element),
      });
    } else if (isDropDown(element)) {
      line.children = this.#options(line, context);
    } else if (role === "img") {
      line.hasRef = isPressable || fits(element, "canvas, video, audio");
      if (line.name ? fits(element, "canvas") : line.hasRef) {
        line.attributes.hint = element.localName === "img" ? hintOf(element) : element.localName;
      }
      if (isEmpty(line.area) || (!line.hasRef && (!line.name || context.isDecor))) return;
    } else if (line.kind !== "text" && element.localName !== "input") {
      const all = context.all || (isSmall && !CONTAINERS.has(role)) || this.reach.matches(line.name);
      const inControl = context.inControl || (isControl(role) && role !== "treeitem");
      this.#fill(line, style, { ...context, all, inControl });
      if (CONTAINERS.has(role)) {
        const isVoid = !line.name || context.isDecor || (role === "region" && isEmpty(line.area));
        if (!line.children.length && isVoid && role !== "dialog") return lines.close();
        const [first] = line.children;
        // A menu may be its own button.
        if (role === "menu" && aria(element, "expanded") && first?.role === "text") line.name ||= first.name;
        if (/group$|^menu$/.test(role) && first?.role === "text" && first.name === line.name) first.folded = true;
        line.folded = isOnlyHeader(element) || (role === "list" && !line.name && !scrolls(element, style, true));
        line.hasRef = !!line.name || !["menubar", "tablist", "toolbar", "alert", "status"].includes(role);
      } else if (ENTRIES.has(role)) {
        line.hasRef = true;
        finishEntry(line, isPressable && (role === "row" || !line.children.some((inner) => inner.hasRef)));
      } else if (CELLS.has(role)) {
        finishCell(line, isPressable);
      } else {
        line.hasRef ||= isPressable;
        finishCaptioned(line);
      }
    }
    if (isEmpty(line.area) && !line.children.length && !line.name) return;
    if (role === "link" && isInline(style)) lines.inline(line, line.shownText ?? "", context);
    else lines.add(line);
  }

  /**
   * A plain element that takes clicks is a button, unless it only hears those of what is inside it.
   * @param {ElementLine} line @param {Layout} style @param {Lines} lines @param {WalkContext} context
   */
  #visitClickable(line, style, lines, context) {
    const { element } = line;
    this.#fill(line, style, { ...context, all: true });
    const inner = [...descendants(line.children)];
    const holdsControls = inner.some((part) => part.hasRef);
    const text = visibleText(element, LONGEST_ENTRY);
    // It hears the clicks of buttons that are not shown now.
    if (!inner.length && element.querySelector("button")) return;
    const isList = isListOfOptions(line);
    if (!holdsControls && !isList && text.length <= LONGEST_ENTRY) {
      finishCaptioned(this.#describe(line));
      return isInline(style) ? lines.inline(line, /** @type {string} */ (line.shownText), context) : lines.add(line);
    }
    const hasOwnText = [...ownLines(line)].some((part) => part.role === "text" && !part.folded);
    const isEntry =
      hasOwnText &&
      !isList &&
      text.length <= LONGEST_ENTRY &&
      !inner.some((part) => FIELDS.has(part.role) || ENTRIES.has(part.role));
    if (!isEntry) {
      for (const part of line.children) lines.add(part);
      return;
    }
    line.role = "listitem";
    finishEntry(Object.assign(this.#describe(line), { hasRef: true }), true);
    lines.add(line);
  }

  /**
   * @param {Element} element @param {Layout} style @param {Lines} lines @param {WalkContext} context
   * @param {(role: string) => ElementLine} start
   */
  #visitPlain(element, style, lines, context, start) {
    const isWord = style.display === "inline-block" && fits(element, "code, kbd, samp, var, abbr, time, mark");
    if ((isInline(style) || isWord) && element.localName !== "label" && !(element instanceof SVGElement)) {
      const gap = () => style.standsApart && lines.space();
      gap();
      this.#visitChildren(element, style, lines, context);
      return gap();
    }
    const [first, omitted] = [lines.close().length, this.#omittedInAll()];
    this.#visitChildren(element, style, lines, context);
    const own = lines.close().slice(first);
    if (own.length && !context.inControl && isCard(element, own, omitted === this.#omittedInAll())) {
      const card = Object.assign(start("listitem"), { hasRef: true, children: lines.items.splice(first) });
      finishEntry(card, false);
      lines.add(card);
    }
  }

  /** @param {ElementLine} line @param {Layout} style @param {WalkContext} context */
  #fill(line, style, context) {
    const [lines, before] = [new Lines(this.#slots), { ...this.omitted }];
    const parts = line.role === "row" ? partsOfRow(line.element) : [];
    if (parts.length < 2) this.#visitChildren(line.element, style, lines, context);
    else for (const part of parts) this.#visitChildren(part, styleOf(part), lines, inPart(part, context));
    line.children = inGridOrder(lines.close());
    const counts = /** @type {[Side, number][]} */ (Object.entries(before));
    const unread = counts.map(([side, count]) => [side, this.omitted[side] - count]);
    if (unread.some(([, count]) => count)) line.unread = Object.fromEntries(unread);
  }

  /** @param {Element} element @param {Layout} style @param {Lines} lines @param {WalkContext} context */
  #visitChildren(element, style, lines, context) {
    if (style.all.contentVisibility === "hidden") return;
    const shadow = shadowOf(element);
    if (shadow) watch(shadow);
    for (const child of this.#childrenInReach(element, context)) {
      if (isElement(child)) this.#visit(child, lines, context);
      else if (!isText(child)) continue;
      else if (!context.keepsLines && !/\S/.test(child.data)) lines.space();
      else if (style.hasLegibleText) this.#visitText(child, element, lines, context);
    }
  }

  /** @param {Element} element @param {WalkContext} context @returns {Iterable<Node>} */
  #childrenInReach(element, { all, clip }) {
    const { children } = styleOf(element);
    const span = children.length > MANY_CHILDREN && !all && visibleSpan(children, clip);
    if (!span) return children;
    const [first, end] = span;
    const wanted = new Set(Array.prototype.slice.call(children, first, end));
    const share = element.childElementCount / children.length;
    const above = Math.floor(first * share);
    this.omitted.above += above;
    this.omitted.below += Math.max(0, element.childElementCount - above - [...wanted].filter(isElement).length);
    const far = [...this.reach.entered].filter((entered) => parentOf(entered) === element && !wanted.has(entered));
    for (const child of far) {
      wanted.add(child);
      this.omitted[boxOf(child).top < clip.top ? "above" : "below"]--;
    }
    return far.length ? Array.prototype.filter.call(children, (child) => wanted.has(child)) : wanted;
  }

  /** @param {Text} node @param {Element} parent @param {Lines} lines @param {WalkContext} context */
  #visitText(node, parent, lines, context) {
    // Measuring text costs more than anything else here, and its parent's box is known.
    const style = styleOf(parent);
    const area = style.display === "inline" && style.children.length === 1 ? style.box : boxOf(node);
    if (!area.width && !area.height) return lines.space();
    if (sideOf(area, context.clip) && liesBeforePage(area, parent)) return;
    const isLong = node.length > LONG_TEXT && !context.all;
    lines.text(node, isLong ? visiblePart(node, area, context.clip) : node.data, area, context);
  }

  /** @param {ElementLine} select @param {WalkContext} context */
  #options(select, context) {
    const isOpen = select.element === openDropDown();
    if (!isOpen && !this.wantsOptions) return [];
    return [.../** @type {HTMLSelectElement} */ (select.element).options]
      .filter((option) => !option.hidden)
      .map((option) => {
        const line = this.#describe(this.#line(option, "option", select.area, select.side, context));
        line.attributes.group = option.closest("optgroup")?.label ?? "";
        return Object.assign(line, { isClosed: !isOpen, isDrawnByBrowser: true });
      });
  }
}
