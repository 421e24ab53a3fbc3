"""Heads with faces, ears, hair, beards and glasses, drawn as solids."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from kibitz_datasets.filmer.solids import Solids
from kibitz_datasets.render.chance import Colour, Rng, any_colour, hsv, pick, spread
from kibitz_datasets.render.ink import box
from kibitz_vision.pixels import Floats, Image

_WIDTH, _HEIGHT = 72, 88
"""Of a face's picture, which reaches from the crown to the chin."""


@dataclass(frozen=True, eq=False)
class Head:
    face: Image
    """With alpha."""
    nose: float
    """How far it stands out; 0 where the face is a photograph, which has its own."""
    jaw: float
    hair: Colour
    hairline: float | None
    """How far back the hair begins, or None for a bald head."""
    locks: float
    """How far the hair hangs."""


def invent_head(rng: Rng, skin: Colour, portraits: Sequence[Image]) -> Head:
    """`portraits` are grey photographs of faces. Where there are some, half of all heads wear one."""
    hair = hsv(rng.uniform(10, 45), rng.uniform(0.05, 0.7), spread(rng, 0.05, 0.85))
    photographed = bool(portraits) and rng.random() < 0.5
    return Head(
        tinted(pick(rng, portraits), skin, rng) if photographed else _drawn_face(rng, skin, hair),
        0 if photographed else rng.uniform(0.85, 1),
        rng.uniform(0.42, 0.62),
        any_colour(rng) if rng.random() < 0.1 else hair,
        rng.uniform(0.15, 0.35) if rng.random() < 0.82 else None,
        rng.uniform(0.5, 2.4) * (rng.random() < 0.4),
    )


def tinted(portrait: Image, skin: Colour, rng: Rng) -> Image:
    """Returns a grey photograph of a face in the colour of this skin, with an oval alpha."""
    grey = cv2.resize(portrait, (_WIDTH, _HEIGHT), interpolation=cv2.INTER_AREA)
    level = grey[..., None] / np.percentile(grey[30:70, 18:54], 65)
    colours = np.multiply(skin, level ** (rng.uniform(0.8, 1.5) * np.array([1.2, 1.15, 0.9])))
    oval = cv2.ellipse(np.zeros_like(grey), (36, 46), (30, 40), 0, 0, 360, (255,), -1)
    return np.dstack([colours.clip(0, 255).astype(np.uint8), cv2.blur(oval, (7, 7))])


def _drawn_face(rng: Rng, skin: Colour, hair: Colour) -> Image:
    face = np.full((_HEIGHT, _WIDTH, 4), (*skin, 0), np.uint8)

    def oval(
        x: float, y: float, wide: float, high: float, colour: Colour, alpha: float, line: int = -1
    ) -> None:
        for side in (-1, 1):
            place, axes = (round(36 + side * x), round(y)), (round(wide), round(high))
            cv2.ellipse(face, place, axes, 0, 0, 360, (*colour, 255 * alpha), line)

    shade = skin[0] * 0.5, skin[1] * 0.5, skin[2] * 0.6
    lips = skin[0] * 0.7, skin[1] * 0.55, skin[2] * 0.9
    apart, eyes, mouth, smile = rng.uniform((12, 39, 67, 7), (15, 44, 72, 13)).tolist()
    oval(18, eyes + 15, 8, 7, lips, rng.uniform(0, 0.4))
    oval(apart, eyes - 1, 9, 6, shade, rng.uniform(0.2, 0.8))
    if rng.random() < 0.3:
        oval(0, 80, rng.uniform(12, 32), rng.uniform(12, 20), hair, rng.uniform(0.3, 1))
    face[:] = cv2.blur(face, (7, 7))
    oval(apart, eyes - rng.uniform(6, 9), 7, rng.uniform(0.6, 2), hair, rng.uniform(0.5, 1))
    opening = pick(rng, [0.6, 2, 2.6])
    oval(apart, eyes, 5, opening, (190, 190, 200) if opening > 1 else hair, 0.8)
    oval(apart, eyes, 2.6, opening, (25, 25, 35), 1)
    oval(4, mouth - 10, 2, 1, shade, 0.9)
    oval(0, mouth, smile, rng.uniform(2, 5), lips, rng.uniform(0.5, 1))
    oval(0, mouth, smile - 2, pick(rng, [0, 1, 2]), pick(rng, [shade, (205.0, 215.0, 220.0)]), 1)
    if rng.random() < 0.35:
        frame = pick(rng, [(20.0, 20.0, 25.0), any_colour(rng)])
        oval(apart + 1, eyes, 11, rng.uniform(5, 9), frame, 1, pick(rng, [1, 2, 2, 3, -1]))
        oval(31, eyes - 2, 5, 1, frame, 1)
    return cv2.blur(face, (2, 2))


def draw_head(solids: Solids, head: Head, centre: Floats, axes: Floats, skin: Image, part: int) -> None:
    """`axes` are the head's forwards, right and up, each as long as the head is large."""
    size = float(np.linalg.norm(axes[0]))

    def solid(paint: Image | Colour, number: int, *ends: tuple[float, float, float, float]) -> None:
        rows = np.array([ends[0], ends[-1]])
        solids.capsule(centre + rows[:, :3] @ axes, rows[:, 3] * size, paint, number, 0.15)

    solid(skin, part, (0.1, 0, 0.25, 0.86), (0.35, 0, -0.75, head.jaw))
    solid(skin, part, (-0.2, 0, 0.3, 0.86))
    if head.nose:
        solid(skin, part, (0.85, 0, 0.05, 0.1), (head.nose + 0.08, 0, -0.33, 0.16))
    for side in (-1.0, 1.0):
        solid(skin, part, (-0.05, 0.88 * side, 0.05, 0.15), (0, 0.8 * side, -0.28, 0.1))
    front = centre + 0.75 * axes[0]
    if solids.depth_of(front[None])[0] < solids.depth_of(centre[None])[0] - 0.15:
        solids.decal(head.face, front + box((0, 0), 1.95, 2.55) @ (axes[1:] * [[1], [-1]]), part)
    if head.hairline is not None:
        solid(head.hair, part + 1, (0.15 - head.hairline, 0, 0.45, 0.93), (-0.3, 0, 0.25, 0.97))
        for side in (-0.7, 0, 0.7) if head.locks else ():
            back = abs(side) * 0.7 - 0.6
            solid(head.hair, part + 1, (back, side, 0.4, 0.42), (back, side * 1.2, -head.locks, 0.36))
