// Runs in the page's own world, on an object that it has logged. It calls no getter.

const DEEPEST = 5;
const MOST_VALUES = 200;
const LONGEST_TEXT = 500;

/** @param {unknown} top */
export function expanded(top) {
  let room = MOST_VALUES;

  /** @param {any} value @param {unknown[]} outer @returns {string} */
  function show(value, outer) {
    if (typeof value === "string") {
      return JSON.stringify(value.length > LONGEST_TEXT ? `${value.slice(0, LONGEST_TEXT)}…` : value);
    }
    if (typeof value === "function") return "function";
    if (Object(value) !== value || [Date, RegExp, Error].some((kind) => value instanceof kind)) return String(value);
    if (value instanceof Node) return `<${value.nodeName.toLowerCase()}>`;
    if (outer.length >= DEEPEST || outer.includes(value)) return "…";
    const isList = Array.isArray(value) || value instanceof Set || ArrayBuffer.isView(value);
    const parts = [];
    for (const [key, own] of isList || value instanceof Map ? /** @type {any} */ (value).entries() : fields(value)) {
      if (room-- <= 0) {
        parts.push("…");
        break;
      }
      parts.push(`${isList ? "" : `${String(key)}: `}${show(own, [...outer, value])}`);
    }
    return isList ? `[${parts.join(", ")}]` : `{${parts.join(", ")}}`;
  }

  return show(top, []);
}

/** @param {object} value */
function* fields(value) {
  for (const key of Object.keys(value)) {
    const field = Object.getOwnPropertyDescriptor(value, key);
    if (field && "value" in field) yield [key, field.value];
  }
}
