import { python } from "@codemirror/lang-python";
import { basicSetup, EditorView } from "codemirror";
import CodeMirror5 from "codemirror5";
import "codemirror5/lib/codemirror.css";
import { report, show } from "./page.js";

show({
  "editor/6": (parent, doc) => {
    const extensions = [
      ...[basicSetup, python(), EditorView.theme({ "&": { height: "300px" } })],
      EditorView.contentAttributes.of({ "aria-label": "Source" }),
      EditorView.updateListener.of(({ state }) => report(state.doc.toString())),
    ];
    new EditorView({ parent, doc, extensions });
  },
  "editor/5": (root, value) => {
    const editor = CodeMirror5(root, { value, lineNumbers: true, screenReaderLabel: "Source" });
    editor.on("change", () => report(editor.getValue()));
  },
});
