// Runs in the page's own world. A custom element may declare its ARIA through an object that no other world can see.

const Answer = CustomEvent;
const { stringify } = JSON;
const NAMES = Object.keys(ElementInternals.prototype).filter((name) => /^(role$|aria)/.test(name));

HTMLElement.prototype.attachInternals = new Proxy(HTMLElement.prototype.attachInternals, {
  apply(native, element, parameters) {
    const internals = Reflect.apply(native, element, parameters);
    element.addEventListener("computer-use-internals", () => {
      const declared = NAMES.map((name) => [name.toLowerCase(), internals[name]]);
      const detail = stringify(declared.filter(([, value]) => typeof value === "string"));
      element.dispatchEvent(new Answer("computer-use-answer", { detail, composed: true }));
    });
    return internals;
  },
});
