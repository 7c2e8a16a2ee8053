import { WebglAddon } from "@xterm/addon-webgl";
import { Terminal } from "@xterm/xterm";
import "@xterm/xterm/css/xterm.css";
import { report, show } from "./page.js";

const terminal = (Addon) => async (root, value) => {
  const own = new Terminal({ convertEol: true });
  own.open(root);
  if (Addon) own.loadAddon(new Addon());
  let line = "";
  own.onData((keys) => {
    for (const key of keys) {
      if (key === "\r") report(line);
      own.write(key === "\r" ? `\nran ${line}\n$ ` : key);
      line = key === "\r" ? "" : line + key;
    }
  });
  await new Promise((resolve) => own.write(`${value}\n$ `, resolve));
};

show({ terminal: terminal(), "terminal/canvas": terminal(WebglAddon) });
