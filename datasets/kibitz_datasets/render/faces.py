"""The faces and backs of a printing's cards."""

from dataclasses import replace

import cv2
import numpy as np

from kibitz_datasets.render import symbols, trimmings
from kibitz_datasets.render.art import add_figure, picture
from kibitz_datasets.render.assets import emoji, lettering
from kibitz_datasets.render.chance import Colour, Rng, any_colour, hsv, pick
from kibitz_datasets.render.ink import GlyphStyle, blend, flat, paint, polygon, rounded_box, stamp
from kibitz_datasets.render.printings import Printing
from kibitz_vision.pixels import Floats, Image

WIDTH, LENGTH = 160, 248
MIDDLE = (WIDTH - 1) / 2, (LENGTH - 1) / 2
PLAIN_WILDS = ("wild", "wild-draw-four", "wild-customizable")


def draw_face(card: str, printing: Printing, rng: Rng) -> Image:
    """The card named as in the log, or `back`, with alpha. A special wild gets an invented emblem."""
    if card == "back":
        return _back(printing)
    wild = card.startswith("wild")
    colour, value = ("", card) if wild else card.split("-", 1)
    field = printing.black if wild else printing.colours[colour]
    face = trimmings.ground(WIDTH, LENGTH, field, printing)
    special = wild and card not in PLAIN_WILDS
    if special or (printing.family == "themed" and card != "wild-customizable"):
        _themed_centre(face, value, field, printing, rng)
        if not wild and trimmings.has(printing, "numeral on the art", 0.15):
            mask, taller = _symbol(value, printing, rng)
            at = MIDDLE[0] + rng.normal(0, 18), MIDDLE[1] + rng.normal(0, 30)
            stamp(face, mask, at, printing.centre_height * LENGTH * taller * 0.7, printing.index_pen)
    else:
        _centre(face, value, field, printing, rng)
    edge = printing.white
    if (printing.family == "plain" and printing.back_seed % 3) or trimmings.has(printing, "dark edge", 0.08):
        edge = field if printing.back_seed % 3 == 1 else printing.black
    _frame(face, printing, edge)
    seed = int(rng.integers(1 << 31))
    for _ in range(2):
        _index(face, value, field, printing, np.random.default_rng(seed))
        face = cv2.rotate(face, cv2.ROTATE_180)
    return cut_out(face, printing.rounding)


def cut_out(face: Image, rounding: float) -> Image:
    return np.dstack([face, rounded_box(WIDTH, LENGTH, 0, rounding * WIDTH)])


def _frame(face: Image, printing: Printing, colour: Colour) -> None:
    paint(face, ~rounded_box(WIDTH, LENGTH, printing.border * WIDTH, printing.rounding * WIDTH * 0.7), colour)


def _oval(printing: Printing, scale: float = 1.0, shrink: float = 0.0) -> Floats:
    """The leaning oval's outline about the origin."""
    wide, long, lean = printing.oval
    turns, angle = np.linspace(0, 2 * np.pi, 64, endpoint=False), np.radians(lean)
    points = np.stack([(wide - shrink) * np.cos(turns), (long - shrink) * np.sin(turns)], 1) * WIDTH * scale
    return np.asarray(points @ np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]]))


def _wheel(face: Image, at: tuple[float, float], scale: float, printing: Printing, rng: Rng) -> None:
    """The oval in four colours."""
    rim = printing.ring if scale > 0.5 else rng.uniform(0.03, 0.12)
    polygon(face, _oval(printing, scale) + at, printing.white)
    outline = np.roll(_oval(printing, scale, rim), int(rng.integers(0, 8)), 0)
    for quarter, name in enumerate(rng.permutation(list(printing.colours))):
        arc = outline[np.arange(quarter * 16, quarter * 16 + 17) % 64]
        polygon(face, np.vstack([arc, [0, 0]]) + at, printing.colours[str(name)])


def _four_cards(face: Image, at: tuple[float, float], size: float, printing: Printing, rng: Rng) -> None:
    places = np.array([(-0.52, 0.42), (-0.14, -0.2), (0.16, 0.2), (0.52, -0.42)]) * rng.uniform(0.85, 1.2, 2)
    places = places * size + rng.normal(0, size * 0.04, (4, 2))
    mask = rounded_box(int(rng.uniform(48, 64)), 90, 0, rng.uniform(1, 9))
    pen = replace(printing.centre_pen, stretch=1, halo=0.03 * (rng.random() < 0.3))
    for place, name in zip(rng.permutation(places), printing.colours, strict=True):
        inked = replace(pen, fill=printing.colours[name], outline=max(pen.outline, 0.025))
        stamp(face, mask, (at[0] + place[0], at[1] + place[1]), size * 0.85, inked)


