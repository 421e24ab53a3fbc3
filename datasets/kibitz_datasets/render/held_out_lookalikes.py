"""Boxes and leaflets of designs that training never draws. All are invented."""

from collections.abc import Sequence

import cv2
import numpy as np

from kibitz_datasets.render.chance import Rng, any_colour, hsv, pick
from kibitz_datasets.render.ink import box, flat, paint, paste, polygon, rounded_box
from kibitz_datasets.render.lookalikes import (
    CARD,
    INK,
    PAPER,
    SLOGANS,
    Design,
    Lookalike,
    print_logo,
    print_slogan,
    print_title,
)
from kibitz_vision.pixels import Image
from kibitz_vision.recognition.geometry import ASPECT


def _carton(faces: Sequence[Image], rng: Rng) -> Lookalike:
    """Returns a box with a tab to hang it by, and cards that tumble off its side below the logo."""
    width, height, tab = int(CARD * rng.uniform(0.95, 1.15)), int(CARD * rng.uniform(1.55, 1.75)), 24
    page = np.linspace(any_colour(rng), hsv(0, 0.9, rng.uniform(0.2, 0.9)), height).astype(np.uint8)
    page, length = np.repeat(page[:, None], width, 1), CARD * rng.uniform(0.55, 0.8)
    cards = [
        box((width * (0.3 + 0.2 * n), height * (0.66 + 0.08 * n)), length * ASPECT, length, 0.3 * n - 0.3)
        for n in range(4)
    ]
    for card in cards:
        paste(page, pick(rng, faces), card, 0.4)
    print_logo(page, (width / 2, height * 0.3), width * 0.9, rng)
    alpha = rounded_box(width, height, 0, 2)
    alpha[:tab, : width // 6] = alpha[:tab, -width // 6 :] = alpha[8:15, width // 3 : -width // 3] = 0
    return Lookalike(np.dstack([page, alpha]), cards)


def _tin(faces: Sequence[Image], rng: Rng) -> Lookalike:
    """Returns the lid of a wide tin, with a logo on the left and a fan of whole cards on the right."""
    width, height = int(CARD * rng.uniform(1.7, 2)), int(CARD * rng.uniform(1.15, 1.3))
    page, length = flat(width, height, any_colour(rng)), CARD * rng.uniform(0.45, 0.65)
    cards = [
        box((width * (0.7 + 0.07 * n), height * (0.48 + 0.03 * abs(n))), length * ASPECT, length, 0.3 * n)
        for n in (-1, 0, 1)
    ]
    for card in cards:
        paste(page, pick(rng, faces), card, 0.4)
    print_logo(page, (width * 0.27, height * 0.4), width * 0.42, rng)
    print_slogan(page, (width * 0.27, height * 0.75), height * 0.06, 0, rng)
    paint(page, ~rounded_box(width, height, 4, 18), (170, 170, 170))
    return Lookalike(np.dstack([page, rounded_box(width, height, 0, 22)]), cards)


def _folded_sheet(faces: Sequence[Image], rng: Rng) -> Lookalike:
    """Returns an unfolded sheet of rules in two columns, with a coloured heading and a row of cards."""
    width, height, length = int(CARD * 2), int(CARD * rng.uniform(1.3, 1.7)), CARD * rng.uniform(0.3, 0.45)
    page, middle = flat(width, height, PAPER), height * rng.uniform(0.45, 0.7)
    page[:26] = any_colour(rng)
    print_logo(page, (width * 0.15, 13), 45, rng)
    for y in (y for y in range(36, height, 8) if abs(y - 2 - middle) > length * 0.6):
        for x in 6, width // 2 + 6:
            cv2.putText(page, " ".join(rng.permutation(SLOGANS)[:2]), (x, y), 2, 0.19, INK, 1, cv2.LINE_AA)
    cards = [box((x, middle), length * ASPECT, length) for x in np.linspace(0.12, 0.88, 5) * width]
    for card in cards:
        paste(page, pick(rng, faces), card, 0.2)
    page[:, width // 2 :] = page[:, width // 2 :] * 0.88
    return Lookalike(np.dstack([page, rounded_box(width, height, 0, 0)]), cards)


def _blister_pack(faces: Sequence[Image], rng: Rng) -> Lookalike:
    """Returns a backing card with a hole to hang it by, and a burst of rays behind two large cards."""
    width, height = int(CARD * rng.uniform(1.15, 1.4)), int(CARD * rng.uniform(1.8, 2.1))
    page, middle, ray = (
        flat(width, height, any_colour(rng)),
        np.array([0.5 * width, 0.64 * height]),
        any_colour(rng),
    )
    for turn in np.linspace(0, 2 * np.pi, int(rng.integers(8, 16)), endpoint=False):
        tips = [middle + height * np.array([np.cos(side), np.sin(side)]) for side in (turn, turn + 0.2)]
        polygon(page, np.array([middle, *tips]), ray)
    length = CARD * rng.uniform(0.6, 0.9)
    cards = [box((width * (0.5 + 0.13 * n), middle[1]), length * ASPECT, length, 0.25 * n) for n in (-1, 1)]
    for card in cards:
        paste(page, pick(rng, faces), card, 0.4)
    print_logo(page, (width / 2, height * 0.23), width * 0.7, rng)
    print_slogan(page, (width / 2, height * 0.94), height * 0.03, 0, rng)
    alpha = rounded_box(width, height, 0, 9)
    cv2.circle(alpha, (width // 2, 14), 6, (0,), -1, cv2.LINE_AA)
    return Lookalike(np.dstack([page, alpha]), cards)


def _box_back(faces: Sequence[Image], rng: Rng) -> Lookalike:
    """Returns the back of a box, with its special cards in a grid, their captions and a bar code."""
    width, height = int(CARD * rng.uniform(1.05, 1.3)), int(CARD * rng.uniform(1.55, 1.8))
    page = flat(width, height, pick(rng, [hsv(0, 0.9, 0.85), INK, any_colour(rng)]))
    print_title(page, (width / 2, height * 0.08), height * 0.08, rng)
    columns, length = int(rng.integers(2, 4)), height * rng.uniform(0.2, 0.25)
    places = [(width * (n + 0.5) / columns, height * y) for y in (0.29, 0.61) for n in range(columns)]
    cards = [box(place, length * ASPECT, length) for place in places]
    for (x, y), card in zip(places, cards, strict=True):
        paste(page, pick(rng, faces), card)
        print_slogan(page, (x, y + 0.6 * length), height * 0.018, 0, rng)
    label = page[int(height * 0.84) : int(height * 0.96), width // 2 : width - 8]
    label[:] = PAPER
    label[2:-4, rng.random(label.shape[1]) < 0.5] = INK
    return Lookalike(np.dstack([page, rounded_box(width, height, 0, 2)]), cards)


def _diagram(faces: Sequence[Image], rng: Rng) -> Lookalike:
    """Returns a booklet's page on which arrows lead from a row of cards to the one that they match."""
    width, height = int(CARD * rng.uniform(1.3, 1.6)), int(CARD * rng.uniform(1.8, 2.1))
    page = flat(width, height, pick(rng, [PAPER, hsv(rng.uniform(0, 360), 0.15, 0.95)]))
    print_title(page, (width / 2, height * 0.06), height * 0.05, rng)
    length = CARD * rng.uniform(0.35, 0.5)
    places = [(width / 2, height * 0.27), *((width * x, height * 0.63) for x in (0.2, 0.5, 0.8))]
    cards = [box(place, length * ASPECT, length) for place in places]
    for x, y in places[1:]:
        ends = np.array([(x, y - 0.55 * length), ((x + width) / 3, height * 0.27 + 0.55 * length)], int)
        cv2.arrowedLine(page, ends[0].tolist(), ends[1].tolist(), INK, 1, cv2.LINE_AA, tipLength=0.2)
    for card in cards:
        paste(page, pick(rng, faces), card, 0.25)
    for y in range(int(height * 0.82), height - 6, 8):
        cv2.putText(page, " ".join(rng.permutation(SLOGANS)[:3]), (8, y), 2, 0.2, INK, 1, cv2.LINE_AA)
    return Lookalike(np.dstack([page, rounded_box(width, height, 0, 0)]), cards)


def _flyer(faces: Sequence[Image], rng: Rng) -> Lookalike:
    """Returns a square leaflet with a ring of cards round its logo."""
    side = int(CARD * rng.uniform(1.5, 2))
    page, length = flat(side, side, pick(rng, [PAPER, any_colour(rng)])), side * rng.uniform(0.22, 0.3)
    turns = np.linspace(0, 2 * np.pi, int(rng.integers(5, 9)), endpoint=False)
    places = side * (0.5 + 0.31 * np.column_stack([np.sin(turns), -np.cos(turns)]))
    cards = [box((x, y), length * ASPECT, length, turn) for (x, y), turn in zip(places, turns, strict=True)]
    for card in cards:
        paste(page, pick(rng, faces), card, 0.3)
    print_logo(page, (side / 2, side / 2), side * 0.3, rng)
    print_slogan(page, (side * 0.22, side * 0.96), side * 0.025, 0, rng)
    return Lookalike(np.dstack([page, rounded_box(side, side, 0, 0)]), cards)


def _open_box(faces: Sequence[Image], rng: Rng) -> Lookalike:
    """Returns a box with its flap open and one side showing, and a stair of cards on its front."""
    width, height, depth = int(CARD * rng.uniform(1.05, 1.25)), int(CARD * rng.uniform(1.6, 1.8)), 22
    page = flat(width, height, pick(rng, [hsv(0, 0.9, 0.85), any_colour(rng)]))
    length = CARD * rng.uniform(0.45, 0.65)
    cards = [
        box((width * (0.27 + 0.15 * n), height * (0.76 - 0.05 * n)), length * ASPECT, length)
        for n in range(3)
    ]
    for card in cards:
        paste(page, pick(rng, faces), card, 0.4)
    print_logo(page, (width * 0.42, height * 0.33), width * 0.6, rng)
    page[: 2 * depth] = 150, 175, 190
    page[:, -depth:] = page[:, -depth:] * 0.55
    print_slogan(page, (width - depth / 2, height * 0.6), 7, 90, rng)
    alpha = rounded_box(width, height, 0, 0)
    alpha[: 2 * depth, -depth:] = 0
    return Lookalike(np.dstack([page, alpha]), cards)


KINDS: dict[str, Design] = {
    "carton": _carton,
    "tin": _tin,
    "folded sheet": _folded_sheet,
    "blister pack": _blister_pack,
    "box back": _box_back,
    "diagram": _diagram,
    "flyer": _flyer,
    "open box": _open_box,
}
