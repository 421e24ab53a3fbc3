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
GLARE = 100
"""The `whiteness` above which a card is taken to shine."""
LEAST_GAP = 0.12
"""Card lengths between the piles. Closer than this, a hand at one covers the other."""


@dataclass(frozen=True, slots=True)
class Advice:
    title: str
    detail: str
    good: bool = False


def card_length(card: Sighting) -> float:
    first, second, third = card.outline[:3]
    return max(math.dist(second, third), math.dist(first, second))


def whiteness(picture: "Image", card: Sighting) -> float:
    """How pale the ink is in the card's palest quarter, from 0 to 255.

    Every quarter of a face has some ink, and ink is dark in at least one channel. Glare lifts all three.
    """
    import cv2  # there is a picture, so the camera has loaded it
    import numpy as np

    width, height = 32, 48
    corners = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)
    view = cv2.getPerspectiveTransform(np.array(card.outline, np.float32), corners)
    face = cv2.warpPerspective(picture, view, (width, height)).min(axis=2)[4:-4, 4:-4]
    quarters = (quarter for half in np.vsplit(face, 2) for quarter in np.hsplit(half, 2))
    return max(float(np.percentile(quarter, 5)) for quarter in quarters)


def _touch(one: Sighting, other: Sighting) -> bool:
    """Whether the two cards overlap, or lie within `LEAST_GAP` of each other."""
    import cv2
    import numpy as np

    def near(corners: Sighting, card: Sighting) -> bool:
        outline = np.array(card.outline, np.float32)
        inside = max(
            cv2.pointPolygonTest(outline, corner, True) for corner in (*corners.outline, corners.centre)
        )
        return inside > -LEAST_GAP * card_length(one)

    return near(one, other) or near(other, one)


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
    if any(_touch(card, other) for other in reading.cards if other.card == BACK):
        return Advice(_("Move the piles apart"), _("Leave two fingers’ width between them."))
    if whiteness(picture, card) > GLARE:
        return Advice(_("Glare on the pile"), _("Move the pile, the lamp or the camera a little."))
    if card.card == UNKNOWN or card.confidence < 0.8:
        return Advice(_("Hard to read"), _("Look more from above, and move any glare off the card."))
    return Advice(_("That’s a good view"), _("Keep the draw pile in the picture too."), good=True)
