"""The faces and backs of a printing's cards."""

from dataclasses import replace

import cv2
import numpy as np

from kibitz_datasets.render import symbols, trimmings
from kibitz_datasets.render.art import add_figure, picture
from kibitz_datasets.render.assets import emoji, lettering
from kibitz_datasets.render.block_numerals import block_text
from kibitz_datasets.render.chance import Colour, Rng, any_colour, hsv, pick
from kibitz_datasets.render.ink import GlyphStyle, blend, box, flat, paint, polygon, rounded_box, stamp
from kibitz_datasets.render.printings import Printing, Trait
from kibitz_vision.pixels import Floats, Image
from kibitz_vision.recognition.classes import CLASSIC_WILDS, WILDS

WIDTH, LENGTH = 160, 248
MIDDLE = (WIDTH - 1) / 2, (LENGTH - 1) / 2
DRAWING = "wild-drawing"
"""A special wild of the classic box: a line drawing on the white oval, and the plain wild's index."""
_SPELT = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_AMOUNTS = {f"draw-{word}": amount for amount, word in enumerate(_SPELT)}
_EMBLEMS = {
    "skip-everyone": symbols.circling_arrow,
    "flip": symbols.turning_card,
    "discard-all": symbols.cards_going_down,
    "wild-draw-colour": symbols.card_leaving_stack,
    "wild-colour-roulette": symbols.glum_card,
}


def draw_face(card: str, printing: Printing, rng: Rng) -> Image:
    """The card named as in the log, or `back`, with alpha. A special wild gets an invented emblem."""
    if card == "back":
        return _back(printing)
    wild = card.startswith("wild")
    colour, value = ("", card) if wild else card.split("-", 1)
    field = printing.black if wild else printing.colours[colour]
    face = trimmings.ground(WIDTH, LENGTH, field, printing)
    special = wild and card not in (*WILDS, DRAWING)
    if Trait.ART_ON_SYMBOL in printing.traits and value in ("skip", "reverse"):
        stamp(face, symbol_mask(value, printing, rng)[0], MIDDLE, rng.uniform(95, 135), printing.index_pen)
        add_figure(face, rng, MIDDLE, rng.uniform(70, 135))
    elif special or (printing.family == "themed" and card not in ("wild-customizable", DRAWING)):
        _themed_centre(face, value, field, printing, rng)
        if not wild and trimmings.has(printing, "numeral on the art", 0.15):
            mask, taller = symbol_mask(value, printing, rng)
            at = MIDDLE[0] + rng.normal(0, 18), MIDDLE[1] + rng.normal(0, 30)
            stamp(face, mask, at, printing.centre_height * LENGTH * taller * 0.7, printing.index_pen)
    else:
        _centre(face, value, field, printing, rng)
    edge = printing.white
    if (printing.family == "plain" and printing.back_seed % 3) or trimmings.has(printing, "dark edge", 0.08):
        edge = field if printing.back_seed % 3 == 1 else printing.black
    if Trait.BLACK_BORDER in printing.traits:
        edge = (printing.black[0] / 3, printing.black[1] / 3, printing.black[2] / 3)
    draw_border(face, printing, edge)
    if Trait.LOGO in printing.traits and (not wild or printing.back_seed % 2):
        trimmings.add_logo(face, printing)
    seed = int(rng.integers(1 << 31))
    for _ in range(0 if Trait.NO_INDEX in printing.traits else 2):
        draw_index(face, value, field, printing, np.random.default_rng(seed))
        face = cv2.rotate(face, cv2.ROTATE_180)
    return cut_out(face, printing.rounding)


def cut_out(face: Image, rounding: float) -> Image:
    return np.dstack([face, rounded_box(WIDTH, LENGTH, 0, rounding * WIDTH)])


def draw_border(face: Image, printing: Printing, colour: Colour) -> None:
    paint(face, ~rounded_box(WIDTH, LENGTH, printing.border * WIDTH, printing.rounding * WIDTH * 0.7), colour)


def oval_outline(printing: Printing, scale: float = 1.0, shrink: float = 0.0) -> Floats:
    """The leaning oval's outline about the origin."""
    wide, long, lean = printing.oval
    turns, angle = np.linspace(0, 2 * np.pi, 64, endpoint=False), np.radians(lean)
    points = np.stack([(wide - shrink) * np.cos(turns), (long - shrink) * np.sin(turns)], 1) * WIDTH * scale
    return np.asarray(points @ np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]]))


