"""Judges a challenged hand from what the camera sees, or not at all."""

from dataclasses import dataclass

from kibitz.rules import uno
from kibitz.rules.cards import UNKNOWN, Card
from kibitz.rules.events import Show
from kibitz.rules.uno import State
from kibitz.rules.uno.hands import is_guilty_card
from kibitz.scanning.clusters import SHOWING, apart, discard_pile, faces, heap_at, joined
from kibitz_vision.observations import Place
from kibitz_vision.sightings import BACK, Reading, Sighting

SURE_OF_INNOCENCE, SURE_OF_GUILT = 0.8, 0.9
LOOKS = 3
ONE_HAND = 1.7
"""Card lengths. A card further than this from all the others may be a neighbour's."""


@dataclass(frozen=True, slots=True)
class Progress:
    """All that a private scan lets out."""

    seen: int
    wanted: int
    guilty: bool | None = None


class PrivateScan:
    """Judges once `LOOKS` looks in a row have read the whole hand, and agree. It keeps no card."""

    def __init__(self) -> None:
        self._guilty: bool | None = None
        self._looks = 0

    def look(self, state: State, reading: Reading, discard: Place | None) -> Progress:
        progress = _judge(state, faces(reading), discard)
        self._looks = self._looks + 1 if progress.guilty == self._guilty else 1
        self._guilty = progress.guilty
        return progress if self._looks >= LOOKS else Progress(progress.seen, progress.wanted)


def _judge(state: State, cards: list[Sighting], discard: Place | None) -> Progress:
    owed = state.owed
    assert owed is not None

    def guilty(name: Card) -> bool:
        return is_guilty_card(name, owed.colour_before, owed.wilds_are_guilty)

    def sureness(card: Sighting) -> float:
        """Of which side it is on. Whether it is a 6 or a 9 does not matter."""
        names = (card.card, card.confidence), *card.runners_up
        return sum(chance for name, chance in names if name != BACK and guilty(name) == guilty(card.card))

    found = discard_pile(cards, discard, state.discards)
    pile = found + heap_at(discard, cards)
    shown = [card for card in cards if card not in pile]
    read = [card for card in shown if card.card != UNKNOWN and sureness(card) >= SURE_OF_INNOCENCE]
    wanted = state.hand(owed.by)
    undecided = Progress(len(read), wanted)
    together = joined(shown[:1], shown, lambda one, other: apart(one, other) < ONE_HAND)
    if not len(read) == len(shown) == len(together) == wanted:
        return undecided
    if uno.apply(state, Show(owed.by, tuple(card.card for card in read)))[1]:
        return undecided

    def may_be_a_discard(card: Sighting) -> bool:
        """The card under a Wild Draw Four is of the very colour that would convict."""
        near = not found or any(apart(card, other) < 1 for other in pile)
        return near and card.card in state.discards[-SHOWING:]

    against = [card for card in read if guilty(card.card)]
    if not against:
        return Progress(wanted, wanted, guilty=False)
    proved = any(sureness(card) >= SURE_OF_GUILT and not may_be_a_discard(card) for card in against)
    return Progress(wanted, wanted, guilty=True) if proved else undecided
