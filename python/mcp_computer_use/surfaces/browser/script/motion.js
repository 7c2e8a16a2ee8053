// What an endless animation carries in and out of sight, as in a ticker. A person sees all of it in time.

const PLACES = ["transform", "translate", "left", "right", "top", "bottom", "marginLeft", "marginTop"];

/** @returns {Set<Element | null>} */
export function travellers() {
  const effects = document.getAnimations().map(({ effect }) => /** @type {KeyframeEffect} */ (effect));
  const endless = effects.filter((effect) => effect.getComputedTiming().endTime === Infinity && !effect.pseudoElement);
  const moving = endless.filter((effect) => effect.getKeyframes().some((key) => PLACES.some((place) => place in key)));
  return new Set([...moving.map(({ target }) => target), ...document.getElementsByTagName("marquee")]);
}
