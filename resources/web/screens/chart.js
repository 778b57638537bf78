/** @file A line chart, which a screen reader hears as its figures. */

import { svg } from "../common/dom.js";

const [WIDTH, HEIGHT] = [340, 150];
const [LEFT, RIGHT, TOP, BOTTOM] = [42, 326, 10, 128];
const MOST_LABELS = 10;

/**
 * @param {[label: string, value: number][]} points
 * @param {[low: number, high: number]} range
 * @param {(value: number) => string} written
 * @returns {SVGElement}
 */
export function chart(points, [low, high], written) {
  const step = (RIGHT - LEFT) / Math.max(points.length - 1, 1);
  const yOf = (/** @type {number} */ value) =>
    BOTTOM - ((value - low) / (high - low || 1)) * (BOTTOM - TOP);
  const corners = points.map(([, value], at) => [LEFT + at * step, yOf(value)]);
  const every = Math.ceil(points.length / MOST_LABELS);
  const spoken = points.map(([label, value]) => `${label}: ${written(value)}`).join(", ");
  const floor = `${corners[corners.length - 1][0]},${BOTTOM} ${LEFT},${BOTTOM}`;
  return svg(
    "svg.chart",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": spoken },
    [low, (low + high) / 2, high].map((value) => [
      svg("line", { x1: LEFT, x2: RIGHT, y1: yOf(value), y2: yOf(value) }),
      svg("text", { x: LEFT - 7, y: yOf(value) + 4, "text-anchor": "end" }, written(value)),
    ]),
    svg("polygon", { points: `${corners.join(" ")} ${floor}` }),
    svg("polyline", { points: corners.join(" ") }),
    corners.map(([x, y], at) => [
      svg("circle", { cx: x, cy: y, r: 3 }),
      (points.length - 1 - at) % every === 0 &&
        svg("text", { x, y: HEIGHT - 5, "text-anchor": "middle" }, points[at][0]),
    ]),
  );
}
