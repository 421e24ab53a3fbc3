"""Things that come with a game and show its cards or colours, but are no cards. All are invented."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from kibitz_datasets.render.art import picture
from kibitz_datasets.render.assets import DISPLAY, GROTESQUES, OTHERS, fonts, lettering
from kibitz_datasets.render.chance import Colour, Rng, any_colour, hsv, pick, spread
from kibitz_datasets.render.ink import GlyphStyle, box, flat, paint, paste, polygon, rounded_box, stamp
from kibitz_vision.pixels import Floats, Image
from kibitz_vision.recognition.geometry import ASPECT, UNIT, overlap

CARD = 130
"""Pixels of a lookalike's picture to the length of a real card."""
PAPER, INK = (242.0, 244.0, 245.0), (25.0, 25.0, 25.0)
SLOGANS = ("The family card game", "NOW WITH NEW WILDS", "2-10 players", "Ages 7+", "112 cards")
_TITLES = ("JUNIOR", "PARTY", "Card Game", "DELUXE", "Travel", "GAME", "Family Fun", "MATCH", "EXTRA")


@dataclass(frozen=True, eq=False)
class Lookalike:
    picture: Image
    """With alpha."""
    cards: list[Floats]
    """The outlines of the cards that are printed on it."""

    def is_cut(self, card: Floats) -> bool:
        """Returns whether a printed card runs well off the edge. A whole one, cropped, is like any card."""
        height, width = self.picture.shape[:2]
        return overlap(card.astype(np.float32), (UNIT * (width, height)).astype(np.float32)) < 0.85


def print_logo(page: Image, at: tuple[float, float], width: float, rng: Rng) -> None:
    word = pick(rng, "UDOJ") + pick(rng, "MHAW") + pick(rng, "OQCU")
    mask = lettering(word, pick(rng, fonts(f"{GROTESQUES} {DISPLAY}")))
    shadow, fill = (
        (rng.uniform(-0.15, 0.05), rng.uniform(0, 0.15)),
        hsv(rng.uniform(42, 58), rng.random() ** 0.3, 1),
    )
    pen = GlyphStyle(fill, INK, rng.uniform(0.03, 0.09), shadow, 0.04 * (rng.random() < 0.7))
    stamp(page, mask, at, width * mask.shape[0] / mask.shape[1], pen, rng.uniform(0, 22))


def print_title(page: Image, at: tuple[float, float], height: float, rng: Rng) -> None:
    """Prints a game's name in plain letters, as large as will fit."""
    mask = lettering(pick(rng, _TITLES), pick(rng, fonts(f"{GROTESQUES} {OTHERS} {DISPLAY}")))
    ground = page[int(at[1])].mean()
    inks = PAPER, INK, hsv(50, 0.85, 1), any_colour(rng)
    fill = pick(rng, [ink for ink in inks if abs(np.mean(ink) - ground) > 60])
    height = min(height, 0.9 * page.shape[1] * mask.shape[0] / mask.shape[1])
    stamp(page, mask, at, height, GlyphStyle(fill, outline=pick(rng, [0, 0, 0.06])))


def print_slogan(page: Image, at: tuple[float, float], height: float, turn: float, rng: Rng) -> None:
    mask = lettering(pick(rng, SLOGANS), pick(rng, fonts(GROTESQUES)))
    stamp(page, mask, at, height, pick(rng, [GlyphStyle(PAPER, outline=0.1), GlyphStyle(INK)]), turn)


def _box(faces: Sequence[Image], rng: Rng) -> Lookalike:
    """Returns a box's front: a logo above a fan of cards, which the bottom edge mostly cuts."""
    width = int(CARD * rng.uniform(0.75, 1.6))
    height = int(width * (rng.uniform(1.1, 1.6) if rng.random() < 0.8 else rng.uniform(0.7, 1.1)))
    page = flat(width, height, hsv(rng.normal(0, 6), 0.9, 0.85) if rng.random() < 0.5 else any_colour(rng))
    if rng.random() < 0.25:
        page = picture(rng, width, height)
    side = min(width, height / 1.15)
    print_logo(page, (width / 2, height * rng.uniform(0.18, 0.32)), side * rng.uniform(0.55, 1), rng)
    for line in range(rng.integers(0, 3)):
        print_slogan(
            page, (width * 0.55, height * (0.46 + 0.05 * line)), side * 0.045, rng.uniform(0, 20), rng
        )
    count, opening, cut = int(rng.integers(1, 7)), rng.uniform(-0.5, 1.1), rng.random() < 0.7
    length = height * (rng.uniform(0.45, 0.8) if cut else rng.uniform(0.25, 0.45))
    left, right, rise = rng.uniform(0.05, 0.35), rng.uniform(0.62, 0.85), rng.uniform(0, 0.25)
    lift = rng.uniform(0.05, 0.18) if cut else rng.uniform(0.55, 0.7)
    cards = []
    for share in np.linspace(1, 0, count)[::-1]:
        at = width * (left + (right - left) * share), height - length * (lift + rise * share)
        cards.append(box(at, length * ASPECT, length, opening * (share - 0.5)))
        paste(page, pick(rng, faces), cards[-1], 0.4)
    if rng.random() < 0.7:
        x = width * pick(rng, [0.12, 0.12, 0.88])
        polygon(page, box((x, height * 0.93), width * 0.35, height * 0.09), pick(rng, [INK, PAPER]))
        print_slogan(page, (x, height * 0.93), height * 0.03, 0, rng)
    if rng.random() < 0.4:  # one of its sides shows, in shade
        strip = np.rot90(page, int(rng.integers(4)))[: int(side * rng.uniform(0.03, 0.1))]
        strip[:] = strip * rng.uniform(0.4, 0.8)
    return Lookalike(np.dstack([page, rounded_box(width, height, 0, rng.uniform(0, 5))]), cards)


