"""The boxed Remix game: what a player takes from the box, and writes on the deck for good."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from kibitz.i18n import _
from kibitz.presenter.format import capital
from kibitz.presenter.pages.asking import PickPlayer
from kibitz.presenter.pages.kit import card, sheet, tile
from kibitz.presenter.pages.navigator import Navigator, Page
from kibitz.presenter.pages.parts import PageView, Tile
from kibitz.presenter.pages.table.page import GamePage
from kibitz.rules import events as ev
from kibitz.rules.cards import Card, colour_of, face_of, spoken
from kibitz.rules.uno import State


class FromTheBox(Page):
    def __init__(self, table: GamePage, player: str) -> None:
        super().__init__(table.nav)
        self._table, self._player = table, player

    def describe(self) -> PageView:
        state: State = self._table.snapshot.state
        kinds = state.edition.kinds
        boxed = [kind for kind in kinds if kind.box]
        tiles: list[Tile | None] = []
        for face in dict.fromkeys(face_of(kind.card) for kind in boxed):
            alike = [kind for kind in boxed if face_of(kind.card) == face]
            pick = partial(self._pick, [kind.card for kind in alike], partial(self._name, ev.AddCard))
            tiles.append(
                tile(
                    spoken(face),
                    replace(alike[0], names=("",)).description,
                    pick,
                    card(alike[0].card),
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
        return sheet(_("{player} takes from the box").format(player=self._player), *tiles, width=640)

    def _pick(self, cards: list[Card], then: Callable[[Card], object]) -> None:
        if len(cards) == 1:
            then(cards[0])
        else:
            self.nav.open(CardList(self.nav, cards, then))

    def _name(self, kind: type[ev.AddCard | ev.AddName], name: Card) -> None:
        state = self._table.snapshot.state

        def written(whose: str) -> None:
            self._add(kind(self._player, name, whose))

        self.nav.open(PickPlayer(self.nav, _("Whose name goes on it?"), state.sheet, written, state.players))

    def _mark(self, name: Card) -> None:
        self._add(ev.AddMark(self._player, name))

    def _add(self, event: ev.Event) -> None:
        if self._table.attempt(event):
            self.close()


class CardList(Page):
    def __init__(self, nav: Navigator, cards: list[Card], choose: Callable[[Card], object]) -> None:
        super().__init__(nav)
        self._cards, self._choose = cards, choose

    def describe(self) -> PageView:
        tiles = [
            tile(capital(spoken(name)), "", self.leaving(partial(self._choose, name)), card(name), id=name)
            for name in sorted(self._cards, key=lambda name: colour_of(name) or "~")
        ]
        return sheet(_("Which card?"), *tiles, width=480)
