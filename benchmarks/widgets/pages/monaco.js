import * as monaco from "monaco-editor";
import { report, show } from "./page.js";

self.MonacoEnvironment = { getWorker: () => new Worker("data:text/javascript,") };

const editor = (options) => (root, value) => {
  Object.assign(root.style, { height: "300px", width: "700px" });
  const own = monaco.editor.create(root, { value, language: "python", ariaLabel: "Source", ...options });
  own.onDidChangeModelContent(() => report(own.getValue()));
};

show({ editor: editor({}), "editor/textarea": editor({ editContext: false, wordWrap: "on" }) });