def _word(face: Image, word: str, span: float, pen: GlyphStyle, printing: Printing, turn: float) -> None:
    mask = lettering(word, printing.font)
    if word == "WILD":  # in letters of several colours
        for shift, colour in zip((-1.5, -0.5, 0.5, 1.5), printing.colours.values(), strict=True):
            step = shift * span * WIDTH / 4 * np.array([np.cos(np.radians(turn)), -np.sin(np.radians(turn))])
            inked = replace(pen, stretch=0.8, fill=colour if printing.back_seed % 4 else pen.fill)
            at = MIDDLE[0] + step[0], MIDDLE[1] + step[1]
            stamp(
                face, lettering(word[int(shift + 1.5)], printing.font), at, span * WIDTH * 0.29, inked, turn
            )
        return
    stamp(face, mask, MIDDLE, span * WIDTH * mask.shape[0] / mask.shape[1], replace(pen, stretch=1), turn)


def _symbol(value: str, printing: Printing, rng: Rng) -> tuple[Image, float]:
    """The mask, and its height as a multiple of a numeral's."""
    if value == "skip":
        return symbols.skip(rng), rng.uniform(0.9, 1.15)
    if value == "reverse":
        return symbols.reverse(rng), rng.uniform(1.0, 1.4)
    if value == "draw-two":
        return symbols.two_cards(rng), rng.uniform(0.95, 1.4)
    return symbols.numeral(rng, value, printing.font), rng.uniform(1.1, 1.25) if value in "69" else 1.0


def _centre(face: Image, value: str, field: Colour, printing: Printing, rng: Rng) -> None:
    pen, wild = printing.centre_pen, value.startswith("wild")
    on_white = printing.family in ("oval", "worded") or (wild and rng.random() < 0.8)
    if printing.family != "plain" or value == "wild-customizable":
        polygon(face, _oval(printing) + MIDDLE, printing.white)
        if on_white or value == "wild-customizable":
            pen = replace(pen, fill=field, halo=0.02 * (rng.random() < 0.1))
        else:
            polygon(face, _oval(printing, 1, printing.ring) + MIDDLE, field)
    if value == "wild":
        _wheel(face, MIDDLE, 1 if printing.family != "plain" else rng.uniform(0.55, 0.9), printing, rng)
        if rng.random() < 0.45:
            fill = pick(rng, [*printing.colours.values(), printing.white])
            shadow = rng.uniform(-0.25, 0.2), rng.uniform(0, 0.3)
            bold = GlyphStyle(
                fill, printing.black, rng.uniform(0.05, 0.16), shadow, 0.03 * (rng.random() < 0.5)
            )
            _word(face, "WILD", rng.uniform(0.65, 0.9), bold, printing, rng.uniform(0, 30))
    elif value == "wild-draw-four":
        _four_cards(face, MIDDLE, LENGTH * rng.uniform(0.22, 0.32), printing, rng)
    elif value == "wild-customizable":
        for row in range(int(rng.integers(1, 5)) if rng.random() < 0.4 else 0):
            scrawl = np.stack([np.linspace(52, 112, 16) - row * 5, rng.normal(95 + row * 20, 4, 16)], 1)
            cv2.polylines(face, [scrawl.astype(np.int32)], False, (90, 70, 70), 1, cv2.LINE_AA)
    elif printing.family == "worded" and not value.isdigit():
        word = value.replace("-", " ")
        word = word.upper() if rng.random() < 0.5 else word.title()
        _word(face, word, rng.uniform(0.55, 0.85), pen, printing, rng.uniform(0, 62))
    else:
        mask, taller = _symbol(value, printing, rng)
        if value == "draw-two" and rng.random() < 0.12:
            mask, taller = lettering("+2", printing.font), 0.75
        elif value == "draw-two" and pen.slant:
            pen = replace(pen, slant=rng.uniform(0.2, 0.5))
        elif value in ("skip", "reverse"):
            pen = replace(pen, slant=pen.slant * rng.uniform(0, 0.5), stretch=rng.uniform(0.92, 1.08))
        at = MIDDLE[0] + rng.normal(0, 1.5), MIDDLE[1] + rng.normal(0, 2) + 6 * (value in "69") * rng.random()
        stamp(face, mask, at, printing.centre_height * LENGTH * taller, pen)


