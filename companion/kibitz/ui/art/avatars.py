"""The pictures that a player may choose from, on a grid of 24."""

from collections.abc import Callable
from functools import partial

from PIL import Image

from kibitz.ui.art.icons import draw_icon, whitened
from kibitz.ui.art.pen import Pen, arc, round_about
from kibitz.ui.theme import CLEAR


def _eyes(pen: Pen, y: float, apart: float = 3.2, radius: float = 1.3) -> None:
    for side in -1, 1:
        pen.dot((12 + side * apart, y), radius, CLEAR)


def _cat(pen: Pen) -> None:
    pen.oval((12, 14), 9.5, 7.5)
    for side in -1, 1:
        pen.shape([(12 + side * 8.6, 12), (12 + side * 8.2, 3.2), (12 + side * 2, 8)], rounding=1.2)
    _eyes(pen, 13, 3.8)
    pen.shape([(10.6, 16), (13.4, 16), (12, 17.8)], CLEAR)


def _bear(pen: Pen) -> None:
    pen.oval((12, 13.5), 9, 8.2)
    for side in -1, 1:
        pen.dot((12 + side * 7, 6.2), 3.6)
    _eyes(pen, 11.8)
    pen.oval((12, 17), 3.6, 2.9, CLEAR)
    pen.oval((12, 16.2), 1.6, 1.1)


def _rabbit(pen: Pen) -> None:
    pen.oval((12, 16.5), 7.5, 6.2)
    for side in -1, 1:
        pen.oval((12 + side * 3.6, 7), 2.4, 6.2)
    _eyes(pen, 15.6, 3, 1.2)
    pen.dot((12, 18.8), 1, CLEAR)


def _owl(pen: Pen) -> None:
    pen.oval((12, 13.5), 8.5, 8.8)
    pen.shape([(4, 3), (12, 7), (20, 3), (20, 12), (4, 12)], rounding=1)
    _eyes(pen, 11.5, 3.8, 3.1)
    for side in -1, 1:
        pen.dot((12 + side * 3.8, 11.5), 1.3)
    pen.shape([(10.6, 15.4), (13.4, 15.4), (12, 18.4)], CLEAR)


def _fish(pen: Pen) -> None:
    pen.oval((10, 12), 8.5, 6.2)
    pen.shape([(16, 12), (22, 7), (22, 17)], rounding=1.2)
    pen.dot((6, 10.6), 1.3, CLEAR)
    pen.line(arc((6, 12), 5, -40, 40), 1, CLEAR)


def _ghost(pen: Pen) -> None:
    hem = [(19.5, 21), (15.8, 18.4), (12, 21), (8.2, 18.4), (4.5, 21)]
    pen.shape([*arc((12, 10.5), 7.5, 180, 360), *hem], rounding=1.2)
    _eyes(pen, 10.5, 3, 1.6)


def _flower(pen: Pen) -> None:
    for petal in range(6):
        pen.dot(round_about((12, 12), 6.6, 60 * petal + 30), 3.9)
    pen.dot((12, 12), 3.4, CLEAR)


def _rocket(pen: Pen) -> None:
    pen.oval((12, 11), 4.8, 9.8)
    pen.shape([(12, 8), (19.5, 20), (12, 17), (4.5, 20)], rounding=1.2)
    pen.dot((12, 9), 2, CLEAR)


AVATARS: dict[str, Callable[[Pen], None]] = {
    "cat": _cat,
    "bear": _bear,
    "rabbit": _rabbit,
    "owl": _owl,
    "fish": _fish,
    "ghost": _ghost,
    "flower": _flower,
    "rocket": _rocket,
    "crown": partial(draw_icon, name="crown"),
    "shell": partial(draw_icon, name="shell"),
    "jester": partial(draw_icon, name="jester"),
}
"""By the name that a profile stores."""


def avatar(name: str, size: int) -> Image.Image:
    """The avatar's picture, in white for the screen to tint."""
    pen = Pen((size, size), 24)
    AVATARS[name](pen)
    return whitened(pen.picture())
