"""The base of the host's own pages and sheets that build their widgets themselves."""

from collections.abc import Iterator, Sequence
from typing import Any

from kibitz.presenter.pages.navigator import Layer
from kibitz.ui import theme
from kibitz.ui.kit.buttons import icon_button
from kibitz.ui.kit.layout import Scroll, centred, column, row, sized, stack
from kibitz.ui.kit.paint import backed, bird
from kibitz.ui.kit.text import Text, heading
from kibitz.ui.parts.drawn import SHADE, PageWidget, panel
from kibitz.ui.shell import Shell


class Page(Layer, PageWidget):
    def __init__(self, shell: Shell) -> None:
        Layer.__init__(self, shell)
        PageWidget.__init__(self)
        self.shell = shell

    def build(self) -> Any:
        raise NotImplementedError

    def rebuild(self, keep_place: bool = True) -> None:
        scrolled = [view.scrolled for view in self._scrolls()]
        self.clear_widgets()
        self.add_widget(self.build())
        if keep_place:
            for view, distance in zip(self._scrolls(), scrolled, strict=False):
                view.hold(distance)

    def _scrolls(self) -> Iterator[Scroll]:
        return (widget for widget in self.walk(restrict=True) if isinstance(widget, Scroll))

    def split(self, *parts: Any, gap: float = 16) -> Any:
        """The parts side by side in landscape, and one above the other in portrait."""
        return (row if self.shell.wide else column)(*parts, gap=gap)

    def framed(self, title: str, *body: Any, tools: Sequence[Any] = ()) -> Any:
        bar = row(
            icon_button("Back", "back", self.back), Text(title, 26, bold=True), *tools, height=48, gap=12
        )
        return column(bar, *body, pad=16, gap=12)


class Sheet(Page):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        backed(self, SHADE, 0)

    def panel(self, title: str, *body: Any, foot: Any = None, width: float = 560, tall: bool = False) -> Any:
        return panel(self.shell, Text(title, 23, bold=True, lines=2), self.back, body, foot, width, tall)

    def on_touch_down(self, touch: Any) -> bool:
        super().on_touch_down(touch)
        return True  # nothing under a sheet can be tapped


def waiting_bird(words: str, mood: str = "awake") -> Any:
    """The mascot with a few words, for a place that is still empty."""
    return centred(stack(sized(bird(mood), height=140), heading(words, 20, theme.MIST, "centre")))
