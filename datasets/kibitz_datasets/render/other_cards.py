"""Cards of other games, which the finder must outline and the reader must not name."""

import cv2
import numpy as np

from kibitz_datasets.render.art import add_figure, picture
from kibitz_datasets.render.assets import DISPLAY, GROTESQUES, OTHERS, fonts, lettering
from kibitz_datasets.render.chance import Rng, any_colour, hsv, pick
from kibitz_datasets.render.faces import LENGTH, MIDDLE, WIDTH, cut_out
from kibitz_datasets.render.ink import GlyphStyle, blend, flat, paint, rounded_box, stamp
from kibitz_datasets.render.tables import pattern
from kibitz_vision.pixels import Image

PHRASES = ("draw a card", "Score with any", "three of them", "PLAY AGAIN", "miss a turn")
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")


def draw_other_card(rng: Rng) -> Image:
    face = flat(WIDTH, LENGTH, hsv(rng.uniform(20, 60), rng.uniform(0, 0.12), rng.uniform(0.9, 1)))
    font, kind = pick(rng, fonts(f"{GROTESQUES} {OTHERS}")), rng.random()
    if rng.random() < 0.25:  # a blank one, to write on
        paint(face, rounded_box(WIDTH, LENGTH, rng.uniform(7, 18), 7), any_colour(rng))
    elif rng.random() < 0.12:
        _named_back(face, rng)
    elif rng.random() < 0.4:
        face = _coloured(font, rng)
    elif kind < 0.12:
        _handwriting(face, rng)
    elif kind < 0.55:
        face = _playing_card(face, font, rng)
    elif kind < 0.67:
        blend(face, pattern(rng, WIDTH, LENGTH), rounded_box(WIDTH, LENGTH, rng.uniform(5, 14), 4))
    elif kind < 0.75:
        pen, number = GlyphStyle(any_colour(rng)), lettering(str(rng.integers(1, 13)), font)
        stamp(face, number, MIDDLE, rng.uniform(50, 90), pen)
        for _ in range(2):
            stamp(face, number, (28, 30), 26, pen)
            face = cv2.rotate(face, cv2.ROTATE_180)
    else:
        _text_card(face, font, rng)
    return cut_out(face, rng.uniform(0.02, 0.09))


