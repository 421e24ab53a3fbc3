"""One player's place at the table, to correct."""

from collections.abc import Iterable
from functools import partial

from kibitz.i18n import _
from kibitz.presenter.context import playing
from kibitz.presenter.pages.kit import grid, primary, sheet
from kibitz.presenter.pages.parts import Action, Button, PageView, Part
from kibitz.presenter.pages.table.page import GamePage, TableSheet
from kibitz.rules import events as ev


class SeatSheet(TableSheet):
    """The sheet for one player. A game adds what the player holds, and its own moves and options."""

    def __init__(self, table: GamePage, player: str) -> None:
        self.player = player
        super().__init__(table)

    def holdings(self) -> Iterable[Part]:
        return ()

    def moves(self) -> Iterable[tuple[str, Action]]:
        return ()

    def options(self) -> Iterable[Part]:
        return ()

    def may_move(self) -> bool:
        return self.state.turn is not None

    def logs(self, event: ev.Event) -> Action:
        """An action that closes the sheet and logs the event."""
        return self.leaving(partial(self.table.tell, event))

    def describe(self) -> PageView:
        moves = [
            (_("Played a card"), self.leaving(self._pick_card)),
            (_("It’s their turn"), self.logs(ev.SetTurn(self.player))),
            *self.moves(),
        ]
        buttons = grid((Button(title, action) for title, action in moves), 2, 52) if self.may_move() else None
        return sheet(
            self.player,
            *self.holdings(),
            buttons,
            *self.options(),
            foot=[primary(_("Done"), self.close)],
            width=600,
        )

    def _pick_card(self) -> None:
        table, player = self.table, self.player
        title = _("What did {player} play?").format(player=player)
        table.pick_card(title, lambda card: table.act(playing(table.snapshot, player, card)))
