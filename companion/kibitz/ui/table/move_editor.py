"""Putting one move right, and adding one that was missed."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from kibitz.i18n import _
from kibitz.journal import Move
from kibitz.presenter import table as presenter
from kibitz.rules import events as ev
from kibitz.rules.cards import Card
from kibitz.session.corrections import add, card_of, remove, rewriting, with_card
from kibitz.ui import theme
from kibitz.ui.kit.buttons import Button, Tap, tile
from kibitz.ui.kit.layout import column, grid, row, scroll, sized
from kibitz.ui.kit.paint import card
from kibitz.ui.kit.text import Text
from kibitz.ui.pages import Sheet
from kibitz.ui.players.choosing import PickPlayer, player_grid
from kibitz.ui.table.base import MenuItem, TableScreen
from kibitz.ui.table.keypad import Keypad, colour_button, colours_among
from kibitz.ui.table.log import TypeLine, confirm
from kibitz.ui.table.number import NumberSheet


def likely_cards(names: Sequence[Card], choose: Callable[[Card], object]) -> Any:
    """The runners-up, as cards to tap; None if there are none."""
    cards = [sized(Tap(f"It was {name}", partial(choose, name), card(name), pad=6), 76) for name in names[:3]]
    asks = Text(_("Was it one of these?"), 17, theme.MIST, lines=3)
    return row(asks, *cards, height=104, gap=8) if cards else None


def _seats(table: TableScreen) -> list[str]:
    """Everyone who has played, in the order that gives their colours."""
    return [standing.name for standing in table.snapshot.outcome.standings]


class MoveEditor(Sheet):
    def __init__(self, table: TableScreen, move: Move[Any]) -> None:
        super().__init__(table.shell)
        self._table, self._move = table, move

    def build(self) -> Any:
        table, move, shell = self._table, self._move, self.shell
        actions: list[MenuItem] = [
            *self._changes(),
            (_("It never happened"), "bin", partial(confirm, shell, remove(move.entry.id))),
            (_("Add a move before"), "plus", lambda: shell.open(AddMove(table, move))),
            (_("Type it instead"), "pencil", lambda: shell.open(TypeLine(shell, move, replace=True))),
        ]
        tiles = [tile(title, "", self.leaving(action), symbol) for title, symbol, action in actions]
        title, deck = (
            presenter.describe(table.snapshot, move),
            presenter.card_captions(table.snapshot, move.before),
        )
        if isinstance(move.event, ev.NameColour | ev.SetColour):
            colours = (
                colour_button(name, self.leaving(partial(self._rewrite, colour=name)))
                for name in colours_among(deck)
            )
            tiles.insert(0, row(*colours, height=60))
        name = card_of(move.event)
        if name is None:
            return self.panel(title, *tiles)
        likely = likely_cards(
            [other for other in move.entry.runners_up if other != name and other in deck], self._recard
        )
        chooser = table.card_chooser(move, name, self._recard)
        return self.panel(
            title, self.split(chooser, column(likely, scroll(*tiles, gap=8))), width=780, tall=True
        )

    def _changes(self) -> Iterator[MenuItem]:
        event, before, shell = self._move.event, self._move.before, self.shell
        if isinstance(event, ev.Left | ev.Points | ev.LeftPoints):
            was = sum(map(before.deck.points, event.cards)) if isinstance(event, ev.Left) else event.points
            points = NumberSheet(shell, _("Points"), was, self._rescore, adds=True)
            yield _("Change the points"), "keypad", partial(shell.open, points)
        if isinstance(event, ev.Draw | ev.Count | ev.Penalty | ev.StarCards):
            least = int(isinstance(event, ev.Draw | ev.Penalty))
            count = NumberSheet(
                shell, _("How many cards?"), event.count, lambda n: self._rewrite(count=max(least, n)), 2
            )
            yield _("Change the number"), "keypad", partial(shell.open, count)
        if isinstance(event, ev.Verdict):
            yield _("The other verdict"), "reverse", partial(self._rewrite, guilty=not event.guilty)
        field = "dealer" if isinstance(event, ev.Deal) else "player"
        if (field == "dealer" or getattr(event, field, None)) and not isinstance(event, ev.Join):
            pick = PickPlayer(
                shell,
                _("Who was it?"),
                _seats(self._table),
                lambda name: self._rewrite(**{field: name}),
                before.players,
            )
            yield _("It was someone else"), "person", partial(shell.open, pick)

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
        confirm(self.shell, *rewriting(self._table.snapshot.replay, self._move, event))


class AddMove(Sheet):
    """Asks who, and then what. The move goes in front of `move`."""

    def __init__(self, table: TableScreen, move: Move[Any]) -> None:
        super().__init__(table.shell)
        self._table, self._move, self.player = table, move, ""

    def build(self) -> Any:
        snapshot, state, player = self._table.snapshot, self._move.before, self.player
        if not player:
            players = player_grid(_seats(self._table), lambda name: self.change(player=name), state.players)
            typed = self.leaving(lambda: self.shell.open(TypeLine(self.shell, self._move, replace=False)))
            return self.panel(
                _("Whose move was missed?"), players, foot=Button(_("Type it instead"), typed, "pencil")
            )
        keypad = Keypad(
            presenter.card_captions(snapshot, state),
            lambda name: self._add(ev.Play(player, name)),
            self._table.view.colour,
        )
        others = [
            Button(label, partial(self._add, event), size=17)
            for label, event in presenter.plain_moves(snapshot, state, player)
        ]
        title = _("What did {player} play?").format(player=player)
        return self.panel(title, sized(keypad, height=320), grid(others, 2, 52), width=480)

    def _add(self, event: ev.Event) -> None:
        self.leaving(partial(confirm, self.shell, add(event, self._move.entry.id)))()
