"""Which part of the table is whose. It is learnt from where cards land, so nobody has to say."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from kibitz_vision.observations import Place
from kibitz_vision.sightings import Point

PILE = ""
"""Stands for the discard pile among the players' names."""
NOWHERE = Place((0.0, 0.0), 0.0)
"""The place of a card that was held up."""
NEAR = 2.5
"""Below this cost, a place counts as part of an area."""
UNLEARNT = 1.0
MOST_PLACES = 10


def _apart(place: Place, points: Sequence[Point]) -> float:
    """The distance to the nearest of the points, in card lengths."""
    return min((math.dist(place.centre, point) for point in points), default=math.inf) / place.card_length


@dataclass(frozen=True)
class Areas:
    places: Mapping[str, tuple[Point, ...]] = field(default_factory=dict)
    middle: tuple[Point, ...] = ()
    """Where the first Power cards were turned up. The discards will be near, and no player's cards."""

    def cost(self, owner: str, place: Place) -> float:
        """How surprising it is that a card of this owner's lies there."""
        if place is NOWHERE:
            return 0.0
        distances = {name: _apart(place, points) for name, points in self.places.items()}
        own, to_middle = distances.pop(owner, None), _apart(place, self.middle)
        on_pile = distances.pop(PILE, math.inf) < 0.5
        neighbour = min(distances.values(), default=math.inf)
        if own is not None:
            far = (own - 0.5) * 5 if owner == PILE else (own - 1.1) * 3
            inwards = owner != PILE and to_middle < own  # where the first discard will start the pile
            return min(5.0, max(0.0, far)) + 3 * (on_pile or inwards) + 2 * (neighbour < min(0.9, own))
        if owner == PILE:
            far = min(3.0, max(0.0, (to_middle - 1.5) * 1.5)) if self.middle else 1.0
            return 0.5 + far + 4 * (neighbour < 0.5) + 1.5 * (neighbour < 1.0)
        return UNLEARNT + 5 * on_pile + 3 * (neighbour < 1.1) + 2.5 * (to_middle < 1.3)

    def holds(self, owner: str, place: Place) -> bool:
        return owner in self.places and self.cost(owner, place) < NEAR

    def learn(self, owner: str, place: Place) -> "Areas":
        known = self.places.get(owner, ())
        if place is NOWHERE or (known and (_apart(place, known) < 0.3 or not self.holds(owner, place))):
            return self
        return replace(self, places={**self.places, owner: (*known, place.centre)[-MOST_PLACES:]})

    def moved(self, owner: str, places: Sequence[Place]) -> "Areas":
        return replace(self, places={**self.places, owner: tuple(place.centre for place in places)})

    def corrected(self, lying: Mapping[str, Sequence[Place]]) -> "Areas":
        """The areas after a correction: where the log's cards lie now outweighs what was learnt before."""
        places = {}
        for owner in {*self.places, *lying}:
            others = [place for name in lying if name != owner for place in lying[name]]
            kept = [
                p for p in self.places.get(owner, ()) if all(_apart(place, [p]) > 0.9 for place in others)
            ]
            if own := lying.get(owner):
                reach = 0.6 if owner == PILE else 1.7
                kept = [p for p in kept if any(_apart(place, [p]) < reach for place in own)]
                kept += [place.centre for place in own]
            if kept:
                places[owner] = tuple(kept[-MOST_PLACES:])
        return replace(self, places=places)

    def shifted(self, by: Point) -> "Areas":
        """The same areas, after a knock has moved the picture by this much."""

        def shift(points: Sequence[Point]) -> tuple[Point, ...]:
            return tuple((x + by[0], y + by[1]) for x, y in points)

        return Areas({owner: shift(points) for owner, points in self.places.items()}, shift(self.middle))
