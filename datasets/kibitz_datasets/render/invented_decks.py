"""Whole decks in styles that no model is trained on, to test teaching."""

import cv2
import numpy as np

from kibitz_datasets.render.assets import lettering
from kibitz_datasets.render.camera import capture, develop, light
from kibitz_datasets.render.chance import Colour, Rng, any_colour, hsv
from kibitz_datasets.render.faces import LENGTH, WIDTH, cut_out
from kibitz_datasets.render.ink import GlyphStyle, box, flat, paint, paste, polygon, rounded_box, stamp
from kibitz_datasets.render.tables import table_top
from kibitz_vision.pixels import Image
from kibitz_vision.recognition.geometry import ASPECT, project

HUES = {"red": 356, "yellow": 48, "green": 120, "blue": 205, "purple": 282}
POWERS = {
    "green-flip": "Turn a card|and keep it|if it fits",
    "green-evens": "Three even|cards will|score",
    "yellow-sevens": "Sevens are|of every|colour",
    "yellow-extra": "With yellow|out, play|once more",
    "blue-sixteen": "Three that|make 16|will score",
    "blue-any-number": "Blue cards|are of any|number",
    "red-any-colour": "Red cards|are of any|colour",
    "red-three-colours": "Three cool|colours|will score",
    "purple-guess": "Guess what|a neighbour|is holding",
    "purple-fours": "Fours are|of every|number",
}
_WHITE, _BLACK = (245.0, 245.0, 245.0), (25.0, 25.0, 25.0)


def _creature(face: Image, rng: Rng) -> None:
    """A big-headed figure of its own shape and colours."""
    for (x, y), size in (((80, 175), 32), ((80, 118), 46)):
        turns = np.linspace(0, 2 * np.pi, 60)
        reach = size * (1 + 0.18 * np.cos(turns * rng.integers(2, 9) + rng.uniform(0, 6)))
        outline = np.stack([reach * np.cos(turns), reach * np.sin(turns) * rng.uniform(0.7, 1.1)], 1)
        polygon(face, outline * 1.07 + (x, y), _BLACK)
        polygon(face, outline + np.array([x, y]), any_colour(rng))
    gap, level, size = int(rng.integers(10, 24)), int(rng.integers(100, 122)), int(rng.integers(7, 13))
    for side in (-1, 1):
        cv2.circle(face, (80 + side * gap, level), size, _WHITE, -1, cv2.LINE_AA)
        cv2.circle(face, (80 + side * gap, level), size // 2, _BLACK, -1, cv2.LINE_AA)
    cv2.ellipse(face, (80, level + 16), (int(rng.integers(6, 22)), 9), 0, 0, 180, _BLACK, 3, cv2.LINE_AA)


def _ground(colour: Colour, border: float, rays: int) -> Image:
    face, pale = (
        flat(WIDTH, LENGTH, colour),
        (colour[0] * 0.8 + 45, colour[1] * 0.8 + 45, colour[2] * 0.8 + 45),
    )
    for angle in np.linspace(0, 360, rays, endpoint=False):
        cv2.ellipse(face, (80, 124), (200, 200), angle, 0, 180 / rays, pale, -1, cv2.LINE_AA)
    if border:
        paint(face, ~rounded_box(WIDTH, LENGTH, border, 8), _WHITE)
    return face


def character_deck(seed: int) -> dict[str, Image]:
    """Nine characters in five colours and ten text cards, named as in Something Wild!"""
    rng, faces = np.random.default_rng(seed), {}
    border, rays, pen = (8, 0, 12)[seed % 3], int(rng.integers(0, 12)), GlyphStyle(_WHITE, outline=0.06)
    for colour, hue in HUES.items():
        ground = _ground(
            hsv(hue + rng.uniform(-6, 6), rng.uniform(0.65, 0.9), rng.uniform(0.7, 0.95)), border, rays
        )
        for number in range(1, 10):
            face = ground.copy()
            _creature(face, np.random.default_rng([seed, number]))
            for x in (30, 130):
                stamp(face, lettering(str(number), ""), (x, 36), 32, pen)
            faces[f"{colour}-{number}"] = cut_out(face, 0.07)
        for name in (name for name in POWERS if name.startswith(colour)):
            face = ground.copy()
            face[70:180, 18:-18] = _WHITE
            for row, words in enumerate(POWERS[name].split("|")):
                mask = lettering(words, "")
                stamp(face, mask, (80, 94 + row * 31), mask.shape[0] * 0.155, GlyphStyle(_BLACK))
            faces[name] = cut_out(face, 0.07)
    return faces


def photograph(face: Image, rng: Rng, careful: bool = False) -> Image:
    """The card alone on some table: from above in fair light if `careful`, else at any angle in any light."""
    length = 260 if careful else rng.uniform(120, 260)
    size, tilt = int(length * 1.9), np.radians(rng.uniform(0, 12 if careful else 60))
    image = table_top(rng, size, size, "wood" if careful else None)
    lean = np.array([[1, 0, 0], [0, np.cos(tilt), 0], [0, -np.sin(tilt) / 4, 1]])
    view = np.array([[length, 0, size / 2], [0, length, size / 2], [0, 0, 1]]) @ lean
    paste(image, face, project(box((0, 0), ASPECT, 1, rng.uniform(0, 7)), view), 0.3)
    if careful:
        return develop(cv2.GaussianBlur(image, (0, 0), 0.7), rng, 0.3)
    return develop(capture(light(image, rng), rng, length / 120), rng, 0.8)
