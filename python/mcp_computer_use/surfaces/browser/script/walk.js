// One pass over what is on screen and what is wanted besides, which gives a tree of lines.

const MOST_LINES = 30_000;
const DEEPEST = 600;
const LONG_TEXT = 4000;

class Walk {
  omitted = { above: 0, below: 0, beside: 0 };
  unprobed = [];
  /** Whether something that was wanted was left out. */
  isPartial = false;
  #count = 0;
  #slots = new Map();
  #focus = focusedElement();

  constructor(reach, modal, wantsOptions) {
    Object.assign(this, { reach, modal, wantsOptions });
  }

  run(clip) {
    const lines = new Lines(this.#slots);
    const context = { clip, screen: clip, outerClip: clip, depth: 0, behind: !!this.modal };
    if (document.documentElement) this.#visit(document.documentElement, lines, context);
    return lines.close();
  }

  #visit(element, lines, outer) {
    if (element.localName === "br") return lines.close();
    const style = styleOf(element);
    if (!isRendered(element, style)) return;
    const area = boxOf(element);
    if (isConcealed(element, style, area) || standIn(element) !== element) return;
    const clip = style.position === "fixed" ? outer.screen : style.position === "absolute" ? outer.outerClip : outer.clip;
    const isFull = this.#count > MOST_LINES;
    const all = outer.all || this.reach.whole.has(element);
    const side = sideOf(area, clip);
    if (side && isOffPage(area, element)) return;
    if (outer.depth > DEEPEST || (side && (isFull || !all) && this.#mayCull(element, style, area, clip))) {
      this.isPartial ||= all || outer.depth > DEEPEST;
      this.omitted[side ?? "below"] += weightOf(element);
      return lines.close();
    }
    const context = { ...outer, all, clip, depth: outer.depth + 1 };
    context.behind &&= element !== this.modal && !this.#floatsOverModal(element, style, area);
    context.isDecor ||= aria(element, "hidden") === "true";
    context.hasPointer = style.hasPointer;
    context.keepsLines = style.all.whiteSpaceCollapse !== "collapse";
    if (clipsContent(element, style)) context.clip = overlap(clip, area);
    if (style.position !== "static") context.outerClip = context.clip;

    const role = style.visibility === "visible" ? roleOf(element) : null;
    if (!isControl(role) && !probed.has(element) && this.unprobed.length < MOST_PROBED) this.unprobed.push(element);
    const isPressable = style.visibility === "visible" && !outer.inControl && isClickable(element, style, outer.hasPointer);
    const start = (role, source = element) => this.#line(source, role, area, side, context);
    if (isStandIn(element)) {
      lines.add(this.#describe(start(roleOf(element.control), element.control)));
    }
    if (role && (!SHOWN_IF_NAMED.has(role) || role === "list" || isFrame(element) || nameOf(element, role))) {
      this.#visitKnown(start(role), style, isPressable, lines, context);
    } else if (scrolls(element, style, true) || scrolls(element, style, false)) {
      const pane = Object.assign(start("group"), { name: nameOf(element, "group"), hasRef: true });
      pane.attributes.scrolls = scrolls(element, style, true) ? "down" : "across";
      this.#fill(pane, style, context);
      lines.add(pane);
    } else if (isPressable && !isEmpty(area) && areaOf(area) < areaOf(viewport()) / 3) {
      this.#visitClickable(start("button"), style, lines, context);
    } else {
      this.#visitPlain(element, style, lines, context, start);
    }
  }

  /** A dialog's menus and lists are often drawn outside it. */
  #floatsOverModal(element, style, area) {
    if ((style.position !== "fixed" && style.position !== "absolute") || encloses(element, this.modal)) return false;
    return encloses(element, elementAt(area.left + area.width / 2, area.top + area.height / 2));
  }

  #mayCull(element, style, area, clip) {
    if (this.reach.entered.has(element) && this.#count <= MOST_LINES) return false;
    if (isInline(style) || (isEmpty(clip) && letsOut(element))) return false;
    if (style.overflow !== "visible" || !element.firstElementChild) return true;
    const { scrollWidth = 0, scrollHeight = 0 } = element;
    return !!sideOf(union(area, box(area.left, area.top, area.left + scrollWidth, area.top + scrollHeight)), clip);
  }

  #line(element, role, area, side, { behind, clip }) {
    this.#count++;
    return { element, role, name: "", attributes: {}, children: [], area, side, behind, clip };
  }

