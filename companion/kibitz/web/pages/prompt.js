// Draws a prompt of the presenter's, whatever it asks. `choose(option, event)` answers it.

import { MOODS, badge, card, colour, el, icon, tile } from "./dom.js";

const tinted = (name) => ({ "--tint": colour(name), "--on-tint": name && colour(`on-${name}`) });

export function promptParts(prompt, names, choose) {
  const looks = (option) => ({
    "data-option": option.id,
    "data-primary": option.primary,
    "data-dimmed": option.dimmed,
    onclick: (event) => choose(option, event),
  });
  const named = (option) => ({ ...looks(option), "aria-label": option.label });
  const mark = (option) => (option.player ? badge(option.player) : option.icon);
  const plain = (option) => el("button", looks(option), icon(option.icon), el("span", {}, option.label));
  const tiled = (option) => tile(option.label, option.detail, mark(option), null, looks(option));
  const faced = (option) =>
    el("button.face", named(option), card(option.cards[0]), option.detail && el("small", {}, option.detail));
  const power = (option) =>
    el("button.tinted", { ...looks(option), ...tinted(option.colour || "purple") }, option.label);

  const LAYOUTS = {
    cards: faced,
    colours: (option) =>
      el("button.tinted", { ...looks(option), ...tinted(option.colour) }, icon(option.colour), option.label),
    numbers: (option) => el("button", named(option), icon(option.icon) || option.label),
    powers: power,
    sets: (option) =>
      el("button.set", looks(option), el("span", {}, option.cards.map((one) => card(one, names[one]))), option.label),
  };

  function keypad({ colours, colour: first, keys }) {
    const box = el("div.keypad");
    const turnTo = (shown) => {
      openTab = { prompt: prompt.id, colour: shown };
      const tabs = colours.map((name) => {
        const attributes = { ...tinted(name), "aria-pressed": `${name === shown}`, "data-tab": name };
        const onclick = () => turnTo(name).querySelector("[aria-pressed=true]").focus();
        return el("button.tinted", { ...attributes, "aria-label": names[name], onclick }, icon(name));
      });
      const faces = keys.filter((key) => !key.colour || key.colour === shown).map(faced);
      box.replaceChildren(el("div.tabs", {}, tabs), el("div.keys", {}, faces));
      return box;
    };
    return turnTo(openTab.prompt === prompt.id ? openTab.colour : first);
  }

  const group = ({ layout, options, title }) => [
    title && el(`h3.over-${layout}`, {}, title),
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
        el("h2", { "--tint": prompt.mood !== "plain" && colour(MOODS[prompt.mood]) }, prompt.title),
        prompt.text && el("p", { "data-urgent": prompt.urgent }, prompt.text),
      ),
      toggle && el("button.round", { ...named(toggle), title: toggle.label }, icon(toggle.icon)),
    ),
    el(
      "div.answers",
      {},
      prompt.notes.length && el("ul.notes", {}, prompt.notes.map((note) => el("li", {}, note))),
      prompt.cards.length && el("div.laid", {}, prompt.cards.map((name) => card(name, names[name]))),
      prompt.keypad && keypad(prompt.keypad),
      prompt.groups.flatMap(group),
    ),
    prompt.foot.length && el("div.foot", {}, prompt.foot.map(plain)),
  ];
}

// A sheet's prompt is drawn again at each key, and its keypad must stay on the tab that was chosen.
let openTab = {};
