// Runs in the page's own world. It tells of work that the page has put off, which no other world can see.

const INPUT = new Set(
  "click mouseup pointerup keydown keyup input change blur focusout submit selectionchange".split(" "),
);
const SHORTEST_MS = 20;
const LONGEST_MS = 1000;
/** A longer one waits for a long press. */
const LONGEST_AFTER_A_PRESS_MS = 100;

const tell = dispatchEvent.bind(window);
const now = performance.now.bind(performance);
const Notice = CustomEvent;

// Scripts that ran before this one may have kept the functions that it wraps.
let deferredAt = document.scripts.length ? Infinity : -Infinity;

let queuedAt = -Infinity;

function noteDeferred() {
  deferredAt = Math.max(deferredAt, now());
}

/** @param {string} type Of the event whose handler sets a timer. */
function longestFor(type) {
  if (type === "mousedown" || type === "pointerdown") return LONGEST_AFTER_A_PRESS_MS;
  return INPUT.has(type) ? LONGEST_MS : 0;
}

/** @param {any} holder @param {string} name @param {(parameters: unknown[]) => void} note */
function hear(holder, name, note = noteDeferred) {
  if (!holder[name]) return;
  holder[name] = new Proxy(holder[name], {
    apply(native, self, parameters) {
      note(parameters);
      return Reflect.apply(native, self, parameters);
    },
  });
}

hear(window, "setTimeout", ([, ms]) => {
  if (typeof ms !== "number" || ms < SHORTEST_MS) noteDeferred();
  else if (ms <= longestFor(window.event?.type ?? "")) tell(new Notice("computer-use-timer", { detail: ms }));
});
hear(window, "setInterval", ([, ms]) => {
  if (typeof ms !== "number" || ms < SHORTEST_MS) deferredAt = Infinity;
});
for (const name of ["requestAnimationFrame", "requestIdleCallback", "fetch"]) hear(window, name);
hear(XMLHttpRequest.prototype, "send");
hear(WebSocket.prototype, "send");
hear(Worker.prototype, "postMessage");
hear(IDBFactory.prototype, "open");
hear(IDBDatabase.prototype, "transaction");
hear(Document.prototype, "startViewTransition");

function noteQueued() {
  queuedAt = now();
}

for (const holder of [window, MessagePort.prototype, BroadcastChannel.prototype])
  hear(holder, "postMessage", noteQueued);
for (const name of ["postTask", "yield"]) hear(Scheduler.prototype, name, noteQueued);

// No answer means that it is not known.
addEventListener("computer-use-idle", (event) => {
  if (deferredAt < /** @type {CustomEvent} */ (event).detail) event.preventDefault();
});
addEventListener("computer-use-no-tasks", (event) => {
  if (Math.max(deferredAt, queuedAt) < /** @type {CustomEvent} */ (event).detail) event.preventDefault();
});
