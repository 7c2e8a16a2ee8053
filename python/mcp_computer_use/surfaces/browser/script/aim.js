// Finding a point at which an element can be hit, scrolling, and stopping input that would miss.

const POINTER_EVENTS = ["pointerdown", "mousedown", "pointerup", "mouseup", "click", "auxclick", "dblclick", "contextmenu"];
const KEY_EVENTS = ["keydown", "keypress", "beforeinput", "keyup"];
const INTERACTIVE = "a[href], button, input, select, textarea, summary, [role=button], [role=link], [role=checkbox], [role=menuitem], [role=option], [role=treeitem], [role=switch]";

let guard = null;

function boxesOf(id) {
  const texts = entryOf(id).texts?.map((text) => text.deref()).filter((text) => text?.isConnected);
  const element = placeOf(elementOf(id));
  const contents = (node) => (scratchRange.selectNodeContents(node), [...scratchRange.getClientRects()]);
  const boxes = texts?.length ? texts.slice(0, 20).flatMap(contents) : [...element.getClientRects(), ...contents(element).slice(0, 20)];
  return boxes.filter((area) => !isEmpty(area));
}

/** A label that has all of its entry's words is that entry. */
function standsForAnother(element, target) {
  if (fits(element, "[role=radio], [role=tab], [role=combobox], [role=slider]")) return true;
  return element.localName === "label" && !!element.control && visibleText(element) !== visibleText(target);
}

/** Whether a click on `hit` is a click on the target, and not on something over it or a control inside it. */
function reaches(id, hit, strictly = true) {
  const target = elementOf(id);
  const labels = labelsOf(target);
  for (const element of lineage(hit)) {
    if (element === target || labels.includes(element)) return true;
    const isOwnControl = fits(element, INTERACTIVE) || (listening.has(element) && numbers.get(element)?.[0]);
    if (strictly && encloses(target, element) && (isOwnControl || standsForAnother(element, target))) return false;
    if (strictly && fits(element, "a[href], button") && labels.some((label) => encloses(label, element))) return false;
  }
  // What takes no pointer events leaves them to its parent. A disabled button does so too.
  const isPassive = entryOf(id).texts || isDisabled(target) || !isControl(roleOf(target));
  return !!hit && !!isPassive && styleOf(target).all.pointerEvents === "none" && encloses(hit, target);
}

function freePoint(id) {
  const SPOTS = [[0.5, 0.5], [0.2, 0.5], [0.8, 0.5], [0.5, 0.15], [0.5, 0.85], [0.05, 0.1], [0.95, 0.9]];
  const boxes = boxesOf(id).map((area) => overlap(area, viewport())).filter((area) => !isEmpty(area));
  const points = boxes.slice(0, 8).flatMap(({ left, top, right, bottom }) =>
    SPOTS.map(([x, y]) => ({ x: left + (right - left) * x, y: top + (bottom - top) * y })),
  );
  const free = (strictly) => points.find(({ x, y }) => reaches(id, elementAt(x, y), strictly));
  // A tab or a cell may consist of nothing but its link. A row's only button is not the row.
  const controls = elementOf(id).querySelectorAll(INTERACTIVE);
  const isWrapper = controls.length === 1 && visibleText(controls[0]) === visibleText(elementOf(id));
  // The padding around a tab's or a menu item's link is often dead.
  const prefersLink = isWrapper && fits(elementOf(id), "[role=tab], [role=menuitem]");
  const onLink = prefersLink && points.find(({ x, y }) => encloses(controls[0], elementAt(x, y)));
  return { point: onLink || (free(true) ?? (isWrapper ? free(false) : undefined)), first: points[0] };
}

function isCutOff(id) {
  let clip = viewport();
  for (const pane of lineage(parentOf(placeOf(elementOf(id))))) {
    if (clipsContent(pane, styleOf(pane))) clip = overlap(clip, boxOf(pane));
  }
  const [area] = boxesOf(id);
  return !area || areaOf(overlap(area, clip)) < Math.min(areaOf(area), areaOf(clip)) / 2 || isEmpty(clip);
}

function reveal(id, block = "center") {
  placeOf(elementOf(id)).scrollIntoView({ block, inline: "nearest", behavior: "instant" });
}

/** A point of this document at which the element can be hit, after scrolling if need be. */
function aim(id, mustScroll) {
  const position = () => JSON.stringify(boxOf(placeOf(elementOf(id))));
  const start = position();
  if (mustScroll || (isCutOff(id) && !freePoint(id).point)) reveal(id);
  let { point, first } = freePoint(id);
  const panes = [...lineage(elementOf(id))].map((pane) => [pane, pane.scrollLeft, pane.scrollTop]);
  // A bar that sticks to an edge covers only some positions.
  for (const block of ["center", "end", "start"]) {
    if (point) break;
    reveal(id, block);
    point = freePoint(id).point;
  }
  if (point) return { ...point, scrolled: position() !== start };
  for (const [pane, left, top] of panes) pane.scrollTo({ left, top, behavior: "instant" });
  if (!first) throw new Refusal("LOCATOR_FAILED", "has no area on screen that could be hit", "use the keyboard, or its action press");
  throw coveredBy(elementAt(first.x, first.y));
}

