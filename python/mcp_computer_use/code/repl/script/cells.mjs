// Evaluates cells as a debugger's console does: with top-level await, and names that may be declared again.

import { Console } from "node:console";
import { Session } from "node:inspector/promises";
import { createRequire } from "node:module";
import { Writable } from "node:stream";
import { setImmediate as nextTurn } from "node:timers/promises";
import { inspect } from "node:util";
import { constants, runInThisContext } from "node:vm";
import { parentPort } from "node:worker_threads";

import { cua } from "./cua.mjs";
import { answer, cells, CuaError, invalid, post, show } from "./link.mjs";

const LONGEST_TEXT = 4_000_000;
const inspector = new Session();
inspector.connect();
const AsyncFunction = (async () => {}).constructor;
let lastCell = 0;

const textOf = (value) => (typeof value === "string" ? value : inspect(value, { depth: 4 })).slice(0, LONGEST_TEXT);

function emitImage(image) {
  const bytes = typeof image === "string" ? Buffer.from(image.slice(image.indexOf(",") + 1), "base64") : Buffer.from(image);
  const type = { "8950": "image/png", ffd8: "image/jpeg" }[bytes.toString("hex", 0, 2)];
  if (!type || bytes.length > 2 ** 24) throw invalid("an image is a PNG or JPEG of up to 16 MiB, as bytes or a data: URL");
  post({ image: bytes.toString("base64"), type });
}

const lines = new Writable({
  decodeStrings: false,
  write(text, _, done) {
    show(textOf(text.replace(/\n$/, "")));
    done();
  },
});
const load = runInThisContext("(name, options) => import(name, options)", {
  importModuleDynamically: constants.USE_MAIN_CONTEXT_DEFAULT_LOADER,
});
Object.assign(globalThis, {
  cua,
  console: new Console(lines),
  nodeRepl: { write: (value) => void show(textOf(value)), emitImage, import: load },
  require: createRequire(`${process.cwd()}/`),
});

const { result: { objectId: global } } = await inspector.post("Runtime.evaluate", { expression: "globalThis" });
const HANDOVER = Symbol.for("handover");

/** The inspector gives only a description of a value. In a list, so that a promise stays one. */
async function valueOf({ objectId, value, unserializableValue }) {
  await inspector.post("Runtime.callFunctionOn", {
    objectId: global,
    functionDeclaration: "function (value) { this[Symbol.for('handover')] = [value]; }",
    arguments: [{ objectId, value, unserializableValue }],
  });
  return globalThis[HANDOVER];
}

function parses(code) {
  try {
    return Boolean(AsyncFunction(code));
  } catch {
    return false;
  }
}

/** The inspector's code has no `import()`. The word is left alone in a string or comment, where `@` does no harm. */
const withImports = (code) =>
  code.replace(/(?<![\w$.])import(?=\s*\()/g, (word, at) =>
    parses(`${code.slice(0, at)}@${code.slice(at)}`) ? word : "nodeRepl.import");

async function evaluate(code, name) {
  const request = { expression: `${withImports(code)}\n//# sourceURL=${name}`, replMode: true, objectGroup: name };
  const { result, exceptionDetails: thrown } = await inspector.post("Runtime.evaluate", request);
  const [value] = await valueOf(thrown?.exception ?? result);
  await inspector.post("Runtime.releaseObjectGroup", { objectGroup: name });
  if (!thrown) return value;
  if (value instanceof SyntaxError && !value.stack.includes(name)) value.stack += `\n${name}:${thrown.lineNumber + 1}:`;
  throw value;
}

function described(error, name) {
  const line = String(error?.stack).match(new RegExp(`${name}:(\\d+):`))?.[1];
  const place = line ? `line ${line}: ` : "";
  if (!(error instanceof CuaError)) {
    return { message: (place + (error instanceof Error ? String(error) : textOf(error))).toWellFormed() };
  }
  const { code, reason, sent, next, candidates } = error;
  return { code, message: place + reason, sent, next, candidates };
}

async function run({ code, is_first }, cell) {
  const name = `cell_${++lastCell}`;
  if (is_first) cua.rewriteDocumentation();
  try {
    const value = await Promise.race([evaluate(code, name), cell.failure.promise]);
    // Calls that it forgot to await are its own all the same.
    do await Promise.race([Promise.all(cell.calls).then(() => nextTurn()), cell.failure.promise]);
    while (cell.calls.size);
    if (value !== undefined && !value?.[Symbol.for("shown")] && !cell.shown.has(value)) show(textOf(value));
    return null;
  } catch (error) {
    return described(error, name);
  }
}

// Only a failure of the running cell's own making ends it.
process.on("uncaughtException", (error) => cells.getStore()?.isRunning && cells.getStore().failure.reject(error));
parentPort.on("message", async (message) => {
  if ("id" in message) return answer(message);
  const cell = { isRunning: true, calls: new Set(), shown: new Set(), failure: Promise.withResolvers() };
  const done = await cells.run(cell, run, message, cell);
  cell.isRunning = false;
  parentPort.postMessage({ done });
});
parentPort.postMessage({ ready: true });
