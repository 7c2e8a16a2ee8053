// A cell's line to the server. What a cell leaves behind, such as a timer, has none once the cell has ended.

import { AsyncLocalStorage } from "node:async_hooks";
import { parentPort } from "node:worker_threads";

export const cells = new AsyncLocalStorage();
const waiting = new Map();
let lastId = 0;

export class CuaError extends Error {
  name = "CuaError";

  constructor({ code, message, sent = "no", next, candidates }) {
    super(`${code}: ${message}`);
    Object.assign(this, { code, reason: message, sent, next, candidates });
  }
}

export const invalid = (message, next = "see cua.rewriteDocumentation()") =>
  new CuaError({ code: "INVALID_ARGUMENT", message, next });

export function post(message) {
  if (cells.getStore()?.isRunning) parentPort.postMessage(message);
}

export function show(text) {
  post({ text });
  cells.getStore()?.shown.add(text);
  return text;
}

/** Gives the reply's `text`, its typed `result`, and the `scope` that it has left the server in. */
export async function call(tool, given = {}) {
  const cell = cells.getStore();
  if (!cell?.isRunning) throw invalid("its cell has ended, so nothing is sent", "await each call");
  const { promise, resolve } = Promise.withResolvers();
  const id = ++lastId;
  post({ id, tool: String(tool), arguments: { ...JSON.parse(JSON.stringify(given)) } });
  waiting.set(id, resolve);
  cell.calls.add(promise);
  const reply = await promise;
  cell.calls.delete(promise);
  if (reply.result.error) throw new CuaError(reply.result.error);
  return reply;
}

export function answer(reply) {
  waiting.get(reply.id)(reply);
  waiting.delete(reply.id);
}
