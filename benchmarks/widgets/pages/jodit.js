import { Jodit } from "jodit";
import "jodit/es2021/jodit.min.css";
import { labelled, report, show } from "./page.js";
import { toHtml, toText } from "./paragraphs.js";

show({
  rich(_, value) {
    const area = labelled("Source", Object.assign(document.createElement("textarea"), { value: toHtml(value) }));
    Jodit.make(area, { height: 400 }).events.on("change", (html) => report(toText(html)));
  },
});
