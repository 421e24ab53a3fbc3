"""Draws what a camera sees: its picture with outlines, or the outlines alone."""

from typing import Any

from kivy.graphics import Color, RoundedRectangle, SmoothLine
from kivy.uix.widget import Widget

from kibitz.presenter.pages.parts import CameraView
from kibitz.ui import theme
from kibitz.ui.art.styles import tint_colour
from kibitz.ui.kit.layout import FlexBox, at_least, fill
from kibitz.ui.kit.paint import backed
from kibitz.ui.kit.video import Live
from kibitz.ui.theme import u
from kibitz_vision.sightings import Point


class Plan(Widget):
    """The outlines alone, for a picture that nobody may see."""

    def __init__(self, part: CameraView) -> None:
        super().__init__(size=(0, 0))
        self.part = part
        self.fbind("pos", self._draw)
        self.fbind("size", self._draw)

    def show(self, part: CameraView) -> None:
        self.part = part
        self._draw()

    def _draw(self, *_changed: object) -> None:
        width, height = self.part.size
        scale = min(self.width / width, self.height / height)
        left, top = self.center_x - width * scale / 2, self.center_y + height * scale / 2
        self.canvas.clear()
        for zone, colour in (
            ((0, 0, width, height), theme.PANEL),
            (self.part.zone, theme.faded(theme.ACCENT, 0.6)),
        ):
            if zone:
                x, y, across, down = (side * scale for side in zone)
                self.canvas.add(Color(*colour))
                self.canvas.add(
                    RoundedRectangle(pos=(left + x, top - y - down), size=(across, down), radius=[u(14)])
                )
        for outline in self.part.outlines:
            points = [side for x, y in outline.corners for side in (left + x * scale, top - y * scale)]
            self.canvas.add(Color(*tint_colour(outline.tint)))
            self.canvas.add(SmoothLine(points=points, close=True, width=u(2.5)))


class Viewfinder(FlexBox):
    def __init__(self, part: CameraView) -> None:
        super().__init__(size=(0, 0))
        self._part = part
        self._live = Live(self._picture, self._tapped)
        backed(fill(self, [self._live]), theme.NIGHT, 12)
        self.show(part)

    def _picture(self) -> Any:
        return self._part.picture() if self._part.picture else None

    def _tapped(self, place: Point) -> None:
        if self._part.tapped:
            self._part.tapped(place)

    def show(self, part: CameraView) -> None:
        self._part = part
        self._live.show(self._picture())
        outlines = [(one.corners, tint_colour(one.tint)) for one in part.outlines]
        self._live.outline(outlines, [one.label for one in part.outlines])


def camera_view(part: CameraView) -> Any:
    return at_least(Viewfinder(part) if part.picture else Plan(part), 160)
