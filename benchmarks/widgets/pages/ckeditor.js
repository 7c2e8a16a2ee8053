import { ClassicEditor, Essentials, Paragraph } from "ckeditor5";
import "ckeditor5/ckeditor5.css";
import { report, show } from "./page.js";
import { toHtml } from "./paragraphs.js";

const KEEPS_SPACES = '<p style="white-space: pre-wrap">';
const textOf = (block) => [...block.getChildren()].map((each) => each.data ?? "\n").join("");

show({
  async rich(root, value) {
    const settings = { licenseKey: "GPL", plugins: [Essentials, Paragraph] };
    const attachTo = root.appendChild(document.createElement("div"));
    const own = {
      label: "Source",
      initialData: toHtml(value).replaceAll("<p>", KEEPS_SPACES).replaceAll("&nbsp;", " "),
    };
    const { model } = await ClassicEditor.create({ ...settings, attachTo, root: own });
    model.document.on("change:data", () => report([...model.document.getRoot().getChildren()].map(textOf).join("\n")));
  },
});
