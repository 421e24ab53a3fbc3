"""The directions in which one player's arm and cards move, as distributions that each reach sharpens.

A likelihood here is a density over directions, as a multiple of that of a direction picked at random.
"""

from dataclasses import replace
from enum import Enum
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from kibitz.follow.uno.model import CameraErrors
from kibitz_vision.observations import Arm
from kibitz_vision.pixels import Floats

_DIRECTIONS = np.arange(0.0, 360.0, 3.0)
_ANY = np.ones(len(_DIRECTIONS))


class Kind(Enum):
    """What a direction is of. Each differs a little for one seat, so each is learnt apart."""

    PLAY_APPROACH = "the way that a hand came to the discard pile"
    DRAW_APPROACH = "the way that it came to the draw pile"
    CARD = "where a drawn card went"
    MARK = "where the players marked the seat"
    PLAY_BEARING = "where the arm was at the discard pile"
    DRAW_BEARING = "where it was at the draw pile"
    PLAY_MOVEMENT = "the side of the discard pile on which the picture moved"
    DRAW_MOVEMENT = "the same side of the draw pile"


_BEARINGS = Kind.PLAY_BEARING, Kind.DRAW_BEARING, Kind.PLAY_MOVEMENT, Kind.DRAW_MOVEMENT
"""A raised arm's bearing leans away from the camera, so these are like each other and unlike the rest."""
_AT_THE_DISCARDS = Kind.PLAY_MOVEMENT, Kind.PLAY_BEARING, Kind.PLAY_APPROACH
_AT_THE_DRAW_PILE = Kind.DRAW_MOVEMENT, Kind.DRAW_BEARING, Kind.DRAW_APPROACH


class Cue(NamedTuple):
    """One direction that was seen."""

    kind: Kind
    direction: float
    spread: float
    """Degrees by which it may differ from the player's usual one."""
    stray: float
    """The chance that it points somewhere else altogether."""

    def doubted(self, doubt: float) -> "Cue":
        """Returns the cue, given that it is another player's with this chance."""
        return self._replace(stray=round(1 - (1 - self.stray) * (1 - doubt), 2))


Cues = tuple[Cue, ...]
Alternative = tuple[float, Cues]
"""The chance that only these cues are the player's, and that the arm's others mislead together."""


def cues_of(arm: Arm | None, camera: CameraErrors, drawing: bool = False) -> Cues:
    """Returns the cues in an arm, the surest first. Those that rest on a hand share the doubt about it."""
    if arm is None:
        return ()
    doubt = _doubt_about_the_hand(arm, camera)
    wider = 1 + camera.doubt_widens * doubt
    movement, bearing, approach = _AT_THE_DRAW_PILE if drawing else _AT_THE_DISCARDS
    cues = [
        (movement, arm.movement, camera.movement_spread, camera.stray_movement, 0.0),
        (bearing, arm.bearing, camera.bearing_spread * wider, camera.stray_bearing, camera.doubt_comes_true),
        (approach, arm.approach, camera.approach_spread * wider, camera.stray_approach, 1.0),
    ]
    return tuple(
        Cue(kind, direction, spread, stray).doubted(share * doubt)
        for kind, direction, spread, stray, share in cues
        if direction is not None
    )


def _doubt_about_the_hand(arm: Arm, camera: CameraErrors) -> float:
    """Returns the chance that the hand is another player's, as it may be far from where the picture moved."""
    apart = 0.0 if arm.movement is None else abs((arm.movement - arm.bearing + 180) % 360 - 180)
    return max(arm.doubt, camera.doubt_when_apart * (apart > camera.far_apart))


def alternatives(
    arm: Arm | None, camera: CameraErrors, crossed: bool, rival: Arm | None
) -> list[Alternative]:
    """Returns the ways in which several cues of an arm at the discards may mislead at once.

    With `crossed`, the draw pile was disturbed just before. A `rival` was at the discards at the same time.
    """
    if arm is None:
        return []
    cues = {cue.kind: (cue,) for cue in cues_of(replace(arm, doubt=0.0), camera)}
    return [
        (_doubt_about_the_hand(arm, camera) * camera.wrong_hand, cues.get(Kind.PLAY_MOVEMENT, ())),
        (camera.came_by_draw_pile * crossed, cues.get(Kind.PLAY_APPROACH, ())),
        (camera.came_by_draw_pile * crossed, cues.get(Kind.PLAY_BEARING, ())),
        (camera.rival_hand * (rival is not None), cues_of(rival, camera)),
    ]


