"""The Something Wild! table: the board and its dock."""

from typing import Any

from kibitz.rules.cards import Card
from kibitz.rules.something_wild import State
from kibitz.ui import theme
from kibitz.ui.kit.layout import column, fill, show_alone
from kibitz.ui.something_wild.board import Board
from kibitz.ui.something_wild.pieces import named_card
from kibitz.ui.table.dock import Dock
from kibitz.ui.table.page import TableScreen


class WildScreen(TableScreen):
    @property
    def game(self) -> State:
        state: State = self.snapshot.state
        return state

    def reset(self) -> None:
        self._board: Board | None = None

    def draw(self) -> None:
        if self._board is None:
            self._board, self._middle = Board(self), column()
            self._dock = Dock(self, self._middle, 376)
            fill(self.body, [self._dock.widget])
        if self.table.shown.body.parts:
            show_alone(self._middle, self.instead)
        else:
            self._board.show()
            show_alone(self._middle, self._board.widget)
        self._dock.show()

    def card_picture(self, name: Card, picked: bool = False) -> Any:
        return named_card(self.game.edition, name, 2, theme.INK if picked else theme.CREAM)