def _wheel(face: Image, at: tuple[float, float], scale: float, printing: Printing, rng: Rng) -> None:
    """The oval in four colours."""
    rim = printing.ring if scale > 0.5 else rng.uniform(0.03, 0.12)
    polygon(face, oval_outline(printing, scale) + at, printing.white)
    outline = np.roll(oval_outline(printing, scale, rim), int(rng.integers(0, 8)), 0)
    for quarter, name in enumerate(rng.permutation(list(printing.colours))):
        arc = outline[np.arange(quarter * 16, quarter * 16 + 17) % 64]
        polygon(face, np.vstack([arc, [0, 0]]) + at, printing.colours[str(name)])


def _gem(face: Image, at: tuple[float, float], size: float, printing: Printing, rng: Rng) -> None:
    """The four colours as squares, discs or diamonds."""
    turn, round_ones = pick(rng, [0, np.pi / 4, np.pi / 4]), rng.random() < 0.25
    polygon(face, box(at, size * 1.08, size * 1.08, turn), printing.black)
    for corner, colour in zip(box(at, size / 2, size / 2, turn), printing.colours.values(), strict=True):
        if round_ones:
            cv2.circle(face, (int(corner[0]), int(corner[1])), int(size / 4), colour, -1, cv2.LINE_AA)
        else:
            polygon(face, box((corner[0], corner[1]), size * 0.47, size * 0.47, turn), colour)


def _line_drawing(face: Image, printing: Printing, rng: Rng) -> None:
    """Hands, arrows or cards in outline: printed, where a customizable wild is blank or has handwriting."""
    sketch, size = np.full_like(face, 255), rng.uniform(45, 85)
    for side in (-1, 1)[: int(rng.integers(1, 3))]:
        at = MIDDLE[0] + side * rng.uniform(0, 18), MIDDLE[1] - side * rng.uniform(0, 25)
        if emoji() and rng.random() < 0.7:
            add_figure(sketch, rng, at, size)
        else:
            mask = pick(rng, [symbols.chasing_arrows(rng), symbols.many_cards(rng, 3)])
            stamp(sketch, mask, at, size * 0.8, GlyphStyle(printing.black), rng.uniform(0, 360))
    if rng.random() < 0.7:
        lines = cv2.GaussianBlur(cv2.Canny(sketch, 120, 300), (0, 0), 0.6)
        paint(face, cv2.convertScaleAbs(lines, alpha=rng.uniform(0.8, 2.2)), printing.black)
    else:
        face[:] = cv2.min(face, sketch)


def _four_cards(
    face: Image, at: tuple[float, float], size: float, printing: Printing, rng: Rng, card: Image | None = None
) -> None:
    places = np.array([(-0.52, 0.42), (-0.14, -0.2), (0.16, 0.2), (0.52, -0.42)]) * rng.uniform(0.85, 1.2, 2)
    places = places * size + rng.normal(0, size * 0.04, (4, 2))
    mask = rounded_box(int(rng.uniform(48, 64)), 90, 0, rng.uniform(1, 9)) if card is None else card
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


def figures(text: str, printing: Printing) -> Image:
    """Digits and plus signs in the printing's typeface."""
    if Trait.BLOCKY in printing.traits:
        return block_text(text, np.random.default_rng(printing.back_seed))
    mask = lettering(text, printing.font)
    return symbols.pixelated(mask, 8 + printing.back_seed % 4) if Trait.PIXELATED in printing.traits else mask


def amount_drawn(value: str) -> int:
    """Returns how many cards it makes someone draw, or 0."""
    return _AMOUNTS.get(value.removeprefix("wild-").removeprefix("reverse-"), 0)


def symbol_mask(value: str, printing: Printing, rng: Rng) -> tuple[Image, float]:
    """The mask, and its height as a multiple of a numeral's."""
    mask, taller = _smooth_symbol(value, printing, rng)
    squared = printing.traits & {Trait.BLOCKY, Trait.PIXELATED} and value in ("skip", "reverse")
    return symbols.pixelated(mask, int(rng.integers(10, 20))) if squared else mask, taller


def _smooth_symbol(value: str, printing: Printing, rng: Rng) -> tuple[Image, float]:
    if value in _EMBLEMS:
        mask = _EMBLEMS[value](rng)
        return mask, rng.uniform(0.8, 1.2) * (mask.shape[0] / mask.shape[1]) ** 0.5
    if value == "reverse" and Trait.RING_REVERSE in printing.traits:
        return symbols.chasing_arrows(rng), rng.uniform(1.0, 1.35)
    if value == "skip":
        return symbols.skip(rng), rng.uniform(0.9, 1.15)
    if value == "reverse":
        return symbols.reverse(rng), rng.uniform(1.0, 1.4)
    if value == "draw-two":
        return symbols.two_cards(rng), rng.uniform(0.95, 1.4)
    if amount := amount_drawn(value):
        if amount < 6 and rng.random() < 0.3:
            return symbols.many_cards(rng, amount), rng.uniform(0.9, 1.3)
        return figures(f"+{amount}", printing), rng.uniform(0.65, 0.95) * (0.75 if amount == 10 else 1)
    mask = figures(value, printing)
    if value in "69" and Trait.NO_UNDERLINE in printing.traits:
        return mask, 1.0
    return symbols.numeral(rng, value, mask), rng.uniform(1.1, 1.25) if value in "69" else 1.0


