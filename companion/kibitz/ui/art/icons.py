"""The icons, on a grid of 24. Most are only strokes, written as rows of x and y."""

import math
from collections.abc import Callable

from PIL import Image

from kibitz.ui.art.pen import Pen, PenPoint, arc, curve, round_about
from kibitz.ui.theme import CLEAR

MIDDLE = (12, 12)
RING = arc(MIDDLE, 9, 0, 360)


def _points(row: str) -> list[PenPoint]:
    numbers = [float(number) for number in row.split()]
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def _star(outer: float, inner: float) -> list[PenPoint]:
    return [round_about((12, 12.8), inner if tip % 2 else outer, 36 * tip - 90) for tip in range(10)]


def _heart() -> list[PenPoint]:
    turns = (math.tau * step / 60 for step in range(60))
    return [
        (
            12 + 10.2 * math.sin(t) ** 3,
            10.9 - 0.64 * (13 * math.cos(t) - 5 * math.cos(2 * t) - 2 * math.cos(3 * t) - math.cos(4 * t)),
        )
        for t in turns
    ]


_SPEAKER = "3 9.5 7 9.5 12 5 12 19 7 14.5 3 14.5 3 9.5"
_CAMERA = "3 7.5 7.5 7.5 9 5 15 5 16.5 7.5 21 7.5 21 19 3 19 3 7.5"
_UNDO = [*_points("4.5 9.5"), *arc((14, 14.5), 5, -90, 90), *_points("9 19.5")]

STROKES: dict[str, list[str | list[PenPoint]]] = {
    "back": ["15 5 8 12 15 19"],
    "next": ["9 5 16 12 9 19"],
    "close": ["6 6 18 18", "18 6 6 18"],
    "check": ["4.5 12.5 9.5 17.5 19.5 7"],
    "plus": ["12 5 12 19", "5 12 19 12"],
    "minus": ["5 12 19 12"],
    "menu": ["4 6.5 20 6.5", "4 12 20 12", "4 17.5 20 17.5"],
    "list": ["9 6 20 6", "9 12 20 12", "9 18 20 18", "4 6 4.4 6", "4 12 4.4 12", "4 18 4.4 18"],
    "undo": [_UNDO, "8.5 5 4 9.5 8.5 14"],
    "redo": [[(24 - x, y) for x, y in _UNDO], "15.5 5 20 9.5 15.5 14"],
    "sound": [_SPEAKER, arc(MIDDLE, 4.6, -42, 42), arc(MIDDLE, 9, -45, 45)],
    "mute": [_SPEAKER, "16.5 9.5 21.5 14.5", "21.5 9.5 16.5 14.5"],
    "camera": [_CAMERA, arc((12, 13), 3.1, 0, 360)],
    "no-camera": [_CAMERA, "3 3 21.5 22"],
    "clock": [RING, "12 7 12 12 15.5 14"],
    "chart": ["3.5 4 3.5 20 21 20", "7.5 15 11.5 10.5 14.5 13 20 6.5"],
    "book": ["12 6.5 8 4.8 3 5 3 18.5 8 18.3 12 20 16 18.3 21 18.5 21 5 16 4.8 12 6.5 12 20"],
    "person": [arc((12, 7.5), 3.8, 0, 360), arc((12, 22.5), 7.5, 195, 345)],
    "pencil": ["4 20 5 15.5 16.5 4 20 7.5 8.5 19 4 20", "14 6.5 17.5 10"],
    "bin": ["4 7 20 7", "6 7 7 20 17 20 18 7", "9.5 7 9.5 4 14.5 4 14.5 7"],
    "export": ["12 15 12 4", "7.5 8 12 3.5 16.5 8", "4.5 14 4.5 20 19.5 20 19.5 14"],
    "home": ["3 11.5 12 3.5 21 11.5", "5.5 10 5.5 20 18.5 20 18.5 10"],
    "flag": ["5.5 21 5.5 4 19 4 16 8.5 19 13 5.5 13"],
    "alert": ["12 3.5 21.5 20 2.5 20 12 3.5", "12 10 12 13.5", "12 16.8 12 16.9"],
    "help": [RING, [*arc((12, 9.7), 2.7, 190, 420), (12, 13.3)], "12 16.8 12 16.9"],
    "eye": [arc((12, 18), 12, 211, 329), arc((12, 6), 12, 31, 149), arc(MIDDLE, 2.2, 0, 360)],
    "shield": ["12 3 20 6 19.3 13.5 16.5 18 12 21 7.5 18 4.7 13.5 4 6 12 3"],
    "sliders": ["4 7.5 20 7.5", "4 16.5 20 16.5", "9 4.5 9 10.5", "15 13.5 15 19.5"],
    "cards": ["9.5 3.5 19.5 3.5 19.5 17.5 9.5 17.5 9.5 3.5", "5 7.5 5 21.5 15 21.5"],
    "draw": ["6 3 18 3 18 21 6 21 6 3", "12 9 12 15", "9 12 15 12"],
    "speech": ["3.5 4.5 20.5 4.5 20.5 16.5 11 16.5 6.5 20.5 6.5 16.5 3.5 16.5 3.5 4.5", "8 10.5 16 10.5"],
    "erase": ["8.5 5.5 21 5.5 21 18.5 8.5 18.5 2.5 12 8.5 5.5", "12 9.5 17 14.5", "17 9.5 12 14.5"],
    "link": [arc((12, 19), radius, 225, 315) for radius in (0.3, 5, 9.5, 14)],
    "trophy": [[(6.5, 4), (17.5, 4), *arc((12, 9), 5.5, 0, 180), (6.5, 4)], "12 14.5 12 20", "8 20 16 20",
               arc((6, 8.5), 3, 90, 270), arc((18, 8.5), 3, -90, 90)],
    "skip": [arc(MIDDLE, 8.5, 0, 360), "6 18 18 6"],
    "reverse": ["4 8 19.5 8", "15.5 3.5 20 8 15.5 12", "20 16 4.5 16", "8.5 12 4 16 8.5 20.5"],
    "shuffle": ["3 7 7 7 15 17 21 17", "3 17 7 17 15 7 21 7",
                "18.5 4 21.5 7 18.5 10", "18.5 14 21.5 17 18.5 20"],
    "skip-everyone": [arc(MIDDLE, 9.5, 40, 330), "21.5 2.5 20.6 7.6 15.5 6.8",
                      arc(MIDDLE, 4, 0, 360), "9.3 14.7 14.7 9.3"],
    "flip": ["2 10 9 10 9 21 2 21 2 10", "15 10 22 10 22 21 15 21 15 10", "15 21 22 10",
             arc((12, 10), 8, 215, 325), "19 1.5 19 5.8 14.7 5.8"],
    "roulette": [RING, "12 3 12 21", "3 12 21 12", "5.7 5.7 18.3 18.3", "18.3 5.7 5.7 18.3"],
    "globe": [RING, "3 12 21 12", arc((20, 12), 12, 132, 228), arc((4, 12), 12, -48, 48)],
    "shell": [[(12, 20), *arc((12, 12.5), 9, 170, 370), (12, 20)],
              "12 20 12 3.5", "12 20 6.5 5.5", "12 20 17.5 5.5"],
    "clockwise": [arc(MIDDLE, 8, 20, 315), "19 2.5 19 7.5 14 7.5"],
    "counterclockwise": [arc(MIDDLE, 8, 160, -135), "5 2.5 5 7.5 10 7.5"],
}  # fmt: skip

