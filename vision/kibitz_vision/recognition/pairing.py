"""Sorts looks into physical cards: two corners of one card are one, and two identical cards are two."""

from collections.abc import Iterable
from math import dist

import numpy as np

from kibitz_vision.pixels import Floats
from kibitz_vision.recognition import geometry as geo
from kibitz_vision.recognition.classes import OTHER_CARD
from kibitz_vision.recognition.evidence import CardEvidence
from kibitz_vision.recognition.finder import Proposal
from kibitz_vision.recognition.readers import ReaderResult
from kibitz_vision.sightings import BACK, UNKNOWN, Sighting

CLEAR = 0.5
"""A card less likely covered than this lies on top of whatever it touches."""


def same_index(index: Proposal, other: Proposal, within: float) -> bool:
    """Whether two outlines begin at one index: the same place, and the same way up."""
    return dist(index.place, other.place) < within * index.length and bool(
        index.frame[2] @ other.frame[2] > 0
    )


def distinct_cards(looks: Iterable[ReaderResult]) -> list[ReaderResult]:
    """Drops second looks at one card, and parts of a card that were taken for cards."""
    kept: list[ReaderResult] = []
    for look in sorted(looks, key=lambda look: -look.real * look.score * (1.3 - look.covered)):
        if not any(_explains(other, look) for other in kept):
            kept.append(look)
    return [look for look in kept if not any(_emblem(look, other) for other in kept)]


def with_own_indices(cards: list[CardEvidence]) -> list[CardEvidence]:
    """An index belongs to one card, the first that shows it."""
    kept: list[CardEvidence] = []
    for card in cards:
        if not any(_one_index(index, o) for index in card.indices for other in kept for o in other.indices):
            kept.append(card)
    return kept


def _emblem(look: ReaderResult, card: ReaderResult) -> bool:
    """Whether this is a figure or a panel on the other card."""
    if look.length > 0.75 * card.length or geo.overlap(look.quad, card.quad) < 0.9:
        return False
    if _is_named(look) != _is_named(card):
        # A row of cards can look like one large stranger, and the little cards on a +4 like small ones.
        return _is_named(card)
    return look.real * look.score < 1.3 * card.real * card.score and not (look.real > 0.99 > card.real + 0.2)


def _is_named(look: ReaderResult) -> bool:
    return look.value != OTHER_CARD and look.surest > 0.9


def neighbour(index: Proposal, cards: Iterable[CardEvidence]) -> Floats | None:
    """The nearest solid card, if it is near enough to show how large a card looks at this index."""
    quads = (card.quad for card in cards if card.solid)
    lengths_away = [(dist(quad.mean(0), index.place) / geo.length(quad), quad) for quad in quads]
    away, quad = min(lengths_away, key=lambda entry: entry[0], default=(np.inf, None))
    return quad if away < 1.6 else None


def taken(look: ReaderResult, cards: Iterable[CardEvidence]) -> bool:
    return any(card.whole and _explains(card.whole, look) for card in cards)


def _explains(card: ReaderResult, other: ReaderResult) -> bool:
    shared = geo.overlap(other.quad, card.quad)
    if not shared or other.length < 0.7 * card.length or _emblem(card, other):
        return False  # whether the small one is printed on the large one is for `_emblem` to say
    if other.score < 0.6 * card.score and geo.overlap(card.quad, other.quad) > 0.85:
        return True  # a loose outline round a plain card
    if card.value == other.value and card.colours.argmax() == other.colours.argmax():
        return shared > 0.6 or geo.overlap(card.quad, other.quad) > 0.8
    return shared > (0.7 if card.covered < CLEAR else 0.85)


def lies_on(index: Proposal, card: CardEvidence) -> bool:
    """Returns whether an index is within a card's outline, and not just at its edge."""
    return geo.depth(card.quad, index.place) > 0.02


def hidden(index: Proposal, cards: Iterable[CardEvidence]) -> bool:
    """Whether an uncovered card lies where this index would be, so that it is that card's own, or its art."""
    return any(lies_on(index, card) and card.covered < CLEAR and card.solid for card in cards)


def pair(cards: list[CardEvidence], indices: Iterable[ReaderResult]) -> None:
    """Gives each index to the card that it belongs to, adding a card where there is none."""
    for index in sorted(indices, key=lambda look: -look.real * look.score):
        if any(_one_index(index, other) for card in cards for other in card.indices):
            continue
        fits = [(_misfit(card, index), place) for place, card in enumerate(cards) if len(card.indices) < 2]
        misfit, place = min(fits, default=(np.inf, 0))
        if misfit < 1:
            cards[place].indices.append(index)
        else:
            cards.append(CardEvidence(None, [index]))


def _one_index(index: ReaderResult, other: ReaderResult) -> bool:
    return same_index(other, index, 0.1 if index.value == other.value else 0.055)


def _misfit(card: CardEvidence, index: ReaderResult) -> float:
    """Under 1 where the index can be one of this card's."""
    if card.covered < CLEAR and not _may_be_its_other(card, index):
        return np.inf
    if any(geo.axes(index.quad)[1] @ geo.axes(o.quad)[1] > 0 for o in card.indices):
        return np.inf
    agreement = float(np.sqrt(card.chances() * CardEvidence(None, [index]).chances()).sum())
    distance = float(np.hypot(*(card.quad - index.quad).mean(0))) / geo.length(card.quad)
    return distance / (0.04 + 0.18 * agreement)


def _may_be_its_other(card: CardEvidence, index: ReaderResult) -> bool:
    """Returns whether an index may be an uncovered card's second, and not that of a twin under it."""
    alike = any(index.value == own.value for own in card.indices)
    return alike and (card.lacks_index or lies_on(index, card))


def top_of(sightings: list[Sighting]) -> Sighting | None:
    """The face-up card that lies on the most others, or the only one."""
    faces = [card for card in sightings if card.card != BACK]
    clear = [card for card in faces if card.covered < CLEAR]
    if not clear:
        least = min(sightings, key=lambda card: card.covered + (card.card == BACK), default=None)
        beneath = least is not None and any(
            card.covered < CLEAR and _touch(card, least) for card in sightings
        )
        return None if least is None or beneath or least.covered == 1 or least.card == BACK else least

    def standing(card: Sighting) -> tuple[bool, bool, int, float]:
        beneath = sum(_touch(card, other) for other in faces if other.covered >= CLEAR)
        return beneath > 0, card.card != UNKNOWN, beneath, -card.covered if beneath else 0

    # Two cards that both look uncovered may still touch; then the clearer lies on top.
    clear = [c for c in clear if not any(o.covered < c.covered and _touch(c, o, 0.02) for o in clear)]
    clear.sort(key=standing, reverse=True)
    return clear[0] if len(clear) == 1 or standing(clear[0]) > standing(clear[1]) else None


def _touch(card: Sighting, other: Sighting, share: float = 0.08) -> bool:
    return geo.overlap(np.array(card.outline, np.float32), np.array(other.outline, np.float32)) > share
