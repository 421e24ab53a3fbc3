"""Things that come with a game and show its cards or colours, but are no cards. All are invented."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from kibitz_datasets.render.assets import DISPLAY, GROTESQUES, fonts, lettering
from kibitz_datasets.render.chance import Colour, Rng, any_colour, hsv, pick
from kibitz_datasets.render.ink import GlyphStyle, box, flat, paint, paste, polygon, rounded_box, stamp
from kibitz_vision.pixels import Floats, Image
from kibitz_vision.recognition.geometry import ASPECT

CARD = 130
"""Pixels of a lookalike's picture to the length of a real card."""
_PAPER, _INK = (242.0, 244.0, 245.0), (25.0, 25.0, 25.0)
_SLOGANS = ("The family card game", "NOW WITH NEW WILDS", "2-10 players", "Ages 7+", "112 cards")


@dataclass(frozen=True, eq=False)
class Lookalike:
    picture: Image
    """With alpha."""
    cut_cards: list[Floats]
    """The outlines of its printed cards that run off its edge. A whole one, cropped, is like any card."""


def _logo(page: Image, at: tuple[float, float], width: float, rng: Rng) -> None:
    word = pick(rng, "UDOJ") + pick(rng, "MHAW") + pick(rng, "OQCU")
    mask = lettering(word, pick(rng, fonts(f"{GROTESQUES} {DISPLAY}")))
    shadow, fill = (
        (rng.uniform(-0.15, 0.05), rng.uniform(0, 0.15)),
        hsv(rng.uniform(42, 58), rng.random() ** 0.3, 1),
    )
    pen = GlyphStyle(fill, _INK, rng.uniform(0.03, 0.09), shadow, 0.04 * (rng.random() < 0.7))
    stamp(page, mask, at, width * mask.shape[0] / mask.shape[1], pen, rng.uniform(0, 22))


def _box(faces: Sequence[Image], rng: Rng) -> Lookalike:
    """Returns a box's front: a logo above a fan of cards that the bottom edge cuts."""
    width = int(CARD * rng.uniform(0.75, 1.5))
    height = int(width * rng.uniform(1.15, 1.6))
    page = flat(width, height, hsv(rng.normal(0, 6), 0.9, 0.85) if rng.random() < 0.6 else any_colour(rng))
    _logo(page, (width / 2, height * rng.uniform(0.2, 0.32)), width * rng.uniform(0.7, 1), rng)
    slogan, pen = lettering(pick(rng, _SLOGANS), fonts(GROTESQUES)[0]), GlyphStyle(_PAPER, outline=0.1)
    stamp(page, slogan, (width * 0.55, height * 0.48), width * 0.05, pen, rng.uniform(0, 20))
    count, length, opening = int(rng.integers(2, 6)), height * rng.uniform(0.45, 0.8), rng.uniform(-0.5, 0.9)
    quads = []
    for share in np.linspace(0, 1, count):
        at = width * (0.2 + 0.58 * share), height - length * (rng.uniform(0.05, 0.15) + 0.2 * share)
        quads.append(box(at, length * ASPECT, length, opening * (share - 0.5)))
        paste(page, pick(rng, faces), quads[-1], 0.4)
    polygon(page, box((width * 0.12, height * 0.93), width * 0.35, height * 0.09), _INK)
    stamp(
        page, lettering("2-10  7+", fonts(GROTESQUES)[0]), (width * 0.15, height * 0.93), height * 0.035, pen
    )
    return Lookalike(np.dstack([page, rounded_box(width, height, 0, 2)]), quads)


