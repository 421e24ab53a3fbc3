"""Follows each reach of an arm: where it came from, and where it stopped."""

import math
from collections import deque
from dataclasses import dataclass, field

import numpy as np

from kibitz_vision.observations import ClassScores
from kibitz_vision.pixels import Floats
from kibitz_vision.tracking.canvas import CARD, CARD_AREA
from kibitz_vision.tracking.scene import Blob

SHOULDER = 5.0 * CARD
"""How far from the piles people sit. Arms to either pile point back to the same spot at this distance."""
SAME_ARM = 1.4 * CARD
RETREAT = 0.7 * CARD
"""A hand that draws back this far and comes again has made a second reach."""
MEMORY = 3.0
HAND_POINTS = 1.2 * CARD_AREA / 4
"""A blob with this many points is too large to be a card."""


@dataclass(slots=True, eq=False)
class Reach:
    entry: Floats
    """Where the arm crosses the canvas's edge."""
    path: deque[tuple[float, Floats]] = field(default_factory=lambda: deque(maxlen=90))
    """The fingertips, over time."""
    depth: float = 0.0
    goal: Floats = field(default_factory=lambda: np.zeros(2))
    """The fingertips at full stretch."""
    hand: Floats = field(default_factory=lambda: np.zeros((1, 2)))
    """The arm's last card length at full stretch. The furthest part of a wide hand may be an idle thumb."""
    time: float = 0.0
    """When it was at full stretch."""
    drawn_back: float = math.inf
    over: bool = False
    laid: bool = False
    """Whether a change to the discard pile has been put down to it."""
    names: ClassScores = ()
    """A card that it held over the discard pile."""
    judged: bool = False
    seat: Floats = field(default_factory=lambda: np.zeros(2))

    @property
    def side(self) -> float | None:
        return math.degrees(math.atan2(-self.seat[0], self.seat[1])) % 360 if self.seat.any() else None

    def nearest(self, point: Floats, since: float = -math.inf) -> float:
        return min((math.dist(tip, point) for time, tip in self.path if time >= since), default=math.inf)

    def hand_gap(self, point: Floats) -> float:
        return float(np.linalg.norm(self.hand - point, axis=1).min())

    def overshoots(self, point: Floats) -> bool:
        return self.depth > math.dist(self.entry, point) + 0.9 * CARD

    def goes_on(self, entry: Floats, tip: Floats) -> bool:
        return math.dist(self.entry, entry) < SAME_ARM and math.dist(entry, tip) < self.drawn_back + RETREAT

    def extend(self, time: float, entry: Floats, tip: Floats, points: Floats, middle: Floats) -> None:
        depth = math.dist(entry, tip)
        self.entry = entry
        self.path.append((time, tip))
        if depth > self.depth and self.drawn_back == math.inf:
            self.depth, self.goal, self.time = depth, tip, time
            self.hand = points[np.linalg.norm(points - entry, axis=1) >= depth - CARD]
        elif depth < self.depth - RETREAT:
            self.drawn_back = min(self.drawn_back, depth)
        if depth > 0.4 * CARD:
            outward, start = (entry - tip) / depth, tip - middle
            along = float(start @ outward)
            further = math.sqrt(max(0.0, along**2 + SHOULDER**2 - float(start @ start))) - along
            self.seat = self.seat + (start + further * outward) * (depth / CARD) ** 2