def _themed_centre(face: Image, value: str, field: Colour, printing: Printing, rng: Rng) -> None:
    window, shape = np.zeros((LENGTH, WIDTH), np.uint8), rng.random()
    if value == "wild" and rng.random() < 0.5:
        _wheel(face, MIDDLE, 1, printing, rng)
    elif rng.random() < 0.55:
        polygon(face, _oval(printing) + MIDDLE, printing.white)
        if rng.random() < 0.6:
            polygon(face, _oval(printing, 1, printing.ring) + MIDDLE, field)
    if shape < 0.25:
        polygon(window, _oval(printing, 1, printing.ring) + MIDDLE, 255)
    elif shape < 0.55:
        axes = int(WIDTH * rng.uniform(0.3, 0.45)), int(LENGTH * rng.uniform(0.22, 0.34))
        cv2.ellipse(window, (WIDTH // 2, LENGTH // 2), axes, 0, 0, 360, (255,), -1, cv2.LINE_AA)
    elif shape < 0.7:
        top, side = int(LENGTH * rng.uniform(0.2, 0.28)), int(WIDTH * rng.uniform(0.05, 0.2))
        window[top:-top, side:-side] = 255
    elif shape < 0.8:  # art to the edge, with a patch of the card's colour behind each index
        window[:] = 255
        reach = int(WIDTH * rng.uniform(0.5, 0.65))
        for corner in ((0, 0), (WIDTH, LENGTH)):
            cv2.circle(window, corner, reach, (0,), -1, cv2.LINE_AA)
    else:
        tint = (field[0] * 0.8 + 30, field[1] * 0.8 + 30, field[2] * 0.8 + 30)
        blend(face, picture(rng, WIDTH, LENGTH, tint), rounded_box(WIDTH, LENGTH, 0, 70))
        return
    blend(face, picture(rng, WIDTH, LENGTH), window)


def _index(face: Image, value: str, field: Colour, printing: Printing, rng: Rng) -> None:
    x, y = printing.index_at[0] * WIDTH, printing.index_at[1] * LENGTH
    height = printing.index_height * LENGTH
    pen = trimmings.index_pen(face, (x, y), height, field, printing)
    worded = printing.family == "worded" and rng.random() < 0.6
    if value == "wild" and worded:
        stamp(face, lettering("W", printing.font), (x + 3, y), height * 0.8, pen)
    elif value in ("wild", "wild-customizable"):
        _wheel(face, (x + 1, y + 2), height * rng.uniform(0.95, 1.5) / LENGTH * 1.3, printing, rng)
    elif value == "wild-draw-four" and rng.random() < 0.08:
        _four_cards(face, (x + 3, y + 3), height * 0.7, printing, rng)
    elif value == "draw-two" and worded and printing.back_seed % 2:
        stamp(face, lettering("D", printing.font), (x, y), height, pen)
    elif value in ("draw-two", "wild-draw-four") and (value != "draw-two" or rng.random() < 0.9):
        if value != "draw-two" and pen.fill == printing.white and rng.random() < 0.6:
            pen = replace(
                pen, edge=printing.black, outline=rng.uniform(0.06, 0.15), halo=rng.uniform(0.04, 0.1)
            )
        mask = lettering("+2" if value == "draw-two" else "+4", printing.font)
        height *= rng.uniform(0.72, 1)
        stamp(
            face,
            mask,
            (x + height * rng.uniform(0.15, 0.4), y),
            height,
            replace(pen, stretch=rng.uniform(0.75, 1.05)),
        )
    elif value.startswith("wild"):
        emblem = np.random.default_rng([printing.back_seed, *value.encode()])
        if emoji():
            add_figure(face, emblem, (x + 2, y + 2), height * 1.3)
        else:
            stamp(face, lettering(pick(emblem, "?&%#@"), printing.font), (x, y), height, pen)
    elif worded and value in ("skip", "reverse"):
        stamp(face, lettering(value[0].upper(), printing.font), (x, y), height, pen)
    else:
        mask, taller = _symbol(value, printing, rng)
        if value in ("skip", "reverse"):
            pen, x = replace(pen, slant=0, stretch=rng.uniform(0.9, 1.05)), x + height * 0.1
        stamp(face, mask, (x, y + height * (taller - 1) / 2), height * taller, pen)


def _back(printing: Printing) -> Image:
    """An oval with a made-up word across it."""
    rng = np.random.default_rng(printing.back_seed)
    themed = printing.family == "themed" and rng.random() < 0.6
    face = flat(WIDTH, LENGTH, printing.black)
    if themed:
        face = picture(rng, WIDTH, LENGTH, any_colour(rng))
    scale = rng.uniform(0.6, 1) if themed else rng.uniform(0.95, 1.08)
    polygon(face, _oval(printing, scale) + MIDDLE, printing.colours["red"])
    word = pick(rng, "UDOJ") + pick(rng, "MHAW") + pick(rng, "OQCU")
    fill = hsv(rng.uniform(42, 58), rng.uniform(0.3, 1), 1) if rng.random() < 0.85 else printing.white
    shadow = rng.uniform(-0.2, 0.1), rng.uniform(0, 0.2)
    pen = GlyphStyle(fill, printing.black, rng.uniform(0.03, 0.1), shadow, 0.04 * (rng.random() < 0.6))
    _word(face, word, scale * rng.uniform(0.68, 0.86), pen, printing, rng.uniform(8, 32))
    _frame(face, printing, printing.white)
    return cut_out(face, printing.rounding)
