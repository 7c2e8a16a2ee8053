// Styles and boxes. The browser works each out anew whenever it is asked, so one reading asks only once.

/** What has been asked of each element, while a reading lasts. */
let layouts = null;

/** For a function that neither waits nor changes the page. */
const whileStill = (read) => (...parameters) => {
  layouts = new Map();
  try {
    return read(...parameters);
  } finally {
    layouts = null;
  }
};

/** It has the properties that are asked for most. The others are in `all`. */
class Layout {
  #style; #box; #display; #position; #visibility; #overflow; #opacity; #hasPointer; #isLegible; #standsApart;

  constructor(element) {
    this.element = element;
  }

  get all() { return (this.#style ??= getComputedStyle(this.element)); }
  get box() { return (this.#box ??= this.element.getBoundingClientRect()); }
  get display() { return (this.#display ??= this.all.display); }
  get position() { return (this.#position ??= this.all.position); }
  get visibility() { return (this.#visibility ??= this.all.visibility); }
  get overflow() { return (this.#overflow ??= this.all.overflow); }
  get opacity() { return (this.#opacity ??= this.all.opacity); }
  get hasPointer() { return (this.#hasPointer ??= /^(pointer|grab|move)$/.test(this.all.cursor)); }

  get standsApart() {
    return (this.#standsApart ??= parseFloat(this.all.marginLeft) > 2 || parseFloat(this.all.marginRight) > 2);
  }

  get hasLegibleText() {
    const isClear = (color) => color.startsWith("rgba") && color.endsWith(", 0)") && this.all.backgroundClip !== "text";
    return (this.#isLegible ??= this.visibility === "visible" && parseFloat(this.all.fontSize) >= 2 && !isClear(this.all.color));
  }
}

function styleOf(element) {
  let layout = layouts?.get(element);
  if (!layout) {
    layout = new Layout(element);
    layouts?.set(element, layout);
  }
  return layout;
}

function boxOf(node) {
  if (isElement(node)) return styleOf(node).box;
  scratchRange.selectNodeContents(node);
  return scratchRange.getBoundingClientRect();
}
