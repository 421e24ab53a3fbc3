"""One corner of a card. It costs a fraction of a face, so the index reader can see far more letterings."""

from dataclasses import replace

import cv2
import numpy as np

from kibitz_datasets.render import faces, symbols, trimmings
from kibitz_datasets.render.art import photo_patch, scatter_shapes
from kibitz_datasets.render.assets import DISPLAY, FURTHER, GROTESQUES, OTHERS, fonts, lettering, trim
from kibitz_datasets.render.chance import Colour, Rng, pick
from kibitz_datasets.render.character_cards import WORDED, worded_index
from kibitz_datasets.render.ink import blend, grow, paint, polygon, rounded_box, stamp
from kibitz_datasets.render.letterforms import ink_glyph, reshaped
from kibitz_datasets.render.printings import Printing, Trait
from kibitz_vision.pixels import Image
from kibitz_vision.recognition.classes import CLASSIC_VALUES

_SIDE = 112
CORNER = _SIDE / faces.WIDTH, _SIDE / faces.LENGTH
"""The share of a card's width and length that a corner shows."""


def draw_corner(card: str, printing: Printing, rng: Rng, blank: bool = False) -> Image:
    """The top left of the card's face, with alpha. If `blank`, it has no index."""
    colour, value = ("", card) if card.startswith("wild") else card.split("-", 1)
    field = printing.colours[colour] if colour else printing.black
    corner = trimmings.ground(_SIDE, _SIDE, field, printing)
    if printing.family == "themed":
        window = np.zeros((_SIDE, _SIDE), np.uint8)
        polygon(window, faces.oval_outline(printing, rng.uniform(0.7, 1.2)) + faces.MIDDLE, 255)
        blend(corner, photo_patch(rng, _SIDE, _SIDE), window)
    elif printing.family != "plain":
        polygon(corner, faces.oval_outline(printing) + faces.MIDDLE, printing.white)
        if printing.family == "ring":
            polygon(corner, faces.oval_outline(printing, 1, printing.ring) + faces.MIDDLE, field)
    if printing.family == "themed" and rng.random() < 0.3:  # art that reaches the index
        scatter_shapes(corner[45:, 45:] if rng.random() < 0.6 else corner, rng, int(rng.integers(3, 25)), 9)
    radius, beyond = printing.rounding * faces.WIDTH, _SIDE + 40
    inside = rounded_box(beyond, beyond, printing.border * faces.WIDTH, radius * 0.7)[:_SIDE, :_SIDE]
    edge = (8.0, 8.0, 8.0) if Trait.BLACK_BORDER in printing.traits else printing.white
    if printing.family in ("ring", "oval") or rng.random() < 0.85:
        paint(corner, cv2.bitwise_not(inside), edge)
    if not blank and value in WORDED and rng.random() < 0.3:
        font = pick(rng, fonts(pick(rng, [GROTESQUES, OTHERS, DISPLAY, FURTHER])))
        worded_index(corner, value, replace(printing, font=font))
    elif not blank and value.isdigit() and rng.random() < 0.25:
        _heavy_index(corner, value, printing, rng)
    elif not blank and (value in CLASSIC_VALUES or _is_plus(value)) and rng.random() < 0.8:
        _display_index(corner, value, field, printing, rng)
    elif not blank:
        faces.draw_index(corner, value, field, printing, rng)
    return np.dstack([corner, rounded_box(beyond, beyond, 0, radius)[:_SIDE, :_SIDE]])


def _is_plus(value: str) -> bool:
    """Returns whether the index is a plus sign and a number, and no more."""
    return bool(faces.amount_drawn(value)) and "reverse" not in value


def _heavy_index(corner: Image, digit: str, printing: Printing, rng: Rng) -> None:
    """A plain numeral whose ink has spread until a 5 is nearly a 6. Pillow's own font is such a one."""
    font = pick(rng, fonts(GROTESQUES)) if rng.random() < 0.6 else ""
    mask = trim(grow(np.pad(lettering(digit, font), 6), rng.uniform(1, 4.4) if font else 0))
    height, (x, y) = printing.index_height * faces.LENGTH, printing.index_at
    at = x * faces.WIDTH, y * faces.LENGTH
    stamp(
        corner,
        symbols.numeral(rng, digit, mask),
        at,
        height * (1.15 if digit in "69" else 1),
        printing.index_pen,
    )


def _display_index(corner: Image, value: str, field: Colour, printing: Printing, rng: Rng) -> None:
    shares = {Trait.BLOCKY: 0.3, Trait.PIXELATED: 0.05, Trait.NO_UNDERLINE: 0.5, Trait.RING_REVERSE: 0.4}
    lettered = replace(
        printing,
        font=pick(rng, fonts(pick(rng, [GROTESQUES, OTHERS, DISPLAY, DISPLAY, FURTHER, FURTHER]))),
        traits=frozenset(trait for trait, share in shares.items() if rng.random() < share),
    )
    height, x = faces.LENGTH * rng.uniform(0.075, 0.15), printing.index_at[0] * faces.WIDTH
    if _is_plus(value):
        mask, height = faces.figures(f"+{faces.amount_drawn(value)}", lettered), height * 0.85
        x += height * 0.25
    elif value in ("skip", "reverse") and rng.random() < 0.1:
        mask = lettering(value[0].upper(), lettered.font)
    else:
        mask, taller = faces.symbol_mask(value, lettered, rng)
        height *= taller**0.5
    if value == "skip" and rng.random() < 0.3:
        mask = symbols.pixelated(mask, int(rng.integers(10, 20)))
    if Trait.BLOCKY not in lettered.traits or rng.random() < 0.3:
        mask = reshaped(mask, rng)
    at = x + rng.uniform(-2, 5), printing.border * faces.WIDTH + height / 2 + rng.uniform(3, 14)
    if rng.random() < 0.4:
        stamp(corner, mask, at, height, trimmings.index_pen(corner, at, height, field, printing))
    else:
        ink_glyph(corner, mask, at, height, rng)
