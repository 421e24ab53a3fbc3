"""The boxed Remix game: what a player takes from the box, and writes on the deck for good."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from kibitz.i18n import _
from kibitz.presenter.format import capital
from kibitz.rules import events as ev
from kibitz.rules.cards import Card, colour_of, face_of, spoken
from kibitz.rules.uno import State
from kibitz.ui.kit.buttons import tile
from kibitz.ui.kit.layout import sized
from kibitz.ui.kit.paint import card
from kibitz.ui.pages import Sheet
from kibitz.ui.players.choosing import PickPlayer
from kibitz.ui.shell import Shell
from kibitz.ui.table.base import TableScreen


class FromTheBox(Sheet):
    def __init__(self, table: TableScreen, player: str) -> None:
        super().__init__(table.shell)
        self._table, self._player = table, player

    def build(self) -> Any:
        state: State = self._table.snapshot.state
        kinds = state.edition.kinds
        boxed = [kind for kind in kinds if kind.box]
        tiles: list[Any] = []
        for face in dict.fromkeys(face_of(kind.card) for kind in boxed):
            alike = [kind for kind in boxed if face_of(kind.card) == face]
            pick = partial(self._pick, [kind.card for kind in alike], partial(self._name, ev.AddCard))
            tiles.append(
                tile(
                    spoken(face),
                    replace(alike[0], names=("",)).description,
                    pick,
                    sized(card(alike[0].card, 30), height=45),
                )
            )
        named = [
            kind.card for kind in kinds if kind.count and kind.named_effect.steps and len(kind.names) < 2
        ]
        marked = [kind.card for kind in kinds if kind.marks]
        tiles += [
            tile(
                _("Add a name"),
                _("Write one on a card that is already in the deck."),
                partial(self._pick, named, partial(self._name, ev.AddName)),
                "pencil",
            )
            if named
            else None,
            tile(
                _("Add a mark"),
                _("A Plus card makes the next player draw one more."),
                partial(self._pick, marked, self._mark),
                "plus",
            )
            if marked
            else None,
        ]
        return self.panel(_("{player} takes from the box").format(player=self._player), *tiles, width=640)

    def _pick(self, cards: list[Card], then: Callable[[Card], object]) -> None:
        if len(cards) == 1:
            then(cards[0])
        else:
            self.shell.open(CardList(self.shell, cards, then))

    def _name(self, kind: type[ev.AddCard | ev.AddName], name: Card) -> None:
        state = self._table.snapshot.state

        def written(whose: str) -> None:
            self._add(kind(self._player, name, whose))

        self.shell.open(
            PickPlayer(self.shell, _("Whose name goes on it?"), state.sheet, written, state.players)
        )

    def _mark(self, name: Card) -> None:
        self._add(ev.AddMark(self._player, name))

    def _add(self, event: ev.Event) -> None:
        if self._table.attempt(event):
            self.close()


class CardList(Sheet):
    def __init__(self, shell: Shell, cards: list[Card], choose: Callable[[Card], object]) -> None:
        super().__init__(shell)
        self._cards, self._choose = cards, choose

    def build(self) -> Any:
        tiles = [
            tile(
                capital(spoken(name)),
                "",
                self.leaving(partial(self._choose, name)),
                sized(card(name, 28), height=42),
            )
            for name in sorted(self._cards, key=lambda name: colour_of(name) or "~")
        ]
        return self.panel(_("Which card?"), *tiles, width=480)
