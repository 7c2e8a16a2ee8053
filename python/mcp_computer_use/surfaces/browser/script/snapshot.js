// A walk's lines as the server takes them: flat, numbered, and without their elements.

let lastProbe = null;

function modalDialog() {
  const dialogs = [...searched(document, "dialog, [aria-modal]")].filter((each) => fits(each, 'dialog:modal, [aria-modal="true"]'));
  const own = [...lineage(focusedElement())].find((element) => fits(element, ":modal"));
  const isOnScreen = (dialog) => dialog.checkVisibility({ opacityProperty: true }) && isSeen(dialog) && !sideOf(boxOf(dialog), viewport());
  // Consent banners often claim to be modal and block nothing.
  const blocks = (dialog) => dialog.matches(":modal") || isBackdropped(dialog);
  return own ?? dialogs.findLast((dialog) => isOnScreen(dialog) && blocks(dialog));
}

function isBackdropped(dialog) {
  return [[0.02, 0.5], [0.98, 0.5], [0.5, 0.02], [0.5, 0.98]].every(([x, y]) => {
    const hit = elementAt(x * innerWidth, y * innerHeight);
    if (!hit || hit === document.documentElement || encloses(dialog, hit)) return true;
    const covers = (element) => styleOf(element).position !== "static" && areaOf(overlap(boxOf(element), viewport())) > 0.9 * areaOf(viewport());
    return covers(hit) && !hit.textContent.replace(dialog.textContent, "").trim();
  });
}

/**
 * `pins` are wanted wherever they are, `roots` with all that is in them, and `names` wherever they may be.
 * `clip` is the part of a frame that can be seen.
 */
function snapshot({ clip, pins = [], roots = [], names = null, all = false, options = false, frames = false, probeAgain = false }) {
  if (probeAgain) probed = new WeakSet();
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
  return {
    title: document.title,
    status: performance.getEntriesByType("navigation")[0]?.responseStatus ?? 0,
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

/** Where an element is drawn. */
const placeOf = (element) => (element.localName === "option" && isDropDown(element.closest("select") ?? element) ? element.closest("select") : standIn(element));

function flatten(lines, parent = null, flat = []) {
  for (const line of lines) {
    Object.assign(line, { parent, depth: parent ? parent.depth + 1 : 0 });
    flat.push(line);
    flatten(line.children, line, flat);
    if (line.children.some((child) => !child.side)) line.side = null;
  }
  return flat;
}

function exportLine(line, ambient) {
  const { id, depth, role, name, value, states, area, element } = line;
  const attributes = Object.entries(line.attributes ?? {}).filter(([, text]) => text);
  const changes = (source) => (line.texts ? line.texts.some((text) => text.parentNode === source) : element.contains(source));
  return {
    id, depth, role, name, value,
    states: states?.length ? states : undefined,
    attributes: attributes.length ? Object.fromEntries(attributes) : undefined,
    area: line.isDrawnByBrowser ? undefined : [area.left, area.top, area.right - area.left, area.bottom - area.top].map(Math.round),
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
