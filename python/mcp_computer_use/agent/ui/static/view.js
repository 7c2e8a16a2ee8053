// The live view, and its zoom.

/** @import { Scene } from "./types.d.ts" */
import { allowInput } from "./input.js";
import { showOverlay, showTabs } from "./overlay.js";
import { byId, call, delay, messageOf, NoConnection, sentence } from "./page.js";
import { shown } from "./sending.js";

const FRAME_MS = 250;
const ZOOMS = [1, 1.5, 2, 3, 4];
/** @type {Scene} */
const NOTHING = { within: null, tabs: [], overlay_kind: "", overlay: [], tag: "", png: null, problem: null };
const [view, pane, noView] = ["view", "pane", "no-view"].map(byId);
const state = { isLive: false, isTakenOver: false, isWatching: false, idleText: "", seen: "", zoom: 0 };

/** @param {Scene} scene */
async function showScene(scene) {
  if (scene.png) {
    // A picture has no size while it loads, and a click on it would have no place.
    const frame = Object.assign(new Image(), { src: `data:image/png;base64,${scene.png}` });
    await frame.decode();
    [view.src, state.seen] = [frame.src, scene.tag];
  }
  // Behind a dialog, the page stays as it was last seen.
  view.hidden = !scene.tag && (view.hidden || !scene.overlay.length || scene.within !== shown.within);
  shown.within = scene.within;
  Object.assign(noView, { textContent: sentence(scene.problem ?? ""), hidden: !scene.problem });
  showTabs(scene, state.isTakenOver);
  showOverlay(scene, state.isTakenOver);
}

async function keepWatching() {
  state.isWatching = true;
  while (state.isLive) {
    try {
      if (!document.hidden) await showScene(await call("GET", `view?seen=${state.seen}`));
    } catch (error) {
      if (!(error instanceof NoConnection)) await showScene({ ...NOTHING, problem: messageOf(error) });
    }
    await delay(FRAME_MS);
  }
  state.isWatching = false;
  await showScene({ ...NOTHING, problem: state.idleText });
}

/** `idleText` stands in for the view where there is none. @param {boolean} isLive @param {boolean} isTakenOver */
export function watch(isLive, isTakenOver, idleText = "") {
  Object.assign(state, { isLive, isTakenOver, idleText });
  allowInput(isTakenOver);
  if (!state.isWatching) keepWatching();
}

/** The point under the pointer, or else the middle, stays where it is. @param {number} by @param {MouseEvent} [event] */
function zoom(by, event) {
  const [box, before] = [pane.getBoundingClientRect(), ZOOMS[state.zoom]];
  const [x, y] = event ? [event.clientX - box.x, event.clientY - box.y] : [box.width / 2, box.height / 2];
  const [left, top] = [pane.scrollLeft + x, pane.scrollTop + y];
  state.zoom = Math.max(0, Math.min(ZOOMS.length - 1, state.zoom + by));
  const factor = ZOOMS[state.zoom] / before;
  pane.style.setProperty("--zoom", `${ZOOMS[state.zoom]}`);
  pane.scrollTo(left * factor - x, top * factor - y);
  byId("zoom-out").disabled = state.zoom === 0;
  byId("zoom-in").disabled = state.zoom === ZOOMS.length - 1;
}

/** @param {WheelEvent} event */
function zoomByWheel(event) {
  if (!event.ctrlKey) return;
  event.preventDefault();
  zoom(-Math.sign(event.deltaY), event);
}

byId("zoom-in").onclick = () => zoom(1);
byId("zoom-out").onclick = () => zoom(-1);
pane.addEventListener("wheel", zoomByWheel, { passive: false });
