"""Tells real cards from pictures of cards on a box, a leaflet or a screen, by what lies round them."""

from collections.abc import Sequence
from functools import cache
from heapq import nsmallest
from statistics import fmean

import numpy as np

from kibitz_vision.pixels import Floats, Image
from kibitz_vision.recognition import geometry as geo
from kibitz_vision.recognition.credibility import lies_under
from kibitz_vision.recognition.evidence import CardEvidence
from kibitz_vision.recognition.finder import FinderPass
from kibitz_vision.recognition.network import Network

SURROUNDINGS_CROP = 128, 128
MIDDLE_CELLS = slice(7, 9)
"""The rows and columns of the classifier's map that lie on the card."""
CARD_LENGTHS = 32, 21, 48
"""How long the card is in each of the classifier's looks."""
_PLAIN = 6.0
"""The log odds, either way, from which one look will do."""
_FEW = 7
"""The most cards on a usual box. Among so few, each is looked at, since the finder knows boxes poorly."""
_OF_A_GROUP = 2
"""How many of the cards that lie together are looked at."""
_SUSPECT = 0.1
"""The finder's chance of a lookalike, in any pass over the whole picture, from which a card is looked at."""
_PRINTED = 0.85
"""The classifier's log odds from which a card is dropped. To lose a real card is the worse mistake."""
_MIDDLE = geo.UNIT * 0.4 + 0.3
_CORNERS = (geo.UNIT - 0.5) * SURROUNDINGS_CROP


class LookalikeClassifier:
    def __init__(self) -> None:
        self._network = Network("lookalike-classifier")

    def real_cards(
        self, cards: list[CardEvidence], image: Image, passes: list[FinderPass]
    ) -> list[CardEvidence]:
        """Returns the cards that are no mere pictures. `passes` are those in which they were found."""
        odds = cache(lambda card: self._odds(image, _place(card), card.quad))

        def group_odds(card: CardEvidence) -> float:
            # The cards of a fan or a pile are all real or all printed.
            touching = (other for other in cards if other is card or lies_under(card.quad, [other.quad]))
            return fmean(map(odds, nsmallest(_OF_A_GROUP, touching, key=lambda one: one.covered)))

        few = len(cards) <= _FEW
        printed = [one for one in cards if (few or _is_suspect(one, passes)) and group_odds(one) > _PRINTED]
        rest = (one for one in cards if one not in printed)
        # Where its like are printed, a card in doubt is printed too.
        return [one for one in rest if not (_matches_print(one, printed) and group_odds(one) > -_PRINTED)]

    def are_printed(self, image: Image, quads: Sequence[Floats]) -> bool:
        """Returns whether cards that lie together are only pictures. The first few stand for all."""
        return fmean(self._odds(image, quad.mean(0), quad) for quad in quads[:_OF_A_GROUP]) > _PRINTED

    def _odds(self, image: Image, place: Floats, quad: Floats) -> float:
        """Returns the log odds that a card is printed on something, by a look at that place on it."""
        looks: list[float] = []
        for turns, wanted in enumerate(CARD_LENGTHS):  # each size and each turn errs differently
            crop = np.rot90(surroundings(image, place, wanted / geo.length(quad)), turns).copy()
            looks.append(float(self._network(crop)[0, MIDDLE_CELLS, MIDDLE_CELLS].mean()))
            if abs(looks[0]) > _PLAIN:
                break
        return fmean(looks)


def _place(card: CardEvidence) -> Floats:
    """Returns a point towards the corners that show, since a box's edge may cut a card in half."""
    centre = [card.quad.mean(0)] if card.whole else []
    return np.asarray(np.mean([*centre, *(index.place for index in card.indices)], axis=0))


def _matches_print(card: CardEvidence, printed: list[CardEvidence]) -> bool:
    """Returns whether two printed cards have this one's size. A real card beside them is mostly larger."""
    # A lone corner has only borrowed its size from the card beside it.
    lengths = (geo.length(other.quad) for other in printed if other.whole)
    return sum(0.87 < geo.length(card.quad) / length < 1.15 for length in lengths) >= 2


def _is_suspect(card: CardEvidence, passes: list[FinderPass]) -> bool:
    points = geo.on_card(card.quad, _MIDDLE) if card.whole else np.array([card.indices[0].place])
    return any(one.lookalike(points) > _SUSPECT for one in passes)


def surroundings(image: Image, place: Floats, scale: float) -> Image:
    """Returns the classifier's crop, which has the place in its middle."""
    return geo.rectify(image, place + _CORNERS / scale, geo.UNIT * SURROUNDINGS_CROP - 0.5, SURROUNDINGS_CROP)
