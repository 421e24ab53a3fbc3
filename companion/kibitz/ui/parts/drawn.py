"""A presenter's page or sheet as a widget."""

from dataclasses import replace
from io import BytesIO
from typing import Any

from kivy.graphics import Color, Rectangle
from kivy.uix.anchorlayout import AnchorLayout
from PIL import Image

from kibitz.presenter.pages import parts
from kibitz.presenter.pages.navigator import Page
from kibitz.presenter.pages.parts import Frame, PageView, fills
from kibitz.ui import theme
from kibitz.ui.art.styles import style_of
from kibitz.ui.kit.backdrop import Backdrop
from kibitz.ui.kit.buttons import icon_button
from kibitz.ui.kit.layout import column, row, scroll, sized, space, squeezed, stack
from kibitz.ui.kit.paint import backed
from kibitz.ui.kit.text import Text, width_of
from kibitz.ui.parts.leaves import Place, Shape
from kibitz.ui.parts.tree import Slot
from kibitz.ui.theme import u

SHADE = 0.02, 0.02, 0.08, 0.78
"""What lies between a sheet and the page."""


def shape_of(width: float, height: float) -> Shape:
    if width >= height:
        return Shape.WIDE
    return Shape.PHONE if width < u(theme.CANVAS[1]) - 1 else Shape.UPRIGHT


def place_in(window: Any, page: Page) -> Place:
    return Place(page.press, shape_of(*window.size), theme.units(window.width) - 32)


class PageWidget(AnchorLayout):
    """What the shell shows for a page."""

    def rebuild(self) -> None:
        """Makes every widget anew, as for a window of another size."""
        raise NotImplementedError

    def refresh(self) -> None:
        """Shows the page as it now is."""
        raise NotImplementedError

    def opened(self) -> None:
        """Called once it is on the screen."""

    def closed(self) -> None:
        """Called once it has gone from the screen."""


class Drawn(PageWidget):
    def __init__(self, page: Page, window: Any) -> None:
        super().__init__()
        self._page, self._window = page, window
        self._form: object = None
        view = page.shown
        self._backdrop = Backdrop(self, style_of(view.backdrop)) if view.backdrop else None
        if view.frame in (Frame.SHEET, Frame.COVER):
            with self.canvas.before:
                Color(*(theme.NIGHT if view.frame is Frame.COVER else SHADE))
                shade = Rectangle(size=self.size)
            self.fbind("size", lambda _self, size: setattr(shade, "size", size))

    def on_touch_down(self, touch: Any) -> bool:
        super().on_touch_down(touch)
        return True  # nothing under a sheet can be tapped

    def picture(self) -> bytes:
        """Returns the body as a PNG."""
        texture, png = self._body.box.export_as_image().texture, BytesIO()
        drawn = Image.frombytes("RGBA", texture.size, texture.pixels)
        ground = Image.new("RGBA", drawn.size, tuple(round(255 * part) for part in theme.PANEL))
        Image.alpha_composite(ground, drawn).convert("RGB").save(png, "PNG")
        return png.getvalue()

    def rebuild(self) -> None:
        self._form = None
        self.refresh()

    def refresh(self) -> None:
        view, window = self._page.shown, self._window
        place = place_in(window, self._page)
        foot = self._foot_of(view, place)
        form = view.frame, view.width, fills(view.body), foot and len(foot.parts), type(foot)
        if form != self._form:
            self._form = form
            self.clear_widgets()
            self.add_widget(self._framed(view, place, foot))
        self._title.text = view.title
        for slot, part in (self._body, view.body), (self._foot, foot), (self._tools, view.tools):
            slot.show(part)
        if self._backdrop:
            self._backdrop.show(style_of(view.backdrop))

    def _foot_of(self, view: PageView, place: Place) -> parts.Row | parts.Grid | None:
        """Returns the foot's buttons in a row, or one above the other if their words would not fit."""
        worded = [button for button in view.foot if not button.round]
        widest = max((width_of(button.label, u(14), True) for button in worded), default=0)
        if (
            place.shape is Shape.PHONE
            and len(worded) > 1
            and (widest + u(30)) * len(worded) > self._window.width
        ):
            return parts.Grid(view.foot, (1, 1, 1), 56)
        return parts.Row(view.foot) if view.foot else None

    def _framed(self, view: PageView, place: Place, foot: parts.Row | parts.Grid | None) -> Any:
        tall, stacked = fills(view.body), len(foot.parts) if isinstance(foot, parts.Grid) else 1
        self._title = Text("", 26 if view.frame is Frame.PAGE else 23, bold=True, lines=2)
        self._body = Slot(column() if tall else stack(), place)
        self._foot = Slot(row(height=64 * stacked - 8), replace(place, boxed=stacked == 1))
        self._tools = Slot(row(height=48), replace(place, boxed=True))
        body = self._body.box
        if view.frame is Frame.SHEET:
            return self._panel(view.width, tall, self._foot.box if foot else None)
        if view.frame is not Frame.PAGE:
            side = 40 if place.shape is Shape.WIDE else 16
            return squeezed(body if tall else column(space(), body, space(), pad=(side, 0), gap=0))
        tools = self._tools.box if view.tools else None
        beside = tools and (place.shape is Shape.WIDE or isinstance(view.tools, parts.Button))
        if beside:
            sized(tools, (340 if theme.cramped else 420) if isinstance(view.tools, parts.Tabs) else 170)
        back = icon_button("Back", "back", self._page.back)
        bar = row(back, self._title, tools if beside else None, height=48, gap=12)
        content = squeezed(body if tall else column(space(), body, space(), gap=0))
        return column(bar, None if beside else tools, content, pad=8 if theme.cramped else 16, gap=12)

    def _panel(self, width: int, tall: bool, foot: Any) -> Any:
        """Returns a sheet's panel. Unless `tall`, it is as high as its body needs, and scrolls past that."""
        window, body = self._window, self._body.box
        bar = row(self._title, icon_button("Close", "close", self._page.back, theme.RAISED), height=48)
        gap, edge = (6, 8) if theme.cramped else (12, 18)
        most = min(window.height - 2 * u(gap), u(940))
        rest = u(48) + 2 * u(edge) + u(gap) + (foot.height + u(gap) if foot else 0)
        content = squeezed(body) if tall else scroll(body, tallest=most - rest)
        pad = 12 if shape_of(*window.size) is Shape.PHONE else 18, edge
        panel = backed(column(bar, content, foot, pad=pad, gap=gap), theme.PANEL, 24, shadow=True)
        panel.size_hint, panel.size = (None, None), (min(u(width), window.width - 2 * u(gap)), most)
        if not tall:
            body.fbind("height", lambda _body, height: setattr(panel, "height", min(most, height + rest)))
        return panel
