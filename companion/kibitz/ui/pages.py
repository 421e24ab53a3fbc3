"""A page fills the window; a sheet lies over it. Both build their widgets afresh from their own fields."""

from collections.abc import Iterator, Sequence
from typing import Any

from kivy.uix.anchorlayout import AnchorLayout

from kibitz.i18n import _
from kibitz.session.session import Snapshot
from kibitz.ui import theme
from kibitz.ui.kit.buttons import Action, Button, icon_button, primary
from kibitz.ui.kit.layout import Scroll, centred, column, row, scroll, sized, stack
from kibitz.ui.kit.paint import backed, bird
from kibitz.ui.kit.text import Text, heading, paragraph
from kibitz.ui.shell import Shell
from kibitz.ui.theme import u

Choices = list[tuple[str, Action]]


class Page(AnchorLayout):
    def __init__(self, shell: Shell) -> None:
        super().__init__()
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

    def change(self, **fields: object) -> None:
        """Sets fields, and shows them."""
        for name, value in fields.items():
            setattr(self, name, value)
        self.rebuild()

    def show(self, snapshot: Snapshot[Any]) -> None:
        """Called with each new snapshot of the game."""

    def back(self) -> bool:
        """Handles the back key or arrow. False leaves it to the system."""
        return False

    def play_again(self) -> None:
        """Called when a browser asks for the same game again. Only a table does anything."""

    def opened(self) -> None:
        """Called once it is on the screen."""

    def closed(self) -> None:
        """Called once it has gone from the screen."""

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
        backed(self, (0.02, 0.02, 0.08, 0.82), 0)

    def back(self) -> bool:
        self.close()
        return True

    def close(self) -> None:
        self.shell.dismiss(self)

    def leaving(self, action: Action) -> Action:
        """An action that closes the sheet first."""

        def act() -> None:
            if self.parent:  # a second tap may already be on its way
                self.close()
                action()

        return act

    def panel(self, title: str, *body: Any, foot: Any = None, width: float = 560, tall: bool = False) -> Any:
        """A titled panel with a close button.

        As high as its body needs, and scrolling past that. A `tall` one's body shares the whole height.
        """
        bar = row(
            Text(title, 23, bold=True, lines=2),
            icon_button("Close", "close", self.back, theme.RAISED),
            height=48,
        )
        most = min(self.shell.height - u(24), u(940))
        rest = u(48) + 2 * u(18) + u(12) + (foot.height + u(12) if foot else 0)
        content = column(*body, gap=12) if tall else scroll(*body, tallest=most - rest)
        panel = backed(
            column(bar, content, foot, pad=(12 if self.shell.narrow else 18, 18), gap=12),
            theme.PANEL,
            24,
            shadow=True,
        )
        panel.size_hint = None, None
        panel.size = min(u(width), self.shell.width - u(24)), most
        if not tall:
            content.content.fbind(
                "height", lambda _content, height: setattr(panel, "height", min(most, height + rest))
            )
        return panel

    def alone(self, *parts: Any) -> Any:
        """A few things in the middle of the screen, with no panel."""
        middle = sized(stack(*parts, gap=18), 1)
        middle.width = min(u(540), self.shell.width - u(32))
        return middle

    def on_touch_down(self, touch: Any) -> bool:
        super().on_touch_down(touch)
        return True  # nothing under a sheet can be tapped


class Message(Sheet):
    """Says something, and offers what to do about it. The last choice is the suggested one."""

    def __init__(
        self, shell: Shell, title: str, text: str, choices: Sequence[tuple[str, Action]] = ()
    ) -> None:
        super().__init__(shell)
        self.title, self.text, self.choices = title, text, choices or [(_("OK"), nothing)]

    def build(self) -> Any:
        *others, (label, action) = self.choices
        buttons = [Button(other, self.leaving(act), height=56) for other, act in others]
        buttons.append(primary(label, self.leaving(action)))
        foot = (
            sized(column(*buttons, gap=8), height=64 * len(buttons) - 8)
            if self.shell.narrow
            else row(*buttons, height=56)
        )
        return self.panel(self.title, paragraph(self.text, 18, theme.CREAM), foot=foot)


def waiting_bird(words: str, mood: str = "awake") -> Any:
    """The mascot with a few words, for a place that is still empty."""
    return centred(stack(sized(bird(mood), height=140), heading(words, 20, theme.MIST, "centre")))


def nothing() -> None:
    """The action of a button that only closes its sheet."""
