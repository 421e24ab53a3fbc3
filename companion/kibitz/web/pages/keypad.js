// A tab for each colour, over that colour's cards and the wilds.

import { el, icon, keyFace, tinted } from "./dom.js";

/** `names` has each colour in words. `choose(key, event)` gets the key that was tapped. */
export function keypad({ colour: first, keys }, names, choose) {
  const box = el("div.keypad");

  function key(one) {
    const looks = { "data-option": one.id, "data-dimmed": one.dimmed, "aria-label": one.label };
    const onclick = (event) => choose(one, event);
    return el("button.key", { ...looks, ...tinted(one.colour || "night"), onclick }, keyFace(one.id, one.detail));
  }

  function turnTo(shown) {
    const tabs = [...names].map(([name, label]) => {
      const attributes = { ...tinted(name), "aria-pressed": `${name === shown}`, "data-tab": name };
      const onclick = () => turnTo(name).querySelector("[aria-pressed=true]").focus();
      return el("button", { ...attributes, "aria-label": label, onclick }, icon(name));
    });
    const own = keys.filter((one) => !one.colour || one.colour === shown);
    box.dataset.colour = shown;
    const shape = { "--across": `${own.length > 16 ? 5 : own.length > 9 ? 4 : 3}` };
    box.replaceChildren(el("div.suits", {}, tabs), el("div.keys", shape, own.map(key)));
    return box;
  }

  return turnTo(first);
}
