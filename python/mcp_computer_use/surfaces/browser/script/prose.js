// The text of a field or of any element, and the caret and selection in it.

/** An element's text as one string, with the way from its offsets to the tree and back. */
class Prose {
  text = "";
  #pieces = [];
  #breaks = 0;

  constructor(root) {
    this.root = root;
    this.#gather(root);
  }

  #gather(parent) {
    const keepsSpace = styleOf(parent).all.whiteSpaceCollapse !== "collapse";
    for (const node of parent.childNodes) {
      if (isText(node) && node.length && (keepsSpace || /[^ \t\n]/.test(node.data) || boxOf(node).width)) {
        this.#append(node, (keepsSpace ? node.data : node.data.replace(/[\t\n]/g, " ")).replace(/\u00a0/g, " "));
      } else if (node.localName === "br") {
        // The last break of a block only holds it open.
        this.#append(node, node.nextSibling ? "\n" : "");
      } else if (isElement(node) && isRendered(node, styleOf(node))) {
        const isBlock = !styleOf(node).display.startsWith("inline");
        if (isBlock && this.#pieces.length && !this.text.endsWith("\n")) this.#breaks = 1;
        this.#gather(node);
        if (isBlock && this.#pieces.length) this.#breaks = 1;
      }
    }
  }

  #append(node, text) {
    this.text += "\n".repeat(this.#breaks);
    this.#breaks = 0;
    this.#pieces.push({ node, start: this.text.length, end: this.text.length + text.length });
    this.text += text;
  }

  offsetOf(container, offset) {
    const own = this.#pieces.find(({ node }) => node === container);
    if (own) return own.start + offset;
    scratchRange.setStart(container, offset);
    scratchRange.collapse(true);
    const next = this.#pieces.find(({ node }) => scratchRange.comparePoint(node, 0) >= 0);
    return next && container.contains(next.node) ? next.start : (this.#pieces[this.#pieces.indexOf(next) - 1]?.end ?? (next ? 0 : this.text.length));
  }

  pointOf(offset, isStart) {
    const holds = ({ start, end }) => start <= offset && offset <= end;
    const piece = isStart ? this.#pieces.findLast(holds) : this.#pieces.find(holds);
    if (!piece) return [this.root, offset ? this.root.childNodes.length : 0];
    if (isText(piece.node)) return [piece.node, offset - piece.start];
    return [piece.node.parentNode, [...piece.node.parentNode.childNodes].indexOf(piece.node) + offset - piece.start];
  }
}

const caretsPlaced = new WeakSet();
const selectionOf = (element) => element.getRootNode().getSelection?.() ?? getSelection();
const textIn = (element) => (isTextField(element) ? element.value : new Prose(element).text);

/** The text in three parts. Where the caret is not in it, or cannot be read, it counts as at the end. */
function selectionIn(element) {
  let text, start, end;
  if (isTextField(element)) {
    text = element.value;
    [start, end] = [element.selectionStart ?? text.length, element.selectionEnd ?? text.length];
  } else {
    const prose = new Prose(element);
    const selection = selectionOf(element);
    const range = selection.rangeCount ? selection.getRangeAt(0) : null;
    const isInside = range && element.contains(range.commonAncestorContainer);
    text = prose.text;
    start = isInside ? prose.offsetOf(range.startContainer, range.startOffset) : text.length;
    end = isInside ? prose.offsetOf(range.endContainer, range.endOffset) : text.length;
  }
  return { head: text.slice(0, start), selected: text.slice(start, end), tail: text.slice(end) };
}

function setSelection(element, start, end) {
  caretsPlaced.add(element);
  if (!isTextField(element)) {
    const prose = new Prose(element);
    const from = prose.pointOf(start, start < end);
    selectionOf(element).setBaseAndExtent(...from, ...(start < end ? prose.pointOf(end, false) : from));
  } else if (element.selectionStart !== null) {
    element.setSelectionRange(start, end);
  } else {
    // E-mail and number fields have no offsets.
    element.select();
    if (start === end) getSelection().collapseToEnd();
  }
}

function focus(id) {
  const element = elementOf(id);
  noteInput();
  // The items below a tree's item lie inside it, and take keys for themselves.
  const itemOf = (inner) => [...lineage(inner)].find((outer) => roleOf(outer) === "treeitem");
  const hasIt = () => encloses(element, focusedElement()) && (roleOf(element) !== "treeitem" || itemOf(focusedElement()) === element);
  if (!hasIt() || !document.hasFocus()) element.focus?.({ preventScroll: true });
  return hasIt();
}

/** Focuses a field, and selects all of it or finds its caret. Gives what an edit will leave alone. */
function beginEdit(id, replaces) {
  const field = elementOf(id);
  const wasFocused = field === focusedElement();
  let { head, selected, tail } = selectionIn(field);
  if (!focus(id)) throw new Refusal("NOT_ACTIONABLE", "did not keep the focus, so nothing was typed", "observe: it may have opened a picker");
  const text = textIn(field);
  const isUnplaced = !head && !selected && !wasFocused && !caretsPlaced.has(field);
  if (replaces && isTextField(field)) field.select();
  else if (replaces) selectionOf(field).selectAllChildren(field);
  else if (isUnplaced || text !== head + selected + tail) setSelection(field, text.length, text.length);
  else if (!wasFocused || field.selectionStart === null) setSelection(field, head.length, head.length + selected.length);
  caretsPlaced.add(field);
  guardKeys(id);
  ({ head, tail } = replaces ? { head: "", tail: "" } : selectionIn(field));
  return { head: masked(field, head), tail: masked(field, tail), suggests: suggests(field), is_rich: !isTextField(field) };
}

/** A password never leaves the page. */
const masked = (field, text) => (isSecret(field) ? "•".repeat([...text].length) : text);

const textOf = (id) => masked(elementOf(id), textIn(elementOf(id)));

/** Offers the text to the page's own paste handler. Whether that took it. */
function offerPaste(id, text) {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  noteInput();
  const event = new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true, composed: true });
  return !elementOf(id).dispatchEvent(event);
}

