import tinymce from "tinymce";
import "tinymce/icons/default";
import "tinymce/models/dom";
import "tinymce/skins/ui/oxide/skin.css";
import "tinymce/themes/silver";
import { report, show } from "./page.js";
import { toHtml, toText } from "./paragraphs.js";

const editor = (inline) => async (root, value) => {
  const target = Object.assign(document.createElement("div"), { innerHTML: toHtml(value), ariaLabel: "Source" });
  root.append(target);
  const bare = {
    license_key: "gpl",
    skin: false,
    content_css: false,
    promotion: false,
    toolbar: false,
    menubar: false,
  };
  const [own] = await tinymce.init({ target, inline, iframe_aria_text: "Source", ...bare });
  own.on("input change", () => setTimeout(() => report(toText(own.getContent({ format: "raw" })))));
};

show({ rich: editor(false), "rich/inline": editor(true) });
