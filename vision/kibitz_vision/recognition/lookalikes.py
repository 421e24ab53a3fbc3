"""Tells real cards from pictures of cards on a box, a leaflet or a screen, by what lies round them."""

import cv2
import numpy as np

from kibitz_vision.pixels import Floats, Image
from kibitz_vision.recognition import geometry as geo
from kibitz_vision.recognition.evidence import CardEvidence
from kibitz_vision.recognition.finder import Finder, FinderPass, resized

_SUSPECT = 0.4
"""The chance of a lookalike, in any pass over the whole picture, from which a card is looked at again."""
_TELLING = 20, 150
"""How long a card must be in such a pass: large enough to make out, with room to see what is round it."""
_LENGTHS, _WINDOW = (38, 46), 192
"""How long the card is in each second look, and the side of those pictures."""
_PRINTED, _MARGIN = 0.55, 0.05
"""A card is dropped if the chance of a lookalike exceeds the first, and its own score by the second."""
_MIDDLE = geo.UNIT * 0.4 + 0.3


def without_printed(
    cards: list[CardEvidence], image: Image, passes: list[FinderPass], finder: Finder
) -> list[CardEvidence]:
    """Returns the cards that are real. `passes` are those in which they were found."""

    def is_printed(card: CardEvidence) -> bool:
        length = geo.length(card.quad)
        points = geo.on_card(card.quad, _MIDDLE) if card.whole else np.array([card.indices[0].place])
        telling = (one for one in passes if _TELLING[0] < length / one.stretch[0] < _TELLING[1])
        if not any(one.lookalike(points) > _SUSPECT for one in telling):
            return False
        touching = (other.whole for other in cards if geo.overlap(card.quad, other.quad) > 0.15)
        score = max((whole.score for whole in touching if whole), default=0.0)
        looks = [_second_look(image, points.mean(0), wanted / length, finder) for wanted in _LENGTHS]
        return bool(np.mean(looks) > max(_PRINTED, score + _MARGIN))

    return [card for card in cards if not is_printed(card)]


def _second_look(image: Image, place: Floats, scale: float, finder: Finder) -> float:
    """Returns the chance of a lookalike at a place, seen in the middle of a picture that has no edge.

    The edge of a photo that is cut close round a card looks like that of a phone or a box.
    """
    area, origin = geo.cut_round(image, place[None], _WINDOW / 2 / scale)
    if not area.size:
        return 0.0
    width, height = (max(1, round(side * scale)) for side in area.shape[1::-1])
    centre = (np.round((place - origin) * scale) + 0.5).tolist()
    window = cv2.getRectSubPix(resized(area, width, height), (_WINDOW, _WINDOW), centre)
    return finder.find(window, 1).lookalike(_WINDOW / 2 + (geo.UNIT - 0.5) * 8)
