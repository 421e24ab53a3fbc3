// Draws columns, lines, and the outlines of what a camera sees.

import { badge, colour, el, tinted } from "./dom.js";

function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    name === "tint" ? element.style.setProperty("color", colour(value)) : element.setAttribute(name, value);
  }
  element.append(...children.flat().filter(Boolean));
  return element;
}

export function barChart({ values, tint }) {
  const highest = Math.max(1, ...values.map(([, value]) => value));
  const column = ([label, value]) =>
    el(
      "div",
      {},
      `${value || ""}`,
      el("i", { "--share": `${value / highest}`, ...tinted(value ? tint : "night") }),
      el("small", {}, label),
    );
  return el("div.columns", {}, values.map(column));
}

export function lineChart({ lines, levels, rounds, target }) {
  const across = (round) => (100 * round) / Math.max(1, rounds.length);
  const down = (score) => 100 - (100 * score) / levels.at(-1)[0];
  const at = (round, score) => ({ "--x": `${across(round)}%`, "--y": `${down(score)}%` });
  const every = Math.ceil(rounds.length / 8);
  const last = lines.map(([, totals]) => down(totals.at(-1)));
  // Players who are level stand side by side.
  const level = (place) => last.slice(0, place).filter((other) => Math.abs(other - last[place]) < 5).length;
  const plot = el(
    "div",
    {},
    levels.map(([score, label]) =>
      el("p.level", { ...at(0, score), "data-target": score > 0 && score === target }, el("span", {}, label)),
    ),
    rounds.map((label, place) => (rounds.length - 1 - place) % every === 0 && el("p.when", at(place + 1, 0), label)),
    svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      lines.map(([{ tint }, totals]) =>
        svg("polyline", { tint, points: totals.map((total, round) => [across(round), down(total)]) }),
      ),
    ),
    lines.map(([mark, totals], place) =>
      el("span.end", { ...at(rounds.length, totals.at(-1)), "--level": `${level(place)}` }, badge(mark)),
    ),
  );
  return el("div.chart", { "aria-hidden": "true" }, plot);
}

export function cameraView({ size: [width, height], outlines, zone }) {
  const box = (tint, [x, y, across, down]) => svg("rect", { tint, x, y, width: across, height: down, rx: height / 25 });
  const outline = ({ corners, tint, label }) => {
    const [x, y] = [0, 1].map((axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length);
    return [
      svg("polygon", { tint, points: corners }),
      label && svg("text", { tint, x, y, "font-size": height / 12 }, label),
    ];
  };
  const plan = [box("raised", [0, 0, width, height]), zone && box("accent", zone), ...outlines.flatMap(outline)];
  return el("div.sight", {}, svg("svg", { viewBox: `0 0 ${width} ${height}` }, plan));
}
