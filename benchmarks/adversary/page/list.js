// A list with a button in each row. Rows are made once, and then stand for whichever entry is in their place.

import { time } from "./ambient.js";
import { element } from "./dom.js";

const ROW_HEIGHT = 30;
const ROWS_DRAWN = 10;
// The tag and attributes of the whole, of a row and of a cell.
const MARKUPS = {
  table: [["table"], ["tr"], ["td"]],
  grid: [
    ["div", { role: "grid" }],
    ["div", { role: "row" }],
    ["span", { role: "gridcell" }],
  ],
  list: [["ul"], ["li"], ["span"]],
  plain: [["div"], ["div"], ["span"]],
};

export function list(widget, form) {
  const { virtualised, duplicates, deep } = widget.behaviours;
  const [whole, row, cell] = MARKUPS[widget.markup];
  const entry = (index) => `${widget.noun} ${widget.first + index}`;
  const entries = Array.from({ length: widget.count }, (_, index) => entry(index));
  const body = element(...whole);
  let root = body;
  let top = 0;
  let ticks = 0;

  const rows = Array.from({ length: virtualised ? ROWS_DRAWN : widget.count }, (_, place) => {
    const isDuplicate = duplicates?.rows.includes(place);
    const button = element("button", {}, isDuplicate || duplicates?.among_disabled ? duplicates.name : widget.verb);
    button.disabled = Boolean(duplicates?.among_disabled) && !isDuplicate;
    button.addEventListener("click", () => form.choseRow(widget.id, entries[top + place], place));
    const made = element(...row);
    made.className = "row";
    made.append(element(...cell), element(...cell), element(...cell));
    made.lastChild.append(button);
    body.append(made);
    return made;
  });

  function draw() {
    if (virtualised) top = Math.min(Math.floor(root.scrollTop / ROW_HEIGHT), widget.count - ROWS_DRAWN);
    for (const [place, made] of rows.entries()) {
      for (const [column, text] of [entries[top + place], time(ticks)].entries()) {
        if (made.children[column].textContent !== text) made.children[column].textContent = text;
      }
      if (virtualised) made.style.top = `${(top + place) * ROW_HEIGHT}px`;
      if (virtualised?.counted) count(made, top + place + 1);
    }
  }

  function count(made, position) {
    if (widget.markup === "list") Object.assign(made, { ariaSetSize: widget.count, ariaPosInSet: position });
    if (widget.markup !== "grid") return;
    body.ariaRowCount = widget.count;
    made.ariaRowIndex = position;
  }

  function tick(count) {
    ticks = count;
    draw();
  }

  function recycle() {
    if (virtualised) {
      root.scrollTop += ROW_HEIGHT;
    } else {
      entries.shift();
      entries.push(entry(widget.count));
    }
    draw();
  }

  if (widget.markup !== "plain") body.ariaLabel = widget.label;
  if (virtualised) {
    body.style.cssText = `height: ${widget.count * ROW_HEIGHT}px; margin: 0`;
    root = element("div", { class: "viewport" }, body);
    root.addEventListener("scroll", draw);
  }
  for (let level = 0; level < (deep?.levels ?? 0); level++) root = element("div", {}, root);
  draw();
  return { root, entries, tick, recycle };
}