def _playing_card(face: Image, font: str, rng: Rng) -> Image:
    suit, rank = pick(rng, "♠♣♥♦"), int(rng.integers(13))
    pen = GlyphStyle(
        hsv(rng.uniform(-10, 8), 0.85, rng.uniform(0.65, 0.95)) if suit in "♥♦" else (28, 22, 22)
    )
    pip, size = lettering(suit, fonts("DejaVuSans-Bold")[0]), rng.uniform(26, 42)
    index = rng.uniform(18, 40)
    if rank >= 10:
        court = picture(rng, WIDTH, LENGTH, (240, 240, 240))
        inks = [(40, 40, 200), (40, 200, 235), (140, 60, 30), (20, 20, 20), (240, 240, 240)]
        for _ in range(90):
            start = rng.uniform(0.2, 0.8, 2) * (WIDTH, LENGTH)
            end = start + rng.normal(0, 16, 2)
            ends = (int(start[0]), int(start[1])), (int(end[0]), int(end[1]))
            cv2.line(court, *ends, pick(rng, inks), int(rng.integers(1, 9)))
        blend(face, court, rounded_box(WIDTH, LENGTH, 27, 2))
        cv2.rectangle(face, (27, 27), (WIDTH - 28, LENGTH - 28), pick(rng, inks), 1)
    elif rank % 2 == 0:
        stamp(face, pip, MIDDLE, size * (rng.uniform(1, 2.6) if rank == 0 else 1), pen)
    places = [(50, 50), (110, 50), (50, 100), (110, 100), (80, 75)][: (rank + 1) // 2] if rank < 10 else []
    for _ in range(2):
        for place in [(80, 50)] if len(places) == 1 else places:
            stamp(face, pip, place, size, pen)
        stamp(face, lettering(RANKS[rank], font), (8 + index * 0.35, 10 + index / 2), index, pen)
        stamp(face, pip, (8 + index * 0.35, 14 + index * 1.35), index * 0.65, pen)
        face = cv2.rotate(face, cv2.ROTATE_180)
    return face


def _coloured(font: str, rng: Rng) -> Image:
    """Returns a coloured face with a figure or a panel that must not be taken for the whole card."""
    face = flat(WIDTH, LENGTH, hsv(rng.uniform(0, 360), rng.uniform(0.35, 1), rng.uniform(0.45, 1)))
    if rng.random() < 0.5:
        face = cv2.addWeighted(face, 0.85, pattern(rng, WIDTH, LENGTH), 0.15, 0)
    if rng.random() < 0.4:
        paint(face, ~rounded_box(WIDTH, LENGTH, rng.uniform(4, 14), 7), (240, 240, 240))
    if rng.random() < 0.5:
        top, bottom, side = (int(rng.uniform(*span)) for span in ((30, 110), (165, 230), (10, 30)))
        face[top:bottom, side:-side] = 240
        for y in range(top + 14, bottom - 8, int(rng.integers(16, 32))):
            stamp(
                face,
                lettering(pick(rng, PHRASES), font),
                (MIDDLE[0], y),
                rng.uniform(9, 17),
                GlyphStyle((20, 20, 20)),
            )
    else:
        add_figure(face, rng, (MIDDLE[0], rng.uniform(110, 150)), rng.uniform(80, 160))
    sign = lettering(pick(rng, "0123456789ABEKX?!"), font)
    pen = GlyphStyle(pick(rng, [(245, 245, 245), any_colour(rng)]), outline=rng.uniform(0, 0.08))
    height = rng.uniform(22, 44)
    for place in pick(
        rng, [(), ((28, 34),), ((132, 34),), ((28, 34), (132, 34)), ((80, 30),), ((28, 34), (28, 214))]
    ):
        stamp(face, sign, place, height, pen)
    return face


def _named_back(face: Image, rng: Rng) -> None:
    """Draws another game's back: its name in bold letters on a plain ground, with no oval."""
    ground = hsv(rng.normal(0, 8), 0.85, rng.uniform(0.6, 0.95)) if rng.random() < 0.5 else any_colour(rng)
    paint(face, rounded_box(WIDTH, LENGTH, rng.uniform(0, 12), 6), ground)
    fill = hsv(rng.uniform(40, 100), rng.random(), 1) if rng.random() < 0.7 else any_colour(rng)
    pen, font = GlyphStyle(fill, outline=rng.uniform(0, 0.12)), pick(rng, fonts(f"{OTHERS} {DISPLAY}"))
    words, turn = pick(rng, PHRASES).title().split()[:2], rng.uniform(-20, 20) + pick(rng, [0, 90])
    down = np.array([np.sin(np.radians(turn)), np.cos(np.radians(turn))])
    for line, word in enumerate(words):
        mask, (x, y) = lettering(word, font), MIDDLE + down * 46 * (line - 0.5)
        stamp(face, mask, (x, y), min(48, 125 * mask.shape[0] / mask.shape[1]), pen, turn)


def _handwriting(face: Image, rng: Rng) -> None:
    """On a card left blank."""
    ink, size = hsv(rng.uniform(0, 360), rng.random(), rng.uniform(0.05, 0.6)), rng.uniform(0.5, 1.3)
    for y in range(int(rng.integers(40, 110)), int(rng.integers(120, 230)), int(34 * size)):
        words, at = pick(rng, PHRASES)[: int(8 / size)], (int(rng.integers(8, 35)), y)
        cv2.putText(face, words, at, int(rng.integers(8)), size, ink, int(rng.integers(1, 4)), cv2.LINE_AA)


def _text_card(face: Image, font: str, rng: Rng) -> None:
    paint(face, rounded_box(WIDTH, LENGTH, rng.uniform(0, 12), 6), any_colour(rng))
    end = int(LENGTH * rng.uniform(0.35, 0.95))
    if rng.random() < 0.75:
        face[14:end, 14:-14] = picture(rng, WIDTH - 28, end - 14)
    else:
        end = 30
    pen = GlyphStyle(pick(rng, [(20, 20, 20), (245, 245, 245)]))
    for y in range(end + 12, LENGTH - 16, int(rng.integers(15, 28))):
        words = pick(rng, PHRASES)
        stamp(face, lettering(words, font), (MIDDLE[0], y), rng.uniform(9, 14), pen)
