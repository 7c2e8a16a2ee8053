// What only the browser's debugger can tell: which elements listen for clicks, and which hold a closed root.

const MOST_PROBED = 3000;
const SMALL_SUBTREE = 2000;

const listening = new WeakSet();
let probed = new WeakSet();

/** One round of questions about the elements that a walk met for the first time. */
class Probe {
  constructor(elements) {
    this.elements = elements;
  }

  /** The debugger lists a subtree's listeners at once, less its shadow roots'. Large ones go piece by piece. */
  cover() {
    const tops = new Set();
    const isLarge = memoised((node) => isElement(node) && hasMoreThan(node, SMALL_SUBTREE));
    for (const element of this.elements) {
      let top = null;
      for (let ancestor = element; ancestor && ancestor !== document; ancestor = builtIn(ancestor, "parentNode")) {
        if (isLarge(ancestor)) break;
        top = ancestor;
      }
      // An element that large is no button, so it is not asked about.
      if (top) tops.add(top);
    }
    return [...tops];
  }

  /** Takes the positions of those that listen, and each closed root. */
  learn(positions, ...roots) {
    for (const element of this.elements) probed.add(element);
    for (const position of positions) listening.add(this.elements[position]);
    for (const root of roots) closedRoots.set(root.host, root);
  }
}

function isClickable(element, style, inheritsPointer) {
  if (element === document.body || element === document.documentElement) return false;
  if (element.localName === "label" && element.control) return false;
  if (listening.has(element) || element.hasAttribute("onclick") || element.getAttribute("draggable") === "true") return true;
  if (/^(pointer|grab|move)$/.test(style.cursor)) return !inheritsPointer;
  return element.getAttribute("tabindex") === "0" && !element.firstElementChild && element.localName !== "pre";
}
