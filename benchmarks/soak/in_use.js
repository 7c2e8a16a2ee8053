// Loaded into Playwright's driver: keeps the bytes that survive a collection in $IN_USE/PID.

const { appendFileSync } = require("node:fs");

setInterval(() => {
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  appendFileSync(`${process.env.IN_USE}/${process.pid}`, `${heapUsed + external}\n`);
}, 3000).unref();
