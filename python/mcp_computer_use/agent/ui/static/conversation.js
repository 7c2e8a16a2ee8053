// The runs of the conversation, the question to the person, and the budgets.

/** @import { News, Run } from "./types.d.ts" */
import { byId, call, element, Refusal, telling } from "./page.js";
import { RunView } from "./run.js";

const READING_MS = 800;
/** @type {Map<string, RunView>} */
const views = new Map();
/** @type {Run | null} */
let run = null;
let heardAt = 0;
let enabling = 0;

export const known = () => ({ run: run?.id ?? "", step: `${views.get(run?.id ?? "")?.lastStep ?? 0}` });

/** @param {number} seconds */
const minutes = (seconds) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

export function showBudgets() {
  for (const name of ["steps", "seconds", "tokens"]) {
    const [[reported, most], isTime] = [run?.budgets?.[name] ?? [0, 0], name === "seconds"];
    const used = reported + (isTime && run?.is_clock_running ? (performance.now() - heardAt) / 1000 : 0);
    const written = isTime ? minutes : (/** @type {number} */ number) => number.toLocaleString("en");
    byId(`used-${name}`).textContent = most ? `${written(used)} of ${written(most)}` : "–";
    Object.assign(byId(`${name}-budget`), { max: most || 1, value: used });
  }
}

/** @param {boolean} isAllowed */
function allowAnswers(isAllowed) {
  byId("allow").disabled = byId("deny").disabled = !isAllowed;
}

/**
 * The card gets the focus and its buttons wait, so that a key or a click meant for something else answers nothing.
 * @param {Run | null} before
 */
function showQuestion(before) {
  const [card, question] = [byId("question"), run?.question];
  if (!question && card.contains(document.activeElement)) byId("log").focus();
  card.hidden = !question;
  byId("question-text").textContent = question?.text ?? "";
  if (!question || (before?.id === run?.id && question.number === before?.question?.number)) return;
  card.focus();
  allowAnswers(false);
  clearTimeout(enabling);
  enabling = setTimeout(allowAnswers, READING_MS, true);
}

/** One that could not be kept is left out. @param {string} id @returns {Promise<Run | null>} */
const kept = (id) =>
  call("GET", `runs/${id}`).catch((error) => (error instanceof Refusal ? null : Promise.reject(error)));

/** @param {News} news */
async function showRuns(news) {
  for (const [id, view] of views) {
    if (!news.runs.includes(id)) view.element.remove();
    if (!news.runs.includes(id)) views.delete(id);
  }
  for (const id of news.runs) {
    const view = views.get(id);
    const own = id === news.run?.id ? news.run : view?.hasResult ? null : await kept(id);
    if (own && view) view.update(own);
    else if (own) byId("runs").append(views.set(id, new RunView(own)).get(id)?.element ?? "");
  }
}

/** @param {News} news */
export async function showConversation(news) {
  const [log, before] = [byId("log"), run];
  const wasAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
  await showRuns(news);
  [run, heardAt] = [news.run, performance.now()];
  const facts = run?.facts ?? [];
  byId("memory").hidden = !run?.progress && !facts.length;
  byId("progress").textContent = run?.progress ?? "";
  byId("facts").replaceChildren(...facts.map((fact) => element("li", "", fact)));
  const idle = news.runs.length ? "" : "Each step is listed here, with what it changed.";
  byId("thinking").textContent = run?.mode === "running" && !news.hold ? (run.doing ?? "") : idle;
  showBudgets();
  showQuestion(before);
  if (wasAtEnd || before?.id !== run?.id) log.scrollTop = log.scrollHeight;
}

/** The second click of a double click is no answer, however slow it is. @param {boolean} allow */
const answering = (allow) =>
  telling(
    (/** @type {MouseEvent} */ event) =>
      event.detail < 2 && call("POST", "answer", { number: run?.question?.number, allow }),
  );

byId("allow").onclick = answering(true);
byId("deny").onclick = answering(false);
