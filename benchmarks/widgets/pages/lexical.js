import { registerRichText } from "@lexical/rich-text";
import { $createParagraphNode, $createTextNode, $getRoot, createEditor } from "lexical";
import { report, show } from "./page.js";

const paragraph = (text) => $createParagraphNode().append($createTextNode(text));
const lines = () =>
  $getRoot()
    .getChildren()
    .map((each) => each.getTextContent());

show({
  rich(root, value) {
    const element = Object.assign(document.createElement("div"), { contentEditable: true, role: "textbox" });
    Object.assign(element, { ariaLabel: "Source", ariaMultiLine: true });
    root.append(element);
    const editor = createEditor();
    editor.setRootElement(element);
    registerRichText(editor);
    editor.update(() => $getRoot().append(...value.split("\n").map(paragraph)), { discrete: true });
    editor.registerUpdateListener(({ editorState }) => report(editorState.read(lines).join("\n")));
  },
});
