"""Makes a steady list of leftover cards out of scans that flicker, and counts no card twice."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import product

from kibitz.rules import uno
from kibitz.rules.cards import UNKNOWN, Card
from kibitz.rules.uno import State
from kibitz.scanning.clusters import apart, cluster_around, discard_pile, faces
from kibitz_vision.observations import Place
from kibitz_vision.sightings import BACK, Reading, Sighting

LOOKS = 4
"""How many looks name a card, and for how many it may be out of sight and still lie there."""
SAME_PLACE, NUDGED = 0.1, 0.3
"""In card lengths. The cards of a fan are about 0.15 apart."""
LEAST_SURE, MOST_DOUBT = 0.6, 0.15


def _is_plain(card: Sighting) -> bool:
    return card.card != UNKNOWN and card.confidence >= 0.9


@dataclass(eq=False)
class _CardTrack:
    """One card, from look to look."""

    sightings: deque[Sighting] = field(default_factory=lambda: deque(maxlen=LOOKS))
    missed: int = 0
    counted: bool = False
    on_pile: bool = False

    @property
    def last(self) -> Sighting:
        return self.sightings[-1]

    @property
    def steady(self) -> bool:
        return len(self.sightings) > 1 and self.missed < 2

    def was_read_as(self, name: Card) -> bool:
        return any(seen.card == name for seen in self.sightings)

    def may_be(self, card: Sighting) -> bool:
        """Whether this is another reading of the same card, rather than one laid in its place."""
        doubted = not (_is_plain(card) and _is_plain(self.last))
        return self.missed < 2 and (doubted or self.on_pile or not self.counted)

    def replaces(self, other: "_CardTrack") -> bool:
        """Returns whether it has been laid in the other's place. A glimpse between fingers has not."""
        later = self.missed < other.missed and apart(other.last, self.last) < SAME_PLACE
        return later and (self.counted or _is_plain(self.last))

    def named(self, points: Callable[[Card], int]) -> Sighting:
        """The card as all its looks name it; `unknown` if they leave a doubt about what it is worth."""
        chances: defaultdict[Card, float] = defaultdict(float)
        for seen in self.sightings:
            for name, chance in (seen.card, seen.confidence), *seen.runners_up:
                if name not in (UNKNOWN, BACK):
                    chances[name] += chance / len(self.sightings)
        ranked = sorted(chances.items(), key=lambda entry: -entry[1])
        sure = sum(chance for name, chance in ranked if points(name) == points(ranked[0][0]))
        if sure < LEAST_SURE or sum(chances.values()) - sure > MOST_DOUBT:
            return replace(self.last, card=UNKNOWN, runners_up=tuple(ranked))
        return replace(self.last, card=ranked[0][0], runners_up=tuple(ranked[1:]))


class Leftovers:
    """After each `look`, the cards in view are `fresh`, `counted` or on the `pile`."""

    def __init__(self) -> None:
        self.fresh: list[Sighting] = []
        self.counted: list[Sighting] = []
        self.pile: list[Sighting] = []
        self._tracks: list[_CardTrack] = []

    def look(self, state: State, reading: Reading, discard: Place | None) -> None:
        cards = faces(reading)
        self._follow(cards)
        in_view = [one for one in self._tracks if not one.missed]
        # A card stays the pile's while a hand hides the top one.
        known = [one.last for one in in_view if one.on_pile]
        pile = discard_pile(cards, discard, state.discards) or (
            cluster_around(known[0], cards) if known else []
        )
        for one in in_view:
            one.on_pile = one.last in pile or one.last in known
        steady = [one for one in self._tracks if one.steady]
        self.pile = [one.last for one in steady if one.on_pile and not one.counted]
        self.counted = [one.last for one in steady if one.counted]
        self.fresh = [one.named(state.deck.points) for one in self._fresh()]

    def _fresh(self) -> list[_CardTrack]:
        return [one for one in self._tracks if one.steady and not one.counted and not one.on_pile]

    def count(self) -> list[Sighting]:
        """The fresh cards, which from now on are counted."""
        for one in self._fresh():
            one.counted = True
        batch, self.fresh = self.fresh, []
        self.counted += batch
        return batch

    def _follow(self, cards: list[Sighting]) -> None:
        found: dict[_CardTrack, Sighting] = {}
        loose = list(cards)

        def pair(alike: Callable[[_CardTrack, Sighting], bool]) -> None:
            pairs = product([one for one in self._tracks if one not in found], loose)
            for one, card in sorted((p for p in pairs if alike(*p)), key=lambda p: apart(p[0].last, p[1])):
                if one not in found and card in loose:
                    found[one] = card
                    loose.remove(card)

        pair(lambda one, card: one.was_read_as(card.card) and apart(one.last, card) < NUDGED)
        if self._batch_is_in_view(cards):
            pair(lambda one, card: one.counted and one.missed < LOOKS and one.was_read_as(card.card))
        pair(lambda one, card: apart(one.last, card) < SAME_PLACE and one.may_be(card))
        for one in self._tracks:
            one.missed = 0 if one in found else one.missed + 1
            if one in found:
                one.sightings.append(found[one])
        self._tracks += [_CardTrack(deque([card], LOOKS)) for card in loose]
        # A hand may rest on counted cards for long, so they are known until others take their place.
        some_stay = any(one.counted and one.missed < 2 * LOOKS for one in self._tracks)
        self._tracks = [
            one
            for one in self._tracks
            if not any(other.replaces(one) for other in self._tracks)
            and (some_stay if one.counted else one.missed < LOOKS)
        ]

    def _batch_is_in_view(self, cards: Sequence[Sighting]) -> bool:
        """Whether the counted cards are still there, by name alone: cards get pushed along to make room."""
        counted = Counter(one.last.card for one in self._tracks if one.counted and one.missed < LOOKS)
        again = (counted & Counter(card.card for card in cards)).total()
        return again > 1 and again >= 0.75 * counted.total()


def impossible(state: State, cards: Sequence[Card]) -> set[int]:
    """The places of the cards that cannot be in a hand: the deck has none, or the rest are face up."""
    left = uno.unseen(state)
    places = set()
    for place, card in enumerate(cards):
        left[card] -= 1
        if left[card] < 0 and (state.edition.exact_counts or not state.deck.copies(card)):
            places.add(place)
    return places
