"""Lays out the page that is in front for other windows and languages, and finds what is wrong with it."""

import gc
import re
from contextlib import contextmanager
from itertools import combinations
from unittest.mock import patch

from kivy.clock import Clock
from kivy.uix.label import Label

from kibitz import i18n
from kibitz.presenter.pages.table.table import Table
from kibitz.ui import theme
from kibitz.ui.kit.buttons import Tap
from kibitz.ui.kit.layout import Scroll
from kibitz.ui.kit.paint import Picture
from kibitz.ui.kit.text import Text
from kibitz.ui.kit.video import Live
from kibitz.ui.parts.charts import LineChart
from kibitz.ui.parts.drawn import Drawn
from kibitz.ui.shell import Shell
from kibitz.ui.uno.arena import Callout


@contextmanager
def speaking(nav, code):
    """Has the page in front describe itself in a language for a while."""
    page = nav.front
    usual = vars(page).copy()
    i18n.set_language(code)
    page._shown = None
    if isinstance(page, Table):
        page.view = nav.present(page.snapshot, page.view.selection)
    try:
        yield
    finally:
        i18n.set_language(i18n.ENGLISH)
        vars(page).update(usual)


@contextmanager
def nothing_drawn():
    """Widgets still get their places, and words their lines."""

    def _draw(*_arguments):  # Kivy's clock finds a method by its name
        pass

    with patch.object(Text, "_draw", _draw), patch.object(Picture, "_draw", _draw):
        yield


class Resized:
    """The shell as it would be in a window of another size. Really resizing would lay out every page."""

    wide, narrow = Shell.wide, Shell.narrow

    def __init__(self, shell, size):
        self._shell, self.size, (self.width, self.height) = shell, size, size

    def __getattr__(self, name):
        return getattr(self._shell, name)


def _laid_out(shell, size):
    page, window, kind = shell.front, Resized(shell, size), type(shell.widgets[shell.front])
    widget = Drawn(page, window) if kind is Drawn else kind(window, page)
    widget.size = size
    widget.rebuild()
    Clock.tick_draw()
    return widget


def faults_at(shell, size, names):
    """Returns the faults of another widget for the page in front, in a window of that size."""
    theme.fit_window(*size)
    gc.freeze()
    try:
        return list(faults(_laid_out(shell, size), names))
    finally:
        theme.fit_window(*shell.size)
        # Widgets are freed three times as fast while they are still in the processor's cache.
        gc.collect()
        gc.collect()  # Kivy's bindings go only after their widgets
        gc.unfreeze()


def _shown(widget, lists=(), button=False):
    """Yields each button, list and text outside a button, with the lists that it is in."""
    # Taps go through a callout, and the labels of a chart or a picture lie where its data does.
    if not widget.opacity or isinstance(widget, Callout | LineChart | Live):
        return
    if isinstance(widget, Tap | Scroll) or (isinstance(widget, Text) and widget.text and not button):
        yield widget, lists
    for child in widget.children:
        inner = (*lists, widget) if isinstance(widget, Scroll) else lists
        yield from _shown(child, inner, button or isinstance(widget, Tap))


def _edges(widget):
    (x, y), (width, height) = widget.center, widget.size
    if getattr(widget, "facing", 0) % 180:
        width, height = height, width
    return x - width / 2, y - height / 2, x + width / 2, y + height / 2


def _name(widget):
    return repr(getattr(widget, "label", None) or getattr(widget, "text", type(widget).__name__))


def faults(page, names=()):
    """Yields each button that is small, covered or out of reach, and each of the names that is not whole."""
    neighbours = {}
    for widget, lists in _shown(page):
        left, bottom, right, top = edges = _edges(widget)
        room = _edges(lists[-1].content if lists else page)
        neighbours.setdefault(lists, []).append((widget, edges))
        is_touched = widget.overflows if isinstance(widget, Scroll) else isinstance(widget, Tap)
        if is_touched and min(widget.size) < theme.TARGET - 0.01:
            yield f"{_name(widget)} is only {widget.width:.0f} by {widget.height:.0f}"
        if left < room[0] - 1 or bottom < room[1] - 1 or right > room[2] + 1 or top > room[3] + 1:
            yield f"{_name(widget)} is out of view"
    for group in neighbours.values():
        for (one, a), (other, b) in combinations(group, 2):
            if min(a[2], b[2]) - max(a[0], b[0]) > 1 and min(a[3], b[3]) - max(a[1], b[1]) > 1:
                yield f"{_name(one)} and {_name(other)} overlap"
    yield from (
        f"a stock label says {one.text}" for one in page.walk(restrict=True) if isinstance(one, Label)
    )
    for text in _texts(page):
        for name in names:
            if re.search(rf"\b{name}\b", text.text) and not any(name in line for line in text.shown):
                yield f"{name} is not whole in {text.shown}"


def _texts(page):
    found = (widget for widget in page.walk(restrict=True) if isinstance(widget, Text))
    return [text for text in found if text.opacity and text.parent.opacity]


def cut_short(page):
    """The texts that do not fit their boxes even at the smallest size."""
    return [
        one.text for one in _texts(page) if "".join("".join(one.shown).split()) != "".join(one.text.split())
    ]
