// The dialog of earlier runs.

import { button, byId, call, element, notify, telling } from "./page.js";
import { exporting, RunView } from "./run.js";

const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("history"));

/** @param {HTMLElement} [run] */
function showOpened(run) {
  byId("opened").replaceChildren(run ?? "");
  byId("opened").hidden = byId("back").hidden = !run;
  byId("earlier").hidden = Boolean(run);
  byId(run ? "opened" : "close-history").focus();
}

/** It takes a second click, which the second of a double click is not. @param {string} id */
function deleteButton(id) {
  const made = button(
    "Delete",
    telling(async (event) => {
      if (made.textContent === "Delete") made.textContent = "Confirm";
      else if (event.detail < 2) await call("DELETE", `runs/${id}`).then(list);
    }),
    "danger",
  );
  made.onblur = () => made.replaceChildren("Delete");
  return made;
}

/** @param {{id: string, goal: string, started: string, title: string, tone: string}} run */
function row({ id, goal, started, title, tone }) {
  const when = new Date(started).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const open = telling(async () => showOpened(new RunView(await call("GET", `runs/${id}`)).element));
  return element(
    "li",
    "",
    element("div", "", element("p", "", goal), element("span", "quiet", when)),
    element("span", `badge ${tone}`, title),
    button("Open", open),
    button("Export", exporting(id)),
    deleteButton(id),
  );
}

async function list() {
  byId("earlier").replaceChildren(...(await call("GET", "runs")).map(row));
  showOpened();
}

byId("open-history").onclick = telling(async () => {
  await list();
  dialog.showModal();
  notify();
});
byId("back").onclick = () => showOpened();
byId("close-history").onclick = () => dialog.close();
