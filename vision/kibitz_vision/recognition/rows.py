"""Follows a row of cards from each card to the next.

The finder misses a third of the cards that are far off and half covered. The card reader finds nearly all of
them, once it is told to within a fifth of a card's width where to look.
"""

import math
from collections.abc import Iterable

from kibitz_vision.pixels import Floats, Image
from kibitz_vision.recognition import geometry as geo
from kibitz_vision.recognition.classes import OTHER_CARD
from kibitz_vision.recognition.evidence import CardEvidence
from kibitz_vision.recognition.finder import Proposal
from kibitz_vision.recognition.readers import CardReader, ReaderResult

_STEPS = 0.75, -0.75, 1.15, -1.15, 0.45, -0.45
"""Where the next card is sought, in card widths."""
_APART = 0.36
"""Card widths between two cards that can both be read from their centres, at least."""
_REAL, _NAMED = 0.95, 0.55
"""The card reader's least chances that a card is there, and of its value. Half of two cards has less."""
_SCORE = 0.7
"""What a card counts for in place of the finder's score, when it lies where one was expected."""


def along_rows(
    reader: CardReader, image: Image, found: list[ReaderResult], expected: Iterable[Floats]
) -> list[ReaderResult]:
    """Returns the cards that were found, those that lie at the expected outlines, and their neighbours."""
    plain = [look for look in found if _is_plain(look)]
    places = [*expected, *(place for look in found for place in _beside(look.quad))]
    while places:
        quad = places.pop(0)
        if any(_widths_apart(look.quad, quad) < _APART / 2 for look in plain):
            continue
        look = reader.read(image, Proposal(quad, _SCORE))
        if look and _is_plain(look) and all(_widths_apart(other.quad, look.quad) > _APART for other in plain):
            plain.append(look)
            places += _beside(look.quad)
    doubtful = (look for look in found if not _is_plain(look))
    return plain + [one for one in doubtful if all(_widths_apart(o.quad, one.quad) > _APART for o in plain)]


def without_repeats(cards: list[CardEvidence]) -> list[CardEvidence]:
    """Returns the cards, but for a corner that lies just where a plain card has its own, and was misread."""
    plain = [card.quad for card in cards if card.whole and _is_plain(card.whole)]
    return [c for c in cards if c.whole or all(_widths_apart(quad, c.quad) > _APART / 2 for quad in plain)]


def _is_plain(look: ReaderResult) -> bool:
    return look.real > _REAL and look.surest > _NAMED and look.value != OTHER_CARD


def _beside(quad: Floats) -> list[Floats]:
    across, _ = geo.axes(quad)
    return [quad + step * across for step in _STEPS]


def _widths_apart(quad: Floats, other: Floats) -> float:
    """Returns the distance between two cards' centres on the table, in the first one's widths."""
    x, y = geo.project(other.mean(axis=0), geo.homography(quad, geo.UNIT))[0] - 0.5
    return math.hypot(x, y / geo.ASPECT)
