// Wires the page to Python. Every decision is made there: see docs/app.md.

import { bind, showState, state } from "./bindings.js";
import { watchControls } from "./controls.js";
import { watchDevice } from "./device.js";
import { board, failed, painter, progress, reply } from "./display.js";
import { perform } from "./effects.js";
import { watchBoard, watchKeys, watchTransfers } from "./input.js";
import { showPoster } from "./poster.js";
import { send, startPython } from "./python.js";
import { listRecords, readRecords, tabKeys, takeOverTab } from "./storage.js";

const reloaded = takeOverTab();

const describeDevice = watchDevice(board, (screen, dark) => {
  if (!state["view.palettes"]) showPoster(painter, screen, dark);
});

/** @param {number} restarts */
async function begin(restarts) {
  if (restarts) window.onbeforeunload = null; // What it guarded has gone with the worker.
  const records = await readRecords();
  describeDevice();
  send("startup.begin", {
    fragment: location.hash,
    languages: navigator.languages,
    records,
    tab: tabKeys(),
    reloaded: restarts > 0 || reloaded,
    restarts,
    gigabytes: /** @type {{deviceMemory?: number}} */ (navigator).deviceMemory ?? null,
  });
}

/** @type {typeof reply} */
function show(message, layers) {
  reply(message, layers);
  const redrawn = message.state["graph.plot"] ?? message.state["view.palettes"];
  if (redrawn && state["graph.plot"]) import("./graph.js").then((it) => it.showPlot());
  if (message.state["startup.ready"]) import("./offline.js").then((it) => it.keepOffline());
}

bind();
// Or a chosen look would arrive only with Python.
readRecords().then((records) => {
  const { theme, scheme } = records?.settings ?? {};
  showState({ "settings.theme": theme, "settings.scheme": scheme });
});
watchControls();
watchBoard(board);
watchKeys();
watchTransfers();
addEventListener("hashchange", () => {
  if (!state["startup.ready"]) describeDevice();
  send("links.follow", { fragment: location.hash });
});
addEventListener("focus", listRecords);
document.addEventListener("visibilitychange", () => send("saves.flush"));
startPython({ progress, started: begin, reply: show, effect: perform, failed });
