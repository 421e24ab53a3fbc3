// A win: a shower of the four shapes, and the winner's badge. Taps go through it.
import { colour, el, icon, playerBadge } from "./dom.js";

const SUITS = ["red", "yellow", "green", "blue"];
const MILLISECONDS = 3500;

const between = (low, high) => low + Math.random() * (high - low);

export function celebrate(pieces, winner) {
  const falling = Array.from({ length: pieces }, (_, place) => {
    const suit = SUITS[place % SUITS.length];
    return icon(suit, "icon", {
      colour: colour(suit),
      "--height": `${between(18, 32)}px`,
      "--from": `${between(0, 100)}vw`,
      "--drift": `${between(-90, 90)}px`,
      "--spin": `${between(-400, 400)}deg`,
      "--wait": `${between(0, 0.8)}s`,
      "--lasts": `${between(1.5, 2.6)}s`,
    });
  });
  const cheer = winner && el("div.cheer", {}, icon("crown"), playerBadge(winner, 140), el("bdi", {}, winner));
  const shower = el("div.confetti", { "aria-hidden": "true" }, cheer, falling);
  document.body.append(shower);
  setTimeout(() => shower.remove(), MILLISECONDS);
}
