"""One player's place at the table: their name, their hand and their score."""

from typing import Any

from PIL import Image

from kibitz.presenter.pages import kit
from kibitz.presenter.values import Mood, SeatView
from kibitz.ui import theme
from kibitz.ui.art import pictures
from kibitz.ui.kit.buttons import Action, player_badge, player_colour
from kibitz.ui.kit.layout import fill, row, share, sized
from kibitz.ui.kit.paint import Picture, backed
from kibitz.ui.kit.text import MOOD_COLOURS, Text
from kibitz.ui.theme import u
from kibitz.ui.uno.seat_layout import Turned


def _hand(count: str, width: int) -> Image.Image:
    return pictures.hand(int(count), width, u(28))


class Seat(Turned):
    def __init__(self, name: str, action: Action) -> None:
        super().__init__(name, action, radius=18, pad=(5, 3) if theme.cramped else (10, 6), gap=0)
        self.orientation = "vertical"
        self.view: SeatView | None = None
        self._built_for: object = None

    def show(self, view: SeatView) -> None:
        """Shows the view. Most moves change only words and colours, which needs no new widget."""
        if view == self.view:
            return
        self.view = view
        small, crowded = self.width < u(150), bool(view.tag) and self.width < u(230)
        badge = kit.badge(view.name, view.number, 26)
        shape = small, crowded, bool(view.count), view.tag, view.tag_mood, badge
        if shape != self._built_for:
            self._built_for = shape
            self._build(view, small, crowded)
        ink, faint = (theme.INK, theme.SLATE) if view.lit else (theme.CREAM, theme.MIST)
        self.set_colour(theme.CREAM if view.lit else theme.PANEL)
        self._name.colour = self._count.colour = ink
        self._count.text, self._score.text, self._score.colour = view.hand, view.score, faint
        self._count.snug()
        self._score.snug()
        self._backs.name = str(view.count or "")
        self._backs.colour = theme.ACCENT if view.lit else player_colour(view.name, view.number)

    def _build(self, view: SeatView, small: bool, crowded: bool) -> None:
        self._name = Text(view.name, 23, bold=True, lines=2)
        self._count = Text("", 36 if view.count and not small else 24, bold=True)
        self._score = Text("", 14 if small else 18, bold=True, align="right")
        self._backs = Picture(_hand, "", 10)
        name = row(None if small else player_badge(view.name, view.number, 26), self._name, gap=7)
        hand = row(
            self._count, self._backs, None if crowded else self._score, _tag(view), gap=2 if small else 7
        )
        hand.padding = [u(3), 0, 0, 0]
        fill(self, [name, share(hand, 1.1)])


def _tag(view: SeatView) -> Any:
    if not view.tag:
        return None
    word = Text(view.tag, 19, theme.INK, bold=True, align="centre")
    ground = theme.MIST if view.tag_mood is Mood.PLAIN else MOOD_COLOURS[view.tag_mood]
    return backed(sized(row(word, pad=(4, 0)), 60, 32), ground, 16)
