"""The table as Kibitz has it: the middle, and the cards in front of each player."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any

from kibitz.i18n import _
from kibitz.presenter.format import colour_name
from kibitz.presenter.pages.something_wild.corrections import Powers, edit_card
from kibitz.presenter.something_wild.narration import figure_title, power_title
from kibitz.presenter.values import SeatView, SheetName
from kibitz.rules.cards import colour_of
from kibitz.rules.something_wild import State
from kibitz.rules.something_wild.state import TABLE_LIMIT
from kibitz.ui import theme
from kibitz.ui.kit.buttons import Tap, player_badge
from kibitz.ui.kit.layout import at_least, centred, column, fill, row, share, sized, space, squeezed
from kibitz.ui.kit.paint import backed, card, icon
from kibitz.ui.kit.text import Text, paragraph
from kibitz.ui.something_wild.pieces import figure_chip, named_card, prize
from kibitz.ui.table.options import suit_colours
from kibitz.ui.table.page import TableScreen
from kibitz.ui.theme import u

MOST_SHOWN = 8
"""Cards in a row. A turn can hardly bring more, and each must stay wide enough to tap."""


class Board:
    """The players' cards and the centre of the table.

    Each part is rebuilt only when what it shows has changed.
    """

    def __init__(self, table: TableScreen) -> None:
        self._table = table
        self._narrow = table.shell.narrow or theme.cramped
        names = "middle", *(f"seat {name}" for name in table.snapshot.state.players)
        self._parts = {name: column() for name in names}
        self._shown: dict[str, Hashable] = {}
        self.widget = squeezed(column(*self._parts.values(), gap=8))

    def show(self) -> None:
        state = self._table.snapshot.state
        sized(
            self._parts["middle"],
            height=104 if len(state.players) > 2 and not self._narrow else 150 if theme.cramped else 128,
        )
        self._part("middle", (state.centre, state.holders, state.discards[-3:], state.rules), self._middle)
        for seat in self._table.view.seats:
            self._part(f"seat {seat.name}", seat, partial(self._seat, seat))

    def _part(self, name: str, showing: Hashable, build: Callable[[], Any]) -> None:
        if self._shown.get(name) != showing:
            self._shown[name] = showing
            fill(self._parts[name], [build()])

    def _middle(self) -> Any:
        state = self._table.snapshot.state
        top = state.discards[:-4:-1]
        cards = [share(card(name), 1.2 if place == 0 else 1) for place, name in enumerate(top)]
        pile = row(*cards, *(space() for _place in range(3 - len(top))), gap=5)
        discards = column(
            paragraph(_("Discards, top first") if top else _("Discards"), 13),
            pile if top else Text(_("None yet"), 16, theme.MIST, align="centre"),
            pad=(10, 6),
            gap=2,
            width=120 if self._narrow else 172,
        )
        powers = self._power(state) if len(state.centre) == 1 else self._powers(state)
        return row(powers, backed(discards, theme.PANEL, 18), gap=8)

    def _power(self, state: State) -> Any:
        if state.centre[0] is None:
            waiting = Text(_("Turn up the next Power card"), 18, theme.MIST, align="centre")
            return backed(row(waiting, pad=12), theme.PANEL, 18)
        power = state.edition.powers[state.centre[0]]
        ground, ink = suit_colours(power.colour)
        figure = state.edition.figures[0]
        title = row(
            icon(power.colour or "", 20, ink),
            Text(power_title(power), 20, ink, bold=True, lines=2),
            None if state.figure else figure_chip(figure),
            gap=8,
            height=30,
        )
        takes = paragraph(
            _("A {colour} card takes {figure}.").format(
                colour=colour_name(power.colour or ""), figure=figure_title(figure)
            ),
            13,
            ink,
        )
        words = column(title, Text(power.describe(state.rules), 17, ink, lines=4), takes, gap=0)
        edit = partial(edit_card, self._table.table, power.name)
        return Tap("Centre power", edit, words, colour=ground, radius=18, pad=(14, 7))

    def _powers(self, state: State) -> Any:
        """Combined sets: a line for each of the first few, and all of them a tap away."""
        lines = []
        for name, figure, holder in list(
            zip(state.centre, state.edition.figures, state.holders, strict=True)
        )[:3]:
            power = state.edition.powers.get(name or "")
            ground, ink = suit_colours(power.colour) if power else (theme.RAISED, theme.MIST)
            words = Text(power.describe(state.rules) if power else _("To be turned up"), 15, ink, lines=2)
            mark = icon(power.colour or "", 16, ink) if power else None
            line = row(mark, words, None if holder else figure_chip(figure), pad=(8, 0), gap=6)
            lines.append(backed(line, ground, 12))
        every = partial(self._table.shell.open, Powers(self._table.table))
        more = icon("next", 20, theme.MIST) if len(state.centre) > 3 else None
        return Tap("Centre powers", every, column(*lines, gap=4), more, colour=theme.CLEAR, gap=2)

    def _seat(self, view: SeatView) -> Any:
        table, state = self._table, self._table.snapshot.state
        name, figures, due = view.name, view.figures, view.lit
        roomy, cards = len(state.players) == 2 and not theme.cramped, view.cards[-MOST_SHOWN:]
        to_win = state.rules.powers_to_win - len(view.powers)
        prizes = [prize(colour) for colour in (*map(colour_of, view.powers), *[None] * to_win)]
        who = [
            player_badge(name, view.number, 32 if roomy else 26),
            Text(name, 20, theme.GOLD if due else theme.CREAM, bold=True, lines=1 if roomy else 2),
        ]
        chip = figure_chip(figures[0], len(figures)) if figures else None
        slots = max(TABLE_LIMIT, len(cards))
        faces = [
            Tap(
                f"{name}’s {face}",
                partial(edit_card, table.table, face, name),
                named_card(state.edition, face, 1 if len(state.players) > 3 else 2),
                colour=theme.CLEAR,
                pad=(0, 2) if state.edition.character(face) else (5, 8),
            )
            for face in cards
        ]
        laid = row(*faces, *(_empty_place() for _place in range(slots - len(cards))), gap=0)
        open_seat = table.opener(SheetName.SEAT, player=name)
        if roomy:
            head = Tap(name, open_seat, *who, chip, *prizes, colour=theme.CLEAR, pad=(6, 0), gap=6)
            seat = column(sized(head, height=48), laid, pad=(8, 4), gap=0)
        else:
            marks = row(*prizes, space(), chip, gap=2, height=42)
            player = sized(column(at_least(row(*who, gap=6), 26), marks, gap=0), 180)
            head = Tap(name, open_seat, player, colour=theme.CLEAR, pad=(4, 5), gap=4)
            if self._narrow:  # the cards are too small to tap, so the whole seat is one button
                spare = (space() for _place in range(slots - len(cards)))
                head.add_widget(row(*map(card, cards), *spare, gap=2))
                seat = row(head, pad=(6, 2))
            else:
                seat = row(sized(head, 188), laid, pad=(6, 2), gap=4)
        return backed(seat, theme.RAISED if due else theme.PANEL, 18)


def _empty_place() -> Any:
    place = backed(space(), theme.faded(theme.NIGHT, 0.3), 8)
    place.size_hint, place.size_hint_max = (0.55, 0.66), (u(60), u(90))
    return centred(place)
