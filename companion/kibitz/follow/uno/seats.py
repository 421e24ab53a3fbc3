"""Where each player's arm comes from, learnt as the game goes on.

A likelihood here is a density over directions, as a multiple of that of a direction picked at random.
"""

import cmath
import math
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cached_property
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from kibitz.follow.uno.model import CameraErrors, Model
from kibitz_vision.observations import Arm


class Cue(Enum):
    """What a direction is of. Each differs a little for one seat, so each is learnt apart."""

    PLAY_APPROACH = "the way that a hand came to the discard pile"
    DRAW_APPROACH = "the way that it came to the draw pile"
    CARD = "where a drawn card went"
    MARK = "where the players marked the seat"
    PLAY_BEARING = "where the arm was at the discard pile"
    DRAW_BEARING = "where it was at the draw pile"


_BEARINGS = Cue.PLAY_BEARING, Cue.DRAW_BEARING
"""A raised arm's bearing leans away from the camera, so these two are like each other and unlike the rest."""
Cues = tuple[tuple[Cue, float], ...]


def cues_of(arm: Arm | None, drawing: bool = False) -> Cues:
    if arm is None:
        return ()
    bearing = (Cue.DRAW_BEARING if drawing else Cue.PLAY_BEARING, arm.bearing)
    if arm.approach is None:
        return (bearing,)
    return bearing, (Cue.DRAW_APPROACH if drawing else Cue.PLAY_APPROACH, arm.approach)


class Estimate(NamedTuple):
    cue: Cue
    direction: float
    """The mean of the samples that agree with most others."""
    reaches: int
    """How many those are."""
    samples: tuple[float, ...]

    @staticmethod
    def of(cue: Cue, samples: tuple[float, ...], camera: CameraErrors) -> "Estimate":
        def near(middle: float) -> list[float]:
            turns = (_turn(middle, sample) for sample in samples)
            return [middle + turn for turn in turns if abs(turn) < camera.unlike_cue_spread]

        agreeing = near(samples[-1])
        if 2 * len(agreeing) <= len(samples):
            agreeing = max(map(near, reversed(samples)), key=len)
        return Estimate(cue, fmean(agreeing) % 360, len(agreeing), samples)


@dataclass(frozen=True)
class Seats:
    """What is known of each player's place."""

    known: Mapping[str, tuple[Estimate, ...]] = field(default_factory=dict)
    assumed: bool = False
    """Whether the seats have their names only from the order of the list of players."""
    first: tuple[str, float] | None = None
    """Who was taken to have laid the first card seen, and from where, which puts a name to every seat."""
    moves: int = 0
    """How often everyone has been supposed to have moved."""

    @property
    def seating(self) -> Hashable:
        """The same for hypotheses that give the seats the same names."""
        return self.first, self.moves

    @cached_property
    def _learnt(self) -> dict[tuple[str, Cues], "Seats"]:
        """What `learnt` has returned, since many explanations of one reach give it to the same player."""
        return {}

    @cached_property
    def least_reaches(self) -> int:
        return min(map(self.reaches, self.known), default=0)

    @cached_property
    def directions(self) -> dict[str, float]:
        """The bearing of each player who has been seen or marked, by all their cues."""
        pulls = {
            player: sum(cmath.rect(one.reaches, math.radians(one.direction)) for one in own)
            for player, own in self.known.items()
        }
        return {player: math.degrees(cmath.phase(pull)) % 360 for player, pull in pulls.items()}

    @property
    def is_marked(self) -> bool:
        return any(one.cue is Cue.MARK for own in self.known.values() for one in own)

    def reaches(self, player: str | None) -> int:
        """Returns how many of a player's reaches are remembered. A mark counts as one."""
        return max((one.reaches for one in self.known.get(player or "", ())), default=0)

    def marked(self, players: tuple[str, ...], bearings: tuple[float, ...]) -> "Seats":
        """Returns the seats that the players have pointed out, or these if they have pointed out none."""
        if len(bearings) != len(players):
            return self
        marks = zip(players, bearings, strict=True)
        return Seats(
            {player: (Estimate(Cue.MARK, bearing, 1, ()),) for player, bearing in marks}, moves=self.moves
        )

    def assuming(self, assumed: bool) -> "Seats":
        return replace(self, assumed=assumed)

    def forgotten(self) -> "Seats":
        return Seats(moves=self.moves + 1)

    def likelihood(self, player: str, cues: Cues, camera: CameraErrors) -> float:
        """Returns how well these directions fit the player. A cue says less once an earlier one is known."""
        own, fit = self.known.get(player, ()), 1.0
        for cue, direction in cues:
            if own:
                stray = camera.stray_bearing if cue in _BEARINGS else camera.stray_direction
                fit *= (1 - stray) * _fit(own, cue, direction, camera) + stray
            else:
                own = (Estimate(cue, direction, 1, ()),)
        return fit

    def learnt(self, player: str, cues: Cues, camera: CameraErrors) -> "Seats":
        if not cues:
            return self
        if (player, cues) not in self._learnt:
            self._learnt[player, cues] = self._with_cues(player, cues, camera)
        return self._learnt[player, cues]

    def _with_cues(self, player: str, cues: Cues, camera: CameraErrors) -> "Seats":
        own = {one.cue: one for one in self.known.get(player, ())}
        for cue, direction in cues:
            earlier = own[cue].samples[1 - camera.arms_remembered :] if cue in own else ()
            own[cue] = Estimate.of(cue, (*earlier, direction), camera)
        return replace(self, known={**self.known, player: tuple(own.values())})

    def named_by(self, player: str, cues: Cues) -> "Seats":
        """Returns the seats with their names fixed by this play, unless an earlier one or marks did that."""
        return self if self.first or not cues or self.is_marked else replace(self, first=(player, cues[0][1]))

    def plausibility(self, ring: tuple[str, ...], model: Model) -> float:
        """Returns how much likelier the players are to sit in this order than in one picked at random."""
        habits, directions = model.habits, self.directions
        listed = [directions[player] for player in ring if player in directions]
        if len(listed) < 2 or self.is_marked:
            return 1.0
        spread = model.camera.approach_spread
        from_the_edge = fmean(_ascending(listed, start, spread) for start in habits.list_begins)
        clockwise = sum(_rotations(listed, spread)) / len(listed)
        orders = math.factorial(len(listed))
        in_order = habits.as_listed * from_the_edge + (1 - habits.as_listed - habits.any_order) * clockwise
        return orders * in_order + habits.any_order


