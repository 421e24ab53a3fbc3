"""Saying how the table stands, when the moves that led there are lost."""

from collections.abc import Callable
from functools import partial
from typing import Any

from kibitz.i18n import _
from kibitz.presenter.format import card_title
from kibitz.presenter.pages.asking import PickPlayer
from kibitz.presenter.pages.kit import (
    card,
    colour_key,
    grid,
    link,
    note,
    primary,
    scroll,
    sheet,
    split,
    stepper,
    tabs,
)
from kibitz.presenter.pages.navigator import Navigator, Page
from kibitz.presenter.pages.parts import PageView
from kibitz.presenter.pages.table.page import GamePage, TableSheet
from kibitz.presenter.values import ConfirmTable
from kibitz.rules import events as ev
from kibitz.rules.cards import Card, colour_of, is_wild
from kibitz.rules.uno import State
from kibitz.session.uno.corrections import table_corrections

MOST_CARDS = 99


class PickColour(Page):
    def __init__(self, nav: Navigator, state: State, choose: Callable[[str], object]) -> None:
        super().__init__(nav)
        self._colours, self._choose = state.colours, choose

    def describe(self) -> PageView:
        keys = [
            colour_key(name, self.leaving(partial(self._choose, name)), named=True) for name in self._colours
        ]
        return sheet(_("Which colour is it?"), grid(keys, 2, 140), width=440)


class SetTableSheet(TableSheet):
    """Lets the players set the top card, turn, direction and counts.

    Starts from the best guess. Play may go on meanwhile, so counts are kept as differences from it.
    """

    def __init__(self, table: GamePage) -> None:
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

    def describe(self) -> PageView:
        nav, state, now = self.nav, self.state, self._values()
        top: Card | None = now["top"]
        pick_turn = PickPlayer(
            nav, _("Whose turn?"), state.sheet, lambda name: self._say(turn=name), state.playing
        )
        colours = (
            colour_key(name, partial(self._say, colour=name), name == now["colour"]) for name in state.colours
        )
        pick_top = partial(self.table.pick_card, _("The top card"), self._top)
        ways = {True: _("Clockwise"), False: _("Counterclockwise")}
        pile = scroll(
            link(_("Whose turn"), now["turn"], partial(nav.open, pick_turn), "person"),
            link(
                _("Top card"),
                card_title(top) if top else _("Tap to choose"),
                pick_top,
                card(top or "back", 51),
            ),
            grid(colours, 4, 52) if top and is_wild(top) else None,
            tabs(ways, now["clockwise"], lambda way: self._say(clockwise=way)),
            note(_("This is my best guess. Change what is wrong. The scores stay as they are.")),
        )
        hands = [
            stepper(name, "", count, 1, MOST_CARDS, partial(self._count, name))
            for name, count in now["counts"].items()
        ]
        return sheet(
            _("How does the table stand?"),
            split(pile, scroll(*hands, gap=6)),
            foot=[primary(_("That’s the table"), self.leaving(self._save) if top else None, "check")],
            width=880,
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
