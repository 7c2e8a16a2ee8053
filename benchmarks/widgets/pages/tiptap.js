import { Editor } from "@tiptap/core";
import StarterKit from "@tiptap/starter-kit";
import { report, show } from "./page.js";

const paragraph = (text) => ({ type: "paragraph", content: text ? [{ type: "text", text }] : [] });

show({
  rich: (element, value) =>
    new Editor({
      element,
      extensions: [StarterKit],
      editorProps: { attributes: { "aria-label": "Source" } },
      content: { type: "doc", content: value.split("\n").map(paragraph) },
      onUpdate: ({ editor }) => report(editor.getText({ blockSeparator: "\n" })),
    }),
});
