// Starting a task, following it, and its controls.

import { byId, call, element, enter, notify, telling } from "./page.js";
import { isComplete, openSettings, startSettings } from "./settings.js";
import { addSteps, ENDINGS, showResult } from "./steps.js";
import { allowInput, clearView, inputSent, watch } from "./view.js";

const MODES = {
  starting: ["Starting", "busy"],
  running: ["Running", "busy"],
  pausing: ["Pausing", "warn", "The action under way ends first."],
  paused: ["Paused", "warn", "The agent waits, and its time does not run."],
  taken_over: ["You are in control", "warn", "Click and type in the view. F2 leaves it."],
  stopping: ["Ending", "plain"],
};
const READING_MS = 800;
const known = { version: -1, run: 0, steps: 0 };
let shownRecoveries = 0;
let run;
let heardAt;
let enabling;

const isHeld = () => ["pausing", "paused", "taken_over"].includes(run.mode);
const minutes = (seconds) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

function showBudgets() {
  for (const [name, [reported, most]] of Object.entries(run?.budgets ?? {})) {
    const isTime = name === "seconds";
    const used = reported + (isTime && run.is_clock_running ? (performance.now() - heardAt) / 1000 : 0);
    const written = isTime ? minutes : (number) => number.toLocaleString("en");
    byId(`used-${name}`).textContent = `${written(used)} of ${written(most)}`;
    Object.assign(byId(`${name}-budget`), { max: most, value: used });
  }
}

function showControls() {
  const isOver = run.mode === "ended";
  const [status, tone, hint = ""] = isOver ? ENDINGS[run.status] : run.question ? ["Waiting for you", "warn"] : MODES[run.mode];
  if (byId("status").textContent !== status) byId("status").textContent = status;
  byId("status").className = `badge ${tone}`;
  byId("hint").textContent = hint;
  byId("pause").textContent = isHeld() ? "Resume" : "Pause";
  byId("pause").disabled = !isHeld() && run.mode !== "running";
  byId("take-over").disabled = byId("pause").disabled || run.mode === "taken_over";
  byId("stop").disabled = isOver || run.mode === "stopping";
  byId("start").disabled = byId("open-settings").disabled = byId("task").readOnly = !isOver;
  Object.assign(byId("thinking"), { textContent: `Step ${run.telemetry.steps || 1}: ${run.phase}…`, hidden: run.mode !== "running" });
  allowInput(run.mode === "taken_over");
}

const allowAnswers = (isAllowed) => (byId("allow").disabled = byId("deny").disabled = !isAllowed);

/** The card gets the focus and its buttons wait, so that a key or a click meant for something else answers nothing. */
function showQuestion(before) {
  const card = byId("question");
  if (!run.question && card.contains(document.activeElement)) byId("log").focus();
  card.hidden = !run.question;
  byId("question-text").textContent = run.question?.text;
  if (!run.question || run.question.number === before?.question?.number) return;
  card.focus();
  allowAnswers(false);
  clearTimeout(enabling);
  enabling = setTimeout(allowAnswers, READING_MS, true);
}

function show(news) {
  const before = run?.number === news.number ? run : undefined;
  [run, heardAt] = [news, performance.now()];
  if (!before) {
    [known.run, known.steps, shownRecoveries] = [run.number, 0, 0];
    byId("steps").replaceChildren();
    byId("result").hidden = true;
    byId("task").value = run.goal;
    clearView();
  }
  const keepScrolled = addSteps(run.steps, run.recoveries.slice(shownRecoveries));
  [known.steps, shownRecoveries] = [known.steps + run.steps.length, run.recoveries.length];
  byId("memory").hidden = !run.progress && !run.facts.length;
  byId("progress").textContent = run.progress;
  byId("facts").replaceChildren(...run.facts.map((fact) => element("li", "", fact)));
  showBudgets();
  showControls();
  showQuestion(before);
  if (run.mode === "ended" && before?.mode !== "ended") {
    showResult(run);
    byId("result").focus();
  }
  keepScrolled();
  watch(run.mode !== "ended");
}

async function follow() {
  for (;;) {
    const news = await call("GET", `run?${new URLSearchParams(known)}`);
    known.version = news.version;
    if (news.run) show(news.run);
    if (news.is_closed) throw new Error("The client has ended.");
  }
}

const steer = (command, body) => call("POST", `run/${command}`, body);
/** The second click of a double click is no answer, however slow it is. */
const answering = (allow) =>
  telling((event) => event.detail < 2 && steer("answer", { number: run.question.number, allow }));

byId("task-form").onsubmit = telling(async (event) => {
  event.preventDefault();
  if (!isComplete()) return openSettings();
  await call("POST", "run", { task: byId("task").value });
});
byId("task").onkeydown = (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  byId("start").click();
};
byId("pause").onclick = telling(() => inputSent().then(() => steer(isHeld() ? "resume" : "pause")));
byId("take-over").onclick = telling(() => steer("take-over"));
byId("stop").onclick = telling(() => steer("stop"));
byId("allow").onclick = answering(true);
byId("deny").onclick = answering(false);
const ticking = setInterval(showBudgets, 500);

try {
  await enter();
  await startSettings();
  byId("task").focus();
  if (!isComplete()) openSettings();
  await follow();
} catch (error) {
  clearInterval(ticking);
  if (run) watch(false);
  notify(error.message);
}