class Seat:
    """All that one player's cues say. Each kind has a usual direction, which lies near that of the seat."""

    def __init__(self, camera: CameraErrors, usual: dict[Kind, Floats] | None = None, reaches: float = 0.0):
        self._camera, self._usual = camera, usual or {}
        """For each kind, how well each usual direction fits its cues so far."""
        self.reaches = reaches
        """How many reaches it has learnt from, each counted by the chance that it was this player's."""
        self._chances: dict[Kind, Floats] = {}

    @property
    def is_marked(self) -> bool:
        return Kind.MARK in self._usual

    @cached_property
    def direction(self) -> float:
        """The likeliest direction of the seat itself."""
        return float(_DIRECTIONS[self._seat_without(None).argmax()])

    def likelihood(self, cues: Cues) -> float:
        """Returns how well the cues fit this seat. A cue says less once an earlier one is known."""
        return _likelihood(self, cues)

    def learnt(self, cues: Cues) -> "Seat":
        return _learnt(self, cues)

    def fit(self, cue: Cue) -> float:
        if cue.kind not in self._chances:
            chances = self._usual.get(cue.kind, _ANY) * self._expected(cue.kind)
            self._chances[cue.kind] = chances / chances.sum()
        return float(self._chances[cue.kind] @ _fits(cue))

    def with_cues(self, cues: Cues) -> "Seat":
        camera, usual = self._camera, dict(self._usual)
        for cue in cues:
            fits = _blur(camera.drift) @ (usual.get(cue.kind, _ANY) * _fits(cue))
            usual[cue.kind] = fits / fits.mean() + camera.changes_hands
        return Seat(camera, usual, self.reaches + max(1 - cue.stray / self.fit(cue) for cue in cues))

    @cached_property
    def _pulls(self) -> dict[Kind, Floats]:
        """For each kind, how well each direction of the seat fits its cues, but for a bearing's lean."""
        return {kind: _blur(self._offset(kind)) @ fits for kind, fits in self._usual.items()}

    def _offset(self, kind: Kind) -> float:
        if kind in _BEARINGS:
            return self._camera.bearing_offset
        return self._camera.card_offset if kind in (Kind.CARD, Kind.MARK) else self._camera.approach_offset

    def _pull(self, bearings: bool, without: Kind | None) -> Floats:
        product = _ANY
        for kind, pull in self._pulls.items():
            if kind is not without and (kind in _BEARINGS) == bearings:
                product = product * pull
        return product

    def _seat_without(self, kind: Kind | None) -> Floats:
        return np.asarray(self._pull(False, kind) * (_blur(self._camera.lean) @ self._pull(True, kind)))

    def _expected(self, kind: Kind) -> Floats:
        """Returns how well each usual direction of one kind fits the cues of all the others."""
        if kind in _BEARINGS:
            centre = self._pull(True, kind) * (_blur(self._camera.lean) @ self._pull(False, kind))
        else:
            centre = self._seat_without(kind)
        return np.asarray(_blur(self._offset(kind)) @ centre)


# Hypotheses share most of their seats, and many explanations of one reach give it to the same player.
@lru_cache(512)
def _likelihood(seat: Seat, cues: Cues) -> float:
    if not cues:
        return 1.0
    return seat.fit(cues[0]) * (_likelihood(seat.learnt(cues[:1]), cues[1:]) if cues[1:] else 1.0)


@lru_cache(512)
def _learnt(seat: Seat, cues: Cues) -> Seat:
    return seat.with_cues(cues) if cues else seat


@lru_cache(64)
def _fits(cue: Cue) -> Floats:
    """Returns the likelihood of a cue for each usual direction."""
    return (1 - cue.stray) * _bell(cue.direction, cue.spread) + cue.stray


@lru_cache(16)
def _blur(spread: float) -> Floats:
    return np.array([_bell(middle, spread) / len(_DIRECTIONS) for middle in _DIRECTIONS])


def _bell(middle: float, spread: float) -> Floats:
    """Returns Student's t with four degrees of freedom, whose tails allow for careless hands."""
    turns = (_DIRECTIONS - middle + 180) % 360 - 180
    bell = (1 + (turns / spread) ** 2 / 4) ** -2.5
    return np.asarray(bell / bell.mean())
