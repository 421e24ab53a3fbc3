"""One player's seat, and who comes and goes."""

from collections.abc import Iterable
from functools import partial

from kibitz.i18n import _
from kibitz.presenter.pages.asking import Choices, Message, NumberSheet, PickPlayer, nothing
from kibitz.presenter.pages.kit import grid, note, player_grid, primary, sheet, stepper, switch
from kibitz.presenter.pages.parts import Action, Button, PageView, Part
from kibitz.presenter.pages.players.choosing import (
    COACHING,
    NameEntry,
    saved_players,
    saved_tile,
    welcome,
    with_coaching,
)
from kibitz.presenter.pages.table.page import GamePage, TableSheet
from kibitz.presenter.pages.table.seat_sheet import SeatSheet
from kibitz.presenter.pages.uno.corrections import MOST_CARDS
from kibitz.presenter.uno.latecomers import joining_note, ways_to_join
from kibitz.presenter.uno.table import is_hidden
from kibitz.rules import events as ev
from kibitz.rules import uno
from kibitz.rules.cards import spoken
from kibitz.rules.steps import Do


class UnoSeatSheet(SeatSheet):
    revealed = False

    def may_move(self) -> bool:
        return super().may_move() and self.player in self.state.playing

    def holdings(self) -> Iterable[Part]:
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

    def options(self) -> Iterable[Part]:
        if self.state.edition.scoring == "stickers":
            held = dict(self.state.star_cards).get(self.player, 0)
            yield stepper(
                _("Star cards"),
                "",
                held,
                0,
                MOST_CARDS,
                lambda count: self.table.tell(ev.StarCards(self.player, count)),
            )
        coached = self.player not in self.table.snapshot.settings.uncoached
        yield switch(_("Remind to call UNO"), _(COACHING), coached, self._coach)
        if self.state.keeps_points:
            title = _("{player}’s total").format(player=self.player)
            total = NumberSheet(self.nav, title, self.state.scores()[self.player], self._set_total)
            yield Button(_("Change the total"), partial(self.nav.open, total), "keypad")
        yield Button(_("Leaves the game"), self._ask_to_leave, "close")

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
        self.nav.change_settings(
            uncoached=with_coaching(self.table.snapshot.settings, self.player, coached).uncoached
        )

    def _ask_to_leave(self) -> None:
        def leave() -> None:
            if self.table.attempt(ev.Leave(self.player)):
                self.nav.dismiss_all()

        text = _("Their cards go under the draw pile, and their points stay on the sheet.")
        self.nav.open(
            Message(
                self.nav,
                _("Is {player} leaving?").format(player=self.player),
                text,
                [(_("No"), nothing), (_("Yes"), leave)],
            )
        )


class StarCardsSheet(TableSheet):
    """Takes everyone's count before it logs any, so that no winner is named on half of them."""

    def __init__(self, table: GamePage) -> None:
        super().__init__(table)
        self.held = {name: dict(self.state.star_cards).get(name, 0) for name in self.state.players}

    def describe(self) -> PageView:
        counts = (
            stepper(name, "", held, 0, MOST_CARDS, partial(self._set, name))
            for name, held in self.held.items()
        )
        save = partial(self.table.tell, *(ev.StarCards(name, held) for name, held in self.held.items()))
        return sheet(
            _("Star cards"),
            note(_("Each is worth a point.")),
            *counts,
            foot=[primary(_("Done"), self.leaving(save))],
        )

    def _set(self, name: str, count: int) -> None:
        self.change(held=self.held | {name: count})


class Players(TableSheet):
    def describe(self) -> PageView:
        nav, state = self.nav, self.state
        seats = player_grid(state.sheet, lambda name: nav.open(UnoSeatSheet(self.table, name)), state.players)
        return sheet(
            _("Players"),
            seats,
            foot=[primary(_("Someone joins"), lambda: nav.open(Joining(self.table)), "plus")],
        )


class Joining(NameEntry):
    def __init__(self, table: GamePage) -> None:
        super().__init__(table.nav)
        self._table = table

    def describe(self) -> PageView:
        state = self._table.snapshot.state
        absent = (name for name in saved_players() if name not in state.players)
        return sheet(
            _("Who’s joining?"),
            self.name_row(lambda: self._join(self.typed)),
            grid((saved_tile(name, partial(self._join, name)) for name in absent), 2, 56),
            note(joining_note(state)),
        )

    def _join(self, typed: str) -> None:
        state = self._table.snapshot.state
        if name := welcome(self.nav, typed, state.players):
            self.close()

            def sit(after: str) -> None:
                ways = ways_to_join(self._table.snapshot.state, name, after)
                choices: Choices = [(way.label, partial(self._table.attempt, *way.events)) for way in ways]
                if len(ways) == 1:
                    self._table.attempt(*ways[0].events)
                else:
                    self.nav.open(Message(self.nav, _("Deal {player} in?").format(player=name), "", choices))

            self.nav.open(
                PickPlayer(
                    self.nav,
                    _("Who is on {player}’s right?").format(player=name),
                    state.sheet,
                    sit,
                    state.players,
                )
            )
