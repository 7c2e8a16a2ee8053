// Which parts of a document a walk enters besides those on screen.

const SMALL_DOCUMENT = 1500;
const SMALL_TEXT = 400;
const FLOATER_BUDGET = 1500;

const hasMoreThan = (element, count) => !!element.getElementsByTagName("*")[count];
const fold = (text) => text.normalize("NFKD").replace(/\p{M}|[\u00ad\u200b]/gu, "").toUpperCase();
const wordsOf = (name) => fold(name).match(/[\p{L}\p{N}]+/gu) ?? [];

const NAMING = ["aria-label", "title", "alt", "placeholder", "value"];
const NAMED = NAMING.map((name) => `[${name}]`).join();
const namingText = (element) => NAMING.map((name) => element.getAttribute(name)).join(" ");

function memoised(compute) {
  const results = new Map();
  return (key) => (results.has(key) ? results : results.set(key, compute(key))).get(key);
}

class Reach {
  /** Elements on the way to something that is wanted. */
  entered = new Set();
  /** Elements of which everything is wanted. */
  whole = new Set();
  words = [];

  pin(element) {
    for (const ancestor of lineage(element)) {
      if (this.entered.has(ancestor)) return;
      this.entered.add(ancestor);
    }
  }

  take(element) {
    this.pin(element);
    this.whole.add(element);
  }

  matches(text) {
    if (!this.words.length) return false;
    const folded = fold(text);
    return this.words.every((word) => folded.includes(word));
  }

  /** Wants whatever may have one of the names. The rarest will do, since its ancestors and content come with it. */
  seek(names) {
    const root = document.documentElement;
    const choices = names.map(wordsOf).filter((words) => words.length);
    if (!choices.length || !hasMoreThan(root, SMALL_DOCUMENT)) return this.take(root);
    const text = choices.length > 1 ? fold(root.textContent) : "";
    const rarity = (words) => Math.min(...words.map((word) => text.split(word).length));
    this.words = choices.reduce((best, words) => (rarity(words) < rarity(best) ? words : best));
    this.#seekIn(document);
  }

  #seekIn(root) {
    const descend = (parent) => {
      for (let child = parent.firstElementChild; child; child = child.nextElementSibling) {
        const text = UNDRAWN.has(child.localName) ? "" : child.textContent;
        if (!this.matches(text)) continue;
        if (text.length < SMALL_TEXT || !child.firstElementChild) {
          this.take(child);
        } else {
          this.pin(child);
          descend(child);
        }
      }
    };
    descend(root);
    this.#seekInAttributes(root);
    for (const element of root.querySelectorAll("input, select, textarea, iframe, frame, [aria-labelledby], [contenteditable]")) {
      if (isFrame(element) || this.matches(nameOf(element, roleOf(element)))) this.pin(element);
    }
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
    while (walker.nextNode()) if (shadowOf(walker.currentNode)) this.#seekIn(shadowOf(walker.currentNode));
  }

  /** An attribute may give one part of a name, and what stands near it the rest. */
  #seekInAttributes(root) {
    const isSmall = memoised((element) => element.textContent.length < SMALL_TEXT);
    const holdsName = memoised((around) =>
      this.matches([around.textContent, ...[around, ...around.querySelectorAll(NAMED)].map(namingText)].join(" ")),
    );
    for (const element of root.querySelectorAll(NAMED)) {
      const text = fold(namingText(element));
      if (!this.words.some((word) => text.includes(word))) continue;
      let around = element;
      while (around.parentElement && isSmall(around.parentElement)) around = around.parentElement;
      if (holdsName(around)) this.pin(element);
    }
  }

  /** Wants what floats on screen though its parent may lie far off it. */
  pinFloaters() {
    const screen = viewport();
    const isOpen = (element) => fits(element, "dialog[open], :popover-open");
    const queue = [document.documentElement, ...[...searched(document, "dialog, [popover]")].filter(isOpen)];
    let at = 0;
    for (; at < queue.length && at < FLOATER_BUDGET; at++) {
      const element = queue[at];
      const { display, position } = styleOf(element);
      if (display === "none") continue;
      if ((position === "fixed" || position === "absolute") && !sideOf(boxOf(element), screen)) this.pin(element);
      const children = childrenOf(element);
      if (children.length > MANY_CHILDREN) queue.push(...[element.firstElementChild, element.lastElementChild].filter(Boolean));
      else for (const child of children) if (isElement(child)) queue.push(child);
    }
    if (!hasMoreThan(document.documentElement, FLOATER_BUDGET)) return;
    // A hit test costs what the page weighs. If only long lists were skipped, one for a dialog will do.
    const [across, down] = at < queue.length ? [[0.03, 0.5, 0.97], [0.03, 0.5, 0.95]] : [[0.5], [0.5]];
    for (const x of across) {
      for (const y of down) this.pin(elementAt(x * innerWidth, y * innerHeight));
    }
  }
}

/** The range of a long list of children that may be in the clip, or null if they do not run down the page. */
function visibleSpan(children, clip) {
  const boxNear = (index) => {
    for (let at = index; at < Math.min(index + 6, children.length); at++) {
      const area = isElement(children[at]) || isText(children[at]) ? boxOf(children[at]) : null;
      if (area?.height) return area;
    }
    return null;
  };
  const samples = [0, 1, 2, 3, 4, 5, 6, 7].map((eighth) => boxNear(Math.floor((children.length * eighth) / 8)));
  if (samples.some((area, at) => !area || (at && area.top <= samples[at - 1].top))) return null;
  const firstWhere = (holds) => {
    let low = 0, high = children.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      const area = boxNear(middle);
      if (!area && middle + 6 < children.length) return NaN;
      if (!area || holds(area)) high = middle;
      else low = middle + 1;
    }
    return low;
  };
  const span = [firstWhere((area) => area.bottom > clip.top) - 20, firstWhere((area) => area.top >= clip.bottom) + 20];
  return span.some(Number.isNaN) ? null : [Math.max(0, span[0]), Math.min(children.length, span[1])];
}

/** About how many lines an element that is not entered would give. */
function weightOf(element) {
  const LINES = "a[href], button, input:not([type=hidden]), select, textarea, tr, li, p, pre, h1, h2, h3, h4, h5, h6";
  if (fits(element, LINES)) return 1;
  return searched(element, "weight", () => element.querySelectorAll(LINES).length) || (element.textContent.trim() ? 1 : 0);
}
