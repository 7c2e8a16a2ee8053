import ace from "ace-builds";
import "ace-builds/src-noconflict/mode-python";
import { report, show } from "./page.js";

show({
  editor: (root, value) => {
    root.before(Object.assign(document.createElement("div"), { textContent: "Source" }));
    root.style.height = "300px";
    const editor = ace.edit(root, { value, mode: "ace/mode/python", useWorker: false });
    editor.on("change", () => report(editor.getValue()));
  },
});