def _later_wild(face: Image, value: str, printing: Printing, rng: Rng) -> None:
    """The centre of a wild of Flip or No Mercy."""
    pen, height = printing.centre_pen, printing.centre_height * LENGTH
    if value == "wild-colour-roulette":
        _four_cards(face, MIDDLE, LENGTH * rng.uniform(0.22, 0.32), printing, rng, symbols.glum_card(rng))
        return
    if rng.random() < (0.85 if value in ("wild-draw-two", "wild-draw-colour") else 0.35):
        _wheel(face, MIDDLE, 1, printing, rng)
    elif rng.random() < 0.7:
        _four_cards(face, MIDDLE, LENGTH * rng.uniform(0.2, 0.32), printing, rng)
    pen = replace(pen, outline=max(pen.outline, 0.02))
    mask, taller = symbol_mask("reverse" if value == "wild-reverse-draw-four" else value, printing, rng)
    stamp(face, mask, MIDDLE, height * taller, pen)


def _centre(face: Image, value: str, field: Colour, printing: Printing, rng: Rng) -> None:
    pen, wild = printing.centre_pen, value.startswith("wild")
    on_white = printing.family in ("oval", "worded") or (wild and rng.random() < 0.8)
    blank = value in ("wild-customizable", DRAWING)
    if printing.family != "plain" or blank:
        polygon(face, oval_outline(printing) + MIDDLE, printing.white)
        if on_white or blank:
            pen = replace(pen, fill=field, halo=0.02 * (rng.random() < 0.1))
        else:
            polygon(face, oval_outline(printing, 1, printing.ring) + MIDDLE, field)
    if value == DRAWING:
        _line_drawing(face, printing, rng)
    elif wild and value not in CLASSIC_WILDS:
        _later_wild(face, value, printing, rng)
    elif value == "wild" and Trait.GEM_WILD in printing.traits:
        _gem(face, MIDDLE, rng.uniform(55, 80), printing, rng)
    elif value == "wild":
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
        mask, taller = symbol_mask(value, printing, rng)
        if value == "draw-two" and rng.random() < 0.12:
            mask, taller = figures("+2", printing), 0.75
        elif value == "draw-two" and pen.slant:
            pen = replace(pen, slant=rng.uniform(0.2, 0.5))
        elif value in ("skip", "reverse"):
            pen = replace(pen, slant=pen.slant * rng.uniform(0, 0.5), stretch=rng.uniform(0.92, 1.08))
        at = MIDDLE[0] + rng.normal(0, 1.5), MIDDLE[1] + rng.normal(0, 2) + 6 * (value in "69") * rng.random()
        stamp(face, mask, at, printing.centre_height * LENGTH * taller, pen)


def _themed_centre(face: Image, value: str, field: Colour, printing: Printing, rng: Rng) -> None:
    window, shape = np.zeros((LENGTH, WIDTH), np.uint8), rng.random()
    if value == "wild" and Trait.GEM_WILD in printing.traits:
        _centre(face, value, field, printing, rng)
        add_figure(face, rng, MIDDLE, rng.uniform(30, 80))
        return
    if value == "wild" and rng.random() < 0.5:
        _wheel(face, MIDDLE, 1, printing, rng)
    elif rng.random() < 0.55:
        polygon(face, oval_outline(printing) + MIDDLE, printing.white)
        if rng.random() < 0.6:
            polygon(face, oval_outline(printing, 1, printing.ring) + MIDDLE, field)
    if shape < 0.25:
        polygon(window, oval_outline(printing, 1, printing.ring) + MIDDLE, 255)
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


