"""Clutter is nothing: keeps the cards that make physical sense beside the certain ones."""

import numpy as np

from kibitz_vision.pixels import Floats
from kibitz_vision.recognition import geometry as geo
from kibitz_vision.recognition.classes import OTHER_CARD
from kibitz_vision.recognition.evidence import CardEvidence
from kibitz_vision.recognition.pairing import CLEAR, lies_on
from kibitz_vision.sightings import BACK, UNKNOWN

_PROBES = np.stack(np.meshgrid(np.linspace(0.1, 0.9, 4), np.linspace(0.1, 0.9, 6)), -1)
PLAINLY_A_CARD = 0.45
"""The finder's score from which an outline is believed without a name."""


def same_size(quad: Floats, other: Floats) -> bool:
    return 0.66 < geo.length(quad) / geo.length(other) < 1.5


def lies_under(quad: Floats, others: list[Floats]) -> bool:
    """A card that shows only a corner must have another of its size on it."""
    return any(same_size(quad, other) and geo.overlap(quad, other) > 0.15 for other in others)


def hidden_share(card: CardEvidence, cards: list[CardEvidence], size: tuple[int, ...]) -> float:
    """How much of the card lies where others do, or beyond the edge of a picture of that size."""
    others = [other.quad for other in cards if other is not card and geo.overlap(card.quad, other.quad) > 0]
    hidden = [
        not (0 <= x < size[1] and 0 <= y < size[0]) or any(geo.depth(quad, (x, y)) > 0 for quad in others)
        for x, y in geo.on_card(card.quad, _PROBES).tolist()
    ]
    return sum(hidden) / len(hidden)


def credible(
    cards: list[CardEvidence], size: tuple[int, ...], taught: list[CardEvidence]
) -> list[CardEvidence]:
    """`size` is the picture's, and `taught` are the cards that a taught deck has recognised."""
    cards = [card for card in cards if card in taught or not any(_part_of(card, other) for other in taught)]
    sure = [card for card in cards if card in taught or card.in_row or certain(card)]
    kept = [card for card in cards if card in sure or _likely(card, sure)]
    waiting = [card for card in cards if card not in kept and _corner_holds(card)]
    # A fan's top card may be under a thumb, or one in its middle unseen: plain corners vouch for each other.
    plain = [card for card in waiting if card.indices[0].score > 0.55 and card.sighting().confidence > 0.93]
    plain = [card for card in plain if not sure or any(same_size(card.quad, other.quad) for other in sure)]
    kept += [card for card in plain if lies_under(card.quad, [o.quad for o in plain if o is not card])]
    everything = kept + waiting
    waiting = [card for card in waiting if card.whole or hidden_share(card, everything, size) > 0.35]
    while more := [c for c in waiting if c not in kept and lies_under(c.quad, [card.quad for card in kept])]:
        kept += more
    return kept


def among_strangers(card: CardEvidence, cards: list[CardEvidence]) -> bool:
    """Whether a corner or a centre alone is all that looks like UNO among another game's cards.

    A Q looks like a 9, and a column of pips like a 1.
    """
    others = [other for other in cards if other is not card]
    if (whole := card.whole) is None:
        alone = bool(others)
    elif card.covered >= CLEAR:
        alone = whole.value == OTHER_CARD or whole.surest < 0.8
    else:
        confirmed = whole.surest > 0.95 or any(index.value == whole.value for index in card.indices)
        alone = not confirmed and any(other.whole and other.whole.value == OTHER_CARD for other in others)
    return alone and all(other.sighting().card == UNKNOWN for other in others)


def of_one_size(cards: list[CardEvidence]) -> list[CardEvidence]:
    """Without the doubtful outlines that are too large or too small for the certain cards."""
    sure = [card for card in cards if certain(card) and card.solid]

    def fits(card: CardEvidence) -> bool:
        nearest = _nearest(card, sure).quad
        if geo.overlap(card.quad, nearest) > 0:
            return 0.75 < geo.length(card.quad) / geo.length(nearest) < 1.33
        return same_size(card.quad, nearest) or certain(card)

    return [card for card in cards if not sure or card in sure or fits(card)]


def _nearest(card: CardEvidence, others: list[CardEvidence]) -> CardEvidence:
    return min(others, key=lambda other: float(np.hypot(*(other.quad - card.quad).mean(0))))


def _part_of(card: CardEvidence, other: CardEvidence) -> bool:
    if card.whole is None:
        return other.covered < CLEAR and lies_on(card.indices[0], other)
    return max(geo.overlap(card.quad, other.quad), geo.overlap(other.quad, card.quad)) > 0.7


def certain(card: CardEvidence) -> bool:
    """A whole card whose centre and corner agree, or a plain back."""
    seen = card.sighting()
    if card.whole is None or seen.card == UNKNOWN or seen.confidence < 0.9 or card.whole.real < 0.9:
        return False
    if seen.card == BACK:
        return card.whole.score > 0.6
    return any(index.real > 0.9 and index.surest > 0.7 for index in card.indices)


def _likely(card: CardEvidence, sure: list[CardEvidence]) -> bool:
    if card.whole is None:
        return False
    seen, plainness = card.sighting(), card.whole.score * card.whole.real
    if not sure:
        return plainness > (0.3 if seen.card != UNKNOWN and seen.confidence > 0.9 else PLAINLY_A_CARD)
    named = seen.card != UNKNOWN and seen.confidence > 0.7
    return same_size(card.quad, _nearest(card, sure).quad) and plainness > (0.4 if named else 0.6)


def _corner_holds(card: CardEvidence) -> bool:
    if card.sighting().card == UNKNOWN or all(index.value == OTHER_CARD for index in card.indices):
        return any(index.real > 0.98 and index.score > 0.6 for index in card.indices)
    # The keys of a keyboard are faintly like the index of one wild or another.
    legible = any(i.real > (0.8 if card.whole or i.surest > 0.7 else 0.98) for i in card.indices)
    return legible and not (card.solid and card.covered < CLEAR)
