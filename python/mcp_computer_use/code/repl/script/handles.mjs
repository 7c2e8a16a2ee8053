// The desktop, an application and a tab. Each method is one of the server's verbs.

import { call, invalid, show } from "./link.mjs";

const SHOWN = Symbol.for("shown");
const REF = /^(ui|web|visual|window|page)_\d+$/;
const NOTCHES_PER_PAGE = 10;
const CARETS = { text: undefined, cursor_before: "before", cursor_after: "after" };
/** Scripts for other servers pass these, which only pace input. */
const IGNORED = ["signal", "durationMs", "steps", "delayMs"];

export function optionsOf(given = {}, ...names) {
  if (given === null || typeof given !== "object") throw invalid(`options are an object, such as {${names[0]}: …}`);
  const unknown = Object.keys(given).find((name) => ![...names, ...IGNORED].includes(name));
  if (unknown) throw invalid(`there is no option ${JSON.stringify(unknown)}`, `use only ${names.join(", ")}`);
  return given;
}

const actionOptions = (given, ...names) => optionsOf(given, ...names, "expect", "timeoutMs", "emit");
const keyList = (keys = []) => [keys].flat().flatMap((key) => String(key).split(/\s*\+\s*(?=.)/));
export const shownIf = (emit, text) => (emit === false ? text : show(text));

/** What has been shown already is not shown again as a cell's last value. */
export const asShown = (thing) => Object.defineProperty(thing, SHOWN, { value: true });

class Scope {
  constructor(ref) {
    asShown(this).id = ref;
  }

  where(target) {
    if (Number.isInteger(target)) return { target: `${this.id.startsWith("page") ? "web" : "ui"}_${target}` };
    if (typeof target === "string") return REF.test(target.trim()) ? { target } : { query: target };
    const [x, y] = Array.isArray(target) ? target : [target?.x, target?.y];
    if (Number.isFinite(x) && Number.isFinite(y)) return { x, y };
    throw invalid("a target is a ref, its number, a pattern or {x, y}");
  }

  send(tool, given) {
    return call(tool, { within: this.id, ...given });
  }

  async act(tool, given, { expect, timeoutMs, emit }) {
    const { text, result } = await this.send(tool, { ...given, expect, timeout_ms: timeoutMs });
    return asShown({ effect: result.effect, evidence: result.evidence, text: shownIf(emit, text) });
  }

  async getScreenshot(options) {
    const { emit } = optionsOf(options, "emit");
    return shownIf(emit, (await this.send("screenshot", { image: emit !== false })).text);
  }

  async click(target, options = {}) {
    const { key, modifier, button, count } = actionOptions(options, "key", "modifier", "button", "count");
    return this.act("click", { ...this.where(target), modifiers: keyList(key ?? modifier), button, count }, options);
  }

  doubleClick(target, options) {
    return this.click(target, { ...options, count: 2 });
  }

  rightClick(target, options) {
    return this.click(target, { ...options, button: "right" });
  }

  async scroll(target, options = {}) {
    const { direction, amount, by } = actionOptions(options, "direction", "amount", "by");
    const pages = by === "page" || amount === undefined ? amount : amount / NOTCHES_PER_PAGE;
    return this.act("scroll", { ...this.where(target), direction, amount: pages }, options);
  }

  async drag(options = {}) {
    const { fromX, fromY, toX, toY, key, modifier } = actionOptions(options, "fromX", "fromY", "toX", "toY", "key", "modifier");
    return this.act("drag", { x: fromX, y: fromY, to_x: toX, to_y: toY, modifiers: keyList(key ?? modifier) }, options);
  }

  async typeText(text, options) {
    return this.act("type", { text }, actionOptions(options));
  }

  async pressKey(key, options = {}) {
    const { modifiers } = actionOptions(options, "modifiers");
    if (key === undefined) throw invalid("no key was named");
    return this.act("key", { keys: [...keyList(modifiers), key === " " ? "space" : key].join("+") }, options);
  }

  async hotkey(keys, options) {
    return this.act("key", { keys: keyList(keys).join("+") }, actionOptions(options));
  }

  async waitFor(condition, options) {
    const { timeoutMs, emit } = optionsOf(options, "timeoutMs", "emit");
    return this.act("wait", { until: condition }, { timeoutMs, emit });
  }
}

export class Desktop extends Scope {
  constructor() {
    super("desktop");
  }