/** Whether what lies over a field is its own label, placeholder or chosen value. */
function isUnderItsOwnWidget(id) {
  const { left, top, width, height } = boxOf(elementOf(id));
  const hit = elementAt(left + width / 2, top + height / 2);
  const widget = [...lineage(elementOf(id))].find((element) => encloses(element, hit));
  return !!widget && widget !== document.body && boxOf(widget).height <= Math.max(3 * height, 80);
}

function coveredBy(hit) {
  const cover = [...lineage(hit)].find((element) => isControl(roleOf(element)) || roleOf(element)?.endsWith("dialog")) ?? hit;
  const name = cover && (nameOf(cover, roleOf(cover)) || visibleText(cover, LONGEST_CAPTION) || hintOf(cover));
  const caption = cover ? `${roleOf(cover) ?? "an element"} ${JSON.stringify(name.slice(0, LONGEST_CAPTION))}` : "something";
  return new Refusal("NOT_ACTIONABLE", `is covered by ${caption}`, "close or move what covers it");
}

/** A point of a frame as a point of this document, or a `refusal` that names what covers it. */
function throughFrame(id, point) {
  const frame = elementOf(id);
  const { x, y, scale } = frameGeometry(frame);
  const outer = { x: x + point.x * scale, y: y + point.y * scale };
  const hit = elementAt(outer.x, outer.y);
  return hit === frame ? outer : { refusal: coveredBy(hit).message };
}

/** The numbered lines under a point, innermost first, and the point in the frame that may lie there. */
function linesAt(x, y) {
  const hit = elementAt(x, y);
  const holdsPoint = (id) => boxesOf(id).some((area) => x >= area.left && x <= area.right && y >= area.top && y <= area.bottom);
  const ids = [...lineage(hit)].flatMap((element) => {
    const [own, ...runs] = numbers.get(element.localName === "label" ? (element.control ?? element) : element) ?? [];
    return [...runs.filter((id) => isLive(known.get(id)) && holdsPoint(id)), own].filter(Boolean);
  });
  const frame = hit && isFrame(hit) && frameGeometry(hit);
  return { ids, inner: frame ? { x: (x - frame.x) / frame.scale, y: (y - frame.y) / frame.scale } : null };
}

/** The page may move between our look and the press. Then the press is kept from whatever took the place. */
function guardPointer(id, { x, y }) {
  const hit = elementAt(x, y);
  // On a page with no doctype, a bare :hover matches links only.
  if (!reaches(id, hit, false) || !fits(hit, ":is(:hover)")) return false;
  let verdict;
  setGuard(POINTER_EVENTS, (event) => (verdict ??= isLive(known.get(id)) && reaches(id, elementAt(event.clientX, event.clientY), false)));
  return true;
}

/** Keeps text from a field that takes the focus meanwhile. A field that is drawn anew is not another. */
function guardKeys(id) {
  const field = elementOf(id);
  const name = nameOf(field, roleOf(field));
  const isSame = (element) => element === field || (!field.isConnected && nameOf(element, roleOf(element)) === name);
  setGuard(KEY_EVENTS, (event) => event.type === "keyup" || isSame(focusedElement()));
}

function setGuard(types, allows) {
  dropGuard();
  const current = (guard = { stop: new AbortController(), blocked: false });
  const check = (event) => {
    if (!event.isTrusted || allows(event)) return;
    current.blocked = true;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  for (const type of types) addEventListener(type, check, { capture: true, signal: current.stop.signal });
}

/** Whether the guard blocked anything. */
function dropGuard() {
  const blocked = guard?.blocked ?? false;
  guard?.stop.abort();
  guard = null;
  return blocked;
}

function mainPane(vertically) {
  const votes = new Map();
  for (const x of [0.2, 0.4, 0.6, 0.8]) {
    for (const y of [0.15, 0.4, 0.6, 0.85]) {
      const pane = paneAround(elementAt(x * innerWidth, y * innerHeight), vertically);
      if (pane) votes.set(pane, (votes.get(pane) ?? 0) + 1);
    }
  }
  const modal = modalDialog();
  const shown = [...known.values()].slice(-500).filter(isLive).map((entry) => entry.element.deref());
  const small = shown.filter((element) => (!modal || encloses(modal, element)) && scrolls(element, styleOf(element), vertically));
  const ranked = [...votes].sort((a, b) => b[1] - a[1]).map(([pane]) => pane);
  return (modal && (ranked.find((pane) => pane !== document.scrollingElement) ?? small[0])) ?? ranked[0] ?? small[0];
}

function paneAround(start, vertically) {
  const pane = [...lineage(start)].find((element) => scrolls(element, styleOf(element), vertically));
  const page = document.scrollingElement;
  const room = page && (vertically ? page.scrollHeight - page.clientHeight : page.scrollWidth - page.clientWidth);
  return pane ?? (room > 1 ? page : null);
}

/** Whether the pane moved, or null if there is none. A little of each page stays in view. */
function scroll(id, direction, pages) {
  const vertically = direction === "up" || direction === "down";
  const pane = id ? paneAround(elementOf(id), vertically) : mainPane(vertically);
  if (!pane) return null;
  const distance = pages * 0.9 * (direction === "up" || direction === "left" ? -1 : 1);
  const before = [pane.scrollLeft, pane.scrollTop].join();
  noteInput();
  pane.scrollBy({ ...(vertically ? { top: distance * pane.clientHeight } : { left: distance * pane.clientWidth }), behavior: "instant" });
  return before !== [pane.scrollLeft, pane.scrollTop].join();
}
