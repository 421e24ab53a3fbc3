// What moves on an UNO table: cards between the seats and the pile, the ring, and the arrow to a player.

import { card } from "./dom.js";

const EASE_OUT = "cubic-bezier(0.33, 1, 0.68, 1)";
const still = matchMedia("(prefers-reduced-motion)");

const seatOf = (arena, name) => [...arena.querySelectorAll(".seat")].find((seat) => seat.dataset.player === name);

/** How far right and down the middle of `to` is from that of `from`. */
function offset(from, to) {
  const [one, other] = [from.getBoundingClientRect(), to.getBoundingClientRect()];
  return [(other.left + other.right - one.left - one.right) / 2, (other.top + other.bottom - one.top - one.bottom) / 2];
}

/** Turns the arrow on the ring to the one player whom the prompt speaks to. */
export function point(arena, { players }) {
  const [ring, pointer] = [arena.querySelector(".ring"), arena.querySelector(".pointer")];
  const seat = players.length === 1 && seatOf(arena, players[0]);
  if (!pointer) return;
  pointer.hidden = !seat;
  if (!seat) return;
  const [x, y] = offset(ring, seat);
  const reach = Math.min(ring.offsetWidth, ring.offsetHeight) / 2 + 12;
  pointer.style.transform = `rotate(${Math.atan2(x, -y)}rad) translateY(${-reach}px)`;
}

/** Shows the cards that a new move has laid on the pile, or added to a hand. */
export function animateMove(arena, before, game) {
  const pile = arena.querySelector(".pile");
  const isNew = before?.in_round && game.moves[0]?.entry > (before.moves[0]?.entry ?? -1);
  if (!pile || !isNew || game.moves[0].foul || still.matches) return;
  const held = new Map(before.seats.map(({ name, count }) => [name, count]));
  const at = (name) => {
    const [x, y] = offset(pile, seatOf(arena, name) ?? pile);
    return `translate(${x}px, ${y}px) scale(0.4)`;
  };
  if (`${game.pile}` !== `${before.pile}`) {
    const player = game.seats.find(({ name, count }) => count < held.get(name))?.name ?? before.prompt.players[0];
    pile.lastChild.animate({ transform: [at(player), "none"] }, { duration: 280, easing: EASE_OUT });
    const turned = `rotate(${game.clockwise ? -90 : 90}deg)`;
    arena.querySelector(".ring").lastChild.animate({ transform: [turned, "none"] }, { duration: 700, easing: EASE_OUT });
  }
  for (const { name } of game.seats.filter(({ name, count }) => count > held.get(name))) {
    const drawn = pile.parentNode.appendChild(card("back"));
    const flight = { transform: ["scale(0.4)", at(name), at(name)], opacity: [1, 1, 0], offset: [0, 0.7] };
    drawn.animate(flight, { duration: 500, easing: "ease-out" }).onfinish = () => drawn.remove();
  }
}
