"""Seated people as skeletons in space: where each joint is when a hand is somewhere."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kibitz_datasets.filmer.rig import Rig
from kibitz_datasets.render.chance import Rng
from kibitz_vision.pixels import Floats

UP = np.array([0.0, 0.0, 1.0])
SHOULDER, ELBOW, WRIST, THUMB, FINGERS = 0, 1, 2, 3, 7
"""Places in an arm's joints. The thumb and each finger have four, from root to tip."""
_UPPER_ARM, _FOREARM, _HAND = 3.3, 2.9, 1.6
_KNUCKLES = ((1.05, 0.33), (1.1, 0.1), (1.05, -0.12), (0.95, -0.33))
"""Forwards from the wrist, and towards the thumb."""
_FINGER_LENGTHS = (0.98, 1.07, 1.0, 0.8)


def unit(vector: Floats) -> Floats:
    return np.asarray(vector / max(1e-6, math.sqrt(vector @ vector)))


@dataclass(frozen=True)
class Grip:
    """The shape of a hand. Angles are in radians."""

    curl: float = 0.3
    """Of each joint of the forefinger."""
    others: float = 0.35
    """The same for the other fingers."""
    spread: float = 0.08
    thumb: float = 0.5
    """Away from the forefinger."""
    pitch: float = 0.2
    """Downwards from the wrist."""
    roll: float = 0.2
    """From palm down towards thumb up."""
    yaw: float = 0.0

    @staticmethod
    def invent(rng: Rng, roll: float = 0.25) -> "Grip":
        curl = rng.uniform(0.03, 0.5)
        return Grip(
            curl,
            curl + rng.uniform(0, 0.7) * (rng.random() < 0.5),
            rng.uniform(0, 0.2),
            rng.uniform(0.15, 0.85),
            rng.uniform(-0.1, 0.4),
            rng.normal(roll, 0.35) if rng.random() < 0.88 else rng.uniform(0, math.pi),
            rng.normal(0, 0.2),
        )

    @cached_property
    def joints(self) -> Floats:
        """From the wrist on, along the hand's own axes: forwards, towards the thumb, out of its back."""
        joints = [np.zeros(3), np.array([0.25, 0.22, -0.08])]
        for length, angle in ((0.45, self.thumb + 0.2), (0.36, self.thumb * 0.7), (0.28, self.thumb * 0.4)):
            joints.append(joints[-1] + length * unit(np.array([math.cos(angle), math.sin(angle), -0.35])))
        for n, (knuckle, length) in enumerate(zip(_KNUCKLES, _FINGER_LENGTHS, strict=True)):
            joints.append(np.array([*knuckle, 0]))
            for bone, share in enumerate((0.46, 0.3, 0.24), 1):
                bent, splay = bone * (self.others if n else self.curl), self.spread * (1.3 - n)
                way = math.cos(bent), splay * math.cos(bent), -math.sin(bent)
                joints.append(joints[-1] + length * share * np.array(way))
        return np.array(joints)


@dataclass(frozen=True)
class Body:
    seat: Floats
    size: float
    """1 for an adult of middle height."""
    playing_hand: int
    """1 for the right and -1 for the left. The other holds the fan."""
    elbows: float
    """How far they stick out, rather than hang."""
    fan_height: float
    fan_reach: float

    @cached_property
    def forward(self) -> Floats:
        return unit(np.array([*-self.seat, 0]))

    @cached_property
    def right(self) -> Floats:
        return np.array([-self.forward[1], self.forward[0], 0])

    def at(self, forward: float, right: float, height: float) -> Floats:
        """A point relative to the chest, for an adult; a child's is nearer."""
        offset = self.forward * forward + self.right * right + UP * height
        return np.asarray(np.array([*self.seat, 0]) + offset * self.size)

    @property
    def fan(self) -> Floats:
        """Where the fan's cards are pinched."""
        return self.at(self.fan_reach, -0.3 * self.playing_hand, self.fan_height)

    def rest(self, hand: int) -> Floats:
        if hand != self.playing_hand:
            return self.fan
        return self.at(self.fan_reach + 0.2, 1.3 * hand, 0.1)

    def arm(self, hand: int, pinch: Floats, grip: Grip) -> Floats:
        """The joints of an arm whose thumb and forefinger are at `pinch`."""
        upper, lower = _UPPER_ARM * self.size, (_FOREARM + _HAND) * self.size
        shoulder = self.at(0, 1.8 * hand, 3.0 * self.size)
        way = unit(pinch - shoulder)
        span = float(np.linalg.norm(pinch - shoulder))
        lean = max(0.0, span - 0.93 * (upper + lower))
        shoulder, span = shoulder + way * lean, max(span - lean, lower - upper + 0.2)
        along = (upper**2 - lower**2 + span**2) / (2 * span)
        pole = self.right * hand * self.elbows - UP
        elbow = shoulder + way * along + unit(pole - way * (pole @ way)) * math.sqrt(upper**2 - along**2)
        elbow[2] = max(elbow[2], 0.45)
        heading = math.atan2(pinch[1] - elbow[1], pinch[0] - elbow[0]) + grip.yaw
        level = np.array([math.cos(heading), math.sin(heading), 0])
        forward = level * math.cos(grip.pitch) - UP * math.sin(grip.pitch)
        back = level * math.sin(grip.pitch) + UP * math.cos(grip.pitch)
        inward = np.array([level[1], -level[0], 0]) * hand
        cos, sin = math.cos(grip.roll), math.sin(grip.roll)
        axes = np.array([forward, inward * cos + back * sin, back * cos - inward * sin])
        joints = grip.joints @ axes * self.size
        joints += pinch - (0.25 * joints[THUMB + 3 - WRIST] + 0.75 * joints[FINGERS + 3 - WRIST])
        return np.vstack([shoulder, elbow, joints])


def invent_bodies(rng: Rng, rig: Rig) -> list[Body]:
    """One for each seat. About a third are children, who sit closer."""
    bodies = []
    for number in range(len(rig.seats)):
        size = rng.uniform(0.66, 0.82) if rng.random() < 0.35 else rng.uniform(0.88, 1.08)
        bodies.append(
            Body(
                rig.seat(number) * (1 - 0.3 * (1 - size)),
                size,
                1 if rng.random() < 0.8 else -1,
                rng.uniform(0.3, 1.3),
                rng.uniform(0.5, 1.3),
                rng.uniform(1.5, 2.3),
            )
        )
    return bodies
