"""An edition's colour and pattern behind a page."""

from typing import Any

from kivy.graphics import Color, Rectangle

from kibitz.ui.art import styles
from kibitz.ui.art.styles import EditionStyle
from kibitz.ui.kit.paint import art
from kibitz.ui.theme import u


class Backdrop:
    def __init__(self, page: Any, style: EditionStyle) -> None:
        with page.canvas.before:
            Color(1, 1, 1)
            self._glow = Rectangle()
            Color(1, 1, 1, 0.07)
            self._pattern = Rectangle()
        self._page = page
        self._style: EditionStyle | None = None
        self.show(style)
        page.fbind("size", self._place)

    def show(self, style: EditionStyle) -> None:
        if style != self._style:
            self._style, self._arts = style, (art(styles.glow, style), art(styles.pattern, style))
            self._glow.texture, self._pattern.texture = (one.texture for one in self._arts)
            self._pattern.texture.wrap = "repeat"
            self._place()

    def _place(self, *_changed: object) -> None:
        self._glow.size = self._pattern.size = self._page.size
        across, down = (side / u(220) for side in self._page.size)
        self._pattern.tex_coords = 0, 0, across, 0, across, down, 0, down
