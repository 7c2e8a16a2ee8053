// A walk's lines as the server takes them: flat, numbered, and without their elements.

import { ambientElements } from "./activity.js";
import { overlap, viewport } from "./boxes.js";
import { focusedElement } from "./dom.js";
import { elementOf, identify, isLive, known } from "./identity.js";
import { placeOf } from "./labels.js";
import { modalDialog } from "./modal.js";
import { forgetProbed, Probe } from "./probe.js";
import { Reach } from "./reach.js";
import { CONTAINERS, suggests } from "./roles.js";
import { Walk } from "./walk.js";

/** @type {Probe | null} */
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
  probeAgain = false,
}) {
  if (probeAgain) forgetProbed();
  const reach = new Reach();
  if (document.documentElement) {
    reach.pinFloaters();
    if (all) reach.take(document.documentElement);
    else if (names) reach.seek(names);
    if (frames) for (const frame of document.querySelectorAll("iframe, frame")) reach.pin(frame);
  }
  for (const id of [...pins, ...roots]) {
    const entry = known.get(id);
    if (isLive(entry)) reach[roots.includes(id) ? "take" : "pin"](placeOf(elementOf(id)));
    else if (entry && document.documentElement) reach.seek([entry.name]);
  }
  const modal = modalDialog();
  reach.pin(modal);
  const walk = new Walk(reach, modal, options);
  const lines = flatten(walk.run(clip ? overlap(clip, viewport()) : viewport()));
  identify(lines);
  lastProbe = new Probe(walk.unprobed);
  const ambient = ambientElements();
  const focus = focusedElement();
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return {
    title: document.title,
    status: navigation?.responseStatus ?? 0,
    scroll: [scrollX, scrollY],
    size: [innerWidth, innerHeight],
    url: location.href,
    parsing: document.readyState === "loading",
    lines: lines.map((line) => exportLine(line, ambient)),
    omitted: walk.omitted,
    partial: walk.isPartial,
    unprobed: walk.unprobed.length,
    focus: lines.find((line) => line.element === focus && !line.slot)?.id,
  };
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

/** @param {FlatLine} line @param {Node[]} ambient @returns {ExportedLine} */
function exportLine(line, ambient) {
  const { id, depth, role, name, value, states, area, element } = line;
  const attributes = Object.entries(line.attributes ?? {}).filter(([, text]) => text);
  /** @param {Node} source */
  const changes = (source) =>
    line.texts ? line.texts.some((text) => text.parentNode === source) : element.contains(source);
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
    kind: line.kind,
    suggests: (line.kind === "text" && suggests(element)) || undefined,
    has_ref: line.hasRef || undefined,
    is_canvas: (role === "img" && element.localName === "canvas") || undefined,
    is_caption: line.isCaption || undefined,
    folded: line.folded || undefined,
    closed: line.isClosed || undefined,
    behind: line.behind || undefined,
    ambient: (!CONTAINERS.has(role) && ambient.some(changes)) || undefined,
    selection_start: line.selectionStart || undefined,
    unread: line.unread,
    frame: line.frame && (!line.side || line.isWanted) ? line.frame : undefined,
  };
}