  #describe(line) {
    const { element, role, attributes } = line;
    line.name = nameOf(element, role);
    line.value = valueOf(element, role);
    line.states = statesOf(element, role);
    line.kind = kindOf(element);
    line.hasRef = isControl(role);
    if (element === this.#focus) line.states.unshift("focused");
    if (element === this.modal) line.states.push("modal");
    if (role === "slider" && limitsOf(element).every(Boolean)) attributes.range = limitsOf(element).join("..");
    if (isInput(element, "file", ...Object.keys(FORMATS))) attributes.type = element.type;
    if (line.states.includes("invalid") && element.validationMessage) attributes.error = element.validationMessage;
    if (line.kind === "text" && element === this.#focus && !isSecret(element)) {
      const { head, selected } = selectionIn(element);
      line.selectionStart = selected ? head.length : 0;
      if (selected) attributes.selection = selected;
    }
    if (!line.name && line.hasRef && !isEditor(element)) attributes.hint = hintOf(element);
    return line;
  }

  #visitKnown(line, style, isPressable, lines, context) {
    const { element, role } = this.#describe(line);
    const isSmall = line.area.height < innerHeight;
    if (line.kind === "frame") {
      Object.assign(line, { hasRef: true, frame: frameGeometry(element, line.clip), isWanted: context.all || this.reach.entered.has(element) });
    } else if (isDropDown(element)) {
      line.children = this.#options(line, context);
    } else if (role === "img") {
      line.hasRef = isPressable || fits(element, "canvas, video, audio");
      if (line.name ? fits(element, "canvas") : line.hasRef) line.attributes.hint = element.localName === "img" ? hintOf(element) : element.localName;
      if (isEmpty(line.area) || (!line.hasRef && (!line.name || context.isDecor))) return;
    } else if (line.kind !== "text" && element.localName !== "input") {
      const all = context.all || (isSmall && !CONTAINERS.has(role)) || this.reach.matches(line.name);
      const inControl = context.inControl || (isControl(role) && role !== "treeitem");
      this.#fill(line, style, { ...context, all, inControl });
      if (CONTAINERS.has(role)) {
        if (!line.children.length && !line.name && role !== "dialog") return lines.close();
        line.folded = role === "list" && !line.name && !scrolls(element, style, true);
        line.hasRef = !!line.name || !["menubar", "tablist", "toolbar", "alert", "status"].includes(role);
      } else if (ENTRIES.has(role)) {
        line.hasRef = true;
        finishEntry(line, isPressable && (role === "row" || !line.children.some((inner) => inner.hasRef)));
      } else if (CELLS.has(role)) {
        const isOwnTarget = (isPressable || role === "gridcell" && element.hasAttribute("tabindex")) && !line.children.some((inner) => inner.hasRef);
        this.#nameCell(Object.assign(line, { hasRef: true, folded: !isOwnTarget }));
        if (isOwnTarget && !line.name) line.attributes.hint = hintOf(element);
      } else {
        line.hasRef ||= isPressable;
        this.#finishCaptioned(line);
      }
    }
    if (isEmpty(line.area) && !line.children.length && !line.name) return;
    if (role === "link" && isInline(style)) lines.inline(line, line.shownText ?? "", context);
    else lines.add(line);
  }

  /** A tooltip does not take the place of a cell's text, and a label does not hide it. */
  #nameCell(line) {
    const shown = entryText(line.element);
    const isLabelled = line.name && fits(line.element, "[aria-label], [aria-labelledby]");
    if (!isLabelled) line.name = shown || line.name;
    else if (hasWords(shown) && !fold(line.name).includes(fold(shown))) line.attributes.text = shown;
  }

  /** Its text is its name. What it shows is told only where it has been given another. */
  #finishCaptioned(line) {
    const shown = visibleText(line.element, LONGEST_NAME, (inner) => fits(inner, `${SUBITEMS}, [role=menu], ul`));
    const edges = line.element.textContent;
    line.shownText = `${/^\s/.test(edges) ? " " : ""}${shown}${/\s$/.test(edges) ? " " : ""}`;
    if (!line.name && line.value === undefined && shown) {
      line.name = shown;
      delete line.attributes.hint;
    }
    const isLabelled = fits(line.element, "[aria-label], [aria-labelledby]") || labelsOf(line.element).length > 0;
    const isRenamed = isLabelled && line.value === undefined;
    if (isRenamed && hasWords(shown) && !fold(line.name).includes(fold(shown))) line.attributes.text = shown;
    foldText(line);
    for (const inner of ownLines(line)) if (!inner.hasRef) inner.folded = true;
    for (const inner of line.children) inner.isCaption = !inner.children.length && !inner.hasRef && inner.name === line.name;
    // A heading, or plain words that listen for clicks, can still be found as text.
    if (isControl(roleOf(line.element))) line.children = line.children.filter((inner) => !inner.isCaption);
  }

  /** A plain element that takes clicks is a button, unless it only hears those of what is inside it. */
  #visitClickable(line, style, lines, context) {
    const { element } = line;
    this.#fill(line, style, { ...context, all: true });
    const inner = [...descendants(line.children)];
    const holdsControls = inner.some((part) => part.hasRef);
    const text = visibleText(element, LONGEST_ENTRY);
    if (!holdsControls && text.length <= LONGEST_ENTRY) {
      this.#finishCaptioned(this.#describe(line));
      return isInline(style) ? lines.inline(line, line.shownText, context) : lines.add(line);
    }
    const hasOwnText = [...ownLines(line)].some((part) => part.role === "text" && !part.folded);
    const isEntry = hasOwnText && text.length <= LONGEST_ENTRY && !inner.some((part) => FIELDS.has(part.role) || ENTRIES.has(part.role));
    if (!isEntry) return line.children.forEach((part) => lines.add(part));
    line.role = "listitem";
    finishEntry(Object.assign(this.#describe(line), { hasRef: true }), true);
    lines.add(line);
  }

  #visitPlain(element, style, lines, context, start) {
    const isWord = style.display === "inline-block" && fits(element, "code, kbd, samp, var, abbr, time, mark");
    if ((isInline(style) || isWord) && element.localName !== "label" && !(element instanceof SVGElement)) {
      const gap = () => style.standsApart && lines.space();
      gap();
      this.#visitChildren(element, style, lines, context);
      return gap();
    }
    const first = lines.close().length;
    this.#visitChildren(element, style, lines, context);
    const count = lines.close().length - first;
    if (count && count <= 12 && !context.inControl && isCard(element, lines.items.slice(first))) {
      const card = Object.assign(start("listitem"), { hasRef: true, children: lines.items.splice(first) });
      finishEntry(card, false);
      lines.add(card);
    }
  }

  #fill(line, style, context) {
    const [lines, before] = [new Lines(this.#slots), { ...this.omitted }];
    this.#visitChildren(line.element, style, lines, context);
    line.children = lines.close();
    const unread = Object.entries(before).map(([side, count]) => [side, this.omitted[side] - count]);
    if (unread.some(([, count]) => count)) line.unread = Object.fromEntries(unread);
  }

  #visitChildren(element, style, lines, context) {
    if (style.all.contentVisibility === "hidden") return;
    if (shadowOf(element)) watch(shadowOf(element));
    for (const child of this.#childrenInReach(element, context)) {
      if (isElement(child)) this.#visit(child, lines, context);
      else if (!isText(child)) continue;
      else if (!context.keepsLines && !/\S/.test(child.data)) lines.space();
      else if (style.hasLegibleText) this.#visitText(child, element, lines, context);
    }
  }

  #childrenInReach(element, { all, clip }) {
    const children = childrenOf(element);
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

  #visitText(node, parent, lines, context) {
    const area = boxOf(node);
    if (!area.width && !area.height) return lines.space();
    if (sideOf(area, context.clip) && isOffPage(area, parent)) return;
    const isLong = node.length > LONG_TEXT && !context.all;
    lines.text(node, isLong ? visiblePart(node, area, context.clip) : node.data, area, context);
  }

  #options(select, context) {
    const isOpen = select.element === openDropDown();
    if (!isOpen && !this.wantsOptions) return [];
    return [...select.element.options].filter((option) => !option.hidden).map((option) => {
      const line = this.#describe(this.#line(option, "option", select.area, select.side, context));
      return Object.assign(line, { isClosed: !isOpen, isDrawnByBrowser: true });
    });
  }
}

