"""Putting one move right, and adding one that was missed."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from kibitz.i18n import _
from kibitz.journal import Move
from kibitz.presenter import table as presenter
from kibitz.presenter.format import card_title
from kibitz.presenter.pages.asking import NumberSheet, PickPlayer
from kibitz.presenter.pages.kit import (
    card,
    colour_key,
    column,
    grid,
    keypad,
    note,
    player_grid,
    scroll,
    sheet,
    split,
    tile,
)
from kibitz.presenter.pages.navigator import Page
from kibitz.presenter.pages.parts import Button, Column, Key, PageView, Part
from kibitz.presenter.pages.table.moves import confirm
from kibitz.presenter.pages.table.page import GamePage, MenuItem
from kibitz.rules import events as ev
from kibitz.rules.cards import Card
from kibitz.session.corrections import add, card_of, remove, rewriting, with_card


def likely_cards(names: Sequence[Card], choose: Callable[[Card], object]) -> Column | None:
    """Returns the runners-up, as cards to tap; None if there are none."""
    keys = [
        Key(card_title(name), partial(choose, name), (card(name, 0),), id=f"It was {name}")
        for name in names[:3]
    ]
    return column(note(_("Was it one of these?")), grid(keys, 4, 100), gap=4) if keys else None


def _seats(table: GamePage) -> list[str]:
    """Everyone who has played, in the order that gives their colours."""
    return [standing.name for standing in table.snapshot.outcome.standings]


class MoveEditor(Page):
    def __init__(self, table: GamePage, move: Move[Any]) -> None:
        super().__init__(table.nav)
        self._table, self._move = table, move

    def describe(self) -> PageView:
        table, move, nav = self._table, self._move, self.nav
        actions: list[MenuItem] = [
            *self._changes(),
            (_("It never happened"), "bin", partial(confirm, nav, remove(move.entry.id))),
            (_("Add a move before"), "plus", lambda: nav.open(AddMove(table, move))),
        ]
        tiles: list[Part] = [
            tile(title, "", self.leaving(action), symbol) for title, symbol, action in actions
        ]
        title, deck = (
            presenter.describe(table.snapshot, move),
            presenter.card_captions(table.snapshot, move.before),
        )
        if isinstance(move.event, ev.NameColour | ev.SetColour):
            colours = (
                colour_key(name, self.leaving(partial(self._rewrite, colour=name)))
                for name in move.before.colours
            )
            tiles.insert(0, grid(colours, 4, 60))
        name = card_of(move.event)
        if name is None:
            return sheet(title, *tiles)
        likely = likely_cards(
            [other for other in move.entry.runners_up if other != name and other in deck], self._recard
        )
        chooser = table.card_chooser(move, name, self._recard)
        return sheet(title, split(chooser, column(likely, scroll(*tiles))), width=780)

    def _changes(self) -> Iterator[MenuItem]:
        event, before, nav = self._move.event, self._move.before, self.nav
        if isinstance(event, ev.Left | ev.Points | ev.LeftPoints):
            was = sum(map(before.deck.points, event.cards)) if isinstance(event, ev.Left) else event.points
            points = NumberSheet(nav, _("Points"), was, self._rescore, adds=True)
            yield _("Change the points"), "keypad", partial(nav.open, points)
        if isinstance(event, ev.Draw | ev.Count | ev.Penalty | ev.StarCards):
            least = int(isinstance(event, ev.Draw | ev.Penalty))
            count = NumberSheet(
                nav, _("How many cards?"), event.count, lambda n: self._rewrite(count=max(least, n)), 2
            )
            yield _("Change the number"), "keypad", partial(nav.open, count)
        if isinstance(event, ev.Verdict):
            yield _("The other verdict"), "reverse", partial(self._rewrite, guilty=not event.guilty)
        field = "dealer" if isinstance(event, ev.Deal) else "player"
        if (field == "dealer" or getattr(event, field, None)) and not isinstance(event, ev.Join):
            pick = PickPlayer(
                nav,
                _("Who was it?"),
                _seats(self._table),
                lambda name: self._rewrite(**{field: name}),
                before.players,
            )
            yield _("It was someone else"), "person", partial(nav.open, pick)

    def _rewrite(self, **fields: Any) -> None:
        self._becomes(replace(self._move.event, **fields))

    def _recard(self, name: Card) -> None:
        self.close()
        self._becomes(with_card(self._move.event, name))

    def _rescore(self, points: int) -> None:
        event = self._move.event
        if isinstance(event, ev.Points):
            self._rewrite(points=points)
        elif event.player:
            self._becomes(ev.LeftPoints(event.player, points))
        else:
            self._becomes(ev.Points(self._move.before.round_winner or "", points))

    def _becomes(self, event: ev.Event) -> None:
        confirm(self.nav, *rewriting(self._table.snapshot.replay, self._move, event))


class AddMove(Page):
    """Asks who, and then what. The move goes in front of `move`."""

    def __init__(self, table: GamePage, move: Move[Any]) -> None:
        super().__init__(table.nav)
        self._table, self._move, self.player = table, move, ""

    def describe(self) -> PageView:
        snapshot, state, player = self._table.snapshot, self._move.before, self.player
        if not player:
            players = player_grid(_seats(self._table), lambda name: self.change(player=name), state.players)
            return sheet(_("Whose move was missed?"), players)
        keys = keypad(
            presenter.card_captions(snapshot, state),
            lambda name: self._add(ev.Play(player, name)),
            self._table.view.colour,
            320,
        )
        others = [
            Button(label, partial(self._add, event))
            for label, event in dict(presenter.plain_moves(snapshot, state, player)).items()
        ]
        title = _("What did {player} play?").format(player=player)
        return sheet(title, keys, grid(others, 2, 52), width=480)

    def _add(self, event: ev.Event) -> None:
        self.leaving(partial(confirm, self.nav, add(event, self._move.entry.id)))()
