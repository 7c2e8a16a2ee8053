// Runs in the page's own world. It passes on what the browser would ask a person, since the debugger hears none of it.
// It grants nothing: the browser refuses whatever the server has not allowed.

import { hookFilePickers } from "./file_pickers.js";
import { hookPrinting } from "./printing.js";
import { ask, tell, wrap } from "./question.js";

/** @param {string[]} names */
const askFor = (names) => ask("permission", { names, isAsked: navigator.userActivation.isActive });

/** @param {any} holder @param {string} method @param {(options: any) => string[]} needs */
function askFirst(holder, method, needs) {
  wrap(holder, method, async (native, [options]) => {
    await askFor(needs(options));
    return native();
  });
}

askFirst(window.Notification, "requestPermission", () => ["notifications"]);
askFirst(Geolocation.prototype, "getCurrentPosition", () => ["location"]);
askFirst(window.Clipboard?.prototype, "read", () => ["clipboard"]);
askFirst(window.Clipboard?.prototype, "readText", () => ["clipboard"]);
askFirst(window.MediaDevices?.prototype, "getUserMedia", (options) => [
  ...(options?.video ? ["camera"] : []),
  ...(options?.audio ? ["microphone"] : []),
]);

/**
 * A watch must have its number at once, and the browser's comes only after the answer.
 * @type {Promise<number>[]}
 */
const watches = [];
wrap(Geolocation.prototype, "watchPosition", (native) => watches.push(askFor(["location"]).then(() => native())));
wrap(Geolocation.prototype, "clearWatch", (native, [number]) => void watches[number - 1]?.then(native));

for (const method of ["write", "writeText"]) {
  wrap(window.Clipboard?.prototype, method, (native) => native().then(() => tell("copied")));
}
for (const type of ["copy", "cut"]) addEventListener(type, () => tell("copied"), true);

hookPrinting();
hookFilePickers();
