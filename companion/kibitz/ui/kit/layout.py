"""Rows, columns and grids, sized in units. `None` among the children is left out."""

import math
from collections.abc import Iterable
from typing import Any

from kivy.effects.scroll import ScrollEffect
from kivy.uix.anchorlayout import AnchorLayout
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.scrollview import ScrollView
from kivy.uix.widget import Widget

from kibitz.ui import theme
from kibitz.ui.theme import u

Padding = float | tuple[float, float]


def sized(widget: Any, width: float | None = None, height: float | None = None) -> Any:
    if width is not None:
        widget.size_hint_x, widget.width = None, u(width)
    if height is not None:
        widget.size_hint_y, widget.height = None, u(height)
    return widget


def share(widget: Any, weight: float) -> Any:
    """Sets the widget's share of its row or column, against its neighbours' 1."""
    widget.weight = weight
    return widget


def at_least(widget: Any, height: float) -> Any:
    """Keeps a cramped window from squeezing the widget below a height."""
    if theme.cramped:
        widget.size_hint_min_y = widget.least = u(height)
    return widget


def fill(box: Any, children: Iterable[Any]) -> Any:
    box.clear_widgets()
    for child in children:
        if child is not None:
            if not child.pos_hint:
                child.pos_hint = {"center_x": 0.5, "center_y": 0.5}
            if weight := getattr(child, "weight", None):
                hint = "size_hint_y" if box.orientation == "vertical" else "size_hint_x"
                setattr(child, hint, getattr(child, hint) and weight)
            box.add_widget(child)
    return box


class FlexBox(BoxLayout):
    least = 0
    """In a cramped window it is no lower than this, or than its children need."""

    def do_layout(self, *cause: object) -> None:
        # Until its parent has given it a width, laying it out would only have to be done again.
        if self.width > 0 or self.size_hint_x is None:
            super().do_layout(*cause)
            if theme.cramped:
                self.size_hint_min_y = max(self.least, self.minimum_height)


def _box(orientation: str, children: Iterable[Any], gap: float, pad: Padding) -> Any:
    padding = [u(side) for side in (pad if isinstance(pad, tuple) else (pad, pad))]
    return fill(FlexBox(orientation=orientation, spacing=u(gap), padding=padding, size=(0, 0)), children)


def row(*children: Any, gap: float = 10, pad: Padding = 0, height: float | None = None) -> Any:
    return sized(_box("horizontal", children, gap, pad), height=height)


def column(*children: Any, gap: float = 10, pad: Padding = 0, width: float | None = None) -> Any:
    return sized(_box("vertical", children, gap, pad), width=width)


def hugging(box: Any) -> Any:
    """Makes a row or column just as tall as its children of fixed height need."""
    box.size_hint_y = None
    box.fbind("minimum_height", box.setter("height"))
    return box


def stack(*children: Any, gap: float = 10, pad: Padding = 0) -> Any:
    return hugging(column(*children, gap=gap, pad=pad))


def space(height: float | None = None) -> Any:
    return sized(Widget(size=(0, 0)), height=height)


def centred(child: Any) -> Any:
    return fill(AnchorLayout(size=(0, 0)), [child])


def grid(
    children: Iterable[Any],
    columns: int,
    height: float | None = None,
    gap: float = 8,
    justified: bool = False,
) -> Any:
    """Equal cells. With a height for each row it is as tall as it needs; otherwise the rows share its box."""
    cells = list(children)
    cells += [space() for _ in range(0 if justified else -len(cells) % columns)]
    rows = [
        row(*cells[line * columns : (line + 1) * columns], gap=gap, height=height)
        for line in range(math.ceil(len(cells) / columns))
    ]
    if height is None:
        return column(*(at_least(line, theme.TARGET) for line in rows), gap=gap)
    return stack(*rows, gap=gap)


class Scroll(ScrollView):
    """A scrolling list. It takes touches only when there is something to scroll, so taps answer at once."""

    def __init__(self, content: Any) -> None:
        bar = theme.faded(theme.MIST, 0.55)
        super().__init__(
            do_scroll_x=False,
            effect_cls=ScrollEffect,
            bar_width=u(4),
            bar_color=bar,
            bar_inactive_color=bar,
            scroll_wheel_distance=u(60),
            size=(0, 0),
        )
        self.content = content
        self.add_widget(content)
        at_least(self, 2 * theme.TARGET)

    def update_from_scroll(self, *changed: object) -> None:
        super().update_from_scroll(*changed)
        self.g_translate.xy = tuple(map(round, self.g_translate.xy))  # half a pixel would blur the text

    @property
    def overflows(self) -> bool:
        return bool(self.content.height > self.height + 1)

    def on_touch_down(self, touch: Any) -> bool:
        if not self.collide_point(*touch.pos):  # Kivy would offer it to a list inside that is out of view
            return False
        return bool(super().on_touch_down(touch) if self.overflows else self.simulate_touch_down(touch))

    def on_scroll_start(self, touch: Any, check_children: bool = True) -> bool:
        """Leaves the swipe to the list round this one, unless this one has more to show."""
        return self.overflows and bool(super().on_scroll_start(touch, check_children))

    def on_scroll_move(self, touch: Any) -> bool:
        """Past its end, a swipe moves the list round this one. Kivy does that only for lists that bounce."""
        if self._touch is touch and (self.scroll_y <= 0 if touch.dy > 0 else self.scroll_y >= 1):
            outer = self.parent
            while isinstance(outer, Widget) and not (isinstance(outer, Scroll) and outer.overflows):
                outer = outer.parent
            if isinstance(outer, Scroll):
                moved = outer.scroll_y - outer.convert_distance_to_scroll(0, touch.dy)[1]
                outer.scroll_y = min(1, max(0, moved))
        return bool(super().on_scroll_move(touch))


def scroll(*children: Any, gap: float = 10, tallest: float | None = None) -> Scroll:
    """A scrolling column. `tallest`, in pixels, is for one whose box grows with its content up to that."""
    content = stack(*children, gap=gap)
    view = Scroll(content)

    def leave_room_for_bar(*_changed: object) -> None:
        # A box that grows lags behind its content. Going by its height, the words would rewrap for ever.
        overflows = content.height > (tallest or view.height) + 1
        content.padding = [0, 0, u(10) if overflows else 0, 0]

    content.fbind("height", leave_room_for_bar)
    view.fbind("height", leave_room_for_bar)
    return view


def squeezed(box: Any) -> Any:
    """Returns a box that takes the room that there is, and in a cramped window scrolls if it needs more."""
    return Scroll(box) if theme.cramped else box


def show_alone(box: Any, child: Any) -> None:
    """Makes a widget the box's only child, wherever it was before."""
    if child.parent is not box:
        if child.parent:
            child.parent.remove_widget(child)
        fill(box, [child])