def _leaflet(faces: Sequence[Image], rng: Rng) -> Lookalike:
    """Returns a page of rules, with a small card beside each paragraph."""
    width, height = int(CARD * rng.uniform(0.7, 1.9)), int(CARD * rng.uniform(1.1, 2.2))
    page, length = flat(width, height, PAPER), CARD * rng.uniform(0.2, 0.55)
    x, size = pick(rng, [length * 0.48, width - length * 0.48]), rng.uniform(0.17, 0.3)
    for y in range(int(CARD * 0.35), height, int(size * rng.uniform(30, 48))):
        line = " ".join(pick(rng, SLOGANS) for _ in range(rng.integers(1, 6)))
        cv2.putText(page, line, (5, y), 0, size, INK, 1, cv2.LINE_AA)
    print_logo(page, (width * rng.uniform(0.3, 0.7), CARD * 0.15), CARD * rng.uniform(0.3, 0.5), rng)
    rows = np.arange(CARD * 0.3 + length / 2, height - length / 2, length * rng.uniform(1.1, 1.7))
    cards = [box((x, row), length * ASPECT, length) for row in rows]
    for row, outline in zip(rows, cards, strict=True):
        polygon(page, box((x, row), length * 0.9, length * 1.1), PAPER)
        polygon(page, box((x, row), length * ASPECT + 2, length + 2), INK)
        paste(page, pick(rng, faces), outline)
    if rng.random() < 0.4:
        page = cv2.cvtColor(cv2.cvtColor(page, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    return Lookalike(np.dstack([page, rounded_box(width, height, 0, 0)]), cards)


def _score_pad(faces: Sequence[Image], rng: Rng) -> Lookalike:
    width, height = int(CARD * rng.uniform(0.7, 1.2)), int(CARD * rng.uniform(1.1, 1.7))
    page, top, row = flat(width, height, PAPER), int(height * 0.2), int(rng.integers(12, 24))
    page[:top] = any_colour(rng)
    print_logo(page, (width * 0.4, top / 2), top * 1.6, rng)
    card = box((width * 0.85, top / 2), top * 0.8 * ASPECT, top * 0.8, 0.2)
    paste(page, pick(rng, faces), card)
    column, written = width // int(rng.integers(2, 5)), rng.uniform(top, height)
    page[top::row] = page[top:, ::column] = 120
    for y in range(top + row, int(written), row):
        for x in range(3, width - 15, column):
            cv2.putText(page, str(rng.integers(200)), (x, y - 2), 6, row / 36, (110, 50, 30), 1, cv2.LINE_AA)
    return Lookalike(np.dstack([page, rounded_box(width, height, 0, 1)]), [card])


def _coaster(faces: Sequence[Image], rng: Rng) -> Lookalike:
    """Returns a round or square mat in a card's colours, with a numeral or a logo."""
    side = int(CARD * rng.uniform(0.95, 1.2))
    radius = side * pick(rng, [0.49, 0.49, 0.1])
    field: Colour = hsv(pick(rng, [0, 50, 120, 210]), rng.uniform(0.7, 1), rng.uniform(0.6, 1))
    page = flat(side, side, pick(rng, [PAPER, field, INK]))
    paint(page, rounded_box(side, side, side * 0.06, radius * 0.85), field)
    if rng.random() < 0.6:
        digit = lettering(pick(rng, "0123456789"), pick(rng, fonts(GROTESQUES)))
        stamp(page, digit, (side / 2, side / 2), side * 0.5, GlyphStyle(PAPER, outline=0.04))
    else:
        print_logo(page, (side / 2, side / 2), side * 0.7, rng)
    return Lookalike(np.dstack([page, rounded_box(side, side, 0, radius)]), [])


def _phone(faces: Sequence[Image], rng: Rng) -> Lookalike:
    """Returns a phone on which a card game is being played."""
    width, height = int(CARD * rng.uniform(0.78, 0.9)), int(CARD * rng.uniform(1.6, 1.85))
    page, length = flat(width, height, any_colour(rng)), CARD * rng.uniform(0.35, 0.75)
    quads = [box((width / 2, height * 0.38), length * ASPECT, length, rng.normal(0, 0.2))] + [
        box((x, height - length * 0.25), length * ASPECT, length) for x in np.arange(20, width, length * 0.3)
    ]
    for quad in quads:
        paste(page, pick(rng, faces), quad, 0.3)
    page = cv2.convertScaleAbs(page, alpha=rng.uniform(0.6, 1), beta=rng.uniform(0, 40))
    paint(page, ~rounded_box(width, height, rng.uniform(3, 8), 9), (15, 15, 15))
    return Lookalike(np.dstack([page, rounded_box(width, height, 0, 13)]), quads)


def _ground(width: int, height: int, rng: Rng) -> Image:
    """Returns a surface to print on: paper, one colour, two that fade or meet, or a picture."""
    kind, colour = rng.random(), pick(rng, [any_colour(rng), hsv(rng.normal(0, 6), 0.9, 0.85)])
    if kind < 0.15:
        return picture(rng, width, height)
    page = flat(width, height, PAPER if kind < 0.4 else colour)
    if kind > 0.8:
        page[:] = np.linspace(colour, any_colour(rng), height)[:, None]
    elif rng.random() < 0.3:
        x, y = rng.random(2) * (width, height)
        turn = pick(rng, [0, np.pi / 2, rng.uniform(0, 7)])
        polygon(page, box((x, y), 3 * width, height * rng.uniform(0.1, 0.5), turn), any_colour(rng))
    return page


def _packaging(faces: Sequence[Image], rng: Rng) -> Lookalike:
    """Returns a lid, a sleeve or a sheet of any shape, with its logo, words and cards put anywhere."""
    width, height = (int(CARD * spread(rng, 0.8, 2.2)) for _ in range(2))
    page, size, side = _ground(width, height, rng), np.array([width, height]), min(width, height)
    if rng.random() < 0.45:
        (left, top), scale = rng.integers(4, size * 0.4).tolist(), rng.uniform(0.15, 0.32)
        ink = INK if page.mean() > 130 else PAPER
        for y in range(top, int(rng.uniform(0.5, 1.5) * height), int(scale * rng.uniform(30, 50))):
            line = " ".join(pick(rng, SLOGANS) for _ in range(rng.integers(1, 5)))
            cv2.putText(page, line, (left, y), pick(rng, [0, 2]), scale, ink, 1, cv2.LINE_AA)
    # The logo and the cards keep to opposite sides, so that each shows.
    away = np.array(pick(rng, [(0, 1), (0, 1), (1, 0), (-1, 0), (0, -1), (1, 1)])) + rng.normal(0, 0.25, 2)
    for _ in range(rng.integers(0, 4)):
        x, y = size * rng.uniform(0.1, 0.9, 2)
        print_slogan(page, (x, y), side * rng.uniform(0.03, 0.08), pick(rng, [0, 0, 15]), rng)
    length, count = min(side, CARD * 1.4) * rng.uniform(0.22, 0.7), int(rng.integers(1, 7))
    step, opening = pick(rng, [(rng.uniform(0.15, 0.4), rng.uniform(0.05, 0.4)), (rng.uniform(0.7, 1.3), 0)])
    middle, lean = size * (0.5 + away * rng.uniform(0.05, 0.3)), pick(rng, [0, rng.normal(0, 0.5)])
    cards = []
    for place in np.arange(count) - (count - 1) / 2:
        turn = lean + opening * place
        x, y = middle + length * step * place * np.array([np.cos(turn / 2), np.sin(turn / 2)])
        cards.append(box((x, y), length * ASPECT, length, turn))
        if not opening and rng.random() < 0.5:
            polygon(page, box((x, y), length * 0.9, length * 1.15, turn), tuple(page[0, 0].tolist()))
        paste(page, pick(rng, faces), cards[-1], rng.uniform(0, 0.45))
    x, y = size * (0.5 - away * rng.uniform(0.2, 0.36))
    print_logo(page, (x, y), side * rng.uniform(0.3, 0.9), rng)
    radius = pick(rng, [0, 2, rng.uniform(4, 30)])
    if rng.random() < 0.3:
        rim = pick(rng, [(rng.uniform(20, 220),) * 3, any_colour(rng)])
        paint(page, ~rounded_box(width, height, rng.uniform(2, 8), radius), rim)
    if rng.random() < 0.35:  # a fold, or a side in shade
        strip = np.rot90(page, int(rng.integers(4)))[: int(side * rng.uniform(0.03, 0.6))]
        strip[:] = strip * rng.uniform(0.5, 0.95)
    return Lookalike(np.dstack([page, rounded_box(width, height, 0, radius)]), cards)


def _chart(faces: Sequence[Image], rng: Rng) -> Lookalike:
    """Returns a sheet or a panel on which small cards lie well apart, under a heading and among words."""
    width, height = (int(CARD * spread(rng, 1.0, 2.3)) for _ in range(2))
    plain = flat(width, height, pick(rng, [hsv(rng.uniform(0, 360), rng.uniform(0, 0.3), 0.92), INK]))
    page, side = pick(rng, [plain, _ground(width, height, rng)]), min(width, height)
    top, bottom = height * rng.uniform(0.1, 0.25), height * pick(rng, [0.98, rng.uniform(0.7, 0.95)])
    length = min(CARD * rng.uniform(0.25, 0.6), (bottom - top) / 2.4, width / 2)
    columns = max(2, int(width / (length * rng.uniform(0.85, 2))))
    rows = max(2, int((bottom - top) / (length * rng.uniform(1.15, 2))))
    cell, loose = np.array([width / columns, (bottom - top) / rows]), pick(rng, [0, 0, 0.12])
    cells = rng.permutation([(column, row) for column in range(columns) for row in range(rows)])
    ink, scale = INK if page.mean() > 130 else PAPER, rng.uniform(0.15, 0.3)
    for y in range(int(bottom) + 6, height - 3, int(scale * rng.uniform(30, 50))):
        words = " ".join(pick(rng, SLOGANS) for _ in range(rng.integers(1, 5)))
        cv2.putText(page, words, (6, y), pick(rng, [0, 2]), scale, ink, 1, cv2.LINE_AA)
    cards, captioned, shadow = (
        [],
        bottom > 0.88 * height or rng.random() < 0.3,
        pick(rng, [0, rng.uniform(0, 0.4)]),
    )
    # With fewer cards or no words, it would be like two real piles on a mat.
    for place in cells[: rng.integers(4, 10)]:
        x, y = (place + 0.5 + rng.normal(0, loose, 2)) * cell + (0, top)
        cards.append(box((x, y), length * ASPECT, length, rng.normal(0, 2 * loose)))
        paste(page, pick(rng, faces), cards[-1], shadow)
        if captioned:
            print_slogan(page, (x, y + 0.6 * length), length * rng.uniform(0.06, 0.12), 0, rng)
    if rng.random() < 0.3:
        print_logo(page, (width * rng.uniform(0.3, 0.7), top / 2), top * rng.uniform(1.3, 2.2), rng)
    else:
        print_title(
            page,
            (width * rng.normal(0.5, 0.08), top / 2),
            min(top * 0.7, side * rng.uniform(0.06, 0.16)),
            rng,
        )
    return Lookalike(np.dstack([page, rounded_box(width, height, 0, pick(rng, [0, 2, 8]))]), cards)


def _tuck_box(faces: Sequence[Image], rng: Rng) -> Lookalike:
    """Returns the front of a box that just holds a deck, with one large card under or over its name."""
    height = int(CARD * rng.uniform(1.1, 1.7))
    width = int(height * rng.uniform(0.58, 0.85))
    page, share = _ground(width, height, rng), rng.uniform(0.45, 0.74)
    heading, middle = height * (1 - share) * 0.42, height * (1 - share / 2 - (1 - share) * 0.2)
    if rng.random() < 0.2:
        heading, middle = height - heading, height - middle
    x, length = width * rng.normal(0.5, 0.04), height * share
    card = box((x, middle), length * ASPECT, length, pick(rng, [0, rng.normal(0, 0.2)]))
    paste(page, pick(rng, faces), card, pick(rng, [0, rng.uniform(0, 0.4)]))
    if rng.random() < 0.4:
        print_logo(page, (width / 2, heading), width * rng.uniform(0.5, 0.85), rng)
    else:
        print_title(page, (width * rng.normal(0.5, 0.03), heading), height * rng.uniform(0.07, 0.16), rng)
    return Lookalike(np.dstack([page, rounded_box(width, height, 0, rng.uniform(0, 4))]), [card])


Design = Callable[[Sequence[Image], Rng], Lookalike]
"""Draws a kind of thing, from the faces that may be printed on it."""

KINDS: dict[str, Design] = {
    "box": _box,
    "leaflet": _leaflet,
    "score pad": _score_pad,
    "coaster": _coaster,
    "phone": _phone,
    "packaging": _packaging,
    "chart": _chart,
    "tuck box": _tuck_box,
}
