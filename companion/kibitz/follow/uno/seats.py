"""Who sits where, learnt as the game goes on."""

import math
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import pairwise
from statistics import fmean

from kibitz.follow.uno.directions import Cue, Cues, Kind, Seat
from kibitz.follow.uno.model import CameraErrors, Model

_MET = 0.85
"""The reaches from which a player counts as seen. The arm that turned up the first card is less."""
_SECTOR = 60
"""Degrees."""
_unknown = lru_cache(2)(Seat)


@dataclass(frozen=True)
class Seats:
    """What is known of each player's place."""

    known: Mapping[str, Seat] = field(default_factory=dict)
    assumed: bool = False
    """Whether the seats have their names only from the order of the list of players."""
    first: Cue | None = None
    """The arm that first changed the pile. Whose it is taken for puts a name to every seat."""
    moves: int = 0
    """How often everyone has been supposed to have moved."""

    @cached_property
    def seating(self) -> Hashable:
        """The same for hypotheses that give the seats the same names."""
        if (first := self.first) is None or self.is_marked:
            return None, self.moves
        return max(
            self.known, key=lambda name: self.known[name].likelihood((first,)), default=None
        ), self.moves

    @cached_property
    def places(self) -> Hashable:
        """The same for hypotheses that have each player in about the same place."""
        return frozenset((player, direction // _SECTOR) for player, direction in self.directions.items())

    def agrees_with(self, other: "Seats") -> bool:
        """Returns whether no seat has two different names. Seats with no names yet agree with any."""
        return self.seating == other.seating or not all(one.first and one.directions for one in (self, other))

    @cached_property
    def least_reaches(self) -> float:
        return min(map(self.reaches, self.known), default=0)

    @cached_property
    def directions(self) -> dict[str, float]:
        """The bearing of each player who has been seen or marked, by all their cues."""
        return {player: seat.direction for player, seat in self.known.items() if seat.reaches > _MET}

    @cached_property
    def is_marked(self) -> bool:
        return any(seat.is_marked for seat in self.known.values())

    def reaches(self, player: str) -> float:
        """Returns how many of a player's reaches have been seen. A mark counts as one."""
        return self.known[player].reaches if player in self.known else 0

    def marked(self, players: tuple[str, ...], bearings: tuple[float, ...], camera: CameraErrors) -> "Seats":
        """Returns the seats that the players have pointed out, or these if they have pointed out none."""
        if len(bearings) != len(players):
            return self
        marks = (Cue(Kind.MARK, bearing, camera.card_spread, 0.0) for bearing in bearings)
        seats = (_unknown(camera).learnt((mark,)) for mark in marks)
        return Seats(dict(zip(players, seats, strict=True)), moves=self.moves)

    def assuming(self, assumed: bool) -> "Seats":
        return replace(self, assumed=assumed)

    def forgotten(self) -> "Seats":
        return Seats(moves=self.moves + 1)

    def likelihood(self, player: str, cues: Cues, camera: CameraErrors) -> float:
        return (self.known.get(player) or _unknown(camera)).likelihood(cues)

    def learnt(self, player: str, cues: Cues, camera: CameraErrors) -> "Seats":
        if not cues:
            return self
        seat = (self.known.get(player) or _unknown(camera)).learnt(cues)
        return Seats({**self.known, player: seat}, self.assumed, self.first, self.moves)

    def named_by(self, cues: Cues) -> "Seats":
        """Returns the seats with this arm as the one that tells their names apart, unless they have one."""
        return self if self.first or not cues else replace(self, first=cues[0])

    def plausibility(self, ring: tuple[str, ...], model: Model) -> float:
        """Returns how much likelier the players are to sit like this than in places picked at random."""
        habits, directions = model.habits, self.directions
        listed = [directions[player] for player in ring if player in directions]
        if len(listed) < 2 or self.is_marked:
            return 1.0
        spread = model.camera.seat_spread
        from_the_edge = fmean(_ascending(listed, start, spread) for start in habits.list_begins)
        clockwise = sum(_rotations(listed, spread)) / len(listed)
        orders = math.factorial(len(listed))
        in_order = habits.as_listed * from_the_edge + (1 - habits.as_listed - habits.any_order) * clockwise
        around = sorted(listed)
        gaps = (following - one for one, following in pairwise([*around, around[0] + 360]))
        apart = math.prod(1 / (1 + math.exp((habits.elbow_room - gap) / spread)) for gap in gaps)
        return apart * (orders * in_order + habits.any_order)


def _rotations(directions: list[float], spread: float) -> Iterator[float]:
    for first in range(len(directions)):
        yield _ascending(directions[first:] + directions[:first], 0.0, spread)


def _ascending(directions: list[float], start: float, spread: float) -> float:
    """Returns the chance that directions, each a little uncertain, run clockwise from `start`."""
    steps = pairwise((direction - start) % 360 for direction in directions)
    return math.prod(1 / (1 + math.exp((one - following) / spread)) for one, following in steps)
