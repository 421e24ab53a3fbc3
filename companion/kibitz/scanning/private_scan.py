"""Judges a challenged hand from what the camera sees, or not at all."""

from collections import Counter
from dataclasses import dataclass, replace

from kibitz.rules import uno
from kibitz.rules.cards import UNKNOWN, Card
from kibitz.rules.events import Show
from kibitz.rules.uno import State
from kibitz.rules.uno.hands import is_guilty_card
from kibitz.scanning.aiming import card_length
from kibitz.scanning.clusters import SHOWING, apart, cluster_at, discard_pile, faces, joined
from kibitz_vision.observations import Place
from kibitz_vision.sightings import BACK, Point, Reading, Sighting

SURE_OF_INNOCENCE, SURE_OF_GUILT = 0.8, 0.9
LOOKS = 3
ONE_HAND = 1.7
"""Card lengths. A card further than this from all the others may be a neighbour's."""
CLEAR_OF_PILE = 0.9
"""Card lengths from the pile's centre to the edge of the zone for the hand."""
UNMOVED = 0.1
"""Card lengths. A card within this of where it was as the scan began has only been lying there."""

Outline = tuple[Point, ...]
Zone = tuple[float, float, float, float]
"""Left, top, width and height."""


@dataclass(frozen=True, slots=True)
class Progress:
    """How far a private scan has got. It never holds a card's name."""

    seen: int
    wanted: int
    guilty: bool | None = None
    outlines: tuple[Outline, ...] = ()
    """Of the cards that have been read, in the picture's pixels."""
    on_pile: tuple[Outline, ...] = ()
    """Of cards that seem to be the hand's, but are too near the pile to be told from it."""
    zone: Zone | None = None
    """Where in the picture to hold the cards."""
    unmoved: int = 0
    """How many cards, off the pile, are passed over because they were there before the scan."""
    starting: bool = False
    """Whether it is still noting which cards those are."""


class PrivateScan:
    """Judges once `LOOKS` looks in a row have read the whole hand, and agree.

    Only cards that come into view or move during the scan are taken for the hand. No card outlives it.
    """

    def __init__(self, in_hand: bool = False) -> None:
        """With `in_hand`, the camera is the player's own phone, which does not look at the piles."""
        self._in_hand = in_hand
        self._verdict: tuple[bool | None, int] | None = None
        self._looks = 0
        self._lying: list[Sighting] = []
        self._first_looks_left = 0 if in_hand else LOOKS  # one is too few, since a camera starts dark

    def look(
        self,
        state: State,
        reading: Reading,
        discard: Place | None,
        size: tuple[int, int] | None = None,
    ) -> Progress:
        """Takes in one reading, and returns the scan's progress. `size` is the picture's width and height."""
        cards = faces(reading)
        only_a_hand = self._in_hand and not _looks_like_the_pile(cards, state.discards)
        found = [] if only_a_hand else discard_pile(cards, discard, state.discards)
        pile = found + [card for card in cluster_at(discard, cards) if card not in found]
        if starting := self._first_looks_left > 0:
            self._first_looks_left -= 1
            self._lying += cards
        unmoved = [card for card in cards if card not in pile and _is_among(card, self._lying)]
        progress = _judge(state, [card for card in cards if card not in unmoved], found, pile, only_a_hand)
        verdict = progress.guilty, progress.wanted
        self._looks = self._looks + 1 if verdict == self._verdict else 1
        self._verdict = verdict
        place = discard or (Place(found[0].centre, card_length(found[0])) if found else None)
        foreign = (
            card for card in pile if card.card not in (UNKNOWN, *state.discards) and card.confidence > 0.8
        )
        return replace(
            progress,
            guilty=progress.guilty if self._looks >= LOOKS else None,
            on_pile=tuple(card.outline for card in foreign),
            zone=_zone(size, place) if size else None,
            unmoved=len(unmoved),
            starting=starting,
        )


def _is_among(card: Sighting, earlier: list[Sighting]) -> bool:
    """Returns whether the card lies just where it did, even if it could not be read then or now."""
    alike = (one for one in earlier if one.card == card.card or UNKNOWN in (one.card, card.card))
    return any(apart(card, one) < UNMOVED for one in alike)


def _looks_like_the_pile(cards: list[Sighting], discards: tuple[Card, ...]) -> bool:
    """Whether the top discard is in view with others, and all of them are among the latest discards."""
    names = Counter(card.card for card in cards)
    return len(cards) > 1 and discards[-1] in names and names <= Counter(discards[-SHOWING:])


def _zone(size: tuple[int, int], pile: Place | None) -> Zone:
    """The part of the picture beside, above or below the pile that has most room for a fan."""
    width, height = size
    if pile is None:
        return 0, 0, width, height
    (x, y), gap = pile.centre, CLEAR_OF_PILE * pile.card_length
    zones: list[Zone] = [
        (0, 0, x - gap, height),
        (x + gap, 0, width - x - gap, height),
        (0, 0, width, y - gap),
        (0, y + gap, width, height - y - gap),
    ]
    roomiest = max(zones, key=lambda zone: min(zone[2] / 1.5, zone[3]))  # a fan is wider than it is tall
    return roomiest if min(roomiest[2:]) > 0 else (0, 0, width, height)


def _judge(
    state: State, cards: list[Sighting], found: list[Sighting], pile: list[Sighting], only_a_hand: bool
) -> Progress:
    """Judges one look at the hand.

    `found` is the discard pile if it was recognised; `pile` adds whatever lies in its place.
    """
    owed = state.owed
    assert owed is not None

    def guilty(name: Card) -> bool:
        return is_guilty_card(name, owed.colour_before, owed.wilds_are_guilty)

    def sureness(card: Sighting) -> float:
        """The chance that it is rightly taken for guilty or innocent, whatever its number."""
        names = (card.card, card.confidence), *card.runners_up
        return sum(chance for name, chance in names if name != BACK and guilty(name) == guilty(card.card))

    shown = [card for card in cards if card not in pile]
    read = [card for card in shown if card.card != UNKNOWN and sureness(card) >= SURE_OF_INNOCENCE]
    wanted = state.hand(owed.by)
    undecided = Progress(len(read), wanted, outlines=tuple(card.outline for card in read))
    together = joined(shown[:1], shown, lambda one, other: apart(one, other) < ONE_HAND)
    if not len(read) == len(shown) == len(together) == wanted:
        return undecided
    if uno.apply(state, Show(owed.by, tuple(card.card for card in read)))[1]:
        return undecided

    def may_be_a_discard(card: Sighting) -> bool:
        """Whether a card may belong to the pile and not the hand.

        The card under a Wild Draw Four is of the very colour that would convict.
        """
        near = not (found or only_a_hand) or any(apart(card, other) < 1 for other in pile)
        return near and card.card in state.discards[-SHOWING:]

    against = [card for card in read if guilty(card.card)]
    if not against:
        return replace(undecided, guilty=False)
    proved = any(sureness(card) >= SURE_OF_GUILT and not may_be_a_discard(card) for card in against)
    return replace(undecided, guilty=True) if proved else undecided
