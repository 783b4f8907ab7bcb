// Tells Python the board's size, and what the device prefers.

import { send } from "./python.js";

/**
 * @param {HTMLCanvasElement} board
 * @returns {() => void} tells Python of the device afresh
 */
export function watchDevice(board) {
  const room = /** @type {HTMLElement} */ (document.getElementById("room"));
  const queries = [
    "(prefers-color-scheme: dark)",
    "(prefers-reduced-motion: reduce)",
    "(max-width: 700px), (max-height: 500px)",
    "(pointer: coarse)",
  ].map((query) => matchMedia(query));

  function describe() {
    const [dark, reduced_motion, phone, touch] = queries.map(({ matches }) => matches);
    const cores = navigator.hardwareConcurrency;
    const ratio = devicePixelRatio;
    const { width, height } = board.getBoundingClientRect();
    const { left, top, right, bottom } = room.getBoundingClientRect();
    send("settings.adapt", { dark, reduced_motion, phone, touch, cores });
    const screen = {
      width: Math.round(width * ratio),
      height: Math.round(height * ratio),
      ratio,
      margins: [Math.max(left, width - right), Math.max(top, height - bottom)],
      offset: [(left + right - width) / 2, (top + bottom - height) / 2],
    };
    send("view.resize", screen);
    // A window can move to a screen of another density without changing its size.
    density.onchange = null;
    density = matchMedia(`(resolution: ${ratio}dppx)`);
    density.onchange = describe;
  }

  let density = matchMedia("all");
  for (const query of queries) query.onchange = describe;
  new ResizeObserver(describe).observe(board);
  return describe;
}
