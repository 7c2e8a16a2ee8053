// Arithmetic on rectangles.

/** @param {number} left @param {number} top @param {number} right @param {number} bottom @returns {Box} */
export const box = (left, top, right, bottom) => ({ left, top, right, bottom });

export const viewport = () => box(0, 0, innerWidth, innerHeight);

/** @param {Box} area */
export const isEmpty = (area) => area.right <= area.left || area.bottom <= area.top;

/** @param {Box} area */
export const areaOf = (area) => (isEmpty(area) ? 0 : (area.right - area.left) * (area.bottom - area.top));

/** @param {Box} a @param {Box} b */
export function overlap(a, b) {
  const { max, min } = Math;
  return box(max(a.left, b.left), max(a.top, b.top), min(a.right, b.right), min(a.bottom, b.bottom));
}

/** @param {Box} a @param {Box} b */
export function union(a, b) {
  const { max, min } = Math;
  return box(min(a.left, b.left), min(a.top, b.top), max(a.right, b.right), max(a.bottom, b.bottom));
}

/**
 * Where a box lies if it is outside the clip, else null.
 * @param {Box} area @param {Box} clip @returns {Side | null}
 */
export function sideOf(area, clip) {
  if (area.top >= clip.bottom) return "below";
  if (area.bottom <= clip.top && area.top < clip.top) return "above";
  const isBeside = area.left >= clip.right || (area.right <= clip.left && area.left < clip.left);
  return isBeside || isEmpty(clip) ? "beside" : null;
}
