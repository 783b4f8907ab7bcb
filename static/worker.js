// Runs Python, and drives its loop: input first, then one slice of work, over and over.

import { boot } from "./boot.js";

const CLOCK_MS = 250;

/** @type {any} The App of py/lifefield/app/app.py. */
let app;

/** The painter asks for each reply with a tick, so frames never queue behind it. */
let painterWaiting = true;
let turnPending = false;

/**
 * The buffers of painted frames, which come back with the ticks. Left to the page's collector,
 * hundreds of megabytes of them would pile up.
 * @type {ArrayBufferLike[]}
 */
const spares = [];

// Unlike a timer, a message has no least delay, and it takes its place behind waiting input.
const turns = new MessageChannel();
turns.port1.onmessage = () => guarded(takeTurn);

function askForTurn() {
  if (!turnPending) turns.port2.postMessage(null);
  turnPending = true;
}

function takeTurn() {
  turnPending = false;
  if (painterWaiting) sendReply();
  if (forgiving(() => app.work())) askForTurn();
  sendEffects();
}

function sendReply() {
  const reply = app.reply();
  if (!reply) return;
  /** @type {any[]} */
  const proxies = [];
  const [json, arrays] = reply.toJs({ depth: 2, pyproxies: proxies });
  const views = arrays.map((/** @type {any} */ array) => array.getBuffer());
  const layers = packed(views.map((/** @type {any} */ view) => view.data));
  for (const view of views) view.release();
  for (const proxy of [reply, ...proxies]) proxy.destroy();
  painterWaiting = false;
  postMessage({ kind: "reply", json, layers }, { transfer: layers[0] ? [layers[0].buffer] : [] });
}

/** Copies of the layers, end to end in one buffer. @param {Uint8Array[]} layers */
function packed(layers) {
  if (!layers.length) return [];
  const size = layers.reduce((sum, { length }) => sum + length, 0);
  const spare = spares.pop();
  const bytes = new Uint8Array(
    spare && spare.byteLength >= size ? spare : new ArrayBuffer(2 * size),
  );
  let end = 0;
  return layers.map((layer) => {
    bytes.set(layer, end);
    end += layer.length;
    return bytes.subarray(end - layer.length, end);
  });
}

function sendEffects() {
  for (const [json, data] of copied(app.take_effects()) ?? []) {
    postMessage({ kind: "effect", json, data });
  }
}

/** @param {any} proxy a Python value, which is let go of */
function copied(proxy) {
  const value = proxy?.toJs({ create_pyproxies: false });
  proxy?.destroy();
  return value;
}

/**
 * An exception in Python spoils one command, not the visit.
 * @param {() => unknown} action
 */
function forgiving(action) {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof Error) || error.name !== "PythonError") throw error;
    console.error(error.message);
    app.handle('{"command": "playback.fault"}');
    return true;
  }
}

/**
 * Anything worse ends this worker, and the page starts another.
 * @param {() => unknown} action
 */
async function guarded(action) {
  try {
    await action();
  } catch (error) {
    const { reason = "crashed", message } = /** @type {import("./boot.js").BootError} */ (error);
    postMessage({ kind: "died", reason, message });
    close();
  }
}

/** @param {() => unknown} action */
function perform(action) {
  guarded(() => {
    forgiving(action);
    sendEffects();
    askForTurn();
  });
}

guarded(async () => {
  const pyodide = await boot((fraction) => postMessage({ kind: "progress", fraction }));
  app = pyodide.pyimport("lifefield.app.app").App();
  self.onmessage = ({ data: { json, data, tick } }) => {
    painterWaiting ||= tick;
    if (tick && data) spares.push(data.buffer);
    perform(() => app.handle(json, tick ? undefined : data));
  };
  setInterval(() => perform(() => app.clock()), CLOCK_MS);
  // A lock is released however its holder ends, which tells the page of even a silent death.
  const lock = `lifefield worker ${Math.random()}`;
  const announce = () => new Promise(() => postMessage({ kind: "started", lock }));
  await (navigator.locks?.request(lock, announce).catch(announce) ?? announce());
});
