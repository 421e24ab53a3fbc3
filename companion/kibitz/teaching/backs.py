"""Pictures a back that the readers do not know: it is whatever the draw pile shows."""

import math
from dataclasses import replace
from typing import TYPE_CHECKING

from kibitz_vision import observations as seen
from kibitz_vision.sightings import BACK, Reading

if TYPE_CHECKING:
    from kibitz_vision.decks.deck import Taught
    from kibitz_vision.pixels import Image

DRAWS_NEEDED = 2
"""So many cards must plainly have left a pile, since a stray card with no name may pass for one."""
_PLAIN_DRAW = 0.8
_SAME_PLACE = 0.3
"""In card lengths."""


class BackRecorder:
    def __init__(self) -> None:
        self._table: tuple[Image, Reading] | None = None
        self._place: seen.Place | None = None
        self._picture: Taught | None = None
        self._draws: set[float] = set()
        """When cards were drawn. One draw may be reported twice."""

    def keep(self, image: "Image", reading: Reading) -> None:
        """Takes a reading of the whole table."""
        self._table = image, reading

    def back(self, observation: seen.Observation) -> "Taught | None":
        """The picture, once: at the draw which proves that it is the draw pile's."""
        if isinstance(observation, seen.Piles) and (place := observation.draw):
            if self._place is None or not _is_at(self._place.centre, place):
                self._place, self._picture, self._draws = place, self._cut_out(place), set()
        elif isinstance(observation, seen.DrawSeen) and observation.taken > _PLAIN_DRAW:
            before, self._draws = self._draws, self._draws | {observation.time}
            return self._picture if len(before) < len(self._draws) == DRAWS_NEEDED else None
        return None

    def _cut_out(self, place: seen.Place) -> "Taught | None":
        from kibitz_vision.decks.deck import cut_out

        if self._table is None:
            return None
        image, reading = self._table
        there = [card for card in reading.cards if _is_at(card.centre, place)]
        if reading.two_sided or not there or any(card.card == BACK for card in there):
            return None
        top = min(there, key=lambda card: card.covered)
        return replace(cut_out(image, top, BACK, reading.mirrored), unasked=True)


def _is_at(point: tuple[float, float], place: seen.Place) -> bool:
    return math.dist(point, place.centre) < _SAME_PLACE * place.card_length
