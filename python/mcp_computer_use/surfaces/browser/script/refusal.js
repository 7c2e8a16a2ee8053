// The error that a call gives as its answer, as opposed to a fault of the script.

export class Refusal extends Error {
  /** @param {string} code @param {string} message @param {string=} next */
  constructor(code, message, next) {
    super(message);
    this.code = code;
    this.next = next;
  }
}
