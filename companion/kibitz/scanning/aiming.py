"""Tells whoever sets up the camera what to change."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

from kibitz.i18n import _
from kibitz_vision.sightings import BACK, UNKNOWN, Reading, Sighting

if TYPE_CHECKING:
    from kibitz_vision.pixels import Image

SHORTEST_CARD = 100
"""Pixels. The recogniser is made for cards at least this long."""
DARKEST, BRIGHTEST = 70, 238


@dataclass(frozen=True, slots=True)
class Advice:
    title: str
    detail: str
    good: bool = False


def card_length(card: Sighting) -> float:
    first, second, third = card.outline[:3]
    return max(math.dist(second, third), math.dist(first, second))


def advise(picture: "Image", reading: Reading) -> Advice:
    height, width = picture.shape[:2]
    light = picture[::8, ::8].max(axis=2)
    # By the brightest part, since a dark cloth with a well-lit card on it is fine.
    if (light > DARKEST).mean() < 0.004:
        return Advice(_("Too dark"), _("Turn on a light, or uncover the lens."))
    faces = [card for card in reading.cards if card.card != BACK]
    if not faces:
        if light.mean() > BRIGHTEST:
            return Advice(_("Too bright"), _("Turn the camera away from the lamp or the window."))
        return Advice(_("Show me a card"), _("Lay one face up where the discard pile will be."))
    card = reading.top or max(faces, key=card_length)
    if card_length(card) < SHORTEST_CARD:
        return Advice(_("Move closer"), _("The card is too small to read well."))
    if card_length(card) > 0.6 * min(width, height):
        return Advice(_("Move back"), _("I need to see both piles, and some table round them."))
    if any(not (0.02 < x / width < 0.98 and 0.02 < y / height < 0.98) for x, y in card.outline):
        return Advice(_("Aim at the card"), _("It is at the edge of the picture."))
    if card.card == UNKNOWN or card.confidence < 0.8:
        return Advice(_("Hard to read"), _("Look more from above, and move any glare off the card."))
    return Advice(_("That’s a good view"), _("Keep the draw pile in the picture too."), good=True)
