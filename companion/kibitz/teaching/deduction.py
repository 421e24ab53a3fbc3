"""Works out, with nobody's help, what the cards are that the camera doubts.

Cards that look the same are the same card, and each must have fitted the cards before and after it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from kibitz.journal import Move, Origin
from kibitz.rules import events as ev
from kibitz.rules import uno
from kibitz.rules.cards import UNKNOWN, Card, colour_of, face_of, is_wild
from kibitz.teaching.glimpses import SURE, Glimpse

if TYPE_CHECKING:
    from kibitz_vision.decks.deck import Taught

PROVEN = 0.97
_MISREAD = 0.1
"""The chance that a doubted card is none of those that the readers thought of."""
_FOUL = 0.03
"""How likely a card that does not fit is, against one that does."""
_AFTER_WILD = 0.35
"""Any card may follow a wild, so each is less likely to than one that fits a coloured card."""


class _Play(NamedTuple):
    move: Move[uno.State]
    glimpse: Glimpse | None

    @property
    def named(self) -> bool:
        return self.move.entry.origin is Origin.TAPPED

    @property
    def card(self) -> Card | None:
        """What it is, if a person or a clear sighting says so."""
        card: Card = self.move.event.card
        clear = self.glimpse and self.glimpse.read_as == card and self.glimpse.confidence > SURE
        return card if card != UNKNOWN and (self.named or clear) else None


def _match(card: Card, other: Card) -> bool:
    return colour_of(card) == colour_of(other) or face_of(card) == face_of(other)


def _fit(card: Card, before: Card | None, after: Card | None) -> float:
    """How well a card goes between two others. A wild or an unseen neighbour says nothing."""
    neighbours = [other for other in (before, after) if other and not is_wild(other)]
    if is_wild(card):
        return _AFTER_WILD if after in neighbours else 1.0
    return _FOUL ** sum(not _match(card, other) for other in neighbours)


def _neighbour(plays: Sequence[_Play], place: int, step: int) -> Card | None:
    if not 0 <= place + step < len(plays):
        return None
    later = plays[max(place, place + step)]
    return plays[place + step].card if isinstance(later.move.event, ev.Play) else None  # or a fresh pile


def _likeliest(plays: Sequence[_Play], places: Sequence[int], glimpses: Sequence[Glimpse]) -> Card | None:
    """The card that was played at all those places, if that is beyond doubt."""
    cards = plays[places[0]].move.before.deck.kinds
    odds = dict.fromkeys(cards, _MISREAD / len(cards))
    for glimpse in glimpses:  # averaged, since what misleads the readers once will do so again
        for card, chance in ((glimpse.read_as, glimpse.confidence), *glimpse.runners_up):
            if card in odds:
                odds[card] += (1 - _MISREAD) * chance / len(glimpses)
    for place in places:
        before, after = (_neighbour(plays, place, step) for step in (-1, 1))
        odds = {card: weight * _fit(card, before, after) for card, weight in odds.items()}
    best = max(odds, key=odds.__getitem__)
    return best if odds[best] >= PROVEN * sum(odds.values()) else None


class Deduction:
    """Sorts one game's played cards by their looks."""

    def __init__(self) -> None:
        from kibitz_vision.decks.likeness import LookAlikes

        self._looks = LookAlikes()

    def pictures(self, moves: Sequence[Move[Any]], glimpses: Mapping[int, Glimpse]) -> set["Taught"]:
        """A named picture of each doubted card that has been played twice or more, and can be only one."""
        plays = [
            _Play(move, glimpses.get(move.entry.id))
            for move in moves
            if isinstance(move.event, ev.Play | ev.Flip) and isinstance(move.before, uno.State)
        ]
        groups: dict[int, dict[int, Glimpse]] = {}
        if any(play.glimpse and not play.card for play in plays):
            for place, play in enumerate(plays):
                if play.glimpse:
                    groups.setdefault(self._looks.group(play.glimpse.taught), {})[place] = play.glimpse
        found = set()
        for group in groups.values():
            if len(group) < 2 or all(plays[at].card for at in group) or any(plays[at].named for at in group):
                continue
            if card := _likeliest(plays, list(group), list(group.values())):
                found.add(replace(next(iter(group.values())).taught, card=card, unasked=True))
        return found
