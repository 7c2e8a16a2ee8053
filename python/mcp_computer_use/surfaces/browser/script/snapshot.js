// A walk's lines as the server takes them: flat, numbered, and without their elements.

import { activity } from "./activity.js";
import { aria, headingLevel } from "./aria.js";
import { overlap, viewport } from "./boxes.js";
import { everywhere, memoised, searched } from "./cache.js";
import { partsUnseen } from "./coverage.js";
import { encloses, firstWords, fits, focusedElement, lineage, nearest } from "./dom.js";
import { findEditors, hookFor } from "./editors.js";
import { elementOf, identify, isLive, known } from "./identity.js";
import { placeOf } from "./labels.js";
import { boxOf, styleOf } from "./layout.js";
import { hasEmptyMain, loaderCount } from "./loaders.js";
import { floaters, modalDialog } from "./modal.js";
import { countNewFields } from "./new_fields.js";
import { forgetProbed } from "./probe.js";
import { Reach } from "./reach.js";
import { CONTAINERS, FRAMES, isControl, suggests } from "./roles.js";
import { isInferred } from "./states.js";
import { squeeze } from "./strings.js";
import { countUndrawnRows } from "./undrawn_rows.js";
import { Walk } from "./walk.js";

/** A press on one of these adds it to the choice or takes it away. */
const TOGGLES = "[aria-multiselectable=true] *, [role$=checkbox], [type=checkbox], :has([type=checkbox])";

/** @type {Walk["unprobed"] | null} */
let lastProbe = null;

export const latestProbe = () => lastProbe;

/** @param {SnapshotRequest} request @returns {PageSnapshot} */
export function snapshot({
  clip,
  pins = [],
  roots = [],
  names = null,
  all = false,
  options = false,
  frames = false,
  tellsFloating = false,
  probeAgain = false,
}) {
  if (probeAgain) forgetProbed();
  findEditors();
  const reach = new Reach();
  const floating = document.documentElement && floaters();
  if (floating) {
    reach.pinFloaters(floating);
    if (all) reach.take(document.documentElement);
    else if (names) reach.seek(names);
    if (frames) for (const frame of document.querySelectorAll(FRAMES)) reach.pin(frame);
  }
  for (const id of [...pins, ...roots]) {
    const entry = known.get(id);
    if (isLive(entry)) reach[roots.includes(id) ? "take" : "pin"](placeOf(elementOf(id)));
    else if (entry && document.documentElement) reach.seek([entry.name]);
  }
  const modal = modalDialog(floating?.found);
  reach.pin(modal);
  const walk = new Walk(reach, modal, options);
  const lines = flatten(walk.run(clip ? overlap(clip, viewport()) : viewport()));
  identify(lines);
  lastProbe = walk.unprobed;
  const { ambient, noisy, newFeeds, changeCount, timerMs } = activity();
  const parts = partsUnseen();
  countUndrawnRows(parts, walk, lines);
  const holdingAmbient = new Set(ambient.flatMap((source) => [...lineage(/** @type {Element} */ (source))]));
  const surroundings = {
    ambient: new Set(ambient),
    holdingAmbient,
    noisy,
    newFeeds,
    parts,
    isOpenPopup: memoised(isOpenPopup),
  };
  const focus = focusedElement();
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return {
    title: document.title,
    // A script may have gone on to another address since.
    status: navigation?.name.split("#")[0] === location.href.split("#")[0] ? navigation.responseStatus : 0,
    scroll: [scrollX, scrollY],
    size: [innerWidth, innerHeight],
    url: location.href,
    is_pdf: document.contentType === "application/pdf",
    parsing: document.readyState === "loading",
    lines: lines.map((line) => {
      const exported = exportLine(line, surroundings);
      if (tellsFloating && floats(line, known.get(pins[0])?.element.deref())) exported.floats = true;
      return exported;
    }),
    omitted: walk.omitted,
    is_full: walk.isFull,
    is_too_deep: walk.isTooDeep,
    is_noisy: noisy.length > 0,
    parts: parts.map(({ id, reason, detail }) => ({ id, reason, detail })),
    busy_count: [...searched(document, '[aria-busy="true"]')].filter((each) => each.checkVisibility()).length,
    loader_count: loaderCount(lines),
    has_empty_main: hasEmptyMain(lines),
    field_count: countNewFields(),
    change_count: changeCount,
    timer_ms: timerMs,
    unprobed: walk.unprobed.elements.length,
    focus: lines.find((line) => line.element === focus && !line.slot)?.id,
  };
}

/**
 * Whether it lies in a pop-up, which is larger than an icon or a message that is laid over a field.
 * @param {Line} line @param {Element | undefined} control What has opened it, and so is not in it.
 */
