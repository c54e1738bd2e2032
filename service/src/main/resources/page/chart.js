// A live line chart over the samples' points.
import { h } from "./dom.js";
import { clock } from "./format.js";
import { points } from "./samples.js";
import uPlot from "./uPlot.esm.js";

const HEIGHT = 170;
const MIN_SPAN_SECONDS = 60;
const BINARY_STEPS = Array.from({ length: 44 }, (_, power) => 2 ** power);

/** As a function, so that each redraw follows the system's theme. */
const colour = (name) => () => getComputedStyle(document.body).getPropertyValue(name);

const axis = (more) => ({
  stroke: colour("--muted"),
  grid: { stroke: colour("--line"), width: 1 },
  ticks: { show: false },
  font: "11px system-ui, sans-serif",
  ...more,
});

/**
 * `lines` are { label, read(point) }. The axis reaches at least `floor`, and `binary` puts its marks
 * at powers of two. Returns { element, update, destroy }.
 */
export function chart(lines, { format, mark = format, floor = 1, binary = false }) {
  const element = h("div.chart");
  const data = () => [
    points.map((point) => point.time / 1000),
    ...lines.map((line) =>
      points.map(line.read).map((value) => (Number.isFinite(value) ? value : null)),
    ),
  ];
  // With the pointer elsewhere, the legend shows the newest values.
  const legend = (show) => (plot, _, series, index) => {
    const value = plot.data[series].at(index ?? -1) ?? null;
    return value === null ? "–" : show(value);
  };
  const options = {
    width: 300,
    height: HEIGHT,
    cursor: { y: false, drag: { x: false } },
    scales: {
      x: {
        range: () => [
          Math.min(points[0].time / 1000, Date.now() / 1000 - MIN_SPAN_SECONDS),
          points.at(-1).time / 1000,
        ],
      },
      y: { range: (_, min, max) => [Math.min(0, min), Math.max(floor, 1.1 * max)] },
    },
    axes: [
      axis({
        size: 26,
        space: 80,
        values: (_, marks) => marks.map((seconds) => clock(1000 * seconds)),
      }),
      axis({
        size: 64,
        values: (_, marks) => marks.map((value) => mark(value)),
        ...(binary && { incrs: BINARY_STEPS }),
      }),
    ],
    series: [
      { label: "at", value: legend((seconds) => clock(1000 * seconds)) },
      ...lines.map((line, index) => ({
        label: line.label,
        stroke: colour(`--series-${index}`),
        width: 1.5,
        points: { show: false },
        value: legend(format),
      })),
    ],
  };
  const plot = new uPlot(options, data(), element);
  const resizing = new ResizeObserver(() =>
    requestAnimationFrame(
      () => element.clientWidth > 0 && plot.setSize({ width: element.clientWidth, height: HEIGHT }),
    ),
  );
  resizing.observe(element);
  return {
    element,
    update: () => plot.setData(data()),
    destroy() {
      resizing.disconnect();
      plot.destroy();
    },
  };
}
