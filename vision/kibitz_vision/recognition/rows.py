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
from kibitz_vision.recognition.pairing import CLEAR
from kibitz_vision.recognition.readers import CardReader, IndexReader, ReaderResult

_STEPS = 0.75, -0.75, 1.15, -1.15, 0.45, -0.45
"""Where the next card is sought, in card widths."""
_APART = 0.36
"""Card widths between two cards that can both be read from their centres, at least."""
_NAMED, _STRANGE = (0.95, 0.55), (0.995, 0.9)
"""The card reader's least chances that a card is there, and of its value: for a face that it knows, and not.

The halves of two cards have less, and mostly look like a strange one.
"""
_INDEX_SHOWS = 0.3
_WITHIN = 0.8
"""More of a card than its neighbour in a row can share with it."""
_SCORE = 0.7
"""What a card counts for in place of the finder's score, when it lies where one was expected."""


def along_rows(
    centres: CardReader,
    corners: IndexReader,
    image: Image,
    found: list[CardEvidence],
    expected: Iterable[Floats],
) -> list[CardEvidence]:
    """Returns the cards that were found, those that lie at the expected outlines, and their neighbours."""
    plain: list[ReaderResult] = []

    def is_free(quad: Floats, room: float = _APART) -> bool:
        return all(math.hypot(*geo.offset(look.quad, quad)) > room for look in plain)

    for look in (card.whole for card in found):
        if look and _is_plain(look) and is_free(look.quad):
            plain.append(look)
    places = [*expected, *(place for card in found for place in _beside(card.quad))]
    while places:
        quad = places.pop(0)
        look = centres.read(image, Proposal(quad, _SCORE)) if is_free(quad, _APART / 2) else None
        if look and _is_plain(look) and is_free(look.quad):
            plain.append(look)
            places += _beside(look.quad)
    single = [look for look in plain if not any(_spans(look, other) for other in plain if other is not look)]
    return [_with_corners(look, corners, image) for look in single] + [c for c in found if is_free(c.quad)]


def _with_corners(look: ReaderResult, reader: IndexReader, image: Image) -> CardEvidence:
    ends = (Proposal(end, _SCORE) for end in (look.quad, geo.half_turn(look.quad)))
    indices = (reader.read(image, end, passes=2) for end in ends)
    showing = sorted((one for one in indices if one and one.real > _INDEX_SHOWS), key=lambda one: -one.surest)
    # The next card lies on one corner, and its print there reads as a faint index.
    return CardEvidence(look, showing[: 2 if look.covered < CLEAR else 1], in_row=True)


def without_repeats(cards: list[CardEvidence]) -> list[CardEvidence]:
    """Returns the cards, but for a corner where a plain card shows its own, such as the 2 of a +2."""

    def repeats(corner: CardEvidence, plain: CardEvidence) -> bool:
        across, down = geo.offset(corner.quad, plain.quad)
        return -_APART < across < _APART / 2 and abs(down) < _APART

    return [c for c in cards if c.whole or not any(repeats(c, other) for other in cards if other.in_row)]


def _spans(look: ReaderResult, other: ReaderResult) -> bool:
    """Returns whether an outline runs round a card of its own name and part of the next one."""
    return look.value == other.value and geo.overlap(other.quad, look.quad) > _WITHIN


def _is_plain(look: ReaderResult) -> bool:
    real, value = _STRANGE if look.value == OTHER_CARD else _NAMED
    return look.real > real and look.surest > value


def _beside(quad: Floats) -> list[Floats]:
    across, _ = geo.axes(quad)
    return [quad + step * across for step in _STEPS]
