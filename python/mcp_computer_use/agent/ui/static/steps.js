// The list of steps, and the result.

import { byId, element, sentence } from "./page.js";

const TONES = { confirmed: "good", done: "good", changed: "busy", read: "plain", unchanged: "warn", unknown: "warn" };
const CHANGE_TONES = { "+": "good", "-": "bad" };
export const ENDINGS = {
  done: ["Done", "good"],
  gave_up: ["Gave up", "warn"],
  stopped: ["Stopped", "plain"],
  over_budget: ["Over budget", "warn"],
  failed: ["Failed", "bad"],
};

const words = (name) => name.replace(/^(computer|browser)_/, "").replaceAll("_", " ").toLowerCase();
const count = (number, what) => `${number.toLocaleString("en")} ${what}${number === 1 ? "" : "s"}`;

/** A line for each step of a batch. A summary is left to the result. */
function described(given) {
  if (Array.isArray(given?.steps)) return given.steps.map(described).join("\n");
  const { do: verb, summary, ...others } = given ?? {};
  const facts = Object.entries(others).map(([name, value]) => `${name}: ${value}`);
  return [verb, facts.join(", ")].filter(Boolean).join("  ");
}

function stepItem({ number, phase, tool, arguments: given, outcome, changes }) {
  const head = element(
    "div", "head",
    element("span", "number", number),
    element("strong", "", sentence(words(tool) || "no call")),
    element("span", "quiet", phase),
    element("span", `badge ${TONES[outcome] ?? "bad"}`, words(outcome)),
  );
  const lines = changes.map((line) => element("code", `change ${CHANGE_TONES[line[0]] ?? ""}`, line));
  return element("li", "", head, element("code", "arguments", described(given)), ...lines);
}

function recoveryLine({ kind, reason, attempt, limit }) {
  return element("p", "recovery", `${sentence(kind)}, retry ${attempt} of ${limit}: ${reason}`);
}

/** A recovery goes under its step, or stands alone if the model had not answered yet. */
export function addSteps(steps, recoveries) {
  const [log, list] = [byId("log"), byId("steps")];
  const wasAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
  const alone = (recovery) => list.append(element("li", "", recoveryLine(recovery)));
  const left = [...recoveries];
  for (const step of steps) {
    while (left[0]?.step <= step.number && left[0].is_before_call) alone(left.shift());
    const item = list.appendChild(stepItem(step));
    while (left[0]?.step === step.number) item.append(recoveryLine(left.shift()));
  }
  left.forEach(alone);
  return () => wasAtEnd && (log.scrollTop = log.scrollHeight);
}

export function showResult({ status, conclusion, evidence, telemetry, context, sent_input, was_cut_off }) {
  const [title, tone] = ENDINGS[status];
  Object.assign(byId("result"), { className: `card ${tone}`, hidden: false });
  byId("result-title").textContent = title;
  const doubt = was_cut_off ? ". The last action was cut off, and may have had an effect." : "";
  byId("conclusion").textContent = status === "done" ? conclusion : sentence(conclusion) + doubt;
  const cited = evidence.filter((each) => each.is_cited);
  byId("evidence").replaceChildren(
    ...cited.map(({ condition }) =>
      element("li", "", element("code", "", condition), element("span", "quiet", " held when checked again")),
    ),
  );
  byId("telemetry").textContent =
    `${count(telemetry.steps, "step")} in ${telemetry.seconds.toFixed(1)} s${sent_input ? "" : ", with no input sent"}. ` +
    `The largest context was ${context.largest.toLocaleString("en")} of ${count(context.window, "token")}.`;
}
