// The one script in the page's own world. It tells of a timer that input has set, such as a debounced save's.

const INPUT = new Set("click mouseup pointerup keydown keyup input change blur focusout submit".split(" "));
const SHORTEST_MS = 20;
const LONGEST_MS = 1000;

const tell = dispatchEvent.bind(window);
const Notice = CustomEvent;

window.setTimeout = new Proxy(setTimeout, {
  apply(native, self, parameters) {
    const ms = parameters[1];
    if (typeof ms === "number" && ms >= SHORTEST_MS && ms <= LONGEST_MS && INPUT.has(window.event?.type ?? "")) {
      tell(new Notice("computer-use-timer", { detail: ms }));
    }
    return Reflect.apply(native, self, parameters);
  },
});
