"""Where each player's arm comes from, learnt as the game goes on."""

import math
from collections.abc import Hashable
from enum import Enum
from typing import NamedTuple

from kibitz.follow.uno.costs import cost

SPREAD = 9.0
"""Degrees by which one player's reaches differ."""
OTHER_PILE = 20.0
"""The same, where the player has only been seen going to the other pile."""
AS_LISTED = 0.85
"""The chance that the players were listed clockwise from the picture's bottom edge."""
MARKED, DEALER_FLIPS = 0.97, 0.7
"""The chances that a marked seat is right, and that it is the dealer who turns up the first card."""
MIRRORED = 0.05
"""The chance that the players were listed anticlockwise."""
MEMORY = 8


class Cue(Enum):
    """What a bearing is the direction of. Each differs a little for one seat, so each is learnt apart."""

    PLAY = "the arm at the discard pile"
    DRAW = "the arm at the draw pile"
    CARD = "where a drawn card goes"


class SeatEstimate(NamedTuple):
    player: str
    cue: Cue
    bearing: float
    reaches: int = 1
    stray: float | None = None
    """The last reach, if it came from somewhere else. A second one from there means they have moved."""


class SeatHint(NamedTuple):
    """Where a player who has not been seen to move is thought to sit."""

    player: str
    bearing: float
    trust: float


class Seats(NamedTuple):
    known: tuple[SeatEstimate, ...] = ()
    hints: tuple[SeatHint, ...] = ()
    assumed: bool = False
    """Whether the seats have their names only from the order of the list of players."""
    first: tuple[str, float] | None = None
    """Who was taken to be the first player seen, and where, which puts a name to every seat."""
    moves: int = 0
    """How often everyone has been supposed to have moved, so that such hypotheses are kept apart."""

    @property
    def seating(self) -> Hashable:
        """The same for hypotheses that agree about who sits where."""
        return self.first, self.moves

    def marked(self, players: tuple[str, ...], bearings: tuple[float, ...]) -> "Seats":
        """With the seats that the players have pointed out."""
        if len(bearings) != len(players):
            return self
        return self._replace(
            hints=tuple(map(SeatHint, players, bearings, [MARKED] * len(bearings))), assumed=False
        )

    def flipped_by(self, dealer: str, bearing: float | None) -> "Seats":
        """With the bearing from which the first card was turned up."""
        if bearing is None or self.hints or self.known:
            return self
        return self._replace(hints=(SeatHint(dealer, bearing, DEALER_FLIPS),))

    def after_gap(self) -> "Seats":
        return self._replace(assumed=self.assumed or (not self.known and len(self.hints) < 2))

    def cost(
        self, ring: tuple[str, ...], player: str, bearing: float | None, cue: Cue, noise: float
    ) -> float:
        """Negative where the bearing speaks for this player. `noise` is the chance of another's arm."""
        if bearing is None:
            return 0.0
        seat = self._seat(player, cue)
        if seat is None:
            return cost(0.96 * self._hinted(player, bearing, self._unmet(ring, player, bearing)) + 0.04)
        spread = SPREAD * math.sqrt(1 + 1 / seat.reaches) if seat.cue == cue else OTHER_PILE
        spread *= 1.5 if Cue.CARD in (cue, seat.cue) else 1.0
        fit = 0.88 * _bell(bearing, seat.bearing, spread) + 0.12 * _bell(bearing, seat.bearing, 2.6 * spread)
        if seat.stray is not None:
            fit = 0.7 * fit + 0.3 * _bell(bearing, seat.stray, OTHER_PILE)
        return cost((1 - noise) * fit + noise)

    def learn(self, player: str, bearing: float | None, cue: Cue) -> "Seats":
        if bearing is None:
            return self
        seat = self._seat(player, cue)
        others = tuple(other for other in self.known if other is not seat)
        if cue is Cue.CARD and (seat is None or abs(_turn(seat.bearing, bearing)) > 2.5 * OTHER_PILE):
            return self  # too vague to say that somebody has moved
        if seat is None:
            first = self.first or (player, bearing)
            return self._replace(known=(*others, SeatEstimate(player, cue, bearing)), first=first)
        if cue is not Cue.CARD and abs(_turn(seat.bearing, bearing)) > 2.2 * OTHER_PILE:
            if seat.stray is None or abs(_turn(seat.stray, bearing)) > OTHER_PILE:
                return self._replace(known=(*others, seat._replace(stray=bearing)))
            others = tuple(other for other in others if other.player != player)
            return self._replace(known=(*others, SeatEstimate(player, cue, bearing)))
        if seat.cue != cue:
            return self._replace(known=(*self.known, SeatEstimate(player, cue, bearing)))
        reaches = min(MEMORY, seat.reaches + 1)
        mean = seat.bearing + _turn(seat.bearing, bearing) / reaches
        return self._replace(known=(*others, SeatEstimate(player, cue, mean, reaches)))

    def has_seen(self, player: str | None) -> bool:
        """Whether a player's seat has been marked, or they have been seen to move."""
        return len(self.hints) > 1 or any(seat.player == player for seat in self.known)

    def forgotten(self) -> "Seats":
        return Seats(moves=self.moves + 1)

    def _seat(self, player: str, cue: Cue) -> SeatEstimate | None:
        own = [seat for seat in self.known if seat.player == player]
        return max(own, key=lambda seat: (seat.cue == cue, seat.cue is not Cue.CARD), default=None)

    def _unmet(self, ring: tuple[str, ...], player: str, bearing: float) -> float:
        """For a player not yet seen: somewhere between the neighbours who have been."""
        place, size = ring.index(player), len(ring)
        spread = max(24.0, 110 / size)
        # They sit all round the table, or leave a place for the tablet at the picture's bottom edge.
        places = 360 * place / size, 65 + 210 * place / max(2, size - 1)
        listed = AS_LISTED * sum(_bell(bearing, at, spread) for at in places) / 2 + 1 - AS_LISTED
        onward = [(step, self._seat(ring[(place + step) % size], Cue.PLAY)) for step in range(1, size)]
        met = [(step, seat.bearing) for step, seat in onward if seat]
        if not met:
            return listed
        (ahead, after), (behind, before) = met[0], met[-1]
        part = (size - behind) / (size - behind + ahead)
        clockwise = before + part * ((after - before) % 360 or 360)
        mirrored = before - part * ((before - after) % 360 or 360)
        spread *= 1.4 if len(met) == 1 else 1.0
        between = (1 - MIRRORED) * _bell(bearing, clockwise, spread) + MIRRORED * _bell(
            bearing, mirrored, spread
        )
        return math.sqrt(between * listed) if self.assumed else between * float(listed**0.25)

    def _hinted(self, player: str, bearing: float, density: float) -> float:
        own = next((hint for hint in self.hints if hint.player == player), None)
        if own:
            return own.trust * _bell(bearing, own.bearing, OTHER_PILE) + (1 - own.trust) * density
        taken = (
            hint.trust * _bell(bearing, hint.bearing, OTHER_PILE) / _bell(0, 0, OTHER_PILE)
            for hint in self.hints
        )
        return density * (1 - max(taken, default=0.0))


def _turn(start: float, end: float) -> float:
    return (end - start + 180) % 360 - 180


def _bell(bearing: float, middle: float, spread: float) -> float:
    """The normal density, as a multiple of that of a bearing picked at random."""
    return 360 / (spread * math.sqrt(2 * math.pi)) * math.exp(-((_turn(middle, bearing) / spread) ** 2) / 2)
