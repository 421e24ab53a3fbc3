"""One player's seat, and who comes and goes."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from kibitz.i18n import _
from kibitz.presenter.uno.latecomers import joining_note, ways_to_join
from kibitz.presenter.uno.table import is_hidden
from kibitz.rules import events as ev
from kibitz.rules import uno
from kibitz.rules.cards import spoken
from kibitz.rules.steps import Do
from kibitz.storage.records import LONGEST_NAME
from kibitz.ui.kit.buttons import Action, Button, primary, stepper, switch
from kibitz.ui.kit.fields import Field
from kibitz.ui.kit.layout import grid, row, sized
from kibitz.ui.kit.text import paragraph
from kibitz.ui.pages import Choices, Message, Sheet, nothing
from kibitz.ui.players.choosing import (
    COACHING,
    PickPlayer,
    player_grid,
    saved_button,
    saved_players,
    welcome,
    with_coaching,
)
from kibitz.ui.table.base import TableScreen, TableSheet
from kibitz.ui.table.number import NumberSheet
from kibitz.ui.table.seat_sheet import SeatSheet
from kibitz.ui.uno.corrections import MOST_CARDS


class UnoSeatSheet(SeatSheet):
    revealed = False

    def showing(self) -> object:
        state = self.state
        return state.hand(self.player), state.phase, state.star_cards, self.table.snapshot.settings

    def may_move(self) -> bool:
        return super().may_move() and self.player in self.state.playing

    def holdings(self) -> Iterable[Any]:
        if not self.may_move():
            return
        if is_hidden(self.table.snapshot, self.player) and not self.revealed:
            yield Button(_("Show and correct the count"), partial(self.change, revealed=True), "eye")
        else:
            yield stepper(_("Cards in hand"), "", self.state.hand(self.player), 0, MOST_CARDS, self._recount)

    def moves(self) -> Iterable[tuple[str, Action]]:
        yield _("Drew a card"), self.logs(ev.Draw(self.player))
        yield _("Takes 2 as a penalty"), self.logs(ev.Penalty(self.player, 2))
        yield _("Won the round"), self.logs(ev.Wins(self.player))
        for kind in self.state.deck.kinds.values() if self.player in self.state.just_drew else ():
            for step in (step for step in kind.effect.steps if step.do is Do.DRAW_WHEN_DRAWN):
                yield f"{kind.title} +{step.count}", self.logs(ev.Draw(self.player, step.count))
        for gift in self._gifts():
            yield _("Hands over {card}").format(card=spoken(gift.card)), self.logs(gift)

    def options(self) -> Iterable[Any]:
        if self.state.edition.scoring == "stickers":
            yield star_cards(self.table, self.player, _("Star cards"))
        coached = self.player not in self.table.snapshot.settings.uncoached
        yield switch(_("Remind to call UNO"), _(COACHING), coached, self._coach)
        if self.state.keeps_points:
            title = _("{player}’s total").format(player=self.player)
            total = NumberSheet(self.shell, title, self.state.scores()[self.player], self._set_total)
            yield Button(_("Change the total"), partial(self.shell.open, total), "keypad", size=17)
        yield Button(_("Leaves the game"), self._ask_to_leave, "close", size=17)

    def _recount(self, count: int) -> None:
        self.table.tell(ev.Count(self.player, count))

    def _set_total(self, points: int) -> None:
        self.table.attempt(ev.SetScore(self.player, points))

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

        text = _("Their cards go under the draw pile, and their points stay on the sheet.")
        self.shell.open(
            Message(
                self.shell,
                _("Is {player} leaving?").format(player=self.player),
                text,
                [(_("No"), nothing), (_("Yes"), leave)],
            )
        )


def star_cards(table: TableScreen, name: str, title: str) -> Any:
    held = dict(table.snapshot.state.star_cards).get(name, 0)
    return stepper(title, "", held, 0, MOST_CARDS, lambda count: table.tell(ev.StarCards(name, count)))


class StarCardsSheet(TableSheet):
    def build(self) -> Any:
        counts = [star_cards(self.table, name, name) for name in self.state.players]
        return self.panel(
            _("Star cards"),
            paragraph(_("Each is worth a point."), 16),
            *counts,
            foot=primary(_("Done"), self.close),
        )


class Players(TableSheet):
    def showing(self) -> object:
        return self.state.players

    def build(self) -> Any:
        shell, state = self.shell, self.state
        seats = player_grid(
            state.sheet, lambda name: shell.open(UnoSeatSheet(self.table, name)), state.players
        )
        return self.panel(
            _("Players"),
            seats,
            foot=primary(_("Someone joins"), lambda: shell.open(Joining(self.table)), "plus"),
        )


class Joining(Sheet):
    def __init__(self, table: TableScreen) -> None:
        super().__init__(table.shell)
        self._table = table

    def build(self) -> Any:
        field = Field(_("Type a name"), "", LONGEST_NAME, lambda: self._join(field.text))
        absent = [name for name in saved_players() if name not in self._table.snapshot.state.players]
        return self.panel(
            _("Who’s joining?"),
            row(
                field.widget, sized(Button(_("Add"), lambda: self._join(field.text), "plus"), 120), height=52
            ),
            grid([saved_button(name, partial(self._join, name)) for name in absent], 2, 56),
            paragraph(joining_note(self._table.snapshot.state), 16),
        )

    def _join(self, typed: str) -> None:
        state = self._table.snapshot.state
        if name := welcome(self.shell, typed, state.players):
            self.close()

            def sit(after: str) -> None:
                ways = ways_to_join(self._table.snapshot.state, name, after)
                choices: Choices = [(way.label, partial(self._table.attempt, *way.events)) for way in ways]
                if len(ways) == 1:
                    self._table.attempt(*ways[0].events)
                else:
                    self.shell.open(
                        Message(self.shell, _("Deal {player} in?").format(player=name), "", choices)
                    )

            self.shell.open(
                PickPlayer(
                    self.shell,
                    _("Who is on {player}’s right?").format(player=name),
                    state.sheet,
                    sit,
                    state.players,
                )
            )
