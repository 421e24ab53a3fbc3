"""Names the cards in a picture, mirrored or not, with a taught deck's help."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

import cv2
import numpy as np

from kibitz_vision.decks.deck import TaughtDeck
from kibitz_vision.decks.memory import Memory
from kibitz_vision.decks.outlining import teachable
from kibitz_vision.pixels import Floats, Image
from kibitz_vision.recognition import pairing
from kibitz_vision.recognition.card_set import CLASSIC, CardSet
from kibitz_vision.recognition.classes import OTHER_CARD
from kibitz_vision.recognition.credibility import among_strangers, certain, credible, of_one_size
from kibitz_vision.recognition.edges import edged_outlines
from kibitz_vision.recognition.evidence import CardEvidence
from kibitz_vision.recognition.finder import Proposal
from kibitz_vision.recognition.search import PILE_REACH, Search
from kibitz_vision.sightings import BACK, UNKNOWN, Point, Reading, Sighting

_MIRROR_KNOWN = 3
"""The sure readings of a pile after which it is known whether the camera looks through a mirror."""
_Survey = Callable[[Image, bool], list[CardEvidence]]
"""Finds the cards in a picture, and is told whether that has been flipped."""


class Recogniser:
    """Loads the models, or raises `VisionError`. One thread at a time may use it."""

    def __init__(self, deck: TaughtDeck | None = None, cards: CardSet = CLASSIC) -> None:
        self._search = Search()
        self._memory = Memory(self._untaught)
        self._mirror_votes = 0
        """From sure readings of a pile: above 0 while it is seen through a mirror."""
        self.use(deck, cards)

    def use(self, deck: TaughtDeck | None, cards: CardSet = CLASSIC) -> None:
        """From now on, also knows this taught deck, and names only these cards: any other is `unknown`."""
        self._cards, self._search.insisting = cards, False
        self._search.expect(cards)
        self._memory.use(deck or TaughtDeck(""), cards)
        self._search.insisting = self._memory.has_aliens or self._memory.foreign

    def read(self, image: Image) -> Reading:
        """Every card in the picture, at any size: piles, backs, spread and fanned hands."""
        return self._table(image, lambda picture, _: self._search.table(picture))

    def read_rows(self, image: Image, expected: Sequence[Floats] = ()) -> Reading:
        """Reads as `read` does, and also beside each card and at the outlines where cards are expected."""

        def survey(picture: Image, flipped: bool) -> list[CardEvidence]:
            quads = (_mirrored(quad, image) if flipped else quad for quad in expected)
            return self._search.rows(picture, [np.array(quad, np.float32) for quad in quads])

        return self._table(image, survey)

    def _table(self, image: Image, survey: _Survey) -> Reading:
        # A row of half-covered cards hardly shows which way round it is, but the pile beside it has.
        known = abs(self._mirror_votes) >= _MIRROR_KNOWN
        reading = self._either_way(image, known and self._mirror_votes > 0, survey, settled=known)
        return replace(reading, two_sided=self._cards.two_sided)

    def read_pile(self, image: Image, centre: Point, card_length: float, glance: bool = False) -> Reading:
        """Returns the whole cards of a pile whose place is known, several times as fast as `read`.

        With `glance`, it does not search on where the top card is hard to see.
        """
        reach = max(8, round(card_length * PILE_REACH))
        margin = round(card_length * 0.4)  # the readers see a little past the finder
        left, top = (max(0, round(at) - reach - margin) for at in centre)
        right, bottom = (max(0, round(at) + reach + margin) for at in centre)
        area = image[top:bottom, left:right]
        if not area.size:
            return Reading()

        def survey(picture: Image, flipped: bool) -> list[CardEvidence]:
            x = area.shape[1] - 1 - (centre[0] - left) if flipped else centre[0] - left
            search = self._search.glance if glance else self._search.pile
            return search(picture, (round(x) - reach, round(centre[1]) - top - reach), 2 * reach)

        votes = self._mirror_votes
        reading = self._either_way(
            area, votes > 0, survey, one_pile=True, settled=abs(votes) >= _MIRROR_KNOWN
        )
        if _sureness(reading.cards) > 0.9:
            self._mirror_votes = max(-6, min(6, votes + (1 if reading.mirrored else -1)))
        return reading.moved(lambda outline: tuple((x + left, y + top) for x, y in outline))

    def are_printed(self, image: Image, outlines: Sequence[Floats]) -> bool:
        """Returns whether cards that lie together there are only pictures, on a box or the like."""
        return self._search.lookalikes.are_printed(image, outlines)

    def outlines(self, image: Image) -> list[Sighting]:
        """Every whole card, even one unlike any that the readers know, for teaching: no deck is asked."""
        cards = self._search.whole_cards(image, self._search.proposals(image), insist=True)
        return [card.sighting() for card in teachable(image, cards, edged_outlines(image))]

    def outline(self, image: Image) -> Sighting | None:
        """The most prominent of `outlines`."""
        return next(iter(self.outlines(image)), None)

    def _untaught(self, image: Image, quad: Floats) -> str:
        cards = self._search.whole_cards(image, [Proposal(quad, 1.0)])
        seen = cards[0].sighting() if cards else None
        return seen.card if seen else UNKNOWN

    def _named(self, image: Image, cards: list[CardEvidence], one_pile: bool) -> tuple[list[Sighting], float]:
        """The sightings, and how much they look the right way round: below 0 for a mirror image."""
        recalled = self._memory.recall(image, cards, one_pile) if self._memory else {}
        known = [card for card, taught in recalled.items() if taught.card != UNKNOWN]
        if self._search.insisting:
            sized = of_one_size([card for card in cards if card.whole])
            cards = [card for card in cards if card in sized or not card.whole]
        cards = cards + [card for card in known if card not in cards]
        if self._memory.foreign:
            cards = [card for card in cards if card in known or self._memory.allows(card)]
        sightings, upright = [], 0.0
        cards = credible(cards, image.shape, known)
        for card in cards:
            seen, taught = card.sighting(), recalled.get(card)
            if not known and seen.card != UNKNOWN and among_strangers(card, cards):
                seen = replace(
                    seen, card=UNKNOWN, confidence=0.5, runners_up=((seen.card, seen.confidence / 2),)
                )
            if taught and card in known:
                sightings.append(taught)
                vote = taught.confidence - 0.9
                upright += max(0, vote) if taught.card == BACK else vote
            else:
                sightings.append(taught or seen)
                if self._memory.foreign and seen.card != BACK and not certain(card):
                    upright -= 0.5 * (card.covered < pairing.CLEAR)
                elif card.whole and card.whole.value not in (BACK, OTHER_CARD):
                    vote = (0.5 - card.whole.mirrored) * card.whole.score
                    upright += vote if vote < 0 or seen.confidence > 0.8 else 0
                elif card.whole and card.whole.mirrored > (0.9 if card.whole.value == BACK else 0.7):
                    upright -= 0.1  # a mirrored numeral may look like no numeral at all
        return [self._within_edition(seen) for seen in sightings], upright

    def _within_edition(self, seen: Sighting) -> Sighting:
        """A taught deck may have cards that the edition lacks."""
        others = tuple(other for other in seen.runners_up if other[0] in self._cards)
        return replace(seen, card=seen.card if seen.card in self._cards else UNKNOWN, runners_up=others)

    def _either_way(
        self,
        image: Image,
        flip: bool,
        survey: _Survey,
        one_pile: bool = False,
        settled: bool = False,
    ) -> Reading:
        """Reads the picture, and reads its mirror image instead if the cards look mirrored.

        Once the way round is `settled`, that takes plain evidence: one blurred card can look either way.
        """

        def attempt(flipped: bool) -> tuple[list[Sighting], float]:
            picture = cv2.flip(image, 1) if flipped else image
            return self._named(picture, survey(picture, flipped), one_pile)

        sightings, upright = attempt(flip)
        unsure = _sureness(sightings) < 0.9 if flip else one_pile and not sightings  # as under glare
        if upright < 0 or (unsure and not settled):
            others, better = attempt(not flip)
            gain = _sureness(others) - _sureness(sightings)
            plain = _sureness(others) > 0.9 and (gain > 0.4 or better - upright > 0.6)
            legible = better > 0 or (better == 0 and _sureness(others) > 0.7)
            if legible and (plain if settled else upright < 0 or gain > 0):
                sightings, flip = others, not flip
        reading = Reading(tuple(sightings), pairing.top_of(sightings), flip)
        return reading.moved(lambda outline: _mirrored(outline, image)) if flip else reading


def _mirrored(outline: Sequence[Point] | Floats, image: Image) -> tuple[Point, ...]:
    """Returns an outline as it is in the picture's mirror image, still clockwise."""
    return tuple((image.shape[1] - 1 - outline[i][0], outline[i][1]) for i in (1, 0, 3, 2))


def _sureness(sightings: Iterable[Sighting]) -> float:
    top = pairing.top_of(list(sightings))
    return top.confidence if top and top.card != UNKNOWN else 0.0
