"""Saying how the table stands, when the moves that led there are lost."""

from collections.abc import Callable
from functools import partial
from typing import Any

from kibitz.i18n import _
from kibitz.presenter.format import card_title
from kibitz.presenter.values import ConfirmTable
from kibitz.rules import events as ev
from kibitz.rules.cards import Card, colour_of, is_wild
from kibitz.rules.uno import State
from kibitz.session.uno.corrections import table_corrections
from kibitz.ui import theme
from kibitz.ui.kit.buttons import primary, segments, stepper, tile
from kibitz.ui.kit.layout import grid, row, scroll, sized, stack
from kibitz.ui.kit.paint import card, icon
from kibitz.ui.kit.text import paragraph
from kibitz.ui.pages import Sheet
from kibitz.ui.players.choosing import PickPlayer
from kibitz.ui.shell import Shell
from kibitz.ui.table.base import TableScreen, TableSheet
from kibitz.ui.table.keypad import colour_button

MOST_CARDS = 99


class PickColour(Sheet):
    def __init__(self, shell: Shell, state: State, choose: Callable[[str], object]) -> None:
        super().__init__(shell)
        self._colours, self._choose = state.colours, choose

    def build(self) -> Any:
        buttons = [
            colour_button(name, self.leaving(partial(self._choose, name)), named=True)
            for name in self._colours
        ]
        return self.panel(_("Which colour is it?"), grid(buttons, 2, 140), width=440)


class SetTableSheet(TableSheet):
    """Lets the players set the top card, turn, direction and counts.

    Starts from the best guess. Play may go on meanwhile, so counts are kept as differences from it.
    """

    def __init__(self, table: TableScreen) -> None:
        super().__init__(table)
        self._extra: dict[str, int] = {}
        self._said: dict[str, Any] = {}
        self._said_at = self.state.discards

    def _values(self) -> dict[str, Any]:
        state: State = self.state
        if self._said_at != state.discards:  # a later card has overtaken what was said about the pile
            self._said_at, self._said = state.discards, {}
        counts = {name: max(1, state.hand(name) + self._extra.get(name, 0)) for name in state.playing}
        guess = {
            "top": state.top,
            "colour": state.colour,
            "clockwise": state.clockwise,
            "turn": state.turn or state.due,
        }
        return guess | self._said | {"counts": counts}

    def _say(self, **values: Any) -> None:
        self.change(_said=self._said | values)

    def build(self) -> Any:
        shell, state, now = self.shell, self.state, self._values()
        top: Card | None = now["top"]
        pick_turn = PickPlayer(
            shell, _("Whose turn?"), state.sheet, lambda name: self._say(turn=name), state.playing
        )
        more = partial(icon, "next", 20, theme.MIST)
        colours = (
            colour_button(name, partial(self._say, colour=name), lit=name == now["colour"])
            for name in state.colours
        )
        pile = stack(
            tile(_("Whose turn"), now["turn"], partial(shell.open, pick_turn), "person", after=more()),
            tile(
                _("Top card"),
                card_title(top) if top else _("Tap to choose"),
                partial(self.table.pick_card, _("The top card"), self._top),
                sized(card(top or "back", 34), height=51),
                after=more(),
            ),
            row(*colours, height=52, gap=6) if top and is_wild(top) else None,
            segments(
                {True: _("Clockwise"), False: _("Counterclockwise")},
                now["clockwise"],
                lambda way: self._say(clockwise=way),
            ),
            paragraph(_("This is my best guess. Change what is wrong. The scores stay as they are."), 15),
            gap=8,
        )
        hands = [
            stepper(name, "", count, 1, MOST_CARDS, partial(self._count, name))
            for name, count in now["counts"].items()
        ]
        return self.panel(
            _("How does the table stand?"),
            self.split(scroll(pile) if shell.wide else pile, scroll(*hands, gap=6)),
            foot=primary(_("That’s the table"), self.leaving(self._save) if top else None, "check"),
            width=880,
            tall=True,
        )

    def _top(self, name: Card) -> None:
        self._say(top=name, colour=colour_of(name) or self._values()["colour"])

    def _count(self, name: str, count: int) -> None:
        self.change(_extra={**self._extra, name: count - self.state.hand(name)})

    def _save(self) -> None:
        state, now = self.state, self._values()
        # A first card that was passed over is on top without standing.
        stands = [] if state.card_stood or now["top"] != state.top else [ev.SetTop(now["top"])]
        self.table.act(ConfirmTable((*stands, *table_corrections(state, **now))))