/** The part of a very long text that starts at the top of the clip. */
function visiblePart(node, area, clip) {
  let low = 0, high = area.top < clip.top ? node.length - 1 : 0;
  while (low < high) {
    const middle = (low + high) >> 1;
    scratchRange.setStart(node, middle);
    scratchRange.setEnd(node, Math.min(middle + 2, node.length));
    if (scratchRange.getBoundingClientRect().bottom > clip.top) high = middle;
    else low = middle + 1;
  }
  return (low ? "…" : "") + node.data.slice(low, low + LONG_TEXT);
}

/** The label that is drawn in place of a hidden checkbox or file input, else the element itself. */
function standIn(element) {
  if (!isInput(element, "checkbox", "radio", "file")) return element;
  if (isSeen(element) && areaOf(boxOf(element)) > 4) return element;
  return labelsOf(element).find(isSeen) ?? element;
}

const isStandIn = (element) => element.localName === "label" && !!element.control && standIn(element.control) === element;

/** Where a frame's content lies in this document, and which part of it can be seen, in its own pixels. */
function frameGeometry(frame, clip = viewport()) {
  const area = boxOf(frame);
  const style = styleOf(frame);
  const scale = area.width / frame.offsetWidth || 1;
  const x = area.left + (frame.clientLeft + parseFloat(style.all.paddingLeft)) * scale;
  const y = area.top + (frame.clientTop + parseFloat(style.all.paddingTop)) * scale;
  const inner = box((clip.left - x) / scale, (clip.top - y) / scale, (clip.right - x) / scale, (clip.bottom - y) / scale);
  return { x, y, scale, clip: inner };
}
