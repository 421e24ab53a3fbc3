"""Follows each hand from frame to frame, and says whose seat it belongs to."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import cv2
import numpy as np

from kibitz_vision.observations import Arm
from kibitz_vision.pixels import Floats
from kibitz_vision.tracking.canvas import Affine, bearing_of
from kibitz_vision.tracking.config import CONFIG
from kibitz_vision.tracking.detector import HAND, INPUT, Detection
from kibitz_vision.tracking.masks import Mask, ramp

_REMEMBERED = 4.0
"""Seconds of each hand's path that are kept."""
_DISCARDS = np.zeros(2)


@dataclass(eq=False)
class HandTrack:
    path: list[tuple[float, Detection]]
    laid_at: list[float] = field(default_factory=list)
    """When it was nearest to each card that it has put on the discard pile."""

    def between(self, start: float, end: float) -> list[tuple[float, Detection]]:
        return [(time, hand) for time, hand in self.path if start <= time <= end]

    def laid_near(self, time: float, within: float) -> bool:
        return any(abs(time - laid) < within for laid in self.laid_at)

    def gap(self, time: float, place: Floats, plane: Affine) -> float:
        """Returns how far its fingertips were from a place on the plane, at about this time."""
        hand = min(self.path, key=lambda step: abs(step[0] - time))[1]
        return math.dist(plane.point(hand.tip), place)

    def arm(
        self,
        time: float,
        plane: Affine,
        pile: Floats = _DISCARDS,
        doubt: float = 0.0,
        others: Sequence[Floats] = (),
    ) -> Arm | None:
        """Returns what says whose it is, from where it was before and after a reach at this time.

        `others` are the other piles, over which anybody's hand may pass on its way.
        """
        total = np.zeros(2)
        for _, hand in self.between(time - CONFIG.bearing_window[0], time + CONFIG.bearing_window[1]):
            tip, wrist, forearm = plane(hand.keypoints)
            # At the pile only the forearm points to a seat. Further out, the hand's own place says more.
            outward = CONFIG.place_outweighs * ramp(math.dist(tip, pile), *CONFIG.place_tells)
            if any(math.dist(tip, other) < CONFIG.by_a_pile for other in others):
                outward *= CONFIG.place_by_a_pile
            way = forearm - wrist if hand.forearm_shows > CONFIG.forearm_shows else wrist - tip
            total += hand.score * (towards_seat(wrist, way) + outward * towards_seat(pile, tip - pile))
        if not total.any():
            return None
        # A raised hand seems further from the camera than it is, but the way that it moves is true.
        tips = [plane(hand.tip) for _, hand in self.between(time - CONFIG.approach_takes, time)]
        came = max((tip - tips[-1] for tip in tips), key=lambda way: math.hypot(*way), default=np.zeros(2))
        seen_coming = math.hypot(*came) > CONFIG.least_travel
        approach = round(bearing_of(towards_seat(pile, came)), 1) if seen_coming else None
        return Arm(round(bearing_of(total), 1), approach, round(doubt, 2))


class HandMatch(NamedTuple):
    track: HandTrack
    time: float
    """When it was nearest to where the card landed."""
    doubt: float
    """The chance that it was another hand."""