function floats({ element, hasRef }, control) {
  const floater = [...lineage(element)].find(
    (outer) => styleOf(outer).floats && boxOf(outer).height > 28 && boxOf(outer).width > 50,
  );
  // Some libraries call every pop-up a tooltip.
  const isMessage = !hasRef && nearest(element, "[role=tooltip], [role=alert]");
  return !!floater && !isMessage && !(control && encloses(floater, control));
}

/** @param {Line[]} lines @param {FlatLine | null} parent @param {FlatLine[]} flat */
function flatten(lines, parent = null, flat = []) {
  for (const line of /** @type {FlatLine[]} */ (lines)) {
    Object.assign(line, { parent, depth: parent ? parent.depth + 1 : 0 });
    flat.push(line);
    flatten(line.children, line, flat);
    if (line.children.some((child) => !child.side)) line.side = null;
  }
  return flat;
}

/**
 * A sidebar may be a menu too, but nothing has opened it.
 * @param {Element | undefined} list
 */
function isOpenPopup(list) {
  const floats = [...lineage(list)].slice(0, 4).some((outer) => styleOf(outer).floats);
  return floats && everywhere("[aria-haspopup]").some((opener) => aria(opener, "expanded") === "true");
}

/**
 * A tree may draw all of its items side by side, and tell their depth by their indent alone.
 * @param {Element} element @param {string} role
 */
function levelOf(element, role) {
  if (role === "heading") return headingLevel(element);
  if (role !== "treeitem" && !(role === "row" && aria(element, "level"))) return undefined;
  return Math.round(Number(aria(element, "level") ?? boxOf(firstWords(element) ?? element).left)) || 0;
}

/** @param {FlatLine} line @param {Surroundings["ambient"]} ambient */
const steadyTexts = (line, ambient) =>
  line.texts?.filter((text) => !ambient.has(text.parentNode)).map((text) => squeeze(text.data));

/** @param {FlatLine} line @param {Surroundings} surroundings @returns {ExportedLine} */
function exportLine(line, { ambient, holdingAmbient, noisy, newFeeds, parts, isOpenPopup }) {
  const { id, depth, role, name, value, states, area, element } = line;
  const attributes = Object.entries(line.attributes ?? {}).filter(([, text]) => text);
  const inside = parts.filter((part) => encloses(part.element, element));
  if (!line.slot && inside.some((part) => part.element === element && part.reason === "not_drawn")) {
    attributes.push(["shown", "part"]);
  }
  const changes = line.texts ? line.texts.some((text) => ambient.has(text.parentNode)) : holdingAmbient.has(element);
  /** @param {Node[]} regions */
  const isTextIn = (regions) =>
    regions.some((each) => each.contains(element)) && !isControl(role) && !CONTAINERS.has(role);
  const isChoice = /^(menuitem|option)/.test(role) && !line.isDrawnByBrowser;
  return {
    id,
    depth,
    role,
    name,
    value,
    states: states?.length ? states : undefined,
    attributes: attributes.length ? Object.fromEntries(attributes) : undefined,
    area: line.isDrawnByBrowser
      ? undefined
      : [area.left, area.top, area.right - area.left, area.bottom - area.top].map(Math.round),
    side: line.side ?? undefined,
    is_counted: (line.side && line.isCounted) || undefined,
    kind: line.kind,
    suggests: (line.kind === "text" && suggests(element)) || undefined,
    hook: line.kind === "text" ? hookFor(element) : undefined,
    toggles: role === "checkbox" || (isControl(role) && fits(element, TOGGLES)) || undefined,
    level: levelOf(element, role),
    has_ref: line.hasRef || undefined,
    is_canvas: (role === "img" && element.localName === "canvas") || undefined,
    is_caption: line.isCaption || undefined,
    folded: line.folded || undefined,
    closed: line.isClosed || undefined,
    behind: line.behind || undefined,
    ambient: (!CONTAINERS.has(role) && changes) || undefined,
    steady: changes ? steadyTexts(line, ambient) : undefined,
    noisy: isTextIn(noisy) || undefined,
    in_new_feed: isTextIn(newFeeds) || undefined,
    popup: (isChoice && isOpenPopup(nearest(element, "[role=menu], [role=listbox]"))) || undefined,
    inferred: (states && isInferred(element, role, states)) || undefined,
    inside: inside.length ? inside.map((part) => part.id) : undefined,
    selection_start: line.selectionStart || undefined,
    unread: line.unread,
    frame: line.frame && (!line.side || line.isWanted) ? line.frame : undefined,
  };
}
