"""Where the camera, piles and players are.

The table is measured in card lengths: x to the right, y towards the camera, z upwards.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from kibitz_datasets.render.chance import Rng, pick, weighted
from kibitz_vision.pixels import Floats

SURFACES = {"wood": 0.45, "plain": 0.25, "grain": 0.18, "pattern": 0.12}
STANDS = {"box": 0.55, "above": 0.35, "mirror": 0.1}
NEAREST = 1.0
"""Whatever is nearer to the lens than this is drawn as if it were this far."""


@dataclass(frozen=True)
class Rig:
    seats: tuple[float, ...]
    """Degrees clockwise from the camera's side, one for each player."""
    size: tuple[int, int] = (800, 450)
    card_length: float = 115.0
    fps: float = 12.0
    tilt: float = 15.0
    """Degrees from overhead."""
    roll: float = 0.0
    distance: float = 11.0
    """From the lens to the table's middle."""
    middle: tuple[float, float] = (0.5, 0.5)
    """Where the table's middle is, as shares of the picture's width and height."""
    mirrored: bool = False
    radius: float = 6.5
    """From the table's middle to the players' chests."""
    discard: tuple[float, float] = (0.7, 0.0)
    draw: tuple[float, float] = (-0.9, 0.0)
    looseness: float = 0.16
    """How far cards land from the pile's centre."""
    twist: float = 3.0
    """Radians by which they are turned."""
    surface: str = "wood"
    printing: str = "oval"
    bend: float = 0.0
    """How far a card's ends curl, in card lengths."""
    props: int = 0
    """Mugs, bowls and phones."""
    shadows: float = 0.25
    """The share of light that an arm's shadow takes."""
    glare: float = 0.0
    """How white a lamp's reflection makes the cards beside the discard pile's centre."""
    brightness: float = 1.0
    warmth: float = 0.0
    flicker: float = 0.0
    """The depth of the bands that a lamp rolls through the picture."""
    pumping: float = 0.0
    """How far the exposure wanders, as a share."""
    hunting: float = 0.0
    """Pixels of blur while the lens seeks its focus."""
    wobble: float = 0.0
    """Pixels by which the stand shakes."""
    distortion: float = 0.0
    """Barrel distortion: the share by which the picture's corners are drawn in."""
    noise: float = 2.0
    """Grey levels."""
    quality: int = 0
    """Of the JPEG compression; 0 for none."""
    tightest_row: float = 0.36
    """The least distance between the centres of cards that are laid out in a row."""
    hand_height: float = 0.0
    """How far above a card the fingertips seem to be, as when a hand hides them."""

    @cached_property
    def _camera(self) -> Floats:
        sin, cos = math.sin(math.radians(self.tilt)), math.cos(math.radians(self.tilt))
        lean = np.array([[1, 0, 0, 0], [0, cos, -sin, 0], [0, -sin, -cos, self.distance]])
        place = cv2.getRotationMatrix2D((0, 0), self.roll, self.card_length * self.distance)
        place[0] *= -1 if self.mirrored else 1
        place[:, 2] = np.multiply(self.size, self.middle)
        return np.asarray(np.vstack([place, [0, 0, 1]]) @ lean)

    def view(self) -> Floats:
        """The homography from the table to the picture."""
        return np.asarray(self._camera[:, [0, 1, 3]] / self.distance)

    def project(self, points: Floats) -> tuple[Floats, Floats]:
        """Points in space as pixels, and the pixels that a card's length takes at each."""
        seen = points @ self._camera[:, :3].T + self._camera[:, 3]
        depth = np.maximum(seen[:, 2], NEAREST)
        pixels = (seen[:, :2] - self._camera[:2, 3] / self.distance * seen[:, 2:]) / depth[:, None]
        return pixels + self._camera[:2, 3] / self.distance, self.card_length * self.distance / depth

    def seat(self, number: int) -> Floats:
        angle = math.radians(self.seats[number])
        return np.array([-self.radius * math.sin(angle), self.radius * math.cos(angle)])


def invent_rig(rng: Rng, players: int, draw_pile_in_view: bool = True, stand: str | None = None) -> Rig:
    """One of the manual's three stands, with uneven seats and the faults of a kitchen and a cheap camera."""
    stand = stand or weighted(rng, STANDS)
    if stand == "above":
        gap, first, tilt = 360 / players, 0.0, rng.uniform(0, 28)
    else:  # the tablet takes a place at the table
        gap = min(130, 235 / (players - 1), 360 / (players + 1) * rng.uniform(0.85, 1.05))
        first = rng.uniform(60, min(95, 301 - gap * (players - 1)))
        tilt = rng.uniform(40, 56) if stand == "box" else rng.uniform(25, 38)
    seats = tuple(first + gap * (n + rng.uniform(-0.17, 0.17) * min(1, 100 / gap)) for n in range(players))
    way = rng.uniform(-0.45, 0.45) + math.pi * int(rng.integers(2))
    touching = rng.random() < 0.15
    apart = (rng.uniform(1.0, 1.2) if touching else rng.uniform(1.4, 2.1)) / 2
    half = apart * np.array([math.cos(way), math.sin(way)])
    discard, draw = (half, -half) if draw_pile_in_view else (half * 0, half / apart * 4.6)
    size = pick(rng, [(960, 720), (960, 720), (960, 540)] if stand == "above" else [(960, 720)])
    length = rng.uniform(110, 135) if stand == "above" else rng.uniform(130, 160)
    dim = rng.random() < 0.25

    def sometimes(chance: float, low: float, high: float) -> float:
        return rng.uniform(low, high) * (rng.random() < chance)

    return Rig(
        seats,
        size=size,
        card_length=length,
        fps=pick(rng, [8.0, 10.0, 10.0, 12.0]),
        tilt=tilt,
        roll=rng.normal(0, 4),
        distance=size[0] * rng.uniform(0.72, 0.9) / length,
        middle=(rng.uniform(0.45, 0.55), rng.uniform(0.45, 0.55) + 0.12 * (stand == "box")),
        mirrored=stand == "mirror",
        radius=rng.uniform(5.4, 6.8),
        discard=(float(discard[0]), float(discard[1])),
        draw=(float(draw[0]), float(draw[1])),
        looseness=rng.uniform(0.06, 0.16 if touching else 0.26),
        twist=pick(rng, [0.3, 3.0, 3.0]),
        surface=weighted(rng, SURFACES),
        printing=pick(rng, ["ring", "oval"]),
        bend=sometimes(0.6, 0.005, 0.025),
        props=int(rng.integers(5)),
        shadows=rng.uniform(0.1, 0.5),
        glare=sometimes(0.3, 0.2, 0.5),
        brightness=rng.uniform(0.45, 0.7) if dim else rng.uniform(0.85, 1.05),
        warmth=rng.uniform(0.05, 0.2) if dim else rng.normal(0, 0.05),
        flicker=sometimes(0.2, 0.02, 0.06),
        pumping=sometimes(0.6, 0.04, 0.15),
        hunting=sometimes(0.4, 1.0, 2.2),
        wobble=sometimes(0.6, 0.5, 2.5),
        distortion=sometimes(0.4, 0.02, 0.07),
        noise=rng.uniform(0.5, 4),
        quality=pick(rng, [0, 0, 45, 70]),
        hand_height=sometimes(0.5, 0.1, 0.7),
    )
