"""Where each player's arm comes from, learnt as the game goes on."""

import math
from typing import NamedTuple

from kibitz.follow.uno.costs import cost

SPREAD = 11.0
"""Degrees by which one player's reaches differ."""
OTHER_PILE = 20.0
"""The same, where the player has only been seen going to the other pile."""
AS_LISTED = 0.8
"""The chance that the first player sits at the picture's bottom edge."""
MIRRORED = 0.05
"""The chance that the players were listed anticlockwise."""
MEMORY = 8


class SeatEstimate(NamedTuple):
    player: str
    drawing: bool
    side: float
    reaches: int = 1
    stray: float | None = None
    """The last reach, if it came from somewhere else. A second one from there means they have moved."""


class Seats(NamedTuple):
    known: tuple[SeatEstimate, ...] = ()
    moves: int = 0
    """How often everyone has been supposed to have moved, so that such hypotheses are kept apart."""

    def cost(
        self, ring: tuple[str, ...], player: str, side: float | None, drawing: bool, noise: float
    ) -> float:
        """Negative where the side speaks for this player. `noise` is the chance that it was another's arm."""
        if side is None:
            return 0.0
        seat = self._seat(player, drawing)
        if seat is None:
            return cost(0.96 * self._unmet(ring, player, side) + 0.04)
        spread = SPREAD * math.sqrt(1 + 1 / seat.reaches) if seat.drawing == drawing else OTHER_PILE
        fit = 0.92 * _bell(side, seat.side, spread) + 0.08 * _bell(side, seat.side, 2.2 * spread)
        if seat.stray is not None:
            fit = 0.7 * fit + 0.3 * _bell(side, seat.stray, OTHER_PILE)
        return cost((1 - noise) * fit + noise)

    def learn(self, player: str, side: float | None, drawing: bool) -> "Seats":
        if side is None:
            return self
        seat = self._seat(player, drawing)
        others = tuple(other for other in self.known if other is not seat)
        if seat is None:
            return self._replace(known=(*others, SeatEstimate(player, drawing, side)))
        if abs(_turn(seat.side, side)) > 2.2 * OTHER_PILE:
            if seat.stray is None or abs(_turn(seat.stray, side)) > OTHER_PILE:
                return self._replace(known=(*others, seat._replace(stray=side)))
            others = tuple(other for other in others if other.player != player)
            return self._replace(known=(*others, SeatEstimate(player, drawing, side)))
        if seat.drawing != drawing:
            return self._replace(known=(*self.known, SeatEstimate(player, drawing, side)))
        reaches = min(MEMORY, seat.reaches + 1)
        mean = seat.side + _turn(seat.side, side) / reaches
        return self._replace(known=(*others, SeatEstimate(player, drawing, mean, reaches)))

    def forgotten(self) -> "Seats":
        return Seats(moves=self.moves + 1)

    def _seat(self, player: str, drawing: bool) -> SeatEstimate | None:
        own = [seat for seat in self.known if seat.player == player]
        return max(own, key=lambda seat: seat.drawing == drawing, default=None)

    def _unmet(self, ring: tuple[str, ...], player: str, side: float) -> float:
        """For a player not yet seen: somewhere between the neighbours who have been."""
        place, size = ring.index(player), len(ring)
        spread = max(22.0, 110 / size)
        onward = [(step, self._seat(ring[(place + step) % size], False)) for step in range(1, size)]
        met = [(step, seat.side) for step, seat in onward if seat]
        if not met:
            return AS_LISTED * _bell(side, 360 * place / size, spread + 10) + 1 - AS_LISTED
        (ahead, after), (behind, before) = met[0], met[-1]
        part = (size - behind) / (size - behind + ahead)
        clockwise = before + part * ((after - before) % 360 or 360)
        mirrored = before - part * ((before - after) % 360 or 360)
        return (1 - MIRRORED) * _bell(side, clockwise, spread) + MIRRORED * _bell(side, mirrored, spread)


def _turn(start: float, end: float) -> float:
    return (end - start + 180) % 360 - 180


def _bell(side: float, middle: float, spread: float) -> float:
    """The normal density, as a multiple of that of a side picked at random."""
    return 360 / (spread * math.sqrt(2 * math.pi)) * math.exp(-((_turn(middle, side) / spread) ** 2) / 2)
