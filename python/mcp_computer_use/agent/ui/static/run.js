// One run: its task, its steps and its result.

/** @import { Ending, Recovery, Run, Step } from "./types.d.ts" */
import { button, call, element, notify, telling } from "./page.js";

/** @type {Record<string, string>} */
const CHANGE_TONES = { "+": "good", "-": "bad" };

/** @param {string} id */
export const exporting = (id) =>
  telling(async () => notify(`Saved as ${await call("POST", `runs/${id}/export`)}`, "good"));

/** @param {Step} step */
function stepItem(step) {
  const head = element(
    "div",
    "head",
    element("span", "number", `${step.number}`),
    element("strong", "", step.title),
    element("span", "quiet", step.phase),
    element("span", `badge ${step.tone}`, step.outcome),
  );
  const changes = step.changes.map((line) => element("code", `change ${CHANGE_TONES[line[0]] ?? ""}`, line));
  const facts = [element("code", "arguments", step.arguments), element("code", "reply", step.reply)];
  return element("li", "", head, ...facts, ...changes);
}

/** It is loaded when it is opened. @param {string} id @param {number} step */
function picture(id, step) {
  const details = element("details", "", element("summary", "", "Picture"));
  details.ontoggle = telling(async () => {
    details.ontoggle = null;
    const jpeg = await call("GET", `runs/${id}/pictures/${step}`);
    const image = { src: `data:image/jpeg;base64,${jpeg}`, alt: `The screen after step ${step}` };
    details.append(jpeg ? Object.assign(new Image(), image) : "It was not kept.");
  });
  return details;
}

/** @param {string} className @param {string} ariaLabel @param {string[]} lines */
function listOf(className, ariaLabel, lines) {
  const items = lines.map((line) => element("li", "", element("code", "", line)));
  return Object.assign(element("ul", className, ...items), { ariaLabel });
}

/** @param {string} id @param {Ending} result */
const resultCard = (id, result) =>
  element(
    "section",
    `result card ${result.tone}`,
    element("h2", "", result.title),
    element("p", "answer", result.answer),
    listOf("files", "Files", result.files),
    listOf("evidence", "Evidence", result.evidence),
    element("p", "figures quiet", result.figures),
    button("Save as HTML", exporting(id), "link export"),
  );

export class RunView {
  lastStep = 0;
  #list = element("ol", "steps");
  /** @type {Map<number, HTMLElement>} */
  #unpictured = new Map();
  #recoveries = 0;
  hasResult = false;

  /** @param {Run} run */
  constructor(run) {
    this.element = element("article", "run", element("p", "goal", run.goal), this.#list);
    this.update(run);
  }

  /** @param {Run} run */
  update(run) {
    this.#add(
      run.steps.filter((step) => step.number > this.lastStep),
      run.recoveries.slice(this.#recoveries),
    );
    this.#recoveries = run.recoveries.length;
    for (const number of run.pictured) {
      this.#unpictured.get(number)?.append(picture(run.id, number));
      this.#unpictured.delete(number);
    }
    if (run.result && !this.hasResult) this.element.append(resultCard(run.id, run.result));
    this.hasResult = Boolean(run.result);
  }

  /**
   * A recovery goes under its step, or stands alone if the model had not answered yet.
   * @param {Step[]} steps
   * @param {Recovery[]} left
   */
  #add(steps, left) {
    const next = () => element("p", "recovery", left.shift()?.text ?? "");
    for (const step of steps) {
      while (left[0]?.step <= step.number && left[0].is_before_call) this.#list.append(element("li", "", next()));
      const item = this.#list.appendChild(stepItem(step));
      while (left[0]?.step === step.number) item.append(next());
      this.#unpictured.set(step.number, item);
      this.lastStep = step.number;
    }
    while (left.length) this.#list.append(element("li", "", next()));
  }
}
