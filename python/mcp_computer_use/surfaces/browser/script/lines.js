// Gathering the lines of one element: inline text is joined, and text that only names a control is folded.

/** An entry with more text than this is shown line by line rather than as one. */
const LONGEST_ENTRY = 300;

const bare = (name) => name.replace(/[\s:：*]+$/, "");
const isLabelled = (line) => line && (FIELDS.has(line.role) || CHECKABLE.has(line.role) || line.kind);

class Lines {
  items = [];
  #run = null;

  /** `slots` counts the runs of text in each element, for a whole walk. */
  constructor(slots) {
    this.slots = slots;
  }

  space() {
    if (this.#run) this.#run.text += " ";
  }

  text(node, text, area, context) {
    const run = this.#extend(text, area, context);
    run.own += text;
    run.texts.push(node);
  }

  /** A link in a sentence is part of the sentence, and has its own line below it. */
  inline(line, text, context) {
    this.#extend(text, line.area, context).children.push(line);
  }

  add(line) {
    this.close();
    this.#push(line);
  }

  close() {
    const run = this.#run;
    this.#run = null;
    if (!run) return this.items;
    const isPunctuation = !hasWords(run.own) && (run.children.length || run.context.isDecor);
    if (isPunctuation || !squeeze(run.own)) {
      this.items.push(...run.children);
    } else {
      const element = parentOf(run.texts[0]);
      const slot = (this.slots.get(element) ?? 0) + 1;
      this.slots.set(element, slot);
      const { area, texts, children, context } = run;
      const name = context.keepsLines ? run.text.trim() : squeeze(run.text);
      this.#push({ element, slot, role: "text", name, texts, children, area, side: sideOf(area, context.clip), behind: context.behind });
    }
    return this.items;
  }

  #extend(text, area, context) {
    const run = (this.#run ??= { text: "", own: "", texts: [], children: [], area, context });
    run.text += text;
    run.area = union(run.area, area);
    return run;
  }

  #push(line) {
    const last = this.items.at(-1);
    const [caption, control] = line.role === "text" ? [line, last] : [last, line];
    const mayName = isLabelled(control) && caption?.role === "text";
    if (mayName && bare(caption.name) === bare(control.name)) caption.folded = true;
    this.items.push(line);
  }
}

function* descendants(lines, enters = () => true) {
  for (const line of lines) {
    yield line;
    if (enters(line)) yield* descendants(line.children, enters);
  }
}

/** The lines that belong to an entry or a control, and not to one that is nested in it. */
const ownLines = (line) => descendants(line.children, (inner) => !ENTRIES.has(inner.role) && !COLLECTIONS.has(inner.role));

function foldText(line) {
  for (const inner of ownLines(line)) if (inner.role === "text") inner.folded = true;
}

const isNoPartOfEntry = (element) =>
  fits(element, `button, ul, ol, table, [role=button], [role=list], ${SUBITEMS}, [role=menu], [contenteditable]`);

/** An entry is known by its text, less that of its buttons and lists. */
function entryText(element) {
  const text = visibleText(element, LONGEST_ENTRY, isNoPartOfEntry);
  const field = !text && element.querySelector("input[type=text], input:not([type])");
  return field && !isSecret(field) ? field.defaultValue : text;
}

/** Names a row or a list item, and decides whether it or its content is shown. */
function finishEntry(line, isClickable) {
  const own = [...ownLines(line)];
  const cells = line.role === "row" ? own.filter((inner) => CELLS.has(inner.role)) : [];
  const text = cells.length ? cells.map((cell) => cell.attributes.text ?? cell.name).filter(Boolean).join(" | ") : entryText(line.element);
  const isShort = text.length <= LONGEST_ENTRY && !own.some((inner) => inner.role === "table");
  if (isShort && !line.name) foldText(line);
  const saysMore = line.name || line.role === "row" || own.some((inner) => inner.role === "text" && !inner.isCaption);
  line.name ||= isShort ? text : `${text.slice(0, 100)}…`;
  line.folded = !(isShort && saysMore) && !isClickable;
  if (!line.name && isClickable && !own.length) line.attributes.hint = hintOf(line.element);
}

/** Whether a plain element is one of several that each hold the same control, and so a row in all but name. */
function isCard(element, lines) {
  if (lines.length > 12) return false;
  const own = [...descendants(lines, (line) => line.role === "text")];
  const controls = own.filter((line) => line.role === "button" || line.role === "link" || line.role === "checkbox");
  if (!controls.length || own.some((line) => ENTRIES.has(line.role))) return false;
  const siblings = [element.previousElementSibling, element.nextElementSibling].filter((sibling) => sibling?.localName === element.localName);
  const isRepeated = ({ element: control, role, name }) =>
    siblings.some((sibling) => {
      const others = Array.prototype.slice.call(sibling.getElementsByTagName(control.localName), 0, 8);
      return others.some((other) => other.getAttribute("class") === control.getAttribute("class") && nameOf(other, role) === name);
    });
  const repeated = controls.find(isRepeated);
  return !!repeated && hasWords(entryText(element).replace(repeated.name, ""));
}
