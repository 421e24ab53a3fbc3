"""People in still poses, drawn as solids: slower than the figures of a film, and more lifelike."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from kibitz_datasets.filmer.bodies import ELBOW, FINGERS, SHOULDER, THUMB, UP, WRIST, Body, Grip
from kibitz_datasets.filmer.figures import invent_appearance
from kibitz_datasets.filmer.heads import draw_head, invent_head
from kibitz_datasets.filmer.solids import Solids
from kibitz_datasets.render.chance import Rng, any_colour, hsv, pick, weighted
from kibitz_datasets.render.ink import box
from kibitz_vision.pixels import Floats, Image
from kibitz_vision.recognition.geometry import ASPECT

_PARTS = 6
_RIGHT_HAND, _LEFT_HAND, _REST, _HEAD = 1, 2, 3, 4
_DIGITS = np.array([[0.24, 0.16, 0.13, 0.1]] + [[0.14, 0.118, 0.1, 0.085]] * 4)
"""The radius at each joint of the thumb and of each finger."""
_CLEAR_OF_LENS = 5.5
"""Card lengths ahead of the lens from which a trunk is drawn. The camera looks past a nearer one."""
_POSES = {
    ("fan", "fan"): 3,
    ("fan", "reach"): 2.5,
    ("fan", "rest"): 2,
    ("rest", "rest"): 1.5,
    ("rest", "reach"): 1.5,
    ("fan", "chin"): 0.5,
}
"""What the holding hand and the playing hand do."""


@dataclass(frozen=True, eq=False)
class Pose:
    arms: list[Floats]
    """The joints of the right arm and of the left."""
    fan: list[Floats]
    """The corners of each card that is held."""
    head: Floats
    gaze: Floats
    """The head's forwards, right and up."""

    def moved(self, by: Floats) -> "Pose":
        arms, fan = [joints + by for joints in self.arms], [corners + by for corners in self.fan]
        return Pose(arms, fan, self.head + by, self.gaze)


def invent_pose(rng: Rng, body: Body) -> Pose:
    holding, playing = weighted(rng, _POSES)
    body = replace(body, elbows=rng.uniform(0.2, 1.5))
    held = body.at(rng.uniform(1.7, 3.4), rng.normal(0, 0.4), rng.uniform(0.5, 1.7))
    head = body.at(rng.uniform(0.1, 1.3), rng.normal(0, 0.3), 3 * body.size + rng.uniform(1.3, 2))
    arms = {}
    for hand in (1, -1):
        doing = playing if hand == body.playing_hand else holding
        grip, aside = Grip.invent(rng), body.right * hand * body.size
        if doing == "fan":
            curl, pinch = rng.uniform(0.25, 0.75), held + aside * rng.uniform(0.05, 0.55)
            grip = replace(grip, curl=curl, others=curl + rng.uniform(0, 0.4), spread=grip.spread / 2)
            grip = replace(grip, pitch=rng.uniform(-0.7, 0.1), roll=rng.uniform(1.1, 2.5))
        elif doing == "rest":
            curl, pinch = rng.uniform(0.1, 1.1), held * (1, 1, 0) + aside * rng.uniform(0.2, 1.8)
            grip = replace(grip, curl=curl, others=curl + rng.uniform(0, 0.3), roll=rng.uniform(0, 1.3))
        elif doing == "chin":
            pinch = head + body.forward + aside * rng.uniform(0.2, 0.9) - UP * rng.uniform(0.5, 1.3)
            grip = replace(grip, curl=rng.uniform(0.3, 1), others=1, pitch=-1.2, roll=rng.uniform(1, 3))
        else:
            pinch = np.array([*rng.normal(body.seat * 0.2, 1.2), rng.uniform(0, 1.2)])
            grip = replace(grip, pitch=rng.uniform(-0.1, 0.8))
        arms[hand] = body.arm(hand, pinch, grip)
        arms[hand][WRIST:, 2] += max(0, 0.12 - arms[hand][WRIST:, 2].min())
    fan = _fan(rng, body, arms[-body.playing_hand][THUMB + 3]) if holding == "fan" else []
    turn = cv2.Rodrigues(UP * rng.normal(0, 0.45) + body.forward * rng.normal(0, 0.12))[0]
    nod = rng.uniform(-0.15, 0.6)
    cos, sin = math.cos(nod), math.sin(nod)
    gaze = np.array([body.forward * cos - UP * sin, body.right, UP * cos + body.forward * sin]) @ turn
    return Pose([arms[1], arms[-1]], fan, head, gaze)


def _fan(rng: Rng, body: Body, thumb: Floats) -> list[Floats]:
    """Returns cards that lie under the thumb and before the fingers, with their faces to their holder."""
    count, lean = pick(rng, [1, 2, 3, 4, 5, 7, 9]), rng.uniform(0.1, 1.35)
    upward = UP * math.cos(lean) + body.forward * math.sin(lean)
    away = body.forward * math.cos(lean) - UP * math.sin(lean)
    step, slant = min(rng.uniform(0.05, 0.33), 1.8 / count), rng.normal(0, 0.25)
    cards = []
    for n in range(count):
        angle = slant + (n - (count - 1) / 2) * step
        corners = box((0.36 * math.sin(angle), -0.36 * math.cos(angle)), ASPECT, 1, angle)
        cards.append(thumb + away * (0.14 - 0.008 * n) + corners @ np.array([body.right, -upward]))
    return cards


