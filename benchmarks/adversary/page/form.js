// The page's model and its behaviours. `window/form.py` is its counterpart.

import { clock } from "./ambient.js";
import { controls } from "./controls.js";
import { element } from "./dom.js";
import { list } from "./list.js";

const DIALOG_TEXT = "That is in use already.";
const SIGN_WITHIN_MS = 250;
const KINDS = { ...controls, list, clock };

/** As in `masks.py`. */
function masked(template, text) {
  if (template === "upper") return text.toUpperCase();
  const prefix = template.split("#")[0];
  const digits = [...(text.startsWith(prefix) ? text.slice(prefix.length) : text).replace(/\D/g, "")];
  let result = "";
  for (const mark of template) {
    if (digits.length === 0) break;
    result += mark === "#" ? digits.shift() : mark;
  }
  return result;
}

export class Form {
  pending = 0;
  ticks = 0;
  #title;
  #dialog = null;
  #parts = new Map();
  #events = [];
  #tickers = [];

  constructor({ title, widgets }) {
    this.#title = title;
    document.title = title;
    const sections = widgets.map((widget) => this.#add(widget));
    document.body.replaceChildren(element("main", {}, element("h1", {}, title), ...sections));
    scrollTo(0, 0);
  }

  state() {
    const parts = [...this.#parts.values()];
    const each = (key) => Object.fromEntries(parts.map((part) => [part.widget.id, part[key]]));
    const lines = parts.map((part) => part.line.textContent);
    return {
      values: each("value"),
      shown: each("shown"),
      texts: [this.#title, ...lines, this.#dialog?.open && DIALOG_TEXT].filter(Boolean),
      entries: parts.flatMap((part) => part.view.entries ?? []),
      events: this.#events,
    };
  }

  close() {
    for (const ticker of this.#tickers) clearInterval(ticker);
    for (const part of this.#parts.values()) part.isDraft = false;
    document.body.replaceChildren();
  }

  leave() {
    for (const [id, part] of this.#parts) this.left(id, part.view.control);
  }

  recycle() {
    for (const part of this.#parts.values()) part.view.recycle?.();
  }

  edited(id, given) {
    const part = this.#parts.get(id);
    const { its, widget } = part;
    this.#log("edit", id);
    this.#log("flicker", id);
    const value = its.mask ? masked(its.mask.template, given) : given;
    this.#show(part, its.dead || its.late ? part.value : value);
    if (its.commit) part.isDraft = true;
    else this.#take(part, value);
    if (its.resets) this.#reset(this.#parts.get(its.resets.other));
    if (widget.kind !== "text" || value === widget.complete) this.#interrupt(part);
    if (its.redrawn) this.#redraw(part);
  }

  pressed(id) {
    const part = this.#parts.get(id);
    this.#log("press", id);
    this.#take(part, true);
    this.#interrupt(part);
    if (part.its.redrawn) this.#redraw(part);
  }

  entered(id) {
    const part = this.#parts.get(id);
    this.#log("enter", id);
    this.#endDraft(part, true);
    if (!part.its.dead) this.#say(part, part.widget.submitted);
  }

  left(id, control) {
    const part = this.#parts.get(id);
    // A field that is replaced loses the focus too, which does not end its draft.
    if (control === part.view.control) this.#endDraft(part, part.its.commit?.on === "blur");
  }

  choseRow(id, entry, place) {
    this.#log("press", `${id}/${entry}`);
    this.#say(this.#parts.get(id), `Row ${place + 1} was opened`);
  }

  flickered(id) {
    this.#log("flicker", id);
  }

  #add(widget) {
    const view = KINDS[widget.kind](widget, this);
    const line = element("p", widget.naming === "for" ? { role: "status" } : {}, widget.idle);
    const { value, behaviours: its } = widget;
    this.#parts.set(widget.id, { widget, its, view, line, value, shown: value, turn: 0, isBusy: false });
    view.show?.(value);
    if (its.ticking) {
      view.tick(0);
      this.#tickers.push(setInterval(() => view.tick(++this.ticks), its.ticking.ms));
    }
    return element("section", {}, view.root, line);
  }

  async #take(part, value) {
    const { dead, dialog, late } = part.its;
    if (dead || dialog?.withholds) return;
    this.pending++;
    if (late) await sleep(late.ms);
    await this.#save(part, value);
    this.pending--;
  }

  /** A later save of the same control supersedes this one. */
  async #save(part, value) {
    const { its, widget } = part;
    const work = its.optimistic ?? its.slow;
    const turn = ++part.turn;
    const start = performance.now();
    let fails = work?.fails ?? false;
    this.#show(part, value);
    this.#setBusy(part, Boolean(work) && work.sign !== "request");
    if (its.optimistic) this.#say(part, widget.done);
    if (its.debounced) await sleep(its.debounced.ms);
    if (turn !== part.turn) return;
    if (work?.sign === "request") {
      // On a busy machine a timer may fire too late for its request to be a fair sign. That one succeeds.
      const isFair = performance.now() - start <= SIGN_WITHIN_MS;
      if (isFair) this.#log("request", widget.id);
      const body = JSON.stringify({ ms: work.ms, fails: fails && isFair });
      fails = !(await fetch("/save", { method: "POST", body })).ok;
    } else if (work) {
      await sleep(work.ms);
    }
    if (turn !== part.turn) return;
    this.#setBusy(part, false);
    if (fails) {
      this.#show(part, part.value);
      this.#say(part, widget.idle || (work.complains ? "That could not be stored" : ""));
    } else {
      part.value = value;
      if (widget.done) this.#say(part, widget.done);
    }
  }

  #endDraft(part, keeps) {
    if (!part.isDraft) return;
    part.isDraft = false;
    if (keeps && !part.its.commit.refuses) this.#take(part, part.shown);
    else this.#show(part, part.value);
  }

  #reset(part) {
    Object.assign(part, { turn: part.turn + 1, isDraft: false, value: part.widget.value });
    this.#setBusy(part, false);
    this.#show(part, part.value);
  }

  #interrupt({ its }) {
    if (its.moves_focus) this.#parts.get(its.moves_focus.to).view.control.focus();
    if (!its.dialog || this.#dialog?.open) return;
    const buttons = ["Overwrite", "Keep both"].map((label) => {
      const button = element("button", {}, label);
      button.addEventListener("click", () => {
        this.#log("press", `dialog/${label}`);
        this.#log("effect", "dialog");
        this.#dialog.close();
      });
      return button;
    });
    this.#dialog = element("dialog", { "aria-label": "Question" }, element("p", {}, DIALOG_TEXT), ...buttons);
    document.body.append(this.#dialog);
    this.#log("effect", "dialog");
    this.#dialog.showModal();
  }

  #redraw(part) {
    const old = part.view;
    this.#log("flicker", part.widget.id);
    part.view = KINDS[part.widget.kind](part.widget, this);
    part.view.show(part.shown);
    this.#drawBusy(part);
    old.root.replaceWith(part.view.root);
    if (!part.its.redrawn.keeps_focus) return;
    part.view.control.focus();
    part.view.caretToEnd?.();
  }

  #show(part, value) {
    if (part.widget.kind === "button") return;
    if (part.shown !== value) this.#log("effect", part.widget.id);
    part.shown = value;
    part.view.show(value);
  }

  #say(part, text) {
    if (part.line.textContent === text) return;
    this.#log("effect", part.widget.id);
    part.line.textContent = text;
  }

  #setBusy(part, isBusy) {
    if (part.isBusy === isBusy) return;
    this.#log("effect", part.widget.id);
    part.isBusy = isBusy;
    this.#drawBusy(part);
  }

  #drawBusy({ its, view: { control }, isBusy }) {
    if ((its.optimistic ?? its.slow)?.sign !== "disabled") control.ariaBusy = isBusy || null;
    else if ("disabled" in control) control.disabled = isBusy;
    else control.ariaDisabled = isBusy || null;
  }

  #log(kind, id) {
    this.#events.push([kind, id, performance.now()]);
  }
}

function sleep(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
