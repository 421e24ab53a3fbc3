"""Which cards of a scan lie together, and which of them are the discard pile."""

import math
from collections.abc import Callable, Sequence
from itertools import product

from kibitz.rules.cards import UNKNOWN, Card
from kibitz.scanning.aiming import card_length
from kibitz_vision.observations import Place
from kibitz_vision.sightings import BACK, Point, Reading, Sighting

SHOWING = 10
"""How many of the latest discards may still show a corner."""
PILE_REACH = 1.2
"""Card lengths from the top card that one under it may have slid."""


def faces(reading: Reading) -> list[Sighting]:
    return [card for card in reading.cards if card.card != BACK]


def apart(one: Sighting, other: Sighting) -> float:
    """The distance between two cards' centres, in card lengths."""
    return math.dist(one.centre, other.centre) / max(1.0, card_length(one))


def _holds(card: Sighting, point: Point) -> bool:
    edges = zip(card.outline, (*card.outline[1:], card.outline[0]), strict=True)
    sides = {(bx - ax) * (point[1] - ay) > (by - ay) * (point[0] - ax) for (ax, ay), (bx, by) in edges}
    return len(sides) == 1


def overlap(one: Sighting, other: Sighting) -> bool:
    """Whether one card lies partly on the other. Cards that only lie edge to edge do not."""
    if apart(one, other) > PILE_REACH:
        return False
    for card, beneath in (one, other), (other, one):
        x, y = card.centre
        for (corner_x, corner_y), out in product(card.outline, (0.0, 0.4, 0.8)):
            if _holds(beneath, (x + (corner_x - x) * out, y + (corner_y - y) * out)):
                return True
    return False


def joined(
    first: Sequence[Sighting], cards: Sequence[Sighting], touch: Callable[[Sighting, Sighting], bool]
) -> list[Sighting]:
    """`first`, and each of the cards that a chain of touches leads to."""
    group = list(first)
    for reached in group:
        group += [card for card in cards if card not in group and touch(reached, card)]
    return group


def cluster_around(middle: Sighting, cards: Sequence[Sighting]) -> list[Sighting]:
    return joined([middle], [card for card in cards if apart(middle, card) < PILE_REACH], overlap)


def cluster_at(place: Place | None, cards: Sequence[Sighting]) -> list[Sighting]:
    if place is None or not cards:
        return []
    nearest = min(cards, key=lambda card: math.dist(card.centre, place.centre))
    return (
        cluster_around(nearest, cards)
        if math.dist(nearest.centre, place.centre) < place.card_length / 2
        else []
    )


def discard_pile(cards: Sequence[Sighting], place: Place | None, discards: Sequence[Card]) -> list[Sighting]:
    """The pile's cards, where it was last seen or where it has been pushed; none once it is cleared away."""
    if not discards:
        return []

    def is_top(card: Sighting) -> bool:
        return card.card == discards[-1] and card.covered < 0.5

    def likeness(cluster: Sequence[Sighting]) -> int:
        return sum(1 if card.card in discards[-SHOWING:] else -1 for card in cluster if card.card != UNKNOWN)

    cluster = cluster_at(place, cards)
    # A card's corner under others is often misread, so the top card counts for more.
    if cluster and likeness(cluster) + 2 * any(map(is_top, cluster)) >= 0:
        return cluster
    cluster = max((cluster_around(card, cards) for card in cards if is_top(card)), key=likeness, default=[])
    # Away from the pile's place, one card alone may as well be the top card's twin.
    return cluster if likeness(cluster) > bool(place) else []
