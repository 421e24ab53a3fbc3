"""Leftover cards laid out for scoring, as a whole 1080p frame."""

import cv2
import numpy as np

from kibitz_datasets.render.camera import develop
from kibitz_datasets.render.chance import Rng
from kibitz_datasets.render.faces import draw_face
from kibitz_datasets.render.ink import box, paste
from kibitz_datasets.render.printings import invent_printing
from kibitz_datasets.render.tables import table_top
from kibitz_vision.pixels import Floats, Image
from kibitz_vision.recognition.classes import CLASSIC_VALUES, LIGHT_COLOURS
from kibitz_vision.recognition.geometry import ASPECT

WIDTH, HEIGHT = 1920, 1080
LAYOUTS = ("spread", "overlapping", "fanned")
DECK = [
    f"{colour}-{value}"
    for colour in LIGHT_COLOURS
    for value in CLASSIC_VALUES
    for _ in range(1 + (value != "0"))
]
DECK += ["wild", "wild-draw-four"] * 4


def _group(rng: Rng, layout: str, count: int) -> list[Floats]:
    """One card, row or fan, in card lengths about its middle."""
    steps = np.arange(count) - (count - 1) / 2
    if layout == "spread":
        return [box((0, 0), ASPECT, 1, rng.normal(0, 0.2) + np.pi * rng.integers(2))]
    if layout == "overlapping":
        return [box((x * 0.3, rng.normal(0, 0.03)), ASPECT, 1, rng.normal(0, 0.04)) for x in steps]
    return [box((0.7 * np.sin(a), 0.7 * (1 - np.cos(a)) - 0.08), ASPECT, 1, a) for a in steps * 0.22]


def lay_out(rng: Rng, count: int, layout: str, family: str | None = None) -> tuple[Image, list[str]]:
    """The picture, and the cards in it. They are drawn from one classic deck, so twins occur."""
    cards = [str(card) for card in rng.permutation(DECK)[:count]]
    each, cell = (1, (0.98, 1.22)) if layout == "spread" else (5, (2.2, 1.55))
    groups = [cards[first : first + each] for first in range(0, count, each)]

    def fitting(columns: int) -> float:
        return min(WIDTH / (columns * cell[0]), HEIGHT / (-(-len(groups) // columns) * cell[1]))

    columns = max(range(1, 13), key=fitting)
    length, rows = min(300, fitting(columns) * 0.97), -(-len(groups) // columns)
    image, printing = table_top(rng, WIDTH, HEIGHT, "wood"), invent_printing(rng, family)
    for place, group in enumerate(groups):
        middle = (place % columns + 0.5) * WIDTH / columns, (place // columns + 0.5) * HEIGHT / rows
        for card, quad in zip(group, _group(rng, layout, len(group)), strict=True):
            paste(image, draw_face(card, printing, rng), quad * length + middle, 0.3)
    return develop(cv2.GaussianBlur(image, (0, 0), rng.uniform(0.5, 1.0)), rng, 0.6), cards
