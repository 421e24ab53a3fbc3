"""Names cards by a taught deck, and decides when to believe it over the built-in readers."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import cv2
import numpy as np

from kibitz_vision.decks.deck import Taught, TaughtDeck
from kibitz_vision.decks.landmarks import ArtLandmarks, landmarked_outlines
from kibitz_vision.decks.likeness import CardCrop, Likeness, Template
from kibitz_vision.pixels import Floats, Image
from kibitz_vision.recognition import geometry as geo
from kibitz_vision.recognition.credibility import same_size
from kibitz_vision.recognition.edges import edged_outlines
from kibitz_vision.recognition.evidence import CardEvidence
from kibitz_vision.recognition.network import softmax
from kibitz_vision.recognition.readers import other_card_at
from kibitz_vision.sightings import BACK, UNKNOWN, Sighting

_SHORTLIST = 6
_CLOSE_FIT = 0.8
_WHOLE_DECK = 20
"""With this many cards taught, a card on the table is expected to be one of them."""


@dataclass(frozen=True)
class _TaughtCard:
    card: str
    template: Template
    landmarks: ArtLandmarks
    familiar: bool
    """Whether the built-in readers name this picture rightly by themselves."""


_Ranking = list[tuple[_TaughtCard, Likeness]]
"""The likeliest taught cards, best first, each once."""


def _sure(seen: Sighting) -> bool:
    return seen.card != UNKNOWN and seen.confidence > 0.9


def _rivals(quad: Floats, other: Floats) -> bool:
    """Whether two outlines can hardly be two cards that both show."""
    return max(geo.overlap(quad, other), geo.overlap(other, quad)) > 0.6


def on_table(taught: Taught) -> tuple[Image, Floats]:
    """A taught picture with room round it, and its outline there."""
    picture = taught.picture
    image = cv2.copyMakeBorder(picture, 40, 40, 40, 40, cv2.BORDER_CONSTANT, value=(114, 114, 114))
    return image, (geo.UNIT * picture.shape[1::-1] + 39.5).astype(np.float32)


class Memory:
    def __init__(self, untaught: Callable[[Image, Floats], str]) -> None:
        self._untaught = untaught
        self._known: dict[Taught, _TaughtCard] = {}
        self._list: list[_TaughtCard] = []
        self._sketches: Floats = np.empty(0)
        self._strange: set[str] = set()
        self.foreign = False
        """Whether this is a whole deck that the built-in readers cannot be trusted with."""

    def __bool__(self) -> bool:
        return bool(self._list)

    def use(self, deck: TaughtDeck) -> None:
        """Studies only the pictures that are new, so that teaching one card in mid-game is instant."""
        self._known = {taught: self._known.get(taught) or self._study(taught) for taught in deck.pictures}
        self._list = list(self._known.values())
        self._sketches = np.array([known.template.sketches for known in self._list])
        self._strange = {known.card for known in self._list if not known.familiar}
        alien = self._strange - {known.card for known in self._list if known.familiar}
        self.foreign = len(deck.cards) >= _WHOLE_DECK and len(alien) > 0.2 * len(deck.cards)

    def _study(self, taught: Taught) -> _TaughtCard:
        familiar = self._untaught(*on_table(taught)) == taught.card
        return _TaughtCard(taught.card, Template(taught.picture), ArtLandmarks(taught.picture), familiar)

    def allows(self, card: CardEvidence) -> bool:
        """Whether to report a card that fits no picture of a foreign deck."""
        if card.whole:
            return card.solid and card.whole.score > 0.65
        return any(known.familiar and known.card == card.sighting().card for known in self._list)

    def recall(self, image: Image, cards: list[CardEvidence]) -> dict[CardEvidence, Sighting]:
        """The taught names of those cards that the deck has something to say about.

        Of a foreign deck it also finds cards that the finder missed, and picks among rival outlines.
        """
        whole = [card for card in cards if card.whole]
        if not self.foreign:
            unsure = [card for card in whole if self._strange or not _sure(card.sighting())]
            named = ((c, self._name(c.sighting(), self._ranked(CardCrop(image, c.quad)))) for c in unsure)
            return {card: sighting for card, sighting in named if sighting}
        outlines = edged_outlines(image) + landmarked_outlines(image, [k.landmarks for k in self._list])
        whole += [CardEvidence(other_card_at(quad, 0.0)) for quad in outlines]
        # A low camera can make a card's short side look the longer.
        views = [(card, CardCrop(image, np.roll(card.quad, turn, 0))) for card in whole for turn in (0, 1)]
        views.sort(key=lambda entry: -float((self._sketches @ entry[1].sketch).max()))
        fits: list[tuple[CardEvidence, _Ranking]] = []
        for card, view in views:
            settled = (r[0][1].quad for _, r in fits if r[0][1].overall > 0.88 and r[0][1].worst > 0.5)
            if (self._sketches @ view.sketch).max() > 0.3 and not any(_rivals(card.quad, q) for q in settled):
                ranked = self._ranked(view)
                best = ranked[0][1]
                if best.overall > 0.35 and geo.apart(view.quad, best.quad) > 0.04:  # the outline was rough
                    again = self._ranked(CardCrop(image, best.quad))
                    ranked = min(ranked, again, key=lambda ranking: ranking[0][1].distance)
                fits.append((card, ranked))
        return self._best_fits(fits, cards)

    def _best_fits(
        self, fits: list[tuple[CardEvidence, _Ranking]], cards: list[CardEvidence]
    ) -> dict[CardEvidence, Sighting]:
        recalled: dict[CardEvidence, Sighting] = {}
        taken: list[Floats] = []
        for card, ranked in sorted(fits, key=lambda fit: fit[1][0][1].distance):
            seen, quad = card.sighting(), ranked[0][1].quad
            if card in recalled or any(_rivals(quad, other) for other in taken):
                continue
            if taken and ranked[0][1].overall < _CLOSE_FIT and not same_size(quad, taken[0]):
                continue  # the squares of a tablecloth look a little like cards
            if named := self._name(seen, ranked):
                taken.append(quad)
                # No reader judged the outlines found here: of two that touch, the better fit lies on top.
                covered = named.covered if card in cards else round(1 - ranked[0][1].overall, 4)
                outline = tuple((round(x, 1), round(y, 1)) for x, y in quad.tolist())
                recalled[card] = replace(named, outline=outline, covered=covered)
            elif card in cards and seen.card != BACK:
                guesses = tuple(
                    (known.card, round(0.2 * max(0, fit.overall), 4)) for known, fit in ranked[:4]
                )
                agreed = _sure(seen) and seen.card == ranked[0][0].card
                recalled[card] = seen if agreed else replace(seen, card=UNKNOWN, runners_up=guesses)
        return recalled

    def _ranked(self, view: CardCrop) -> _Ranking:
        alike = self._sketches @ view.sketch
        order = np.argsort(-alike.ravel())[:_SHORTLIST].tolist()
        fits = [(self._list[p // 2], view.compare(self._list[p // 2].template, bool(p % 2))) for p in order]
        fits.sort(key=lambda entry: entry[1].distance)
        best: dict[str, tuple[_TaughtCard, Likeness]] = {}
        for known, likeness in fits:
            best.setdefault(known.card, (known, likeness))
        return list(best.values())

    def _name(self, seen: Sighting, ranked: _Ranking) -> Sighting | None:
        known, likeness = ranked[0]
        if not self._convinces(known, likeness, seen, _sure(seen)):
            return None
        leeway = 0.02 + 0.4 * max(0, 0.88 - likeness.overall)  # a poor fit needs a clearer lead
        chances = softmax(np.array([-fit.distance / leeway for _, fit in ranked]))
        chances *= min(1, 0.25 + likeness.overall)
        named = [
            (other.card, round(float(chance), 4)) for (other, _), chance in zip(ranked, chances, strict=True)
        ]
        confidence = max(named[0][1], seen.confidence if seen.card == known.card else 0)
        others = tuple(
            (card, min(chance, round(1 - confidence, 4))) for card, chance in named[1:5] if chance > 0
        )
        return replace(seen, card=known.card, confidence=confidence, runners_up=others)

    def _convinces(self, known: _TaughtCard, likeness: Likeness, seen: Sighting, sure: bool) -> bool:
        if self.foreign and seen.card != BACK:
            return likeness.overall > 0.55 and likeness.tint < 0.3
        if sure and known.familiar:
            return False
        # Cards of one deck share most of their face, and the card in view may never have been taught.
        if sure:
            return likeness.overall > 0.8 and likeness.worst > 0.5 and likeness.tint < 0.06
        return likeness.overall > 0.7 and likeness.worst > 0.25 and likeness.tint < 0.1
