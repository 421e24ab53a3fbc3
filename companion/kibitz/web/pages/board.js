// Draws the seats and the middle of the table. `opens(option)` gives what a tap there does, or nothing.

import { MOODS, card, colour, el, icon, playerBadge, playerColour, tinted } from "./dom.js";
import { ask, sleep } from "./host.js";

const BETWEEN_PICTURES = 0.5;

const powerChip = ({ label, detail, colour: name }, explained) =>
  el("p.power", tinted(name || "purple"), el("b", {}, label), explained && detail);

const tappable = (classes, onclick, attributes, ...children) =>
  el(`${onclick ? "button" : "div"}.${classes}`, onclick ? { ...attributes, onclick } : attributes, ...children);

const seatPanel = (seat, game, opens) =>
  tappable(
    "seat",
    opens(`seat ${seat.name}`),
    { "aria-current": seat.lit && "true", "data-player": seat.name, "--own": playerColour(seat.name) },
    el("h2", {}, playerBadge(seat.name), el("bdi", {}, seat.name), !seat.hand && el("span.score", {}, seat.score)),
    seat.hand &&
      el(
        "div.hand",
        {},
        game.in_round && el("b", {}, seat.hand),
        el(
          "span.backs",
          {},
          Array.from({ length: game.in_round ? Math.min(seat.count, 14) : 0 }, () => el("i")),
        ),
        seat.tag
          ? el("span.tag", { "--tint": colour(MOODS[seat.tag_mood]) }, seat.tag)
          : el("span.score", {}, seat.score),
      ),
    seat.cards.length &&
      el(
        "div.laid.own",
        {},
        seat.cards.map((name) => el("span", {}, card(name, game.names[name]), el("small", {}, game.characters[name]))),
      ),
    seat.figures.length + seat.powers.length &&
      el(
        "div.laid",
        {},
        seat.figures.map((name) => el("p.power", tinted("gold"), icon("crown"), game.names[name])),
        seat.powers.map((name) => powerChip(game.powers[name], false)),
      ),
  );

/** The seats in four boxes, which go clockwise from the bottom of the screen. */
export function seats(game, opens) {
  const panels = game.seats.map((seat) => seatPanel(seat, game, opens));
  const side = panels.length < 4 ? 0 : Math.max(1, Math.floor((panels.length - 1) / 4));
  const bottom = Math.max(1, Math.floor(panels.length / 2) - side);
  const sides = { bottom, left: side, top: panels.length - bottom - 2 * side, right: side };
  return Object.entries(sides).map(([name, count]) => el(`div.side.${name}`, {}, panels.splice(0, count)));
}

export function middle(game, words, opens) {
  if (!game.seats[0].hand) {
    const discards = game.pile
      .slice()
      .reverse()
      .map((name) => card(name, game.names[name]));
    return [...game.centre.map((name) => powerChip(game.powers[name], true)), el("div.laid", {}, discards)];
  }
  const way = game.clockwise ? "clockwise" : "counterclockwise";
  const [top = "back", ...under] = game.pile.slice().reverse();
  const looks = { "data-guessed": game.top_guessed, "aria-label": words.topCard };
  return [
    el("span.ring", { role: "img", "aria-label": words[way] }, icon(way), icon(way, "ring")),
    el("span.pointer", {}, icon("pointer")),
    tappable(
      "pile",
      opens("top_card"),
      looks,
      under.map((name) => card(name)),
      card(top, game.names[top]),
    ),
    game.refused && el("div.refused", {}, card(game.refused, game.names[game.refused]), icon("close")),
    game.pile.length &&
      tappable(
        "colour",
        opens("colour"),
        {},
        icon(game.colour),
        el("b", {}, game.names[game.colour] ?? words.anyColour),
      ),
  ];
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
  return el(
    "div.piles",
    {},
    pictures.map(([, picture]) => picture),
  );
}
