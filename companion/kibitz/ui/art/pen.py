"""Smooth drawing on a grid of the picture's own choosing, with y downwards."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from kibitz.ui.theme import WHITE, Rgba

PenPoint = tuple[float, float]
OVERSAMPLING = 3
BOLD = str(Path(__file__).with_name("Roboto-Bold.ttf"))
"""Kivy has this font too, but browsers get the art from a host that may have no Kivy."""


@lru_cache(32)
def _bold(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(BOLD, max(1, size))


def round_about(centre: PenPoint, radius: float, degrees: float) -> PenPoint:
    """The point at that angle, clockwise from three o'clock."""
    angle = math.radians(degrees)
    return centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)


def arc(centre: PenPoint, radius: float, start: float, end: float) -> list[PenPoint]:
    return [round_about(centre, radius, start + (end - start) * step / 32) for step in range(33)]


def curve(start: PenPoint, pull: PenPoint, end: PenPoint) -> list[PenPoint]:
    def at(t: float, axis: int) -> float:
        return (1 - t) ** 2 * start[axis] + 2 * t * (1 - t) * pull[axis] + t * t * end[axis]

    return [(at(step / 16, 0), at(step / 16, 1)) for step in range(17)]


class Pen:
    """Draws smooth shapes on a picture. A new shape replaces what is under it, so a clear colour erases."""

    def __init__(self, size: tuple[int, int], grid_width: float) -> None:
        self.size = max(1, size[0]), max(1, size[1])
        self.scale = self.size[0] * OVERSAMPLING / grid_width
        self.origin: PenPoint = (0, 0)
        self.colour = WHITE
        self._image = Image.new("RGBA", (self.size[0] * OVERSAMPLING, self.size[1] * OVERSAMPLING))
        self._draw = ImageDraw.Draw(self._image)

    def _at(self, point: PenPoint) -> PenPoint:
        return self.origin[0] + point[0] * self.scale, self.origin[1] + point[1] * self.scale

    def _fill(self, colour: Rgba | None) -> tuple[int, ...]:
        return tuple(round(255 * part) for part in colour or self.colour)

    def inset(self, centre: PenPoint, width: float, grid_width: float, colour: Rgba) -> "Pen":
        """A pen for a small square drawing inside this one."""
        pen = object.__new__(Pen)
        vars(pen).update(vars(self))
        pen.origin = self._at((centre[0] - width / 2, centre[1] - width / 2))
        pen.scale = self.scale * width / grid_width
        pen.colour = colour
        return pen

    def oval(self, centre: PenPoint, across: float, down: float, colour: Rgba | None = None) -> None:
        x, y = centre
        corners = self._at((x - across, y - down)), self._at((x + across, y + down))
        self._draw.ellipse(corners, self._fill(colour))

    def dot(self, centre: PenPoint, radius: float, colour: Rgba | None = None) -> None:
        self.oval(centre, radius, radius, colour)

    def box(self, corner: PenPoint, far: PenPoint, radius: float, colour: Rgba | None = None) -> None:
        (left, top), (right, bottom) = self._at(corner), self._at(far)
        edges = (
            round(left),
            round(top),
            max(round(left), round(right) - 1),
            max(round(top), round(bottom) - 1),
        )
        self._draw.rounded_rectangle(edges, round(radius * self.scale), self._fill(colour))

    def line(self, points: Sequence[PenPoint], width: float = 2.2, colour: Rgba | None = None) -> None:
        self._draw.line([self._at(point) for point in points], self._fill(colour), round(width * self.scale))
        for point in points:
            self.dot(point, width / 2 - 0.5 / self.scale if width * self.scale > 1 else 0, colour)

    def shape(self, points: Iterable[PenPoint], colour: Rgba | None = None, rounding: float = 0) -> None:
        corners = list(points)
        self._draw.polygon([self._at(point) for point in corners], self._fill(colour))
        if rounding:
            self.line([*corners, corners[0]], rounding, colour)

    def write(
        self, centre: PenPoint, text: str, size: float, colour: Rgba | None = None, room: float = 0
    ) -> None:
        pixels = round(size * self.scale)
        if room and (length := _bold(pixels).getlength(text)) > room * self.scale:
            pixels = int(pixels * room * self.scale / length)
        self._draw.text(self._at(centre), text, self._fill(colour), _bold(pixels), anchor="mm")

    def half_turn(self) -> None:
        self._image.paste(self._image.transpose(Image.Transpose.ROTATE_180))

    def picture(self) -> Image.Image:
        return self._image.reduce(OVERSAMPLING)