def draw_index(face: Image, value: str, field: Colour, printing: Printing, rng: Rng) -> None:
    x, y = printing.index_at[0] * WIDTH, printing.index_at[1] * LENGTH
    height = printing.index_height * LENGTH
    pen = trimmings.index_pen(face, (x, y), height, field, printing)
    worded = printing.family == "worded" and rng.random() < 0.6
    lettered = Trait.LETTER_INDEX in printing.traits and value in ("skip", "reverse", "draw-two", "wild")
    if Trait.WORD_INDEX in printing.traits and value not in (DRAWING, "wild-special"):
        _word_index(face, value, (x, y), height, pen, printing)
    elif Trait.PICTURE_INDEX in printing.traits and emoji() and not value.startswith("wild"):
        add_figure(face, rng, (x + 2, y + 2), height * 1.3)
    elif lettered:
        stamp(face, lettering(value[0].upper(), printing.font), (x + 1, y), height * 0.9, pen)
    elif value == "wild" and Trait.GEM_WILD in printing.traits:
        _gem(face, (x + 1, y + 1), height * rng.uniform(0.6, 0.9), printing, rng)
    elif value in _EMBLEMS:
        mask, taller = symbol_mask(value, printing, rng)
        stamp(face, mask, (x + height * 0.15, y + 2), height * taller, replace(pen, slant=0, stretch=1))
    elif amount_drawn(value) and value not in ("draw-two", "wild-draw-four"):
        height *= rng.uniform(0.7, 1) * (0.8 if amount_drawn(value) == 10 else 1)
        at, mask = (x + height * rng.uniform(0.15, 0.4), y), figures(f"+{amount_drawn(value)}", printing)
        stamp(face, mask, at, height, replace(pen, stretch=rng.uniform(0.75, 1.05)))
        if "reverse" in value and rng.random() < 0.8:
            stamp(face, symbols.reverse(rng), (x, y + height * 1.15), height * 1.1, pen)
    elif value == "wild" and worded:
        stamp(face, lettering("W", printing.font), (x + 3, y), height * 0.8, pen)
    elif value in ("wild", "wild-customizable", DRAWING):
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
        mask = figures(f"+{amount_drawn(value)}", printing)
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
        mask, taller = symbol_mask(value, printing, rng)
        if value in ("skip", "reverse"):
            pen, x = replace(pen, slant=0, stretch=rng.uniform(0.9, 1.05)), x + height * 0.1
        stamp(face, mask, (x, y + height * (taller - 1) / 2), height * taller, pen)


def _word_index(
    face: Image, value: str, at: tuple[float, float], height: float, pen: GlyphStyle, printing: Printing
) -> None:
    """The card's name spelt out, along its top or down its side."""
    word = _SPELT[int(value)] if value.isdigit() else value.removeprefix("wild-").replace("-", " ")
    mask = lettering(
        pick(np.random.default_rng(printing.back_seed), [str.upper, str.title])(word), printing.font
    )
    height = min(height * 0.55, 75 * mask.shape[0] / mask.shape[1])
    along = height * mask.shape[1] / mask.shape[0] / 2 - 10
    down = printing.back_seed % 5 == 0
    place = (at[0] - 4, at[1] + along) if down else (at[0] + along, at[1] - 4)
    stamp(face, mask, place, height, replace(pen, stretch=1), 90 * down)


def _back(printing: Printing) -> Image:
    """An oval with a made-up word across it."""
    rng = np.random.default_rng(printing.back_seed)
    themed = printing.family == "themed" and rng.random() < 0.6
    face = flat(WIDTH, LENGTH, printing.black)
    if themed:
        face = picture(rng, WIDTH, LENGTH, any_colour(rng))
        if printing.traits and printing.back_seed % 2:  # the film's art, and a small logo
            rng = np.random.default_rng([printing.back_seed, 3])
            pen = GlyphStyle(hsv(rng.uniform(42, 58), rng.uniform(0, 1), 1), printing.black, 0.1)
            polygon(face, oval_outline(printing, 0.5)[:, ::-1] * (-1, 1) + MIDDLE, printing.colours["red"])
            _word(face, pick(rng, "UDOJ") + pick(rng, "MHAW") + "O", 0.5, pen, printing, rng.uniform(0, 20))
            draw_border(face, printing, pick(rng, [printing.white, printing.black]))
            return cut_out(face, printing.rounding)
    scale = rng.uniform(0.6, 1) if themed else rng.uniform(0.95, 1.08)
    polygon(face, oval_outline(printing, scale) + MIDDLE, printing.colours["red"])
    word = pick(rng, "UDOJ") + pick(rng, "MHAW") + pick(rng, "OQCU")
    fill = hsv(rng.uniform(42, 58), rng.uniform(0.3, 1), 1) if rng.random() < 0.85 else printing.white
    shadow = rng.uniform(-0.2, 0.1), rng.uniform(0, 0.2)
    pen = GlyphStyle(fill, printing.black, rng.uniform(0.03, 0.1), shadow, 0.04 * (rng.random() < 0.6))
    _word(face, word, scale * rng.uniform(0.68, 0.86), pen, printing, rng.uniform(8, 32))
    draw_border(face, printing, printing.white)
    return cut_out(face, printing.rounding)
