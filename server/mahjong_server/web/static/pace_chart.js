// How much was left against time: this run's, par's and the leader's. It is also a scrubber.

import { clockText } from "./figures.js";
import { byId, element } from "./page.js";

/** @import { Viewer } from "./viewer.js" */
/** @import { Lesson, Pace } from "./wire.js" */

const MOST_TICKS = 5;
const TIME_STEPS_MS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1_800, 3_600].map(
  (seconds) => seconds * 1000,
);
const LEVEL_STEPS = [2, 5, 10, 20, 50, 100];

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
function mark(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * Round numbers from 0 to `most`.
 * @param {number} most
 * @param {number[]} steps
 */
function ticks(most, steps) {
  const step = steps.find((each) => most <= each * MOST_TICKS) ?? most / MOST_TICKS;
  return Array.from({ length: Math.floor(most / step) + 1 }, (_, index) => index * step);
}

/** @param {Pace} pace */
function key({ kind, name, elapsed_ms, points }) {
  const note = kind === "leader" ? ", the leader" : "";
  const left = points.at(-1)?.[1];
  const end = left ? `${clockText(elapsed_ms)}, ${left} left` : clockText(elapsed_ms);
  return element(
    "li",
    kind,
    element("span", "", element("bdi", "", name), note),
    element("strong", "", end),
  );
}

/**
 * @param {Pace[]} paces
 * @param {Lesson[]} lessons
 * @param {Viewer<unknown>} viewer
 * @param {(index: number) => void} openLesson
 */
export function drawPace(paces, lessons, viewer, openLesson) {
  const longest = Math.max(...paces.map((pace) => pace.elapsed_ms));
  const most = paces[0].points[0][1];
  /** @param {number} ms */
  const x = (ms) => (100 * ms) / longest;
  /** @param {number} left */
  const y = (left) => 100 - (100 * left) / most;

  const levels = ticks(most, LEVEL_STEPS).flatMap((left) => [
    mark("line", { x2: "100%", y1: `${y(left)}%`, y2: `${y(left)}%` }),
    mark("text", { x: -10, y: `${y(left)}%`, dy: 4, "text-anchor": "end" }, String(left)),
  ]);
  const times = ticks(longest, TIME_STEPS_MS).map((ms) =>
    mark("text", { x: `${x(ms)}%`, y: "100%", dy: 20, "text-anchor": "middle" }, clockText(ms)),
  );
  const lines = paces.map(({ kind, points, elapsed_ms }) => {
    // Par is an even pace, and only its two ends are known while the solver's line is secret.
    const steps = points.map(([ms, left]) =>
      kind === "par" ? `L${x(ms)} ${y(left)}` : `H${x(ms)}V${y(left)}`,
    );
    return mark("path", { class: kind, d: `M0 0${steps.join("")}H${x(elapsed_ms)}` });
  });
  const plot = mark(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
    ...lines.reverse(),
  );
  const mistakes = lessons.map(({ move, text }, index) => {
    const { at_ms, remaining } = viewer.playback.frames[move];
    const dot = mark(
      "circle",
      { cx: `${x(at_ms)}%`, cy: `${y(remaining)}%`, r: 6 },
      mark("title", {}, `Move ${move}: ${text}`),
    );
    dot.addEventListener("click", (event) => {
      event.stopPropagation();
      openLesson(index);
    });
    return dot;
  });
  const playhead = mark("line", { class: "playhead", y2: "100%" });

  const chart = byId("pace-chart", SVGSVGElement);
  chart.replaceChildren(...levels, ...times, plot, playhead, ...mistakes);
  chart.addEventListener("click", ({ clientX }) => {
    const { left, width } = chart.getBoundingClientRect();
    viewer.showTime((longest * (clientX - left)) / width);
  });
  viewer.follow((ms) => {
    for (const end of ["x1", "x2"]) playhead.setAttribute(end, `${x(ms)}%`);
  });
  byId("pace-keys").replaceChildren(
    ...paces.map(key),
    ...(lessons.length ? [element("li", "mistake", "A costly move")] : []),
  );
  byId("pace").hidden = false;
}