def _rotations(directions: list[float], spread: float) -> Iterator[float]:
    for first in range(len(directions)):
        yield _ascending(directions[first:] + directions[:first], 0.0, spread)


def _ascending(directions: list[float], start: float, spread: float) -> float:
    """Returns the chance that directions, each a little uncertain, run clockwise from `start`."""
    steps = pairwise((direction - start) % 360 for direction in directions)
    return math.prod(1 / (1 + math.exp((one - following) / spread)) for one, following in steps)


def _spread(cue: Cue, camera: CameraErrors) -> float:
    if cue in _BEARINGS:
        return camera.bearing_spread
    return camera.card_spread if cue is Cue.CARD else camera.approach_spread


def _fit(own: tuple[Estimate, ...], cue: Cue, direction: float, camera: CameraErrors) -> float:
    """Returns how well a direction fits the player's estimate of that cue, and at first of others."""
    same, other = None, None
    for one in own:
        if one.cue is cue:
            same = one
        elif other is None or _likeness(one, cue) > _likeness(other, cue):
            other = one
    fit, weight = 0.0, 0.0
    if other:
        spread = camera.other_cue_spread if _likeness(other, cue)[0] else camera.unlike_cue_spread
        fit, weight = _bell(direction, other.direction, spread) / 2, 1 / 2
    if same:
        spread = _spread(cue, camera)
        usual = _bell(direction, same.direction, spread * math.sqrt(1 + 1 / same.reaches))
        recent = fmean(_bell(direction, sample, spread * math.sqrt(2)) for sample in same.samples[-2:])
        fit += same.reaches * (usual + camera.recent_arm * (recent - usual))
        weight += same.reaches
    return fit / weight


def _likeness(estimate: Estimate, cue: Cue) -> tuple[bool, int]:
    return (estimate.cue in _BEARINGS) == (cue in _BEARINGS), estimate.reaches


def _turn(start: float, end: float) -> float:
    return (end - start + 180) % 360 - 180


def _bell(direction: float, middle: float, spread: float) -> float:
    """Returns the density of Student's t with four degrees of freedom, whose tails allow for stray hands."""
    return 360 * 0.375 / spread * math.pow(1 + (_turn(middle, direction) / spread) ** 2 / 4, -2.5)
