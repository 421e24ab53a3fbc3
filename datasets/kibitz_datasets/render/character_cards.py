"""Printed character decks, whose art takes the place of the oval. Some layouts are kept out of training."""

from collections.abc import Callable

import cv2
import numpy as np

from kibitz_datasets.render.art import add_figure, clouds, picture
from kibitz_datasets.render.assets import lettering
from kibitz_datasets.render.chance import Colour, Rng, pick, spread
from kibitz_datasets.render.faces import (
    LENGTH,
    MIDDLE,
    WIDTH,
    cut_out,
    draw_border,
    draw_face,
    draw_index,
    symbol_mask,
)
from kibitz_datasets.render.ink import GlyphStyle, blend, box, flat, paint, polygon, stamp
from kibitz_datasets.render.printings import Printing
from kibitz_vision.pixels import Floats, Image

_X, _Y = np.meshgrid(np.linspace(-1, 1, WIDTH), np.linspace(-1, 1, LENGTH))
_ANGLE, _RADIUS = np.arctan2(_Y * LENGTH, _X * WIDTH), np.hypot(_X, _Y * LENGTH / WIDTH)
Window = Callable[[float], Floats]
"""From a number between 0 and 1 that a deck's cards share, the pixels at which the art shows."""


def _patches(k: float) -> Floats:
    """Returns blots of one size, anywhere from specks to a third of the card, that thin out at the edges."""
    rng = np.random.default_rng(int(k * 1e9))
    blots = clouds(rng, WIDTH, LENGTH, int(spread(rng, 3, 30)), 1) / 255
    return np.asarray(blots > np.minimum(abs(_X + _Y), _RADIUS * 1.2) * rng.uniform(0.4, 0.8))


TRAINED: dict[str, Window] = {
    "frame": lambda k: (
        (abs(_X) < 0.8) & (abs(_Y) < 0.87) & ((_X * _Y < 0) | (abs(_X) < 0.1 * k) | (abs(_Y) < 0.45))
    ),
    "bands": lambda k: abs(_Y + 0.2 * k * _X) < 0.5,
    "corners": lambda k: abs(_X + _Y * 1.3) < 0.7 + 0.25 * k,
    "column": lambda k: abs(_X + 0.35 * _Y) < 0.3 + 0.2 * k,
    "burst": lambda k: 0.75 + 0.15 * np.cos(_ANGLE * int(7 + 9 * k)) > _RADIUS,
    "blot": lambda k: 0.8 + 0.2 * np.sin(2 * _ANGLE + 40 * k) + 0.12 * np.sin(3 * _ANGLE + 90 * k) > _RADIUS,
    "badges": lambda k: np.hypot(1 - abs(_X), 1.55 * (1 - abs(_Y))) + (_X * _Y < 0) > 0.8 + 0.2 * k,
    "tinted": lambda k: _RADIUS >= 0,
    "patches": _patches,
}
HELD_OUT: dict[str, Window] = {
    "wave": lambda k: abs(_Y + 0.3 * _X + 0.12 * np.sin(_X * (3 + 3 * k))) < 0.5,
    "diamond": lambda k: abs(_X) + abs(_Y) < 0.9 + 0.15 * k,
    "panels": lambda k: (
        (abs(_X) < 0.78) & (abs(_Y) < 0.5) & (abs(_Y - _X * (k - 0.5)) > 0.04) & (abs(_X) > 0.04)
    ),
    "halftone": lambda k: np.cos(_X * 30) + np.cos(_Y * 46) > 7 * (_RADIUS - 0.75 - 0.15 * k),
    "arch": lambda k: (np.hypot(_X, np.minimum(_Y + 0.1, 0) * 1.55) < 0.7 + 0.1 * k) & (_Y < 0.52),
}
"""For the benchmark alone."""
_WINDOWS = TRAINED | HELD_OUT
WORDED = "skip", "reverse", "draw-two", "wild", "wild-draw-four"
"""The values that some printings spell out in place of an index."""
_NAMES = ("Captain", "THE TWINS", "Rex", "Night Owl", "PRINCESS", "Unit 7", "Doctor O")
_SPELT = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def draw_character_card(
    card: str, printing: Printing, layout: str, rng: Rng, borderless: bool = False
) -> Image:
    """Returns the face, with alpha, of a card of a themed printing. `layout` is one of either table above."""
    if card in ("back", "wild-customizable", "wild-drawing"):
        return draw_face(card, printing, rng)
    colour, value = ("", card) if card.startswith("wild") else card.split("-", 1)
    field = printing.colours[colour] if colour else printing.black
    deck = np.random.default_rng([printing.back_seed, 4])
    shape, wash, rim, symbol, banner, caption, worded, border = deck.random(8).tolist()
    face, window = flat(WIDTH, LENGTH, field), _WINDOWS[layout](shape).astype(np.uint8) * 255
    if rim < 0.6:
        edge = cv2.dilate(window, np.ones((5, 5), np.uint8))
        paint(face, cv2.blur(edge, (2, 2)), printing.white if rim < 0.35 else printing.black)
    art = picture(rng, WIDTH, LENGTH)
    blend(face, _tinted(art, field) if layout == "tinted" or wash < 0.25 else art, cv2.blur(window, (2, 2)))
    if not colour and rng.random() < 0.7:
        _four_colours(face, printing, rng)
    elif colour and symbol < (0.2 if value.isdigit() else 0.5):
        mask, taller = symbol_mask(value, printing, rng)
        stamp(face, mask, MIDDLE, printing.centre_height * LENGTH * taller, printing.index_pen)
    add_figure(face, rng, (MIDDLE[0] + rng.normal(0, 8), MIDDLE[1] + rng.normal(0, 12)), rng.uniform(70, 150))
    if banner < 0.35:
        polygon(face, box((62, 192), 92, 17), printing.black)
        _fitted(face, pick(rng, _NAMES), (62, 192), (80, 11), GlyphStyle(printing.white), printing)
    if border < 0.85 and not borderless:
        draw_border(face, printing, printing.white if border < 0.65 else printing.black)
    seed = int(rng.integers(1 << 31))
    for _ in range(2):
        if worded < 0.15 and value in WORDED:
            worded_index(face, value, printing)
        else:
            draw_index(face, value, field, printing, np.random.default_rng(seed))
            if caption < 0.25:
                _caption(face, value, printing)
        face = cv2.rotate(face, cv2.ROTATE_180)
    return cut_out(face, printing.rounding)


