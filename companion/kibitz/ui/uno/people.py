"""One player's seat, and who comes and goes."""

from functools import partial
from typing import TYPE_CHECKING, Any

from kibitz.rules import events as ev
from kibitz.rules import uno
from kibitz.rules.cards import spoken
from kibitz.rules.steps import Do
from kibitz.rules.uno import State
from kibitz.session.session import Snapshot
from kibitz.storage.records import LONGEST_NAME
from kibitz.ui.kit.buttons import Button, primary, stepper, switch
from kibitz.ui.kit.fields import Field
from kibitz.ui.kit.layout import grid, row, sized
from kibitz.ui.kit.pages import Message, Sheet, nothing
from kibitz.ui.kit.text import paragraph
from kibitz.ui.screens.players import (
    COACHING,
    PickPlayer,
    player_grid,
    saved_button,
    saved_players,
    welcome,
    with_coaching,
)
from kibitz.ui.uno.corrections import MOST_CARDS
from kibitz.ui.uno.seat import FEW

if TYPE_CHECKING:
    from kibitz.ui.uno.table import UnoTable


class TableSheet(Sheet):
    """A sheet that keeps up with the game."""

    def __init__(self, table: "UnoTable") -> None:
        super().__init__(table.shell)
        self.table = table
        self._shown = self.showing()

    @property
    def state(self) -> State:
        state: State = self.table.snapshot.state
        return state

    def showing(self) -> object:
        """It is built again whenever this changes."""
        return self.state

    def show(self, snapshot: Snapshot[Any]) -> None:
        if self.showing() != self._shown:
            self.change(_shown=self.showing())


class SeatSheet(TableSheet):
    def __init__(self, table: "UnoTable", name: str) -> None:
        self.player, self.revealed = name, False
        super().__init__(table)

    def showing(self) -> object:
        state = self.state
        return state.hand(self.player), state.phase, state.star_cards, self.table.snapshot.settings

    def build(self) -> Any:
        state, table, name = self.state, self.table, self.player
        coached = name not in table.snapshot.settings.uncoached
        parts = []
        if state.turn and name in state.playing:
            if coached or self.revealed or state.hand(name) > FEW:
                parts.append(stepper("Cards in hand", "", state.hand(name), 0, MOST_CARDS, self._recount))
            else:
                parts.append(Button("Show and correct the count", partial(self.change, revealed=True), "eye"))
            moves = [
                ("Played a card", partial(table.pick_card, name)),
                ("Drew a card", partial(table.tell, ev.Draw(name))),
                ("Takes 2 as a penalty", partial(table.tell, ev.Penalty(name, 2))),
                ("It’s their turn", partial(table.tell, ev.SetTurn(name))),
                ("Won the round", partial(table.tell, ev.Wins(name))),
                *(
                    (f"Hands over {spoken(event.card)}", partial(table.tell, event))
                    for event in self._gifts()
                ),
            ]
            parts.append(
                grid([Button(title, self.leaving(action), size=17) for title, action in moves], 2, 52)
            )
        if state.edition.scoring == "stickers":
            parts.append(star_cards(table, name, "Star cards"))
        leave = Button("Leaves the game", self._ask_to_leave, "close", size=17)
        return self.panel(name, *parts, switch("Remind to call UNO", COACHING, coached, self._coach), leave)

    def _recount(self, count: int) -> None:
        self.table.tell(ev.Count(self.player, count))

    def _gifts(self) -> list[ev.Give]:
        state = self.state
        gifts = (
            ev.Give(self.player, card)
            for card in state.deck.kinds
            if Do.GIVE_WHEN_DRAWN in state.effect(card).does
        )
        return [gift for gift in gifts if uno.apply(state, gift)[1] is None]

    def _coach(self, coached: bool) -> None:
        self.shell.change_settings(
            uncoached=with_coaching(self.table.snapshot.settings, self.player, coached).uncoached
        )

    def _ask_to_leave(self) -> None:
        def leave() -> None:
            if self.table.attempt(ev.Leave(self.player)):
                self.shell.dismiss_all()

        text = "Their cards go under the draw pile, and their points stay on the sheet."
        self.shell.open(
            Message(self.shell, f"Is {self.player} leaving?", text, [("No", nothing), ("Yes", leave)])
        )


def star_cards(table: "UnoTable", name: str, title: str) -> Any:
    held = dict(table.snapshot.state.star_cards).get(name, 0)
    return stepper(title, "", held, 0, MOST_CARDS, lambda count: table.tell(ev.StarCards(name, count)))


class StarCardsSheet(TableSheet):
    def build(self) -> Any:
        counts = [star_cards(self.table, name, name) for name in self.state.players]
        return self.panel(
            "Star cards", paragraph("Each is worth a point.", 16), *counts, foot=primary("Done", self.close)
        )


class Players(TableSheet):
    def showing(self) -> object:
        return self.state.players

    def build(self) -> Any:
        shell, state = self.shell, self.state
        seats = player_grid(state.sheet, lambda name: shell.open(SeatSheet(self.table, name)), state.players)
        return self.panel(
            "Players", seats, foot=primary("Someone joins", lambda: shell.open(Joining(self.table)), "plus")
        )


class Joining(Sheet):
    def __init__(self, table: "UnoTable") -> None:
        super().__init__(table.shell)
        self._table = table

    def build(self) -> Any:
        field = Field("Type a name", "", LONGEST_NAME, lambda: self._join(field.text))
        absent = [name for name in saved_players() if name not in self._table.snapshot.state.players]
        return self.panel(
            "Who’s joining?",
            row(field.widget, sized(Button("Add", lambda: self._join(field.text), "plus"), 120), height=52),
            grid([saved_button(name, partial(self._join, name)) for name in absent], 2, 56),
            paragraph("They are dealt in at the next round, with no points.", 16),
        )

    def _join(self, typed: str) -> None:
        state = self._table.snapshot.state
        if name := welcome(self.shell, typed, state.players):
            self.close()

            def sit(after: str) -> None:
                self._table.attempt(ev.Join(name, after))

            self.shell.open(
                PickPlayer(self.shell, f"Who is on {name}’s right?", state.sheet, sit, state.players)
            )
