"""Decides which of the cards on the table are the piles."""

import math
from dataclasses import dataclass

from kibitz_vision.pixels import Floats
from kibitz_vision.sightings import BACK, UNKNOWN
from kibitz_vision.tracking.canvas import CARD
from kibitz_vision.tracking.cards import CanvasCard
from kibitz_vision.tracking.discards import SPREAD

NEIGHBOURS = 4.0 * CARD
"""The draw pile lies no further than this from the discard pile."""


def tops(cards: list[CanvasCard]) -> list[CanvasCard]:
    """The top card of each heap of face-up cards."""
    found: list[CanvasCard] = []
    # A card with no name may be a back of another design, unless the real backs are there to see.
    nameless = () if any(card.name == BACK for card in cards) else (UNKNOWN,)
    named = (card for card in cards if card.name not in (BACK, *nameless))
    for card in sorted(named, key=lambda card: card.covered - 0.5 * card.on_top - 0.2 * card.confidence):
        if all(math.dist(card.centre, other.centre) > 1.1 * CARD for other in found):
            found.append(card)
    return found


def backs(cards: list[CanvasCard], discard: Floats | None, middle: Floats) -> list[CanvasCard]:
    """What may be the draw pile, likeliest first. A back of an unknown design will do for want of one."""
    if discard is not None:
        cards = [card for card in cards if 0.75 * CARD < math.dist(card.centre, discard) < NEIGHBOURS]
    piles = [card for card in cards if card.name == BACK]
    if not piles and discard is not None:
        piles = [card for card in cards if card.name == UNKNOWN and math.dist(card.centre, discard) > SPREAD]
    found: list[CanvasCard] = []
    for card in sorted(
        piles, key=lambda card: math.dist(card.centre, middle if discard is None else discard)
    ):
        if all(math.dist(card.centre, other.centre) > 0.6 * CARD for other in found):
            found.append(card)
    return found


@dataclass(frozen=True, slots=True)
class Heap:
    """Face-up cards away from the discard pile: a dropped card, spares, or where play has really gone."""

    top: CanvasCard
    under: CanvasCard | None = None
    """What was on top at the survey before, if that was another card."""
    new: bool = False


def heaps(now: list[CanvasCard], before: list[Heap]) -> list[Heap]:
    found = []
    for card in now:
        old = next((h.top for h in before if math.dist(h.top.centre, card.centre) < 1.1 * CARD), None)
        covered = (
            old is not None
            and UNKNOWN not in (old.name, card.name)
            and old.name != card.name
            and math.dist(old.centre, card.centre) > 0.03 * CARD
        )
        found.append(Heap(card, old if covered else None, new=old is None))
    return found