def _tinted(art: Image, field: Colour) -> Image:
    tones = 0.5 + cv2.cvtColor(art, cv2.COLOR_BGR2GRAY)[..., None] / 360
    return np.asarray((tones * field).clip(0, 255).astype(np.uint8))


def _four_colours(face: Image, printing: Printing, rng: Rng) -> None:
    """Marks a wild with the four colours, as quarters of a ring or as stripes."""
    ring, start = printing.back_seed % 2, rng.uniform(0, 90)
    for n, colour in enumerate(printing.colours.values()):
        if ring:
            cv2.ellipse(
                face, (WIDTH // 2, LENGTH // 2), (52, 66), 0, start + 90 * n, start + 90 * n + 90, colour, 16
            )
        else:
            polygon(face, box((MIDDLE[0], MIDDLE[1] + 24 * (n - 1.5)), WIDTH * 1.2, 22, -0.25), colour)


def _fitted(
    face: Image,
    text: str,
    at: tuple[float, float],
    room: tuple[float, float],
    pen: GlyphStyle,
    printing: Printing,
) -> None:
    """Inks a line of text as large as fits in that width and height."""
    mask = lettering(text, printing.font)
    stamp(face, mask, at, min(room[1], room[0] * mask.shape[0] / mask.shape[1]), pen)


def _words(value: str, printing: Printing) -> list[str]:
    words = [_SPELT[int(value)]] if value.isdigit() else value.removeprefix("wild-").split("-")
    if printing.back_seed % 3 and len(words) == 2 and words[1] in _SPELT:
        words[1] = str(_SPELT.index(words[1]))
    return [word.upper() if printing.back_seed % 5 else word.title() for word in words]


def worded_index(face: Image, value: str, printing: Printing) -> None:
    """Draws the card's name in place of its index, a word to a line."""
    x, y = printing.index_at[0] * WIDTH + 10, printing.index_at[1] * LENGTH - 6
    for line, word in enumerate(_words(value, printing)):
        _fitted(face, word, (x, y + 17 * line), (50, 15), printing.index_pen, printing)


def _caption(face: Image, value: str, printing: Printing) -> None:
    """Draws the card's name in small letters under its index."""
    x, y = printing.index_at[0] * WIDTH + 3, (printing.index_at[1] + printing.index_height * 0.7) * LENGTH + 6
    _fitted(face, " ".join(_words(value, printing)), (x, y), (38, 8), printing.index_pen, printing)