  async keyDown(key, options) {
    return this.act("key", { keys: key, hold: "down" }, actionOptions(options));
  }

  async keyUp(key, options) {
    return this.act("key", { keys: key, hold: "up" }, actionOptions(options));
  }
}

/** Leaves the first line, and those that count what is left out. */
function narrowed(text, maxElements = Infinity, maxDepth = Infinity) {
  const [head, ...lines] = text.split("\n");
  const isCount = (line) => /^(more|note|empty): /.test(line);
  const elements = lines.filter((line) => !isCount(line));
  const kept = elements.filter((line) => line.match(/^(?:[-+~] )?( *)/)[1].length / 2 < maxDepth).slice(0, maxElements);
  const left = elements.length - kept.length;
  return [head, ...kept, ...lines.filter(isCount), ...(left ? [`more: ${left} beyond maxElements or maxDepth`] : [])].join("\n");
}

class Structured extends Scope {
  async getAXState(options) {
    const names = ["emit", "forceFull", "maxTextChars", "maxElements", "maxDepth"];
    const { emit, forceFull, maxTextChars, maxElements, maxDepth } = optionsOf(options, ...names);
    const { text } = await this.send("observe", { changes: !forceFull, max_chars: maxTextChars });
    return shownIf(emit, narrowed(text, maxElements, maxDepth));
  }

  async getAXStateAndScreenshot(options) {
    return `${await this.getAXState(options)}\n${await this.getScreenshot({ emit: options?.emit })}`;
  }

  async setValue(target, value, options) {
    return this.act("set_value", { ...this.where(target), value }, actionOptions(options));
  }

  async paste(text, options = {}) {
    const { format = "text" } = actionOptions(options, "format");
    if (format !== "text") throw invalid("only plain text is pasted", "leave format out");
    return this.act("type", { text, paste: true }, options);
  }

  async selectText(target, text, options = {}) {
    const { prefix, suffix, selection = "text" } = actionOptions(options, "prefix", "suffix", "selection", "occurrence");
    if (!(selection in CARETS)) throw invalid(`selection is one of ${Object.keys(CARETS).join(", ")}`);
    const occurrence = prefix || suffix ? occurrenceIn(await this.read(target), text, prefix, suffix) : options.occurrence;
    return this.act("select_text", { ...this.where(target), text, occurrence, caret: CARETS[selection] }, options);
  }

  async performSecondaryAction(target, action, options) {
    return this.act("action", { ...this.where(target), action }, actionOptions(options));
  }

  /** Whole, however many replies that takes. */
  async read(target, options) {
    const { range } = optionsOf(options, "range");
    let { content } = (await this.send("read", { ...(target == null ? {} : this.where(target)), range })).result;
    let whole = content.text;
    while (content.cursor) {
      ({ content } = (await call("read", { cursor: content.cursor, max_chars: 200_000 })).result);
      whole += content.text;
    }
    return whole;
  }
}

function occurrenceIn(whole, text, prefix = "", suffix = "") {
  const places = [...whole.matchAll(new RegExp(RegExp.escape(text), "g"))].map(({ index }) => index);
  const fitting = places.filter((at) => whole.endsWith(prefix, at) && whole.startsWith(suffix, at + text.length));
  if (fitting.length !== 1) throw invalid(`the text is there ${fitting.length} times with that prefix and suffix`, "choose others");
  return places.indexOf(fitting[0]) + 1;
}

export class App extends Structured {
  constructor({ ref, attributes }) {
    super(ref);
    this.name = attributes.app;
  }

  /** It follows its application's dialogs and windows. A ref says by itself which of them it is in. */
  async send(tool, given) {
    const reply = await (given.target ? call(tool, given) : super.send(tool, given));
    const { scope = reply.result.observations?.[0].scope } = reply.result;
    if (scope?.attributes?.app === this.name && reply.scope?.startsWith("window_")) this.id = reply.scope;
    return reply;
  }
}

export class Tab extends Structured {
  playwright = {
    domSnapshot: async (options) => {
      const { emit, maxTextChars } = optionsOf(options, "emit", "maxTextChars");
      return shownIf(emit, (await this.send("observe", { offscreen: true, max_chars: maxTextChars })).text);
    },
  };

  async goto(url, options) {
    const done = await this.act("browser_navigate", { url }, actionOptions(options));
    await this.getAXState({ forceFull: true, emit: options?.emit });
    return done;
  }

  close() {
    return this.act("action", { action: "close" }, {});
  }
}
