"""Names the cards in a picture, mirrored or not, with a taught deck's help."""

from collections.abc import Callable, Iterable
from dataclasses import replace

import cv2

from kibitz_vision.decks.deck import TaughtDeck
from kibitz_vision.decks.memory import Memory
from kibitz_vision.decks.outlining import teachable
from kibitz_vision.pixels import Floats, Image
from kibitz_vision.recognition import pairing
from kibitz_vision.recognition.classes import OTHER_CARD
from kibitz_vision.recognition.credibility import among_strangers, credible
from kibitz_vision.recognition.edges import edged_outlines
from kibitz_vision.recognition.evidence import CardEvidence
from kibitz_vision.recognition.finder import Proposal
from kibitz_vision.recognition.search import PILE_REACH, Search
from kibitz_vision.sightings import BACK, UNKNOWN, Point, Reading, Sighting


class Recogniser:
    """Loads the models, or raises `VisionError`. One thread at a time may use it."""

    def __init__(self, deck: TaughtDeck | None = None) -> None:
        self._search = Search()
        self._memory = Memory(self._untaught)
        self._mirror_votes = 0
        """From sure readings of a pile: above 0 while it is seen through a mirror."""
        self.use(deck)

    def use(self, deck: TaughtDeck | None) -> None:
        """From now on, also knows the cards of this taught deck, and of no other."""
        self._memory.use(deck or TaughtDeck(""))
        self._search.insisting = bool(self._memory)

    def read(self, image: Image) -> Reading:
        """Every card in the picture, at any size: piles, backs, spread and fanned hands."""
        return self._either_way(image, False, lambda picture, _: self._search.table(picture))

    def read_pile(self, image: Image, centre: Point, card_length: float) -> Reading:
        """The whole cards of a pile whose place is known. Several times as fast as `read`."""
        reach = max(8, round(card_length * PILE_REACH))
        margin = round(card_length * 0.4)  # the readers see a little past the finder
        left, top = (max(0, round(at) - reach - margin) for at in centre)
        right, bottom = (max(0, round(at) + reach + margin) for at in centre)
        area = image[top:bottom, left:right]
        if not area.size:
            return Reading()

        def survey(picture: Image, flipped: bool) -> list[CardEvidence]:
            x = area.shape[1] - 1 - (centre[0] - left) if flipped else centre[0] - left
            return self._search.pile(picture, (round(x) - reach, round(centre[1]) - top - reach), 2 * reach)

        votes = self._mirror_votes
        reading = self._either_way(area, votes > 0, survey, settled=abs(votes) >= 3)
        if _sureness(reading.cards) > 0.9:
            self._mirror_votes = max(-6, min(6, votes + (1 if reading.mirrored else -1)))
        return reading.moved(lambda outline: tuple((x + left, y + top) for x, y in outline))

    def outlines(self, image: Image) -> list[Sighting]:
        """Every whole card, even one unlike any that the readers know, for teaching: no deck is asked."""
        cards = self._search.whole_cards(image, self._search.proposals(image).cards, insist=True)
        return [card.sighting() for card in teachable(image, cards, edged_outlines(image))]

    def outline(self, image: Image) -> Sighting | None:
        """The most prominent of `outlines`."""
        return next(iter(self.outlines(image)), None)

    def _untaught(self, image: Image, quad: Floats) -> str:
        cards = self._search.whole_cards(image, [Proposal(quad, 1.0)])
        seen = cards[0].sighting() if cards else None
        return seen.card if seen and seen.confidence > 0.9 else UNKNOWN

    def _named(self, image: Image, cards: list[CardEvidence]) -> tuple[list[Sighting], float]:
        """The sightings, and how much they look the right way round: below 0 for a mirror image."""
        recalled = self._memory.recall(image, cards) if self._memory else {}
        known = [card for card, taught in recalled.items() if taught.card != UNKNOWN]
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
                upright += taught.confidence - 0.9
            else:
                sightings.append(taught or seen)
                if self._memory.foreign and seen.card != BACK:
                    upright -= 0.5 * (card.covered < pairing.CLEAR)
                elif card.whole and card.whole.value not in (BACK, OTHER_CARD):
                    vote = (0.5 - card.whole.mirrored) * card.whole.score
                    upright += vote if vote < 0 or seen.confidence > 0.8 else 0
                elif card.whole and card.whole.mirrored > (0.9 if card.whole.value == BACK else 0.7):
                    upright -= 0.1  # a mirrored numeral may look like no numeral at all
        return sightings, upright

    def _either_way(
        self,
        image: Image,
        flip: bool,
        survey: Callable[[Image, bool], list[CardEvidence]],
        settled: bool = False,
    ) -> Reading:
        """Reads the picture, and reads its mirror image instead if the cards look mirrored.

        Once the way round is `settled`, that takes plain evidence: one blurred card can look either way.
        """

        def attempt(flipped: bool) -> tuple[list[Sighting], float]:
            picture = cv2.flip(image, 1) if flipped else image
            return self._named(picture, survey(picture, flipped))

        sightings, upright = attempt(flip)
        if upright < 0 or (flip and not settled and _sureness(sightings) < 0.9):
            others, better = attempt(not flip)
            gain = _sureness(others) - _sureness(sightings)
            plain = _sureness(others) > 0.9 and (gain > 0.4 or better - upright > 0.6)
            if better > 0 and (plain if settled else upright < 0 or gain > 0):
                sightings, flip = others, not flip
        reading = Reading(tuple(sightings), pairing.top_of(sightings), flip)
        edge = image.shape[1] - 1
        if not flip:
            return reading
        return reading.moved(
            lambda outline: tuple((edge - outline[i][0], outline[i][1]) for i in (1, 0, 3, 2))
        )


def _sureness(sightings: Iterable[Sighting]) -> float:
    top = pairing.top_of(list(sightings))
    return top.confidence if top and top.card != UNKNOWN else 0.0
