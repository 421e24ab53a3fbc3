// Builds elements. Words only ever become text nodes, so no name is taken for markup.

import { ask, sleep } from "./host.js";

export const main = document.querySelector("main");

/** `el("p.big", {onclick, title}, "words", child)`. Empty children and attributes are left out. */
export function el(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value || null;
    else if (name === "colour") element.style.color = value || "";
    else if (name.startsWith("--")) value && element.style.setProperty(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat().filter(Boolean));
  return element;
}

/** The value of one of the app's colours, by its name. */
export const colour = (name) => name && (name.startsWith("#") ? name : `var(--${name})`);

/** The attributes that give an element a tint for its ground, and an ink that can be read on it. */
export const tinted = (name) => ({
  "--tint": colour(name),
  "--on-tint": name && (name.startsWith("#") ? colour("cream") : colour(`on-${name}`)),
  "data-tint": name || null,
});

export function setTint(element, name) {
  element.style.setProperty("--tint", colour(name));
  element.style.setProperty("--on-tint", colour(`on-${name}`));
}

/** The colour of each of the presenter's moods. */
export const MOODS = { plain: "mist", good: "good", notice: "gold", alert: "alert" };

// Chrome caches nothing from a host whose certificate it has warned of, so the page keeps its own pictures.
const pictures = new Map();

/** Calls `use` with a picture's address: at once if it has come before. */
function withPicture(kind, name, use) {
  const route = `${kind === "photo" ? "" : "art/"}${kind}?${new URLSearchParams({ name })}`;
  if (!pictures.has(route)) pictures.set(route, fetchPicture(route));
  const known = pictures.get(route);
  typeof known === "string" ? use(known) : known.then(use);
}

async function fetchPicture(route) {
  for (;;) {
    const { status, body } = await ask(route);
    if (status === 200) return pictures.set(route, URL.createObjectURL(body)).get(route);
    if (![0, 429].includes(status)) {
      pictures.delete(route);
      return "";
    }
    await sleep(2);
  }
}

export function image(kind, name, alt = "") {
  const element = el(`img.${kind}`, { alt });
  withPicture(kind, name, (address) => address && (element.src = address));
  return element;
}

let [looks, titles, side] = [new Map(), new Map(), ""];

/** Takes from a view how its players and cards look. */
export function setLooks({ looks: players, game }) {
  [looks, titles, side] = [new Map(players), new Map(game?.titles), game?.side ?? ""];
}

export function icon(name, kind = "icon", attributes = {}) {
  if (!name) return null;
  const element = el("span.icon", { "aria-hidden": "true", ...attributes });
  withPicture(kind, name, (address) => address && element.style.setProperty("--icon", `url("${address}")`));
  return element;
}
/** What the host draws a card by: its name, any words for it, and the deck's side for a plain wild. */
const faceKey = (name, title = "") => [name, title, name === "wild" ? side : ""].join("\n").trimEnd();
export const card = (name, alt) => image("card", faceKey(name, titles.get(name)), alt);
export const keyFace = (name, caption) => image("key", faceKey(name, caption));

let backdrop;

/** Puts an edition's colour and pattern behind everything, or with no name takes them away. */
export function setBackdrop(name = "") {
  if (name === backdrop) return;
  backdrop = name;
  for (const kind of ["glow", "pattern"]) {
    const set = (address) =>
      name === backdrop && document.body.style.setProperty(`--${kind}`, address && `url("${address}")`);
    name ? withPicture(kind, name, set) : set("");
  }
}

export const tile = (title, detail, mark, onclick, attributes = {}) =>
  el(
    "button.tile",
    { onclick, ...attributes },
    typeof mark === "string" ? icon(mark) : mark,
    el("span", {}, el("b", { dir: "auto" }, title), detail && el("small", {}, detail)),
  );

export const roundButton = (label, symbol, onclick, attributes = {}) =>
  el("button.round", { onclick, "aria-label": label, title: label, ...attributes }, icon(symbol));

export const playerColour = (name) => colour(looks.get(name)?.tint);

export const badge = ({ initial, tint, avatar, size }) =>
  el(
    "span.badge",
    { "--tint": colour(tint), "--size": `${size}px`, "aria-hidden": "true" },
    icon(avatar, "avatar") || initial,
  );

export const playerBadge = (name, size = 32) => badge({ ...looks.get(name), size });

export const message = (mood, title, ...rest) =>
  el("section.message", {}, image("bird", mood), el("h1", {}, title), ...rest);

/** Rebuilds a box only if `data` has changed, so that a card seen at the wrong moment swallows no tap. */
export function refill(box, data, build) {
  const signature = JSON.stringify(data);
  if (box.signature === signature) return;
  box.signature = signature;
  const name = (button) => button.dataset.option ?? button.getAttribute("aria-label") ?? button.textContent;
  const focused = box.contains(document.activeElement) && name(document.activeElement);
  box.replaceChildren(...[build()].flat().filter(Boolean));
  if (focused) [...box.querySelectorAll("button")].find((button) => name(button) === focused)?.focus();
}

let fading;

/** A line along the top. One that is not `lasting` goes by itself. */
export function notice(words, lasting = false) {
  clearTimeout(fading);
  document.getElementById("notice").textContent = words;
  if (words && !lasting) fading = setTimeout(notice, 6000, "");
}
