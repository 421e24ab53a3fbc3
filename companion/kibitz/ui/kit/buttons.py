"""Everything that can be tapped."""

from collections.abc import Callable
from typing import Any

from kivy.uix.behaviors import ButtonBehavior

from kibitz.presenter.pages import kit
from kibitz.presenter.pages.parts import Badge
from kibitz.ui import theme
from kibitz.ui.art.avatars import avatar
from kibitz.ui.kit.layout import FlexBox, Padding, column, fill, share, sized, stack
from kibitz.ui.kit.paint import Backing, Picture, backed, icon
from kibitz.ui.kit.text import Text, paragraph, width_of
from kibitz.ui.theme import Rgba, u

Action = Callable[[], object]


class Tap(ButtonBehavior, FlexBox):
    """A panel that acts when tapped. `label` names it, whatever it shows. With no action it is dimmed."""

    def __init__(
        self,
        label: str,
        action: Action | None,
        *children: Any,
        colour: Rgba = theme.RAISED,
        radius: float = 14,
        pad: Padding = 0,
        gap: float = 10,
    ) -> None:
        padding = [u(side) for side in (pad if isinstance(pad, tuple) else (pad, pad))]
        super().__init__(padding=padding, spacing=u(gap), size=(0, 0))
        self.label, self._colour = label, colour
        self.key = label
        """The id of the part that it draws."""
        self._backing = Backing(self, colour, radius)
        self.set_action(action)
        fill(self, children)

    def apply_class_lang_rules(self, *_arguments: object, **_options: object) -> None:
        """Applies none, or Kivy would give its stock look to any class that is called Button."""

    def set_action(self, action: Action | None) -> None:
        self.action = action
        self.opacity = 1 if action else 0.35

    def set_colour(self, colour: Rgba) -> None:
        self._colour = self._backing.colour.rgba = colour

    def on_state(self, _tap: object, state: str) -> None:
        pressed = theme.mixed(self._colour, theme.MIST, 0.35)
        self._backing.colour.rgba = pressed if state == "down" and self.action else self._colour

    def on_release(self) -> None:
        if self.action:
            self.action()


class Button(Tap):
    def __init__(
        self,
        label: str,
        action: Action | None,
        symbol: str = "",
        colour: Rgba = theme.RAISED,
        height: float | None = 52,
        size: float = 18,
    ) -> None:
        ink = theme.ink_on(colour)
        self._text = Text(label, size, ink, bold=True, align="centre", lines=2)
        self._beside = u(size + 4) + u(8) if symbol else 0
        mark = icon(symbol, size + 4, ink) if symbol else None
        super().__init__(label, action, mark, self._text, colour=colour, pad=(10, 2), gap=8)
        sized(self, height=height)
        self.fbind("width", self._centre)

    def _needs(self) -> int:
        return width_of(self.label, self._text.font_size, True) + self._beside + 2

    def _centre(self, *_changed: object) -> None:
        side = max(u(8), (self.width - self._needs()) // 2)
        self.padding = [side, u(2)]

    def snug(self) -> "Button":
        self.size_hint_x, self.width = None, self._needs() + u(40)
        return self


def icon_button(label: str, symbol: str, action: Action | None, colour: Rgba = theme.PANEL) -> Tap:
    button = Tap(label, action, icon(symbol, 24, theme.ink_on(colour)), colour=colour, pad=12, radius=24)
    sized(button, theme.TARGET, theme.TARGET)
    return button


def tile(
    title: str, detail: str, action: Action | None, mark: Any = None, chosen: bool = False, after: Any = None
) -> Tap:
    """A button with a title and a line of detail. It grows to hold its words."""
    ink, faint = (theme.INK, theme.SLATE) if chosen else (theme.CREAM, theme.MIST)
    if isinstance(mark, str):
        mark = icon(mark, 28, theme.ACCENT if chosen else theme.MIST)
    words = stack(
        Text(title, 18, ink, bold=True, lines=0), paragraph(detail, 14.5, faint) if detail else None, gap=2
    )
    colour = theme.CREAM if chosen else theme.RAISED
    tap = Tap(title, action, mark, words, after, colour=colour, pad=(14, 9), gap=12)
    tap.size_hint_y, tap.height = None, u(56)
    words.fbind("height", lambda _, height: setattr(tap, "height", max(u(56), height + u(18))))
    return tap


def choice(title: str, detail: str, action: Action, symbol: str, chosen: bool = False) -> Tap:
    """A large answer to a prompt. It takes the room that it is given, and its words shrink to suit."""
    ink, faint = (theme.INK, theme.SLATE) if chosen else (theme.CREAM, theme.MIST)
    first = Text(title, 22, ink, bold=True, lines=2 if detail else 3)
    second = Text(detail, 15.5, faint, lines=4)
    first.lift, second.lift = -bool(detail), 1
    words = column(first, share(second, 1.05 if len(detail) < 40 else 1.7) if detail else None, gap=0)
    mark = icon(symbol, 28, theme.ACCENT if chosen else theme.MIST)
    return Tap(title, action, mark, words, colour=theme.CREAM if chosen else theme.RAISED, pad=(12, 6))


def player_colour(name: str, seat: int) -> Rgba:
    return theme.TINTS[kit.seat_tint(name, seat)]


def badge(part: Badge) -> Any:
    size = part.size
    if part.avatar:
        mark = Picture(avatar, part.avatar, colour=theme.INK, most=size * 0.7)
    else:
        mark = Text(part.initial, size * 0.52 / theme.text_scale, theme.INK, bold=True, align="centre")
    return backed(sized(column(mark), size, size), theme.TINTS[part.tint], size / 2)


def player_badge(name: str, seat: int, size: int) -> Any:
    return badge(kit.badge(name, seat, size))


def player_button(name: str, seat: int, action: Action) -> Tap:
    return Tap(
        name, action, player_badge(name, seat, 32), Text(name, 18, bold=True, lines=2), pad=(10, 3), gap=8
    )
