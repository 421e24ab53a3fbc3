"""The story of the round that has just been scored."""

from collections.abc import Sequence
from typing import Any

from kibitz.i18n import _
from kibitz.journal import Move
from kibitz.presenter.uno import recap as presenter
from kibitz.rules.cards import Card
from kibitz.rules.uno import State
from kibitz.ui import theme
from kibitz.ui.kit.layout import column, grid, hugging, row, share
from kibitz.ui.kit.paint import backed, bird, card, icon
from kibitz.ui.kit.text import Text, paragraph
from kibitz.ui.theme import u

MOST_SHOWN = 20


def fact(mark: Any, text: str) -> Any:
    return hugging(row(mark, paragraph(text, 18, theme.CREAM), gap=12))


def recap(moves: Sequence[Move[State]]) -> Any:
    """The round's recap, filling the room that it is given."""
    told = presenter.recap(moves)
    figures = row(*(_figure(*figure) for figure in told.figures)) if told.figures else None
    if figures:
        figures.size_hint_max_y = u(120)
    facts = [fact(icon(mark, 24, theme.MIST), text) for mark, text in told.stories[:2]]
    return column(
        figures, *facts, share(_leftovers(told.cards) if told.cards else bird("crowned"), 1.6), gap=8
    )


def _figure(count: str, what: str) -> Any:
    number = share(Text(count, 40, bold=True, align="centre"), 1.7)
    return backed(column(number, Text(what, 16, theme.MIST, align="centre"), pad=4, gap=0), theme.NIGHT, 14)


def _leftovers(cards: Sequence[Card]) -> Any:
    cells: list[Any] = [card(name) for name in cards]
    if len(cells) > MOST_SHOWN:
        more = _("and {count} more").format(count=len(cells) - MOST_SHOWN + 1)
        cells[MOST_SHOWN - 1 :] = [Text(more, 15, theme.MIST, lines=3)]
    return grid(cells, len(cells) if len(cells) <= 10 else -(-len(cells) // 2), gap=4)
