"""One player's place, to correct; and the Power cards in full."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from kibitz.i18n import _
from kibitz.presenter.something_wild.narration import figure_title
from kibitz.rules import events as ev
from kibitz.rules.cards import Card
from kibitz.rules.something_wild import State
from kibitz.session.corrections import card_of
from kibitz.ui.kit.buttons import Action, Tap, primary
from kibitz.ui.kit.layout import grid
from kibitz.ui.kit.text import heading, paragraph
from kibitz.ui.something_wild.pieces import power_tile
from kibitz.ui.table.base import TableScreen, TableSheet
from kibitz.ui.table.seat_sheet import SeatSheet


def edit_card(table: TableScreen, card: Card, owner: str | None = None) -> None:
    """Opens the move that brought this card; or its owner's place, if no move of theirs did."""
    moves = (move for move in reversed(table.snapshot.replay.moves) if card_of(move.event) == card)
    if move := next((move for move in moves if getattr(move.event, "player", None) == owner), None):
        table.edit_move(move)
    elif owner:
        table.shell.open(WildSeatSheet(table, owner))


class Powers(TableSheet):
    def build(self) -> Any:
        state: State = self.state
        parts = []
        for name, figure, holder in zip(state.centre, state.edition.figures, state.holders, strict=True):
            where = _("{figure}: with {player}") if holder else _("{figure}: in the middle")
            parts.append(heading(where.format(figure=figure_title(figure), player=holder), 17))
            if name:
                parts.append(power_tile(state, name, self.leaving(partial(edit_card, self.table, name))))
        return self.panel(_("In the middle"), *parts, foot=primary(_("Done"), self.close), width=640)


class WildSeatSheet(SeatSheet):
    def holdings(self) -> Iterable[Any]:
        state: State = self.state
        cards = state.table_of(self.player)
        yield from (power_tile(state, power) for power in state.won_by(self.player))
        yield paragraph(
            _("Tap a card that isn’t really there.") if cards else _("No cards in front of them."), 16
        )
        buttons = (
            Tap(
                f"Remove {name}",
                partial(self._set, *cards[:place], *cards[place + 1 :]),
                self.table.card_picture(name),
                pad=4,
            )
            for place, name in enumerate(cards)
        )
        yield grid(buttons, 5 if self.shell.narrow else 6, 108, 6)

    def moves(self) -> Iterable[tuple[str, Action]]:
        state: State = self.state
        cards = state.table_of(self.player)
        yield (
            _("Add a card"),
            partial(self.table.pick_card, _("Which card is missing?"), partial(self._set, *cards)),
        )
        for figure, holder in zip(state.edition.figures, state.holders, strict=True):
            if holder != self.player:
                given = ev.SetFigure(self.player, figure if len(state.holders) > 1 else None)
                yield (
                    _("They have {figure}").format(figure=figure_title(figure)),
                    partial(self.table.tell, given),
                )

    def _set(self, *cards: Card) -> None:
        self.table.tell(ev.SetTable(self.player, cards))
