// Draws the seats and the middle of the table.

import { MOODS, badge, card, colour, el, icon, playerColour } from "./dom.js";
import { ask, sleep } from "./host.js";

const BETWEEN_PICTURES = 0.5;

const powerChip = ({ label, detail, colour: name }, explained) =>
  el(
    "p.power",
    { "--tint": colour(name || "purple"), "--on-tint": colour(`on-${name || "purple"}`) },
    el("b", {}, label),
    explained && detail,
  );

export const seatPanel = (seat, game, button) =>
  el(
    "li.seat",
    { "aria-current": seat.lit && "true", "--tint": playerColour(seat.name) },
    el("h2", {}, badge(seat.name), el("bdi", {}, seat.name), el("span.score", {}, seat.score)),
    seat.hand &&
      game.in_round &&
      el(
        "div.hand",
        {},
        el("b", {}, seat.hand),
        el("span.backs", {}, Array.from({ length: Math.min(seat.count, 14) }, () => el("i"))),
        seat.tag && el("span.tag", { "--tint": colour(MOODS[seat.tag_mood]) }, seat.tag),
      ),
    seat.cards.length && el("div.laid", {}, seat.cards.map((name) => card(name, game.names[name]))),
    seat.figures.map((name) => el("p.power", {}, icon("crown"), game.names[name])),
    seat.powers.map((name) => powerChip(game.powers[name], false)),
    button,
  );

export function middle(game, words) {
  const way = game.clockwise ? "clockwise" : "counterclockwise";
  const top = game.pile.at(-1);
  const tint = { "--tint": colour(game.colour), "--on-tint": colour(`on-${game.colour}`) };
  return [
    game.centre.map((name) => powerChip(game.powers[name], true)),
    top && el("div.top", { "data-guessed": game.top_guessed }, card(top, game.names[top])),
    game.refused && el("div.refused", {}, card(game.refused, game.names[game.refused]), icon("close")),
    game.colour &&
      el(
        "div.state",
        {},
        el("p.power", tint, icon(game.colour), el("b", {}, game.names[game.colour])),
        el("p", {}, icon(way), words[way]),
      ),
  ].flat();
}

/** The camera's view of the two piles, fetched for as long as `wanted()`, until `isOpen()` is false. */
export function pilesPreview(wanted, isOpen) {
  const pictures = ["draw", "discard"].map((name) => [name, el("img", { alt: "", hidden: true })]);
  (async () => {
    while (isOpen()) {
      for (const [name, picture] of pictures) {
        const { status, body } = wanted() && !document.hidden ? await ask(`piles/${name}`) : {};
        URL.revokeObjectURL(picture.src);
        picture.hidden = status !== 200;
        if (status === 200) picture.src = URL.createObjectURL(body);
      }
      await sleep(BETWEEN_PICTURES);
    }
  })();
  return el("div.piles", {}, pictures.map(([, picture]) => picture));
}
