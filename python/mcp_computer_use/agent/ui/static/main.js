// Following the server, and the controls.

/** @import { News } from "./types.d.ts" */
import { known, showBudgets, showConversation } from "./conversation.js";
import "./history.js";
import { byId, call, delay, enter, messageOf, NoConnection, notify, telling } from "./page.js";
import { exporting } from "./run.js";
import { allSent } from "./sending.js";
import { isComplete, openSettings, startSettings } from "./settings.js";
import { watch } from "./view.js";

const RETRY_MS = 1000;
const STATES = {
  ready: ["Ready", "plain"],
  starting: ["Starting", "busy"],
  running: ["Running", "busy"],
  stopping: ["Ending", "plain"],
  ended: ["The server has ended", "plain"],
  asking: ["Waiting for you", "warn"],
  pausing: ["Pausing", "warn", "The action under way gets a second to end."],
  paused: ["Paused", "warn", "The agent waits until you resume."],
  taken_over: ["You are in control", "warn", "Click and type in the view. F2 leaves it."],
};
let isHeld = false;
let isClient = true;
/** @type {string | null | undefined} */
let problem;

/** @param {News} news */
function stateOf({ hold, run }) {
  if (hold) return STATES[hold];
  if (run?.result) return [run.result.title, run.result.tone];
  return STATES[run?.question ? "asking" : (run?.mode ?? "ready")];
}

/** @param {News} news */
function showControls(news) {
  const [[status, tone, hint = ""], mode] = [stateOf(news), news.run?.mode ?? "ended"];
  const isIdle = mode === "ended";
  isHeld = Boolean(news.hold);
  if (byId("status").textContent !== status) byId("status").textContent = status;
  byId("status").className = `badge ${tone}`;
  byId("hint").textContent = hint;
  byId("pause").textContent = isHeld ? (isIdle ? "Let go" : "Resume") : "Pause";
  byId("pause").disabled = !isHeld && (mode !== "running" || !news.is_live);
  byId("take-over").disabled = !news.is_live || news.hold === "taken_over";
  byId("stop").disabled = isIdle || mode === "stopping";
  byId("start").disabled = byId("new").disabled = byId("open-settings").disabled = !isIdle;
  byId("new").hidden = !news.runs.length && !news.is_live;
  byId("task-label").textContent = byId("new").hidden ? "Task" : "Follow-up";
  const idle = isClient ? "The desktop or the page appears here once a task runs." : "The server has ended.";
  watch(news.is_live, news.hold === "taken_over", isIdle ? idle : "Starting…");
  if (news.problem && news.problem !== problem) notify(news.problem);
  problem = news.problem;
}

/** After a lost connection it asks for all that it has missed. */
async function follow() {
  for (let version = -1; ; ) {
    try {
      /** @type {News} */
      const news = await call("GET", `news?${new URLSearchParams({ ...known(), version: `${version}` })}`);
      await showConversation(news);
      showControls(news);
      [version, byId("connection").textContent] = [news.version, ""];
      if (news.is_closed) throw new Error("The command has ended.");
    } catch (error) {
      if (!(error instanceof NoConnection)) throw error;
      [version, byId("connection").textContent] = [-1, "The connection is lost. Trying again…"];
      await delay(RETRY_MS);
    }
  }
}

byId("task-form").onsubmit = telling(async (event) => {
  event.preventDefault();
  if (!isComplete()) return openSettings();
  const task = byId("task").value;
  await allSent();
  await call("POST", "runs", { task });
  byId("task").value = byId("task").value.replace(task, "");
});
byId("task").onkeydown = (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  byId("start").click();
};
byId("new").onclick = telling(() => call("DELETE", "conversation").then(() => byId("task").focus()));
byId("pause").onclick = telling(() => allSent().then(() => call("POST", isHeld ? "resume" : "pause")));
byId("take-over").onclick = telling(() => call("POST", "take-over"));
byId("stop").onclick = telling(() => call("POST", "stop"));
byId("save-live").onclick = exporting("live");
const ticking = setInterval(showBudgets, 500);

try {
  document.body.className = await enter();
  isClient = byId("save-live").hidden = document.body.className === "client";
  if (isClient) {
    await startSettings();
    byId("task").focus();
    if (!isComplete()) openSettings();
  }
  await follow();
} catch (error) {
  clearInterval(ticking);
  watch(false, false);
  byId("connection").textContent = messageOf(error);
}
