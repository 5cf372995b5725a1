// The data_visualization block. An area is drawn as a line, and a pie as bars.
import { h } from "./dom.js";

const [WIDTH, HEIGHT, LEFT, TOP, BOTTOM] = [520, 190, 40, 10, 24];
const COLOURS = ["#1264a3", "#e01e5a", "#2bac76", "#e8912d", "#7c3085", "#616061"];
const colour = (index) => COLOURS[index % COLOURS.length];

export function chart({ title, chart }) {
  const series = chart.series ?? [{ name: title, data: chart.segments }];
  const categories = chart.axis_config?.categories ?? chart.segments.map((segment) => segment.label);
  const rows = series.map(({ data }) => categories.map((label) => data.find((point) => point.label === label).value));
  const [low, high] = [Math.min(0, ...rows.flat()), Math.max(...rows.flat(), 0) || 1];
  const magnitude = 10 ** Math.floor(Math.log10((high - low) / 4));
  const step = [1, 2, 5, 10].map((n) => n * magnitude).find((n) => n >= (high - low) / 4);
  const [first, last] = [Math.floor(low / step), Math.ceil(high / step)];
  const slot = (WIDTH - LEFT) / categories.length;
  const x = (index) => LEFT + slot * (index + 0.5);
  const y = (value) => HEIGHT - BOTTOM - ((value / step - first) / (last - first)) * (HEIGHT - TOP - BOTTOM);

  const grid = Array.from({ length: last - first + 1 }, (_, n) => (first + n) * step).map((value) => [
    h("line", { x1: LEFT, x2: WIDTH, y1: y(value), y2: y(value), stroke: "#e4e4e4" }),
    h("text", { x: LEFT - 6, y: y(value) + 4, "text-anchor": "end" }, value.toLocaleString("nl-NL")),
  ]);
  const labels = categories.map((label, index) => index % Math.ceil(categories.length / 8) === 0 &&
    h("text", { x: x(index), y: HEIGHT - 6, "text-anchor": "middle" }, label));
  const width = (slot * 0.7) / rows.length;
  const bars = (values, n) => values.map((value, index) => h("rect", {
    x: x(index) - slot * 0.35 + n * width, y: Math.min(y(value), y(0)),
    width, height: Math.abs(y(0) - y(value)), fill: colour(n),
  }));
  const line = (values, n) => [
    h("polyline", {
      points: values.map((value, index) => `${x(index)},${y(value)}`).join(" "),
      fill: "none", stroke: colour(n), "stroke-width": 2,
    }),
    values.map((value, index) => h("circle", { cx: x(index), cy: y(value), r: 3, fill: colour(n) })),
  ];
  const legend = series.map(({ name }, n) => h("span", {},
    h("svg", { width: 14, height: 9 }, h("circle", { cx: 5, cy: 5, r: 4, fill: colour(n) })), name));
  return h("figure.chart", {},
    h("figcaption", {}, title),
    h("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": title },
      grid, labels, rows.map(["bar", "pie"].includes(chart.type) ? bars : line)),
    h("div.context", {}, legend, chart.axis_config?.y_label));
}
