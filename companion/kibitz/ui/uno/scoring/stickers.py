"""The score sheet of a game for stickers."""

from typing import Any

from kibitz.presenter.format import number
from kibitz.rules import uno
from kibitz.rules.uno import State
from kibitz.ui import theme
from kibitz.ui.art import pictures
from kibitz.ui.kit.buttons import badge
from kibitz.ui.kit.layout import column, row, scroll, sized, space
from kibitz.ui.kit.paint import Picture, backed, icon
from kibitz.ui.kit.text import Text

MOST_SHOWN = 8


def sticker_sheet(state: State, roomy: bool) -> Any:
    """A line a player, with a place for each sticker that would fill it."""
    scores, size = (
        state.scores(),
        76 if roomy and len(state.sheet) <= 3 else 48 if len(state.sheet) <= 5 else 36,
    )
    ranked = sorted(state.sheet, key=lambda name: (name != state.winner, -scores[name]))
    return scroll(*(_line(state, name, size) for name in ranked), gap=6)


def _line(state: State, name: str, size: float) -> Any:
    won, seat = state.stars()[name], state.sheet.index(name)
    ground, ink = (theme.CREAM, theme.INK) if name == state.winner else (theme.RAISED, theme.CREAM)
    champions, jesters = uno.titles(state)
    head = row(
        badge(name, seat, 28),
        Text(name, 19, ink, bold=True),
        icon("crown", 28, theme.ACCENT if ground is theme.CREAM else theme.GOLD)
        if name in champions
        else None,
        icon("jester", 28, ink) if name in jesters else None,
        Text(number(state.scores()[name]), 23, ink, bold=True).snug(),
        gap=8,
        height=30,
    )
    places = min(MOST_SHOWN, max(won, state.goal))
    stickers = [Picture(pictures.sticker, str(seat + place), most=size) for place in range(min(won, places))]
    empty = [Picture(pictures.sticker, "empty", most=size) for _place in range(places - len(stickers))]
    line = row(*stickers, *empty, *(space() for _place in range(5 - places)), gap=4, height=size)
    return backed(sized(column(head, line, pad=(10, 6), gap=2), height=size + 44), ground, 14)