class Arms:
    def __init__(self) -> None:
        self.reaches: list[Reach] = []
        self._excused_until = -math.inf

    def excuse_until(self, time: float) -> None:
        """Arms in view until then are neither drawing nor hovering: they have just put the pile down."""
        self._excused_until = time
        for reach in self.reaches:
            reach.judged = True

    def see(self, blobs: list[Blob], time: float, middle: Floats) -> None:
        waiting = [reach for reach in self.reaches if not reach.over]
        arms = _joined([arm for blob in blobs if len(blob.rim) for arm in _arms(blob)])
        for blob in blobs:
            if not len(blob.rim):
                _attach(blob.points, arms, waiting, middle)
        for entry, points in sorted(arms, key=lambda arm: -len(arm[1])):
            tip = _fingertips(entry, points)
            same = [reach for reach in waiting if reach.goes_on(entry, tip)]
            reach = min(same, key=lambda reach: math.dist(reach.entry, entry) - reach.depth / 2, default=None)
            if reach is not None:
                waiting.remove(reach)
            else:
                reach = Reach(entry, judged=time < self._excused_until)
                self.reaches.append(reach)
            reach.extend(time, entry, tip, points, middle)
        for reach in waiting:
            reach.over = True
        self.reaches = [reach for reach in self.reaches if time - reach.path[-1][0] < MEMORY]

    def bringer(self, place: Floats, since: float) -> Reach | None:
        """The reach likeliest to have put a card at this place. A card may be tossed the last of the way."""
        near = [(reach.nearest(place, since), reach) for reach in self.reaches if reach.side is not None]
        near = [
            (gap + CARD * (1.2 * r.laid + 0.8 * r.overshoots(place)), r) for gap, r in near if gap < 2 * CARD
        ]
        return min(near, key=lambda pair: pair[0])[1] if near else None


def _arms(blob: Blob) -> list[tuple[Floats, Floats]]:
    """A blob's entries, each with its own pixels: arms that touch still come in at different places."""
    centre = blob.points.mean(axis=0)
    rim = blob.rim[np.argsort(np.arctan2(*(blob.rim - centre).T), kind="stable")]
    gaps = np.flatnonzero(np.linalg.norm(rim - np.roll(rim, 1, axis=0), axis=1) > 0.8 * CARD)
    runs = np.split(np.roll(rim, -gaps[0], axis=0), gaps[1:] - gaps[0]) if len(gaps) > 1 else [rim]
    entries = np.array([run.mean(axis=0) for run in runs])
    owner = np.linalg.norm(blob.points[:, None] - entries, axis=2).argmin(axis=1)
    return [(entry, blob.points[owner == n]) for n, entry in enumerate(entries) if (owner == n).any()]


def _joined(arms: list[tuple[Floats, Floats]]) -> list[tuple[Floats, Floats]]:
    """Fingers come in one by one before their palm does."""
    joined: list[tuple[Floats, Floats]] = []
    for entry, points in sorted(arms, key=lambda arm: -len(arm[1])):
        for n, (other, own) in enumerate(joined):
            if math.dist(entry, other) < 0.9 * CARD:
                joined[n] = (
                    other + (entry - other) * len(points) / (len(points) + len(own)),
                    np.vstack([own, points]),
                )
                break
        else:
            joined.append((entry, points))
    return joined


def _attach(points: Floats, arms: list[tuple[Floats, Floats]], reaches: list[Reach], middle: Floats) -> None:
    """Finds the arm of a loose blob: a tossed card, or a hand whose sleeve matches the table."""
    centre = points.mean(axis=0)
    for n, (entry, own) in enumerate(arms):
        if np.linalg.norm(points - _fingertips(entry, own), axis=1).min() < 0.5 * CARD:
            arms[n] = entry, np.vstack([own, points])
            return
    if len(points) < HAND_POINTS:
        return
    unseen = [r for r in reaches if all(math.dist(r.entry, entry) >= SAME_ARM for entry, _ in arms)]
    reach = min(unseen, key=lambda reach: math.dist(reach.path[-1][1], centre), default=None)
    if reach is not None and math.dist(reach.path[-1][1], centre) < 2 * CARD:
        arms.append((reach.entry, points))
    elif not arms and (distance := math.dist(centre, middle)) > 1.5 * CARD:
        arms.append((centre + (centre - middle) * CARD / distance, points))


def _fingertips(entry: Floats, points: Floats) -> Floats:
    distance = np.linalg.norm(points - entry, axis=1)
    tips: Floats = points[distance >= distance.max() - 0.3 * CARD].mean(axis=0)
    return tips