/** Typed text costs a new layout for each of its lines, so most of a long one goes in as a paste does. */
function insertLines(id, text, isLong) {
  if (!focus(id)) return;
  const holder = document.createElement("span");
  holder.style.whiteSpace = "pre-wrap";
  // A paste drops its last line break.
  holder.textContent = isLong ? text.trimEnd() : "";
  const rest = text.slice(holder.textContent.length);
  if (holder.textContent) document.execCommand("insertHTML", false, holder.outerHTML);
  if (rest) document.execCommand("insertText", false, rest);
}

const elementOrBody = (id) => (id ? elementOf(id) : document.body);

function selectText(id, wanted, occurrence, caret) {
  const element = elementOrBody(id);
  const parts = textIn(element).split(wanted);
  const times = `holds the text ${parts.length - 1} times`;
  if (parts.length > 2 && !occurrence) throw new Refusal("AMBIGUOUS_TARGET", times, `pass occurrence, from 1 to ${parts.length - 1}`);
  if (parts.length <= (occurrence ?? 1)) throw new Refusal("ELEMENT_NOT_FOUND", times, "read it, then pass text that it holds");
  if (element.selectionStart === null) throw new Refusal("UNSUPPORTED", "does not let part of its text be selected", "use set_value");
  const first = parts.slice(0, occurrence ?? 1).join(wanted).length;
  const [start, end] = [caret === "after" ? first + wanted.length : first, caret === "before" ? first : first + wanted.length];
  if (kindOf(element) === "text") focus(id);
  setSelection(element, start, end);
  return [start, end];
}

function selectedRange(id) {
  const { head, selected } = selectionIn(elementOrBody(id));
  return [head.length, head.length + selected.length];
}
