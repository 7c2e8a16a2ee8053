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
  /** @param {number} first @param {number} end */
  function rows(first, end) {
    let text = "";
    for (let at = first; at < end; at++) {
      const goesOn = terminal.buffer.active.getLine(at + 1)?.isWrapped;
      text += (terminal.buffer.active.getLine(at)?.translateToString(!goesOn) ?? "") + (goesOn ? "" : "\n");
    }
    return text.trimEnd();
  }
  return {
    text: () => rows(0, terminal.buffer.active.length),
    isReadOnly: () => false,
    screen: () => rows(terminal.buffer.active.viewportY, terminal.buffer.active.viewportY + terminal.rows),
  };
}

/**
 * Monaco and xterm.js leave no way from their elements to their objects, so those are searched for.
 * @type {Record<string, { adapt(editor: any): EditorAdapter, member?: string, of(root: any, found: any[]): any }>}
 */
const FAMILIES = {
  monaco: {
    adapt: monaco,
    member: "executeEdits",
    of: (root, found) => found.find((each) => attempt(() => each.getDomNode() === root)),
  },
  codemirror5: { adapt: codemirror5, of: (root) => root.CodeMirror },
  codemirror6: {
    adapt: codemirror6,
    of(root) {
      const { cmTile, cmView } = root.querySelector(".cm-content");
      return cmTile?.root?.view ?? cmView?.view;
    },
  },
  ace: { adapt: ace, of: (root) => root.env?.editor },
  xterm: {
    adapt: xterm,
    member: "loadAddon",
    of: (root, found) => found.find((each) => attempt(() => each.element === root && each.buffer.active)),
  },
};

/** @template T @param {() => T} run */
function attempt(run) {
  try {
    return run();
  } catch {
    return undefined;
  }
}

/** @type {WeakRef<object>[]} */
let candidates = [];

/**
 * Keeps those of the page's objects that may be editors.
 * @param {object[]} objects
 */
export function sift(objects) {
  const members = Object.values(FAMILIES).flatMap(({ member }) => member ?? []);
  const isEditor = (/** @type {object} */ each) => attempt(() => members.some((member) => member in each));
  candidates = objects.filter(isEditor).map((each) => new WeakRef(each));
}

/**
 * From now on the field answers for its editor. Whether a search of the page's objects is needed first.
 * @param {Element} field @param {string} family @param {string} rootSelector
 */
export function attach(field, family, rootSelector) {
  const { adapt, member, of } = FAMILIES[family];
  const found = candidates.flatMap((each) => each.deref() ?? []);
  const editor = attempt(() => of(field.closest(rootSelector), found));
  if (!editor) return !!member;
  const adapter = /** @type {Record<string, (...parameters: unknown[]) => unknown>} */ (adapt(editor));
  field.addEventListener("computer-use-ask", (event) => {
    const [name, ...parameters] = JSON.parse(/** @type {CustomEvent} */ (event).detail);
    const detail = attempt(() => JSON.stringify(adapter[name](...parameters) ?? null));
    field.dispatchEvent(new CustomEvent("computer-use-answer", { detail }));
  });
  return false;
}
