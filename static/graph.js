// The population graph, loaded when it is first shown. Python gives points and ticks as fractions.

import { state } from "./bindings.js";
import { send } from "./python.js";
import uPlot from "./vendor/uplot.js";

const FONT = "11px system-ui, sans-serif";
const PIXELS_A_LETTER = 6.5;

const frame = /** @type {HTMLElement} */ (document.getElementById("graph"));

/** @param {string} name */
const colour = (name) => () => getComputedStyle(frame).getPropertyValue(`--${name}`);

/** @param {number} index @returns {uPlot.Axis} */
const axis = (index) => ({
  font: FONT,
  stroke: colour("muted"),
  grid: { stroke: colour("line"), width: 1 },
  ticks: { show: false },
  splits: () => state["graph.plot"].ticks[index].at,
  values: () => state["graph.plot"].ticks[index].labels,
  size: (_, labels) =>
    index ? 10 + PIXELS_A_LETTER * Math.max(2, ...(labels ?? []).map(({ length }) => length)) : 22,
});

const plot = new uPlot(
  {
    width: frame.clientWidth,
    height: frame.clientHeight,
    padding: [8, 20, 0, 0],
    legend: { show: false },
    cursor: { y: false, drag: { x: false }, points: { fill: colour("accent") } },
    scales: { x: { time: false, range: [0, 1] }, y: { range: [0, 1] } },
    axes: [axis(0), axis(1)],
    series: [
      {},
      { stroke: colour("accent"), fill: colour("selected"), width: 1.5, points: { show: false } },
    ],
  },
  state["graph.plot"].points,
  frame,
);

export function showPlot() {
  plot.setData(state["graph.plot"].points);
  plot.redraw(true, true);
}

/** A finger may be about to scroll, so it counts once it moves sideways or lifts. */
function onPointer(/** @type {PointerEvent} */ { type, pointerType, clientX, buttons, button }) {
  const { left, width } = plot.over.getBoundingClientRect();
  const held = buttons === 1 && (pointerType !== "touch" || Math.abs(clientX - downAt) > 8);
  const pressed = held || (type === "pointerup" && button === 0);
  send("graph.point", { x: (clientX - left) / width, pressed });
}

let downAt = 0;
frame.onpointerdown = (event) => {
  downAt = event.clientX;
  frame.setPointerCapture(event.pointerId);
  onPointer(event);
};
frame.onpointermove = frame.onpointerup = onPointer;
frame.onpointerleave = () => send("graph.point", { x: null, pressed: false });

const href = new URL("./vendor/uplot.css", import.meta.url);
document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
plot.over.append(/** @type {HTMLElement} */ (document.getElementById("graph-now")));
new ResizeObserver(([{ contentRect }]) => contentRect.width && plot.setSize(contentRect)).observe(
  frame,
);
