// Runs the user's Python, apart from the page's own, so that it can be ended at any time.

import { boot } from "./boot.js";

/** @param {object} news for `Terminal.hear` */
const tell = (news) => postMessage(JSON.stringify(news));

/** @param {{reason?: string, message: string}} error */
const fail = ({ reason = "crashed", message }) => tell({ news: "failed", reason, message });

const session = boot((fraction) => tell({ news: "progress", fraction }), { full: true }).then(
  (pyodide) =>
    pyodide.pyimport("lifefield.app.console.worker.session").Session(postMessage.bind(self)),
);
session.catch(fail);
self.onmessage = ({ data }) => session.then((python) => python.handle(data)).catch(fail);
