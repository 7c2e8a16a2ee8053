// The lines of a diagram that join two labelled shapes.

import { areaOf, viewport } from "./boxes.js";
import { LONGEST_CAPTION } from "./captions.js";
import { lineage } from "./dom.js";
import { boxOf, styleOf } from "./layout.js";
import { visibleText } from "./visibility.js";

const SMALLEST_DIAGRAM = 150;
const MOST_LINES = 600;
const MOST_WRAPPERS = 5;

/** @param {SVGGeometryElement} line @param {number} length Along it. */
function shapeAt(line, length) {
  const { x, y } = DOMPoint.fromPoint(line.getPointAtLength(length)).matrixTransform(line.getScreenCTM() ?? undefined);
  // The nearest holder that has words holds the shapes. What else lies there only covers it.
  const around = [...lineage(line.ownerSVGElement)].slice(0, MOST_WRAPPERS);
  const drawing = around.find((each) => each.textContent.trim()) ?? line;
  /** @param {Element} each */
  const isShape = (each) =>
    drawing.contains(each) &&
    !each.contains(line) &&
    /\S/.test(each.textContent) &&
    areaOf(boxOf(each)) * 8 < areaOf(viewport());
  const near = document.elementsFromPoint(x, y).flatMap((hit) => [...lineage(hit)].slice(0, 4));
  return near.find(isShape);
}

/** For one reading. It names each wire once, though several strokes may draw it. */
export function wireNamer() {
  const strokes = new Set();
  /** @param {Element} line */
  return (line) => {
    if (!(line instanceof SVGPathElement || line instanceof SVGLineElement)) return "";
    const { fill, stroke } = styleOf(line).all;
    const isOpen = stroke !== "none" && (fill === "none" || line instanceof SVGLineElement);
    const isInDiagram = () => boxOf(line.ownerSVGElement ?? line).width >= SMALLEST_DIAGRAM;
    const key = line.getAttribute("d") ?? line;
    if (!isOpen || strokes.has(key) || strokes.size >= MOST_LINES || !isInDiagram()) return "";
    strokes.add(key);
    const length = line.getTotalLength();
    const from = length && shapeAt(line, 0);
    const to = from && shapeAt(line, length);
    if (!(from && to) || from === to) return "";
    const [start, end] = [from, to].map((shape) => visibleText(shape, LONGEST_CAPTION));
    return start && end && `wire from ${start} to ${end}`;
  };
}
