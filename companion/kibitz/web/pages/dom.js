// Builds elements. Words only ever become text nodes, so no name is taken for markup.

export const main = document.querySelector("main");

/** `el("p.big", {onclick, title}, "words", child)`. Empty children and attributes are left out. */
export function el(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else if (name.startsWith("--")) value && element.style.setProperty(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat().filter(Boolean));
  return element;
}

/** The value of one of the app's colours, by its name. */
export const colour = (name) => name && `var(--${name})`;

/** The colour of each of the presenter's moods. */
export const MOODS = { plain: "mist", good: "good", notice: "gold", alert: "alert" };

const art = (kind, name) => new URL(`art/${kind}/${encodeURIComponent(name)}`, location).href;

export const icon = (name, kind = "icon") =>
  name && el("span.icon", { "--icon": `url("${art(kind, name)}")`, "aria-hidden": "true" });
export const card = (name, alt = "") => el("img.card", { src: art("card", name), alt, draggable: "false" });
export const bird = (mood = "awake") => el("img.bird", { src: art("bird", mood), alt: "" });

export const tile = (title, detail, mark, onclick, attributes = {}) =>
  el(
    "button.tile",
    { onclick, ...attributes },
    typeof mark === "string" ? icon(mark) : mark,
    el("span", {}, el("b", { dir: "auto" }, title), detail && el("small", {}, detail)),
  );

export const roundButton = (label, symbol, onclick, attributes = {}) =>
  el("button.round", { onclick, "aria-label": label, title: label, ...attributes }, icon(symbol));

let looks = new Map();

export function setLooks(pairs) {
  looks = new Map(pairs);
}

export const playerColour = (name) => colour(`seat-${looks.get(name)?.colour ?? 0}`);

export function badge(name) {
  const mark = icon(looks.get(name)?.avatar, "avatar") || [...name][0].toUpperCase();
  return el("span.badge", { "--tint": playerColour(name), "aria-hidden": "true" }, mark);
}

export const message = (mood, title, ...rest) =>
  el("section.message", {}, bird(mood), el("h1", {}, title), ...rest);

/** Rebuilds a box only if `data` has changed, so that a card seen at the wrong moment swallows no tap. */
export function refill(box, data, build) {
  const signature = JSON.stringify(data);
  if (box.signature === signature) return;
  box.signature = signature;
  const name = (button) => button.getAttribute("aria-label") ?? button.textContent;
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