SOLIDS: dict[str, list[list[PenPoint]]] = {
    "red": [_heart()],
    "yellow": [_star(10.4, 4.9)],
    "green": [_points("12 3.2 21.5 19.8 2.5 19.8")],
    "blue": [_points("4.2 4.2 19.8 4.2 19.8 19.8 4.2 19.8")],
    "purple": [_points("12 2 21 12 12 22 3 12")],
    "pink": [arc(round_about(MIDDLE, 7.2, 72 * petal - 90), 2.7, 0, 360) for petal in range(5)]
    + [arc(MIDDLE, 4, 0, 360)],
    "teal": [[(12, 2), *arc((12, 14.5), 7, -35, 215)]],
    "orange": [arc(MIDDLE, 9, 0, 360)],
    "star": [_star(10.4, 4.9)],
    "play": [_points("7.5 5 19 12 7.5 19")],
    "pause": [_points("7 5.5 9 5.5 9 18.5 7 18.5"), _points("15 5.5 17 5.5 17 18.5 15 18.5")],
    "crown": [_points("3 7.5 8 12 12 4.5 16 12 21 7.5 19 18.5 5 18.5")],
    "dot": [arc(MIDDLE, 10.5, 0, 360)],
    "pointer": [_points("12 3 20 12.5 14.6 12.5 14.6 20 9.4 20 9.4 12.5 4 12.5")],
    "spark": [[round_about(MIDDLE, 3.2 if tip % 2 else 10.5, 45 * tip) for tip in range(8)]],
}


def _keypad(pen: Pen) -> None:
    for x in 3, 9.6, 16.2:
        for y in 3, 9.6, 16.2:
            pen.box((x, y), (x + 4.8, y + 4.8), 1.2)


def _jester(pen: Pen) -> None:
    horn = [*curve((12, 14), (5, 0), (2.5, 12)), *curve((2.5, 12), (7, 9), (7, 20)), (12, 20)]
    pen.shape(horn, rounding=1)
    pen.shape([(24 - x, y) for x, y in horn], rounding=1)
    pen.dot((2.4, 14.6), 2)
    pen.dot((21.6, 14.6), 2)
    pen.line(_points("6 17.2 18 17.2"), 0.9, CLEAR)


DRAWN: dict[str, Callable[[Pen], None]] = {"keypad": _keypad, "jester": _jester}


def draw_icon(pen: Pen, name: str, weight: float = 2.2) -> None:
    if name in SOLIDS:
        for outline in SOLIDS[name]:
            pen.shape(outline, rounding=1.8)
    elif name in DRAWN:
        DRAWN[name](pen)
    else:
        for stroke in STROKES[name]:
            pen.line(_points(stroke) if isinstance(stroke, str) else stroke, weight)


def icon(name: str, size: int) -> Image.Image:
    """The icon's picture, in white for the screen to tint."""
    pen = Pen((size, size), 24)
    draw_icon(pen, name)
    return whitened(pen.picture())


def whitened(picture: Image.Image) -> Image.Image:
    """The picture with white under its clear parts too, so that scaling leaves no dark fringe."""
    white = Image.new("RGBA", picture.size, "white")
    white.putalpha(picture.getchannel("A"))
    return white
