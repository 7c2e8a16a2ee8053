// Between plain text and the HTML that a rich editor takes and saves.

const paragraph = (text) => {
  const own = Object.assign(document.createElement("p"), { textContent: text.replace(/(?<=^| ) | $/g, "\u00a0") });
  return text ? own.outerHTML : "<p><br></p>";
};

export const toHtml = (text) => text.split("\n").map(paragraph).join("");

export function toText(html) {
  const marked = html.replace(/(<br[^>]*>)?<\/(p|div)>\s*|<br[^>]*>\n?/g, "\n");
  const { textContent } = new DOMParser().parseFromString(`<pre>.${marked}`, "text/html").body;
  return textContent.slice(1).replaceAll("\u00a0", " ").replace(/\n$/, "");
}
