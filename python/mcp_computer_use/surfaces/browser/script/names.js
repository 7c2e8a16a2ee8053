// Accessible names, after https://www.w3.org/TR/accname-1.2/, and the text that a person sees.

const LONGEST_NAME = 2000;
const LONGEST_CAPTION = 60;

/** `element.labels` searches the whole document on each use. */
function labelsOf(element) {
  const root = element.getRootNode();
  const byControl = () => Map.groupBy(root.querySelectorAll("label"), (label) => label.control);
  return searched(root, "labels", byControl).get(element) ?? [];
}

function nameOf(element, role) {
  const from = { origin: element, budget: LONGEST_NAME * 2 };
  const name =
    squeeze(declaredName(element, from)) ||
    squeeze(nativeName(element, from)) ||
    (CAPTIONED.has(role) && squeeze(contentName(element, from))) ||
    squeeze(element.getAttribute("title") ?? "") ||
    squeeze(element.getAttribute("placeholder") ?? aria(element, "placeholder") ?? "");
  const isLabelled = FIELDS.has(role) || CHECKABLE.has(role) || fits(element, "input[type=file], select");
  if (!isLabelled) return name;
  return (name || captionBeside(element, CHECKABLE.has(role))).replace(/(?<=\S)\s*[:：]$/, "");
}

function declaredName(element, from) {
  const sources = (!from.referred && element.hasAttribute("aria-labelledby") && element.ariaLabelledByElements) || [];
  const referred = sources.map((source) => {
    const inner = { ...from, referred: true, hiddenToo: !source.checkVisibility({ visibilityProperty: true }) };
    return source === element ? aria(element, "label") || contentName(element, inner) : partName(source, inner);
  });
  return referred.join(" ").trim() || (aria(element, "label") ?? "").trim();
}

function nativeName(element, from) {
  const child = (selector) => {
    const caption = searched(element, `:scope > ${selector}`)[0];
    return caption ? contentName(caption, from) : "";
  };
  if (element === from.origin && fits(element, "input, select, textarea, button, meter, progress, output")) {
    const labels = labelsOf(element).map((label) => aria(label, "label") || contentName(label, from));
    if (labels.join("").trim()) return labels.join(" ");
  }
  switch (element.localName) {
    case "input":
      if (element.type === "image") return element.alt || element.value || element.title || "Submit";
      if (!isInput(element, "button", "submit", "reset")) return "";
      return element.getAttribute("value") ?? { submit: "Submit", reset: "Reset" }[element.type] ?? "";
    case "img":
      return element.alt;
    case "option":
    case "optgroup":
      return element.label;
    case "fieldset":
      return child("legend");
    case "table":
      return child("caption");
    default:
      return element instanceof SVGElement ? (element.querySelector(":scope > title")?.textContent ?? "") : "";
  }
}

function contentName(element, from) {
  let text = generatedText(element, "::before");
  for (const child of childrenOf(element)) {
    if (from.budget <= 0) break;
    if (isText(child)) {
      text += child.data.slice(0, from.budget);
      from.budget -= child.data.trim().length;
    } else if (isElement(child) && child !== from.origin && !UNDRAWN.has(child.localName)) {
      const style = styleOf(child);
      const isHidden = style.display === "none" || style.visibility !== "visible" || aria(child, "hidden") === "true";
      // An item is not named by the items below it.
      const isNested = fits(child, `${SUBITEMS}, [role=menu], [role=tree], [role=listbox]`) ||
        (fits(child, "ul, ol") && fits(from.origin, "[role=treeitem], [role=menuitem]"));
      if ((isHidden && !from.hiddenToo) || isNested) continue;
      const part = partName(child, from);
      const isApart = !isInline(style) || fits(child, "br, img, svg, [aria-label]");
      text += isApart ? ` ${part} ` : part;
    }
  }
  return text + generatedText(element, "::after");
}

function partName(element, from) {
  const role = roleOf(element);
  if (FIELDS.has(role)) return valueOf(element, role) ?? "";
  const own = declaredName(element, from) || nativeName(element, from) || contentName(element, from);
  return own.trim() || !role ? own : (element.getAttribute("title") ?? own);
}