def _leaflet(faces: Sequence[Image], rng: Rng) -> Lookalike:
    """Returns a page of rules, with a small card beside each paragraph."""
    width, height = int(CARD * rng.uniform(0.7, 1.7)), int(CARD * rng.uniform(1.1, 2))
    page, length = flat(width, height, _PAPER), CARD * rng.uniform(0.2, 0.42)
    for y in range(int(CARD * 0.35), height, int(rng.integers(6, 11))):
        line = " ".join(pick(rng, _SLOGANS) for _ in range(rng.integers(1, 5)))
        cv2.putText(page, line, (int(length * 0.95), y), 0, 0.22, _INK, 1, cv2.LINE_AA)
    _logo(page, (width / 2, CARD * 0.15), CARD * 0.4, rng)
    for y in np.arange(CARD * 0.3 + length / 2, height - length / 2, length * 1.15):
        outline = box((length * 0.48, y), length * ASPECT, length)
        polygon(page, box((length * 0.48, y), length * ASPECT + 2, length + 2), _INK)
        paste(page, pick(rng, faces), outline)
    if rng.random() < 0.4:
        page = cv2.cvtColor(cv2.cvtColor(page, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    return Lookalike(np.dstack([page, rounded_box(width, height, 0, 0)]), [])


def _score_pad(faces: Sequence[Image], rng: Rng) -> Lookalike:
    width, height = int(CARD * rng.uniform(0.7, 1.2)), int(CARD * rng.uniform(1.1, 1.7))
    page, top, row = flat(width, height, _PAPER), int(height * 0.2), int(rng.integers(12, 24))
    page[:top] = any_colour(rng)
    _logo(page, (width * 0.4, top / 2), top * 1.6, rng)
    paste(page, pick(rng, faces), box((width * 0.85, top / 2), top * 0.8 * ASPECT, top * 0.8, 0.2))
    column, written = width // int(rng.integers(2, 5)), rng.uniform(top, height)
    page[top::row] = page[top:, ::column] = 120
    for y in range(top + row, int(written), row):
        for x in range(3, width - 15, column):
            cv2.putText(page, str(rng.integers(200)), (x, y - 2), 6, row / 36, (110, 50, 30), 1, cv2.LINE_AA)
    return Lookalike(np.dstack([page, rounded_box(width, height, 0, 1)]), [])


def _coaster(faces: Sequence[Image], rng: Rng) -> Lookalike:
    """Returns a round or square mat in a card's colours, with a numeral or a logo."""
    side = int(CARD * rng.uniform(0.95, 1.2))
    radius = side * pick(rng, [0.49, 0.49, 0.1])
    field: Colour = hsv(pick(rng, [0, 50, 120, 210]), rng.uniform(0.7, 1), rng.uniform(0.6, 1))
    page = flat(side, side, pick(rng, [_PAPER, field, _INK]))
    paint(page, rounded_box(side, side, side * 0.06, radius * 0.85), field)
    if rng.random() < 0.6:
        digit = lettering(pick(rng, "0123456789"), pick(rng, fonts(GROTESQUES)))
        stamp(page, digit, (side / 2, side / 2), side * 0.5, GlyphStyle(_PAPER, outline=0.04))
    else:
        _logo(page, (side / 2, side / 2), side * 0.7, rng)
    return Lookalike(np.dstack([page, rounded_box(side, side, 0, radius)]), [])


def _phone(faces: Sequence[Image], rng: Rng) -> Lookalike:
    """Returns a phone on which a card game is being played."""
    width, height = int(CARD * rng.uniform(0.78, 0.9)), int(CARD * rng.uniform(1.6, 1.85))
    page, length = flat(width, height, any_colour(rng)), CARD * rng.uniform(0.35, 0.75)
    paste(
        page, pick(rng, faces), box((width / 2, height * 0.38), length * ASPECT, length, rng.normal(0, 0.2))
    )
    quads = [
        box((x, height - length * 0.25), length * ASPECT, length) for x in np.arange(20, width, length * 0.3)
    ]
    for quad in quads:
        paste(page, pick(rng, faces), quad, 0.3)
    page = cv2.convertScaleAbs(page, alpha=rng.uniform(0.6, 1), beta=rng.uniform(0, 40))
    paint(page, ~rounded_box(width, height, rng.uniform(3, 8), 9), (15, 15, 15))
    return Lookalike(np.dstack([page, rounded_box(width, height, 0, 13)]), quads)


KINDS: dict[str, Callable[[Sequence[Image], Rng], Lookalike]] = {
    "box": _box,
    "leaflet": _leaflet,
    "score pad": _score_pad,
    "coaster": _coaster,
    "phone": _phone,
}
"""What draws each kind of thing, from the faces that may be printed on it."""
