// The line from the page's own world to `pages/questions.py`. The console reaches it from any frame, at any time.

const debug = console.debug.bind(console);
const asJson = JSON.stringify;

/** @param {string} kind @param {object} details @param {((answer: any) => void)=} answer */
export const tell = (kind, details = {}, answer = undefined) =>
  debug("computer-use-question", asJson({ kind, ...details }), answer);

/** @param {string} kind @param {object} details @returns {Promise<any>} */
export const ask = (kind, details) => new Promise((answer) => tell(kind, details, answer));

/**
 * @param {any} holder @param {string} method
 * @param {(native: (...instead: any[]) => any, parameters: any[]) => unknown} run
 */
export function wrap(holder, method, run) {
  if (!holder?.[method]) return;
  holder[method] = new Proxy(holder[method], {
    apply: (native, self, parameters) =>
      run((...instead) => Reflect.apply(native, self, instead.length ? instead : parameters), parameters),
  });
}

/** @param {string} href @param {string} name */
export function download(href, name) {
  Object.assign(document.createElement("a"), { href, download: name }).click();
}
