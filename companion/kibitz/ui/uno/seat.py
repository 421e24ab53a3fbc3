"""One player's place at the table: their name, their hand and their score."""

from typing import Any

from PIL import Image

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

    def show(self, view: SeatView) -> None:
        if view == self.view:
            return
        self.view = view
        ink, faint = (theme.INK, theme.SLATE) if view.lit else (theme.CREAM, theme.MIST)
        self.set_colour(theme.CREAM if view.lit else theme.PANEL)
        small = self.width < u(150)
        mark = None if small else player_badge(view.name, view.number, 26)
        name = row(mark, Text(view.name, 23, ink, bold=True, lines=2), gap=7)
        count = Text(view.hand, 36 if view.count and not small else 24, ink, bold=True).snug()
        score = Text(view.score, 14 if small else 18, faint, bold=True, align="right").snug()
        crowded = view.tag and self.width < u(230)
        colour = theme.ACCENT if view.lit else player_colour(view.name, view.number)
        backs = Picture(_hand, str(view.count or ""), 10, colour)
        hand = row(count, backs, None if crowded else score, _tag(view), gap=2 if small else 7)
        hand.padding = [u(3), 0, 0, 0]
        fill(self, [name, share(hand, 1.1)])


def _tag(view: SeatView) -> Any:
    if not view.tag:
        return None
    word = Text(view.tag, 19, theme.INK, bold=True, align="centre")
    ground = theme.MIST if view.tag_mood is Mood.PLAIN else MOOD_COLOURS[view.tag_mood]
    return backed(sized(row(word, pad=(4, 0)), 60, 32), ground, 16)
