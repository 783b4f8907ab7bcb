// The console's worker and its input field, for py/lifefield/app/console/terminal.py. Loaded on first use.

import { send } from "./python.js";

const field = /** @type {HTMLTextAreaElement} */ (document.getElementById("code"));
const form = /** @type {HTMLFormElement} */ (field.form);
const examples = /** @type {HTMLSelectElement} */ (document.getElementById("examples"));

/** @type {Worker | undefined} */
let running;

/** @type {Record<string, (args: any) => void>} */
export const actions = {
  start({ worker }) {
    /** @param {object} news */
    const hear = (news) => send("terminal.hear", { ...news, worker });
    running?.terminate();
    running = new Worker(new URL("./console-worker.js", import.meta.url), { type: "module" });
    running.onmessage = ({ data }) => hear(JSON.parse(data));
    running.onerror = ({ message = "" }) =>
      hear({ news: "failed", reason: message ? "crashed" : "download", message });
  },
  end: () => running?.terminate(),
  ask: ({ message }) => running?.postMessage(JSON.stringify(message)),
  type({ before, after, expected }) {
    examples.value = "";
    if (expected !== null && expected !== field.value) return;
    field.value = before + after;
    field.setSelectionRange(before.length, before.length);
    focus();
  },
};

/** Keys that miss the field would go to the board. A phone would raise its keyboard, though. */
function focus() {
  if (matchMedia("(pointer: fine)").matches) field.focus();
}

const halves = () => ({
  before: field.value.slice(0, field.selectionStart),
  after: field.value.slice(field.selectionEnd),
});

/** @param {number} by */
const recall = (by) => send("terminal.recall", { by, code: field.value });
const complete = () => send("terminal.complete", halves());

/** As in Python's own prompt, a block or a bracket goes on until an empty line ends it. */
function enter() {
  const { before, after } = halves();
  const line = before.slice(before.lastIndexOf("\n") + 1);
  const goesOn = /[:([{,\\]\s*$|^@|"""/.test(line);
  if (field.value.includes("\n") ? !(line + after).trim() : !goesOn) return form.requestSubmit();
  const indent = `${line.match(/^ */)}${/:\s*$/.test(line) ? "    " : ""}`;
  field.setRangeText(`\n${indent}`, field.selectionStart, field.selectionEnd, "end");
  if (!after) field.scrollTop = field.scrollHeight;
}

/** @param {KeyboardEvent} event @returns {(() => void) | undefined} */
function actionFor({ key, ctrlKey, metaKey, shiftKey, isComposing }) {
  const { before, after } = halves();
  if (isComposing || shiftKey) return;
  if (key === "Enter") return ctrlKey || metaKey ? () => form.requestSubmit() : enter;
  if (key === "Tab" && /[\w.]$/.test(before)) return complete;
  if (key === "ArrowUp" && !before.includes("\n")) return () => recall(1);
  if (key === "ArrowDown" && !after.includes("\n")) return () => recall(-1);
}

field.onkeydown = (event) => {
  const action = actionFor(event);
  if (action) event.preventDefault();
  action?.();
};
// By the time that it reaches the window, controls.js has sent the code.
addEventListener("submit", ({ target }) => {
  if (target !== form) return;
  field.value = "";
  document.getElementById("transcript")?.scrollTo(0, 0);
});
addEventListener("click", ({ target }) => {
  if (/** @type {Element} */ (target).closest("#console button")) focus();
});
new IntersectionObserver(focus).observe(field);
document.getElementById("earlier")?.addEventListener("click", () => recall(1));
document.getElementById("complete")?.addEventListener("click", complete);
