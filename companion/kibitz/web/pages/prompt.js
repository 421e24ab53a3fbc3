// Draws a prompt of the presenter's, whatever it asks. `choose(option, event)` answers it.

import { MOODS, card, colour, el, icon, playerBadge, tile, tinted } from "./dom.js";
import { keypad } from "./keypad.js";

/** `tab` is the colour that a keypad opens on, if not its own. */
export function promptParts(prompt, names, tab, choose) {
  const looks = (option) => ({
    "data-option": option.id,
    "data-primary": option.primary,
    "data-dimmed": option.dimmed,
    onclick: (event) => choose(option, event),
  });
  const named = (option) => ({ ...looks(option), "aria-label": option.label });
  const mark = (option) => (option.player ? playerBadge(option.player) : option.icon);
  const plain = (option) => el("button", looks(option), icon(option.icon), el("span", {}, option.label));
  const tiled = (option) => tile(option.label, option.detail, mark(option), null, looks(option));
  const faced = (option) =>
    el("button.face", named(option), card(option.cards[0]), option.detail && el("small", {}, option.detail));
  const power = (option) => el("button", { ...looks(option), ...tinted(option.colour || "purple") }, option.label);

  const LAYOUTS = {
    cards: faced,
    colours: (option) =>
      el("button", { ...looks(option), ...tinted(option.colour) }, icon(option.colour), option.label),
    numbers: (option) => el("button", named(option), icon(option.icon) || option.label),
    powers: power,
    sets: (option) =>
      el(
        "button.set",
        looks(option),
        el(
          "span",
          {},
          option.cards.map((one) => card(one, names[one])),
        ),
        option.label,
      ),
  };

  const cardKeys = (pad) =>
    keypad({ ...pad, colour: tab || pad.colour }, new Map(pad.colours.map((name) => [name, names[name]])), choose);

  const group = ({ layout, options, title }) => [
    title && el(`h3`, {}, title),
    el(`div.options.${layout}`, {}, options.map(LAYOUTS[layout] ?? tiled)),
  ];
  const { toggle } = prompt;
  return [
    el(
      "div.asking",
      {},
      el(
        "div",
        {},
        el("h2", { colour: prompt.mood !== "plain" && colour(MOODS[prompt.mood]) }, prompt.title),
        prompt.text && el("p", { "data-urgent": prompt.urgent }, prompt.text),
      ),
      toggle && el("button.round", { ...named(toggle), title: toggle.label }, icon(toggle.icon)),
    ),
    el(
      "div.answers",
      {},
      prompt.notes.length &&
        el(
          "ul.steps",
          {},
          prompt.notes.map((note) => el("li", {}, note)),
        ),
      prompt.cards.length &&
        el(
          "div.laid",
          {},
          prompt.cards.map((name) => card(name, names[name])),
        ),
      prompt.keypad && cardKeys(prompt.keypad),
      prompt.groups.flatMap(group),
    ),
    prompt.foot.length && el("div.foot", {}, prompt.foot.map(plain)),
  ];
}
