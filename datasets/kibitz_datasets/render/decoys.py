"""Things about a house that look a little like cards: keys, screens, sockets, print."""

import cv2
import numpy as np

from kibitz_datasets.render.art import add_figure, clouds, photo_patch
from kibitz_datasets.render.assets import GROTESQUES, OTHERS, fonts, lettering, things
from kibitz_datasets.render.chance import Colour, Rng, any_colour, hsv, pick, spread
from kibitz_datasets.render.ink import GlyphStyle, blend, box, flat, paint, paste, polygon, rounded_box, stamp
from kibitz_vision.pixels import Floats, Image

_SIGNS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-=?%&"
_WORDS = ("2", "5", "7", "0", "8", "48", "1936", "Menu", "SALE", "the score", "O", "+4")


def _household_colour(rng: Rng) -> Colour:
    grey = hsv(rng.uniform(0, 360), rng.uniform(0, 0.2), pick(rng, [0.05, 0.15, 0.3, 0.6, 0.8, 0.95]))
    return grey if rng.random() < 0.7 else any_colour(rng)


def _contrasting(rng: Rng, ground: Colour) -> Colour:
    return (rng.uniform(170, 255) if sum(ground) < 430 else rng.uniform(0, 70),) * 3


def keyboard(rng: Rng, side: int = 160) -> Image:
    key, cap = int(spread(rng, 16, 56)), _household_colour(rng)
    board = flat(side, side, pick(rng, [_contrasting(rng, cap), _household_colour(rng)]))
    pen, font = GlyphStyle(_contrasting(rng, cap)), pick(rng, fonts(f"{GROTESQUES} {OTHERS}"))
    gap, height, corner = key * rng.uniform(0.04, 0.12), key * rng.uniform(0.18, 0.42), rng.uniform(0.3, 0.5)
    for y in range(0, side - key + 1, key):
        x = int(rng.integers(0, key // 2))
        while x + (width := int(key * pick(rng, [1, 1, 1, 1.5, 2]))) <= side:
            area = board[y : y + key, x : x + width]
            paint(area, rounded_box(width, key, gap, key * 0.1), cap)
            stamp(area, lettering(pick(rng, _SIGNS), font), (key * corner, key * corner), height, pen)
            x += width
    return board


def print_out(rng: Rng, side: int = 160) -> Image:
    """Lines of text, on paper or on a screen."""
    ground, size = _household_colour(rng), spread(rng, 0.3, 1.3)
    page, ink = flat(side, side, ground), _contrasting(rng, ground)
    for y in range(12, side, int(size * rng.uniform(26, 50))):
        line = "".join(pick(rng, _SIGNS.lower() + "OXH     ") for _ in range(rng.integers(3, 30)))
        weight = 1 + int(size * rng.uniform(0, 2))
        cv2.putText(
            page, line, (int(rng.integers(0, 25)), y), int(rng.integers(5)), size, ink, weight, cv2.LINE_AA
        )
    return page


def _gadget(rng: Rng) -> Image:
    """A phone, a folder, a socket, a screen or a sheet of paper."""
    body, kind = flat(96, 96, _household_colour(rng)), rng.random()
    if kind < 0.55:
        front = photo_patch(rng, 96, 96) if kind < 0.15 else flat(96, 96, _household_colour(rng))
        if 0.25 < kind < 0.4:  # a screen that shows a logo
            front = flat(96, 96, any_colour(rng))
            add_figure(front, rng, (rng.uniform(25, 48), 48), rng.uniform(12, 28))
            stamp(
                front,
                lettering(pick(rng, _WORDS), pick(rng, fonts(OTHERS))),
                (58, 48),
                7,
                GlyphStyle((235.0,) * 3),
            )
            front = np.ascontiguousarray(np.rot90(front, int(rng.integers(4))))
        blend(body, print_out(rng, 96) if kind > 0.4 else front, rounded_box(96, 96, rng.uniform(2, 9), 2))
    elif kind < 0.75:
        for _ in range(rng.integers(1, 7)):
            x, y, width, height = rng.uniform((20, 20, 3, 3), (76, 76, 22, 22))
            polygon(body, box((x, y), width, height), _household_colour(rng))
    shine = np.linspace(rng.uniform(0.6, 1), rng.uniform(0.6, 1), 96)[:, None, None]
    return np.dstack([(body * shine).astype(np.uint8), rounded_box(96, 96, 0, rng.uniform(0, 10))])


def mat(rng: Rng, side: int = 128) -> Image:
    """Returns something flat that cards may lie on, with alpha. It is plain, striped, ruled or printed."""
    red = hsv(rng.normal(0, 6), 0.9, 0.8)  # as often as a box is, so that colour alone tells nothing
    top, kind = flat(side, side, pick(rng, [_household_colour(rng), any_colour(rng), red])), rng.random()
    if kind < 0.15:
        top = photo_patch(rng, side, side)
    elif kind < 0.35:
        x, y = np.meshgrid(np.arange(side), np.arange(side))
        wave = rng.uniform(0, 4) * np.sin(x * rng.uniform(0.3, 1.5))
        top[(y + wave) % spread(rng, 4, 20) < rng.uniform(1, 4)] = any_colour(rng)
    elif kind < 0.5:
        top = flat(2 * side, 2 * side, (rng.uniform(215, 255),) * 3)
        rule, gap = rng.uniform(60, 200) * np.array([pick(rng, [1, 1.25]), 1, 1]), int(rng.integers(4, 16))
        top[gap::gap] = top[:, :: pick(rng, [gap, 60, 240, 240])] = rule
        side *= 2
    elif kind < 0.56:
        side *= 2
        top = print_out(rng, side)
    top = cv2.addWeighted(top, 1, clouds(rng, side, side, 3, 1)[..., None].repeat(3, 2), 0.2, -25)
    # It has no rim, or it could not be told from a blank card.
    return np.dstack([top, rounded_box(side, side, 0, pick(rng, [0, 4, 12]))])


def add_decoy(canvas: Image, rng: Rng, size: float) -> Floats:
    """Adds one thing that is no card, about `size` pixels long, and returns the box round it."""
    height, width = canvas.shape[:2]
    at, kind, turn = (rng.uniform(0, width), rng.uniform(0, height)), rng.random(), rng.uniform(0, 6.3)
    length = size * spread(rng, 0.4, 2)
    outline = box(at, length * rng.uniform(0.4, 1), length, turn)
    if kind < 0.2 and things():
        paste(canvas, pick(rng, things()), outline, 0.3)
    elif kind < 0.28:
        add_figure(canvas, rng, at, length * 0.7)
    elif kind < 0.68:
        outline = outline + rng.normal(0, length * 0.03, (4, 2))
        paste(canvas, _gadget(rng), outline, 0.3)
    elif kind < 0.78:  # a mug, a plate, a badge
        for ring in (1.0, rng.uniform(0.75, 0.95), rng.uniform(0.1, 0.7)):
            colour = pick(rng, [any_colour(rng), (240.0, 240.0, 240.0)])
            axes = int(length * ring * 0.36), int(length * ring * 0.5)
            cv2.ellipse(canvas, (int(at[0]), int(at[1])), axes, turn * 57, 0, 360, colour, -1, cv2.LINE_AA)
    elif kind < 0.9:
        pen = GlyphStyle(
            pick(rng, [any_colour(rng), (245.0, 245.0, 245.0)]), outline=0.04 * (rng.random() < 0.3)
        )
        mask = lettering(pick(rng, _WORDS), pick(rng, fonts(f"{GROTESQUES} {OTHERS}")))
        stamp(canvas, mask, at, max(6, size * spread(rng, 0.08, 0.4)), pen, turn * 57)
    else:  # a pen, a cable, the table's edge
        polygon(canvas, box(at, size * spread(rng, 0.02, 1), size * 6, turn), _household_colour(rng))
    return outline
