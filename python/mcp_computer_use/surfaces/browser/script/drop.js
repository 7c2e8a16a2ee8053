// Learning whether the page takes what is dragged over it. If it does not, a drop would open the file instead.

/** @type {Event | null} */
let latest = null;

/** @param {Event} event */
function note(event) {
  latest = event;
}

export function watchDragging() {
  latest = null;
  addEventListener("dragover", note, true);
}

export const takesDrop = () => !!latest?.defaultPrevented;
