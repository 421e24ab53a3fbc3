// Draws the presenter's parts, whatever page they make. `press(id, value, event)` answers one.

import { badge, card, colour, el, icon, image, tinted } from "./dom.js";
import { barChart, cameraView, lineChart } from "./charts.js";
import { keypad } from "./keypad.js";

const pixels = (units) => units && `${units}px`;

function tappable(selector, part, press, attributes, ...children) {
  const onclick = (event) => press(part.id, "", event);
  const own = { onclick, "data-option": part.id, disabled: !part.enabled, ...tinted(part.tint) };
  return el(selector, { ...own, ...attributes }, ...children);
}

function picture({ art, name, height, tint }) {
  const size = { "--height": pixels(height) || "100%", colour: colour(tint) };
  if (art === "icon" || art === "avatar") return icon(name, art, size);
  if (art !== "fan") return el(`span.picture.of-${art}`, size, image(art, name));
  const cards = name.split(" ").map((one, place, all) => {
    return el("span", { "--place": `${place - (all.length - 1) / 2}` }, card(one));
  });
  return el("div.fan", {}, image("bird", "awake"), cards);
}

function tile(part, press) {
  const { label, detail, mark, after, enabled, alert } = part;
  const words = el(
    "span.words",
    {},
    el("b", { dir: "auto" }, label),
    detail && el("small", { "data-alert": alert }, detail),
  );
  const children = [mark && draw(mark, press), words, ...after.map((one) => draw(one, press))];
  if (!enabled) return el("div.tile", tinted(part.tint), children);
  const on = after.find((one) => one.kind === "Switch")?.on;
  return tappable(
    "button.tile",
    part,
    press,
    on === undefined ? {} : { role: "switch", "aria-checked": `${on}` },
    children,
  );
}

function field({ id, hint, text, longest, enter, focused }, press) {
  const input = el("input", { "data-option": id, placeholder: hint, "aria-label": hint, maxlength: longest });
  Object.assign(input, { value: text, autocomplete: "off", enterKeyHint: "done" });
  input.oninput = () => press(id, input.value);
  input.onkeydown = (event) => void (event.key === "Enter" && !event.isComposing && enter && press(enter, ""));
  if (focused) queueMicrotask(() => input.focus());
  return input;
}

const LEAVES = {
  Badge: badge,
  Bar: ({ shares }) =>
    el(
      "div.bar",
      {},
      shares.map(([share, tint]) => el("i", { "--share": `${100 * share}%`, ...tinted(tint) })),
    ),
  BarChart: barChart,
  Button: (part, press) =>
    part.round
      ? tappable("button.round", part, press, { "aria-label": part.label, title: part.label }, icon(part.icon))
      : tappable("button", part, press, {}, icon(part.icon), el("span", { dir: "auto" }, part.label)),
  CameraView: cameraView,
  Field: field,
  Key: (part, press) => {
    const face = part.face.map((one) => draw(one, press));
    if (!part.enabled) return el("div.key", tinted(part.tint), face);
    return tappable("button.key", part, press, { "aria-label": part.label }, face);
  },
  Keypad: (part, press) => {
    const pad = keypad(part, new Map(part.colours), (key, event) => press(part.id, key.id, event));
    pad.style.setProperty("--tall", pixels(part.height) || "auto");
    return pad;
  },
  LineChart: lineChart,
  Photo: ({ id }) => el("span.picture.of-photo", {}, image("photo", id)),
  Picture: picture,
  Switch: ({ on }) => el("span.switch", { "data-on": on }, el("i", {}, on && icon("check"))),
  Text: ({ text, style, tint, align }) =>
    el(
      `${["title", "hero"].includes(style) ? "h2" : "p"}.text.${style === "body" ? "" : style}.to-${align}`,
      { colour: colour(tint) },
      text,
    ),
  Tile: tile,
};

const BOXES = {
  Column: ({ gap, tint, scrolls, weight, width }) =>
    el(`div.column.${scrolls ? "scrolls" : ""}.${tint && "panel"}`, {
      "--gap": `${gap}px`,
      "--weight": `${weight}`,
      "--widest": pixels(width) || "none",
      ...tinted(tint),
    }),
  Grid: ({ columns: [wide, upright, phone], height, justified }) =>
    el(`div.grid.${justified ? "justified" : ""}.${phone > 2 ? "tight" : ""}`, {
      "--wide": `${wide}`,
      "--upright": `${upright}`,
      "--phone": `${phone}`,
      "--row": `${height || 48}px`,
    }),
  Row: () => el("div.row"),
  Split: () => el("div.split"),
  Tabs: () => el("div.tabs"),
};

/** What must be the same for an element to be kept: a box's own fields, or all of a leaf. */
function signature({ parts, ...own }) {
  return JSON.stringify(own.kind === "Field" ? own.kind : own);
}

/** The element for a part. It is the one among `spare` that already shows the part, if there is one. */
export function draw(part, press, spare = []) {
  const wanted = signature(part);
  const place = spare.findIndex((one) => one.signature === wanted);
  const element = place < 0 ? (BOXES[part.kind] ?? LEAVES[part.kind])(part, press) : spare.splice(place, 1)[0];
  element.signature = wanted;
  element.classList.toggle("fills", part.fills);
  if (part.kind === "Field") {
    if (element.cleared !== part.cleared) element.value = part.text;
    element.cleared = part.cleared;
  }
  if (part.parts) drawInto(element, part.parts, press);
  return element;
}

/** Keeps the elements that have not changed where they are, so that they keep their focus and their scrolling. */
export function drawInto(box, parts, press) {
  const spare = [...box.children];
  const wanted = parts.map((part) => draw(part, press, spare));
  spare.forEach((element) => element.remove());
  wanted.forEach(
    (element, place) => box.children[place] === element || box.insertBefore(element, box.children[place] ?? null),
  );
}
