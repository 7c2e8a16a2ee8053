// Takes commands from the site, and answers each with the model's state once the page is at rest.

import { Form } from "./form.js";

const POLL_MS = 5;
let form = new Form({ title: "Starting", widgets: [] });

function tell(message) {
  return fetch("/answer", { method: "POST", body: JSON.stringify(message) });
}

async function obey([command, spec]) {
  if (command === "build") form = new Form(spec);
  if (command === "clear") form.close();
  if (command === "leave") form.leave();
  if (command === "recycle") form.recycle();
  const ticks = form.ticks + (command === "tick" ? 1 : 0);
  while (form.pending > 0 || form.ticks < ticks) await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  await tell(form.state());
}

new EventSource("/commands").addEventListener("message", (event) => obey(JSON.parse(event.data)));
addEventListener("error", (event) => tell({ bug: event.error?.stack ?? event.message }));
addEventListener("unhandledrejection", (event) => tell({ bug: event.reason?.stack ?? String(event.reason) }));
