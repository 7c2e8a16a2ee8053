// Runs in the page's own world, where a code editor or a terminal keeps its text. `editors.js` is the other end.

/** @param {string} text @param {number} offset */
function positionOf(text, offset) {
  const lines = text.slice(0, offset).split("\n");
  return { line: lines.length - 1, column: lines[lines.length - 1].length };
}

/** @param {string} text @param {number} line @param {number} column */
const offsetOf = (text, line, column) => text.split("\n", line).reduce((sum, each) => sum + each.length + 1, column);

/** @param {any} editor @returns {EditorAdapter} */
function monaco(editor) {
  const text = () => editor.getValue({ lineEnding: "\n" });
  return {
    text,
    selection() {
      const range = editor.getSelection();
      return [range.getStartPosition(), range.getEndPosition()].map((at) =>
        offsetOf(text(), at.lineNumber - 1, at.column - 1),
      );
    },
    select(start, end) {
      const [from, to] = [positionOf(text(), start), positionOf(text(), end)];
      editor.setSelection({
        ...{ startLineNumber: from.line + 1, startColumn: from.column + 1 },
        ...{ endLineNumber: to.line + 1, endColumn: to.column + 1 },
      });
      editor.revealLineInCenterIfOutsideViewport(to.line + 1, 1);
    },
    insert(text) {
      editor.pushUndoStop();
      editor.executeEdits("keyboard", [{ range: editor.getSelection(), text, forceMoveMarkers: true }]);
      editor.setPosition(editor.getSelection().getEndPosition());
      editor.pushUndoStop();
      editor.revealPosition(editor.getPosition(), 1);
    },
    isReadOnly: () => !!editor.getRawOptions().readOnly,
  };
}

/** @param {any} editor @returns {EditorAdapter} */
const codemirror5 = (editor) => ({
  text: () => editor.getValue("\n"),
  selection: () => ["from", "to"].map((side) => editor.indexFromPos(editor.getCursor(side))),
  select: (start, end) => editor.setSelection(editor.posFromIndex(start), editor.posFromIndex(end)),
  insert: (text) => editor.replaceSelection(text, "end", "paste"),
  isReadOnly: () => editor.isReadOnly(),
});

/** @param {any} view @returns {EditorAdapter} */
const codemirror6 = (view) => ({
  text: () => view.state.doc.toString(),
  selection: () => [view.state.selection.main.from, view.state.selection.main.to],
  select: (anchor, head) => view.dispatch({ selection: { anchor, head }, scrollIntoView: true }),
  insert: (text) =>
    view.dispatch(view.state.replaceSelection(text), { userEvent: "input.paste", scrollIntoView: true }),
  isReadOnly: () => view.state.readOnly || !view.contentDOM.isContentEditable,
});

/** @param {any} editor @returns {EditorAdapter} */
function ace(editor) {
  const text = () => editor.session.doc.getAllLines().join("\n");
  return {
    text,
    selection() {
      const { start, end } = editor.getSelectionRange();
      return [start, end].map(({ row, column }) => offsetOf(text(), row, column));
    },
    select(...offsets) {
      const [start, end] = offsets
        .map((at) => positionOf(text(), at))
        .map(({ line, column }) => ({ row: line, column }));
      editor.exitMultiSelectMode?.();
      editor.selection.setRange({ start, end });
      editor.renderer.scrollCursorIntoView();
    },
    insert(text) {
      editor.selection.moveToPosition(editor.session.replace(editor.getSelectionRange(), text));
      editor.renderer.scrollCursorIntoView();
    },
    isReadOnly: () => editor.getReadOnly(),
  };
}

