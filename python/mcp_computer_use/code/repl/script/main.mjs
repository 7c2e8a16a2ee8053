// Carries messages between the server and the worker. It runs no cell, so it always hears the server go.

import { createInterface } from "node:readline";
import { Worker } from "node:worker_threads";

const send = (message) => process.stdout.write(`\x1e${JSON.stringify(message)}\n`);

/** By its group, which holds the programs that cells have started. */
const end = () => process.kill(process.platform === "win32" ? process.pid : -process.pid, "SIGKILL");

const worker = new Worker(new URL("cells.mjs", import.meta.url));
worker.on("message", send);
worker.on("error", (error) => send({ text: String(error) }));
worker.on("exit", () => process.stdout.write("", end));
process.stdout.on("error", end);
createInterface({ input: process.stdin })
  .on("line", (line) => worker.postMessage(JSON.parse(line)))
  .on("close", end);
