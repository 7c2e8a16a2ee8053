// A terminal's lines, which are asked of the terminal, since it may be drawn on a canvas.

import { ask, editorText, isTerminal } from "./editors.js";

/**
 * Those on its screen, and those of its scrollback that are wanted.
 * @param {ElementLine} field @param {(row: string) => boolean} isWanted @returns {Line[]}
 */
export function terminalLines({ element, area, behind, side: own }, isWanted) {
  const rows = (isTerminal(element) && editorText(element)?.split("\n")) || [];
  const screen = rows.length ? ask(element, "screen") : undefined;
  const [first, end] = Array.isArray(screen) ? screen.map(Number) : [0, 0];
  return rows.flatMap((name, at) => {
    const side = at < first ? "above" : at >= end ? "below" : null;
    if (!name.trim() || (side && !isWanted(name))) return [];
    return { element, slot: at + 1, role: "text", name, children: [], area, side: side ?? own, behind };
  });
}