class Hands:
    def __init__(self) -> None:
        self.card_length = CONFIG.card_pixels[1]
        self.tracks: list[HandTrack] = []
        self.carried: list[tuple[float, Detection]] = []
        """Cards that were lately seen in the air."""
        self.now: list[Detection] = []
        """The hands in the latest picture."""
        self.mask: Mask = np.zeros(INPUT[::-1], np.uint8)
        """What they and their forearms hide, roughly."""
        self._time = -math.inf

    def add(self, detections: list[Detection], time: float) -> None:
        hands = [found for found in detections if found.kind == HAND]
        hands = [hand for hand in hands if not any(self._is_part_of(hand, other) for other in hands)]
        self.carried = [entry for entry in self.carried if entry[0] > time - _REMEMBERED]
        self.carried += [(time, found) for found in detections if found.kind != HAND]
        self.tracks = [track for track in self.tracks if track.path[-1][0] > time - _REMEMBERED]
        free = [track for track in self.tracks if time - track.path[-1][0] <= CONFIG.track_gap]
        pairs = [(self._distance(track, hand, time), track, hand) for track in free for hand in hands]
        unmatched = list(hands)
        for distance, track, hand in sorted(pairs, key=lambda pair: pair[0]):
            if distance < 1 and track in free and hand in unmatched:
                track.path = [*track.between(time - _REMEMBERED, time), (time, hand)]
                free.remove(track)
                unmatched.remove(hand)
        self.tracks += [HandTrack([(time, hand)]) for hand in unmatched]
        self.now, self._time = list(filter(self._is_sure, hands)), time
        self.mask = np.zeros_like(self.mask)
        for hand in self.now:
            tip, wrist, forearm = hand.keypoints
            width = max(2, int(0.55 * (hand.box[1] - hand.box[0]).min()))
            points = [0.75 * tip + 0.25 * wrist, hand.centre, wrist, wrist + 3 * (forearm - wrist)]
            cv2.polylines(self.mask, [np.array(points, np.int32)], False, (255,), width)

    def in_sight(self) -> list[HandTrack]:
        """Returns the hands that were sure in the latest pictures. The detector may miss one in any one."""
        seen = (
            (track, track.between(self._time - CONFIG.hand_missed_for, math.inf)) for track in self.tracks
        )
        return [track for track, steps in seen if any(self._is_sure(hand) for _, hand in steps)]

    def match(
        self, place: Floats, start: float, end: float, plane: Affine, approach: Floats
    ) -> HandMatch | None:
        """The hand that most likely brought a card to this place of the plane.

        `approach` points from there to where things were last moving, and is the longer the clearer that is.
        """
        found = []
        for track in (track for track in self.tracks if track.path[-1][0] >= start):
            tips = [
                (time, np.subtract(plane.point(hand.tip), place), hand.score)
                for time, hand in track.path[-25:]
            ]
            gaps = [(time, math.hypot(*tip)) for time, tip, _ in tips]
            costs = []
            for (time, tip, score), (_, gap) in zip(tips, gaps, strict=True):
                if start <= time <= end and gap < CONFIG.toss:
                    # A hand that was resting there, or is leaving after its own card, brought nothing.
                    earlier = [other for when, other in gaps if time - CONFIG.reach_takes <= when <= time]
                    travel = min(1.0, max(earlier) - gap + 0.7 * (gaps[0][0] > time - CONFIG.reach_takes))
                    astray = (math.hypot(*approach) - approach @ _unit(tip)) * min(1.0, gap / 1.5)
                    cost = 0.7 * gap - 1.5 * travel - score + 2.5 * track.laid_near(time, 0.55) + 5 * astray
                    costs.append((cost, time))
            found += [(*min(costs), track)] if costs else []
        found.sort(key=lambda entry: entry[0])
        if not found or found[0][0] > CONFIG.unlikely_bringer:
            return None
        cost, time, track = found[0]
        rivals = [CONFIG.unlikely_bringer, *(entry[0] for entry in found[1:2])]
        return HandMatch(track, time, 0.4 * math.exp(2 * (cost - min(rivals))))

    def dwell(self, place: Floats, start: float, plane: Affine) -> float:
        """The longest that any hand has been at this place of the plane since `start`."""
        spells = (
            [
                time
                for time, hand in track.between(start, math.inf)
                if math.dist(plane.point(hand.tip), place) < 1
            ]
            for track in self.tracks
        )
        return max((times[-1] - times[0] for times in spells if times), default=0.0)

    def in_the_air(self, start: float, end: float, plane: Affine) -> list[tuple[float, Detection, Floats]]:
        """The cards seen carried between two times, each with its place on the plane."""
        return [(time, card, plane(card.centre)) for time, card in self.carried if start <= time <= end]

    def _is_sure(self, hand: Detection) -> bool:
        large = (hand.box[1] - hand.box[0]).max() > CONFIG.smallest_hand * self.card_length
        return bool(large) and hand.score > CONFIG.sure_hand

    def _is_part_of(self, hand: Detection, other: Detection) -> bool:
        """Whether a detection is only the wrist or the cuff of a surer one."""
        if hand.score >= 0.7 * other.score or math.cos(hand.heading - other.heading) <= 0.75:
            return False
        x, y = np.subtract(hand.tip, other.tip) / self.card_length
        cos, sin = math.cos(other.heading), math.sin(other.heading)
        return bool(abs(x * sin - y * cos) < CONFIG.arm_width / 2 and x * cos + y * sin > -0.3)

    def _distance(self, track: HandTrack, hand: Detection, time: float) -> float:
        """Below 1 if the hand may continue the track. Arms from different seats point different ways."""
        when, last = track.path[-1]
        reach = self.card_length * (0.8 + CONFIG.hand_speed * min(0.15, time - when))
        turn = 1 - math.cos(last.heading - hand.heading)
        return math.dist(last.centre, hand.centre) / reach + 0.45 * turn + 0.5 * (time - when)


def with_movement(arm: Arm | None, bearing: float | None) -> Arm | None:
    """Returns an arm with the side on which the picture moved, which stands in for a hand that was missed."""
    if bearing is None:
        return arm
    return replace(arm or Arm(round(bearing, 1), doubt=CONFIG.unseen_hand_doubt), movement=round(bearing, 1))


def towards_seat(start: Floats, way: Floats) -> Floats:
    """The direction from the discard pile in which a line on the plane reaches the ring of seats."""
    along = _unit(way)
    nearest = start @ along
    further = -nearest + math.sqrt(max(0.0, nearest**2 + CONFIG.seat_distance**2 - start @ start))
    return _unit(start + along * max(0.0, further))


def _unit(vector: Floats) -> Floats:
    return np.asarray(vector / max(1e-6, math.hypot(*vector)))