/** @param {any} terminal @returns {EditorAdapter} */
function xterm(terminal) {
  const core = terminal._core ?? terminal;
  /** @param {number} first @param {number} end */
  function rows(first, end) {
    const { lines } = core.buffer;
    let text = "";
    for (let at = first; at < Math.min(end, lines.length); at++) {
      const goesOn = at + 1 < lines.length && lines.get(at + 1).isWrapped;
      text += lines.get(at).translateToString(!goesOn) + (goesOn ? "" : "\n");
    }
    return text;
  }
  return {
    text: () => rows(0, Infinity).replace(/ +$/gm, "").trimEnd(),
    isReadOnly: () => false,
    screen: () => [0, core.rows].map((below) => rows(0, core.buffer.ydisp + below).split("\n").length - 1),
  };
}

/**
 * Monaco and xterm.js leave no way from their elements to their objects, so those are searched for with `is`.
 * @type {Record<string, { adapt(editor: any): EditorAdapter, of?(root: any): any, is?(each: any, root: any): any }>}
 */
const FAMILIES = {
  monaco: { adapt: monaco, is: (each, root) => "executeEdits" in each && each.getDomNode() === root },
  codemirror5: { adapt: codemirror5, of: (root) => root.CodeMirror },
  codemirror6: {
    adapt: codemirror6,
    of(root) {
      const { cmTile, cmView } = root.querySelector(".cm-content");
      return cmTile?.root?.view ?? cmView?.view;
    },
  },
  ace: { adapt: ace, of: (root) => root.env?.editor },
  xterm: { adapt: xterm, is: (each, root) => "buffer" in each && each.element === root },
};
const MOST_OBJECTS = 300_000;

/** @template T @param {() => T} run */
function attempt(run) {
  try {
    return run();
  } catch {
    return undefined;
  }
}

/**
 * The objects whose methods listen for these events. The server has those listeners tell them meanwhile.
 * @param {Element} root @param {string[]} events
 */
function ownersOfListeners(root, events) {
  const owners = new Set();
  const hear = (/** @type {Event} */ event) => owners.add(/** @type {CustomEvent} */ (event).detail);
  addEventListener("computer-use-owner", hear);
  for (const element of [root, ...root.querySelectorAll(":scope > *, :scope > * > *")]) {
    for (const type of events) element.dispatchEvent(new WheelEvent(type));
  }
  removeEventListener("computer-use-owner", hear);
  return owners;
}

/**
 * The nearest such object that they lead to. No getter is run on the way.
 * @param {Set<any>} objects @param {(each: any) => unknown} isWanted
 */
function search(objects, isWanted) {
  /** @param {any} each */
  const partsOf = (each) =>
    each instanceof Map || each instanceof Set
      ? [...each.values()]
      : Object.values(Object.getOwnPropertyDescriptors(each)).map(({ value }) => value);
  for (const each of objects) {
    if (attempt(() => isWanted(each))) return each;
    const isOwn = attempt(() => !(each instanceof Node || each === window || ArrayBuffer.isView(each)));
    if (!isOwn || objects.size > MOST_OBJECTS) continue;
    for (const part of attempt(() => partsOf(each)) ?? []) if (part && typeof part === "object") objects.add(part);
  }
  return undefined;
}

/**
 * From now on the field answers for its editor. Gives the editor's element if it needs a search, with `events`.
 * @param {Element} field @param {string} family @param {string} rootSelector @param {string[] | undefined} events
 */
export function attach(field, family, rootSelector, events) {
  const { adapt, of, is } = FAMILIES[family];
  const root = /** @type {Element} */ (field.closest(rootSelector));
  if (is && !events) return root;
  const editor =
    is && events ? search(ownersOfListeners(root, events), (each) => is(each, root)) : attempt(() => of?.(root));
  if (!editor) return undefined;
  const adapter = /** @type {Record<string, (...parameters: unknown[]) => unknown>} */ (adapt(editor));
  field.addEventListener("computer-use-ask", (event) => {
    const [name, ...parameters] = JSON.parse(/** @type {CustomEvent} */ (event).detail);
    const detail = attempt(() => JSON.stringify(adapter[name](...parameters) ?? null));
    field.dispatchEvent(new CustomEvent("computer-use-answer", { detail, composed: true }));
  });
  return undefined;
}