class Sitter:
    """One person's looks. The parts of each `number` have numbers of their own in the depth buffer."""

    def __init__(
        self, rng: Rng, body: Body, number: int, size: tuple[int, int], portraits: Sequence[Image]
    ) -> None:
        self.body, self._first = body, number * _PARTS
        self.hands = self._first + _RIGHT_HAND, self._first + _LEFT_HAND
        self._looks = looks = invent_appearance(rng)
        self._skin, self._cloth = (cv2.resize(texture, size) for texture in (looks.skin, looks.cloth))
        flush = rng.uniform(0, 0.14)
        self._fingers = cv2.transform(self._skin, np.diag([1 - flush / 2, 1 - flush, 1]))
        blue, green, red, _ = cv2.mean(looks.skin)
        self._head = invent_head(rng, (blue, green, red), portraits)
        metal = hsv(45, rng.uniform(0, 0.7), rng.uniform(0.6, 1))
        self._rings = {int(rng.integers(1, 5)): metal for _ in range(pick(rng, [0, 0, 1, 2]))}
        self._watch = pick(rng, [None, None, None, metal, (25.0, 25.0, 25.0), any_colour(rng)])
        self._neckline, self._girth = rng.uniform(0, 0.9), looks.girth * body.size

    def draw(self, solids: Solids, pose: Pose, whole: bool = True) -> None:
        """Unless `whole`, only the forearms and hands are drawn, as their owner sees them."""
        shoulders = np.array([joints[SHOULDER] for joints in pose.arms])
        if whole and solids.depth_of(np.vstack([shoulders, pose.head])).min() > _CLEAR_OF_LENS:
            self._trunk(solids, shoulders, pose)
        for joints, part in zip(pose.arms, self.hands, strict=True):
            self._arm(solids, joints, whole)
            self._hand(solids, joints, part)

    def _trunk(self, solids: Solids, shoulders: Floats, pose: Pose) -> None:
        body, size, part = self.body, self.body.size, self._first + _REST
        neck = shoulders.mean(0)
        for side, shoulder in zip((1, -1), shoulders, strict=True):
            flank = np.array([(neck + shoulder) / 2 - UP * 0.6, body.at(-0.5, 0.6 * side, -2)])
            solids.capsule(flank, [1.05 * size, 1.1 * size], self._cloth, part, 0.8)
            slope = np.array([neck + UP * 0.2, shoulder])
            solids.capsule(slope, [0.65 * size, 0.56 * size], self._cloth, part, 0.4)
        head = pose.head + neck - body.at(0, 0, 3 * size)
        throat = neck + body.forward * 0.5 * size * (0.4 + self._neckline) - UP * 0.3 * self._neckline
        solids.capsule(np.array([throat, head - pose.gaze[0] * 0.3]), [0.55 * size] * 2, self._skin, part)
        draw_head(solids, self._head, head, pose.gaze * size**0.5, self._skin, self._first + _HEAD)

    def _arm(self, solids: Solids, joints: Floats, whole: bool) -> None:
        part, sleeve = self._first + _REST, self._looks.sleeve

        def limb(start: float, end: float, slack: float, paint: Image | tuple[float, float, float]) -> None:
            ends = np.array([np.interp([start, end], (0, 1, 2), axis) for axis in joints[:3].T]).T
            radii = np.interp([start, end], (0, 1, 1.3, 2), (0.52, 0.42, 0.45, 0.26)) + slack
            solids.capsule(ends, radii * self._girth, paint, part, 0.1)

        for start, end in ((SHOULDER, ELBOW), (ELBOW, 1.3), (1.3, WRIST))[not whole :]:
            if sleeve < end:
                limb(start, end, 0, self._skin)
            if sleeve > start:
                limb(start, min(end, sleeve - 0.06), 0.08, self._cloth)
        if self._watch:
            limb(1.9, 1.92, 0.025, self._watch)

    def _hand(self, solids: Solids, joints: Floats, part: int) -> None:
        for digit, radii in enumerate(_DIGITS * self._girth):
            bones = joints[THUMB + 4 * digit :][:4]
            heel = joints[WRIST] + 0.2 * (bones[0] - joints[WRIST])
            solids.capsule(np.array([heel, bones[0]]), [0.24 * self._girth, radii[0]], self._skin, part, 0.15)
            for n in range(3):
                paint = self._fingers if n else self._skin
                solids.capsule(bones[n : n + 2], radii[n : n + 2], paint, part, 0.04 if digit else 0.1)
            if digit in self._rings and part == self.hands[1]:
                solids.ball(bones[:2].mean(0), radii[0] * 0.99, self._rings[digit], part)
        if self._looks.nails:
            for tip in range(FINGERS - 1, len(joints), 4):
                solids.ball(
                    joints[tip] + UP * 0.04 * self._girth, 0.07 * self._girth, self._looks.nails, part
                )
