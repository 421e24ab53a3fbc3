"""The players, cards and powers that a line may name, so that a misspelling is told from a foul."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from kibitz.rules.cards import KNOWN_CARDS, Card
from kibitz.rules.errors import LogError, shown
from kibitz.rules.events import AddCard, AddName, AnnounceCard, Event, Join, Write
from kibitz.rules.tokenizer import name_key

MAX_NAME = 100
MAX_KNOWN = 2000  # of players, and of cards, that one log may bring in


def check_name(name: str) -> None:
    if not name_key(name):
        raise LogError("a player's name cannot be empty")
    if len(name) > MAX_NAME:
        raise LogError(f"the name {shown(name)} is longer than {MAX_NAME} characters")
    if any(unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") for letter in name):
        raise LogError(f"the name {shown(name)} has a control character in it")


def check_players(players: Sequence[str]) -> None:
    """Raises LogError unless a log can tell these players apart."""
    seen = set()
    for name in players:
        check_name(name)
        if name_key(name) in seen:
            raise LogError(f"two players are called {shown(name)}")
        seen.add(name_key(name))


def check_table(players: Sequence[str], title: str, fewest: int, most: int) -> None:
    if not fewest <= len(players) <= most:
        raise LogError(f"{title} is for {fewest} to {most} players, not {len(players)}")
    check_players(players)


def named_card(card: Card, name: str) -> Card:
    """What a card is called once a player's name is written on it: `red-shield-mary`."""
    letters = "".join(filter(str.isalnum, name_key(name)))
    return f"{card}-{letters[:20] or name.encode().hex()[:20]}"


@dataclass(frozen=True)
class Names:
    players: tuple[str, ...]
    cards: frozenset[Card] = KNOWN_CARDS
    powers: tuple[str, ...] = ()
    figures: tuple[str, ...] = ()

    @classmethod
    def of(cls, players: Iterable[str], cards: Iterable[Card]) -> "Names":
        return cls(tuple(players), KNOWN_CARDS.union(cards))

    @cached_property
    def _by_key(self) -> dict[str, str]:
        return {name_key(name): name for name in self.players}

    def player(self, typed: str) -> str | None:
        return typed if typed in self.players else self._by_key.get(name_key(typed))

    def after(self, event: Event) -> "Names":
        """These names and any that the event brings in."""
        if isinstance(event, Join) and not self.player(event.player):
            return replace(self, players=(*self.players, event.player))
        if isinstance(event, AnnounceCard | Write):
            return self._with_card(event.card)
        if isinstance(event, AddCard | AddName):
            return self._with_card(named_card(event.card, event.name))
        return self

    def _with_card(self, card: Card) -> "Names":
        return self if card in self.cards else replace(self, cards=self.cards | {card})
