import { ContentState, Editor, EditorState } from "draft-js";
import "draft-js/dist/Draft.css";
import { useState } from "react";
import { createEditor, Node } from "slate";
import { Editable, Slate, withReact } from "slate-react";
import "trix";
import "trix/dist/trix.css";
import { showReact } from "./react.jsx";

function Draft({ value, set }) {
  const [state, hold] = useState(() => EditorState.createWithContent(ContentState.createFromText(value)));
  const onChange = (next) => {
    hold(next);
    set(next.getCurrentContent().getPlainText());
  };
  return <Editor ariaLabel="Source" editorState={state} onChange={onChange} />;
}

function SlateEditor({ value, set }) {
  const [editor] = useState(() => withReact(createEditor()));
  const [blocks] = useState(() => value.split("\n").map((text) => ({ children: [{ text }] })));
  return (
    <Slate editor={editor} initialValue={blocks} onValueChange={(own) => set(own.map(Node.string).join("\n"))}>
      <Editable aria-label="Source" />
    </Slate>
  );
}

function Trix({ value, set }) {
  const start = ({ target }) => {
    target.editor.loadJSON({ document: [{ text: [{ type: "string", string: value }] }], selectedRange: [0, 0] });
    target.addEventListener("trix-change", () => set(`${target.editor.getDocument()}`.slice(0, -1)));
  };
  return <trix-editor aria-label="Source" ontrix-initialize={start} />;
}

showReact({ "rich/draft": Draft, "rich/slate": SlateEditor, "rich/trix": Trix });
