/**
 * `setTimeout` never fires in a document that may run no script of its own.
 * @param {number} ms
 */
export const delay = (ms) => scheduler.postTask(() => {}, { delay: Math.ceil(ms) });