function generatedText(element, pseudo) {
  const style = getComputedStyle(element, pseudo);
  if (!style.content.includes('"') || style.display === "none") return "";
  // What follows a slash is the alternative text.
  const tokens = style.content.match(/url\("(?:[^"\\]|\\.)*"\)|"(?:[^"\\]|\\.)*"|\//g);
  const strings = tokens.slice(tokens.indexOf("/") + 1).filter((token) => token.startsWith('"'));
  const unescape = (_, code, plain) => plain ?? String.fromCodePoint(parseInt(code, 16));
  const text = strings.map((token) => token.slice(1, -1).replace(/\\(?:([0-9a-f]{1,6}) ?|(.))/g, unescape)).join("");
  return isInline(style) ? text : ` ${text} `;
}

/** The short text that stands next to a field with no label. A box to tick has it in its own row. */
function captionBeside(field, isCheckable) {
  const FIELD = "input:not([type=hidden]), select, textarea, button";
  const look = (start, step) => {
    for (let node = start[step]; node; node = node[step]) {
      if (isElement(node) && (fits(node, `${FIELD}, a[href], label[for], h1, h2, h3`) || node.querySelector(FIELD))) {
        return fits(node, "label") && !node.control ? visibleText(node, LONGEST_CAPTION) : "";
      }
      const text = isText(node) ? squeeze(node.data) : isElement(node) && isSeen(node) ? visibleText(node, LONGEST_CAPTION) : "";
      if (hasWords(text)) return isCheckable && !sharesRow(boxOf(node), boxOf(field)) ? "" : text;
    }
    return null;
  };
  for (let node = field, level = 0; node && node !== document.body && level < 3; node = node.parentElement, level++) {
    const text = (isCheckable && look(node, "nextSibling")) || look(node, "previousSibling");
    if (text !== null) return text.length > LONGEST_CAPTION || isSentence(text) ? "" : text;
  }
  return "";
}

const sharesRow = (a, b) => isEmpty(b) || (a.top < b.bottom && b.top < a.bottom);
const isSentence = (text) => /\s.*\s.*[.!。]$/.test(text);

/** The text in it that can be seen. It stops soon after the limit, and leaves out what `skips` accepts. */
function visibleText(element, limit = LONGEST_NAME, skips = () => false) {
  let text = "";
  const gather = (parent, style) => {
    const isLegible = style.hasLegibleText;
    for (const child of childrenOf(parent)) {
      if (text.length > limit * 2 + 20) return;
      if (isText(child) && isLegible) {
        text += child.data.slice(0, limit * 20).replace(/\s+/g, " ");
      } else if (isElement(child) && !fits(child, "select, textarea") && !skips(child)) {
        const inner = styleOf(child);
        if (!isRendered(child, inner)) continue;
        const area = boxOf(child);
        if (isConcealed(child, inner, area) || isOffPage(area, child)) continue;
        const gap = isInline(inner) && child.localName !== "br" && !inner.standsApart ? "" : " ";
        text += text.endsWith(" ") ? "" : gap;
        gather(child, inner);
        text += text.endsWith(" ") ? "" : gap;
      }
    }
  };
  gather(element, styleOf(element));
  return squeeze(text);
}

/** What the page's source calls a control that has no name, such as an icon. */
function hintOf(element) {
  const icon = element.querySelector("img[src], use, i[class], svg[class], span[class]");
  const file = (node) => (node?.getAttribute("src") ?? node?.getAttribute("href"))?.match(/^(?!data:).*?([\w-]+)(\.\w+)?$/)?.[1];
  // Class names repeat their parts.
  const classes = (node) => node.getAttribute("class")?.replace(/[-_]+/g, " ");
  // A page may copy what is typed in a field, a password too, to its `data-value`.
  const keys = [...(FIELDS.has(roleOf(element)) ? [] : ["data-value"]), "data-testid", "id", "name"];
  const labels = (node) => keys.map((name) => node.getAttribute(name));
  const hints = [element, icon].flatMap((node) => node && [...labels(node), classes(node)]);
  const words = [element.localName === "a" ? null : file(element), file(icon), ...hints].join(" ");
  return [...new Set(squeeze(words).split(" "))].join(" ").slice(0, LONGEST_CAPTION);
}
