"""Names cards by a taught deck, and decides when to believe it over the built-in readers.

Each picture has the say that it has earned, whatever the deck's size: one that the readers name rightly only
settles their doubts, and only a close likeness to one that they misread overrules them.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from kibitz_vision.decks.deck import Taught, TaughtDeck
from kibitz_vision.decks.faults import is_blurred
from kibitz_vision.decks.landmarks import ArtLandmarks, landmarked_outlines
from kibitz_vision.decks.likeness import CardCrop, Likeness, Template
from kibitz_vision.pixels import PADDING, Floats, Image
from kibitz_vision.recognition import geometry as geo
from kibitz_vision.recognition.card_set import CLASSIC, CardSet
from kibitz_vision.recognition.credibility import certain, same_size
from kibitz_vision.recognition.edges import edged_outlines
from kibitz_vision.recognition.evidence import CardEvidence
from kibitz_vision.recognition.network import softmax
from kibitz_vision.recognition.pairing import CLEAR
from kibitz_vision.recognition.readers import other_card_at
from kibitz_vision.sightings import BACK, UNKNOWN, Sighting

_SHORTLIST = 6
_CLOSE_FIT = 0.8
_RESEMBLES = 0.3
"""The likeness of two sketches from which the pictures are worth comparing."""
_DEDUCED = 0.9
"""The most confidence that a picture gives which no person has named."""
_WHOLE = 0.9
"""With this share of a box taught, a card on the table is expected to be one of those."""


@dataclass(frozen=True, eq=False)
class _TaughtCard:
    taught: Taught
    template: Template
    read_as: str
    """What the built-in readers make of this picture."""

    @property
    def card(self) -> str:
        return self.taught.card

    @property
    def familiar(self) -> bool:
        return self.read_as == self.card

    @cached_property
    def alien(self) -> bool:
        """Whether it is so unlike the cards that the networks know that they may not even find it."""
        return self.read_as == UNKNOWN and not self.taught.unasked and not is_blurred(self.taught)

    @cached_property
    def landmarks(self) -> ArtLandmarks:
        return ArtLandmarks(self.taught.picture)


_Ranking = list[tuple[_TaughtCard, Likeness]]
"""The likeliest taught cards, best first, each once."""
_Recalled = dict[CardEvidence, Sighting]


def _sure(seen: Sighting) -> bool:
    return seen.card != UNKNOWN and seen.confidence > 0.9


def _rivals(quad: Floats, other: Floats) -> bool:
    """Whether two outlines can hardly be two cards that both show."""
    return max(geo.overlap(quad, other), geo.overlap(other, quad)) > 0.6


def on_table(taught: Taught) -> tuple[Image, Floats]:
    """A taught picture with room round it, and its outline there."""
    picture = taught.picture
    image = cv2.copyMakeBorder(picture, 40, 40, 40, 40, cv2.BORDER_CONSTANT, value=PADDING)
    return image, (geo.UNIT * picture.shape[1::-1] + 39.5).astype(np.float32)


class Memory:
    """`untaught` names the card at an outline by the built-in readers alone."""

    def __init__(self, untaught: Callable[[Image, Floats], str]) -> None:
        self._untaught = untaught
        self._among = CLASSIC
        self._known: dict[Taught, _TaughtCard] = {}
        self._list: list[_TaughtCard] = []
        self._sketches: Floats = np.empty(0)
        self.has_aliens = False
        """Whether it has cards that the networks may miss."""
        self.foreign = False
        """Whether this is a whole deck that the built-in readers cannot be trusted with."""

    def __bool__(self) -> bool:
        return bool(self._list)

    def use(self, deck: TaughtDeck, among: CardSet) -> None:
        """Studies only the pictures that are new, so that teaching one card in mid-game is instant."""
        studied, self._among = self._known if among == self._among else {}, among
        self._known = {taught: studied.get(taught) or self._study(taught) for taught in deck.pictures}
        self._list = list(self._known.values())
        self._sketches = np.array([known.template.sketches for known in self._list])
        self.has_aliens = any(known.alien for known in self._list)
        asked = {known.card for known in self._list if not known.taught.unasked}
        strange = asked - {known.card for known in self._list if known.familiar}
        self.foreign = len(asked) >= _WHOLE * len(among.cards) and len(strange) > 0.2 * len(asked)

    def _study(self, taught: Taught) -> _TaughtCard:
        return _TaughtCard(taught, Template(taught.picture), self._untaught(*on_table(taught)))

    def allows(self, card: CardEvidence) -> bool:
        """Whether to report a card that fits no picture of a foreign deck."""
        if card.whole:
            return certain(card) or (card.solid and card.whole.score > 0.65)
        return any(known.familiar and known.card == card.sighting().card for known in self._list) or (
            card.sighting().confidence > 0.97
        )

    def recall(self, image: Image, cards: list[CardEvidence], one_pile: bool) -> _Recalled:
        """The taught names of those cards that the deck has something to say about.

        Where that leaves doubt, it also seeks cards that the finder missed, and picks among rival outlines.
        """
        whole = [card for card in cards if card.whole]
        clear = [card for card in whole if card.covered < CLEAR and card.solid]
        if one_pile or not self.foreign:
            named = ((card, self._second_opinion(image, card)) for card in whole)
            recalled = {card: sighting for card, sighting in named if sighting}
            plain = [certain(c) and c not in recalled for c in clear if c.sighting().card != BACK]
            on_top = (recalled.get(card) for card in clear)
            if one_pile and (any(plain) or any(seen and _sure(seen) for seen in on_top)):
                return recalled
            if not (self.has_aliens or self.foreign) or (plain and all(plain)):
                return recalled
        return self._best_fits(self._fits(image, whole, self.foreign or not one_pile), cards)

    def _second_opinion(self, image: Image, card: CardEvidence) -> Sighting | None:
        seen = card.sighting()
        if _sure(seen) and all(known.familiar for known in self._list):
            return None
        view = CardCrop(image, card.quad)
        if _sure(seen) and all(self._list[place // 2].familiar for place in self._shortlist(view)[:3]):
            return None
        return self._name(card, self._fitted(image, view))

    def _fits(
        self, image: Image, whole: list[CardEvidence], by_art: bool
    ) -> list[tuple[CardEvidence, _Ranking]]:
        """Seeking cards `by_art` takes ten times as long as reading a pile."""
        outlines = edged_outlines(image)
        if by_art:
            outlines += landmarked_outlines(
                image, [k.landmarks for k in self._list if k.alien or self.foreign]
            )
        whole = whole + [CardEvidence(other_card_at(quad, 0.0)) for quad in outlines]
        # A low camera can make a card's short side look the longer.
        views = [(card, CardCrop(image, np.roll(card.quad, turn, 0))) for card in whole for turn in (0, 1)]
        views.sort(key=lambda entry: -float((self._sketches @ entry[1].sketch).max()))
        fits: list[tuple[CardEvidence, _Ranking]] = []
        for card, view in views:
            settled = (r[0][1].quad for _, r in fits if r[0][1].overall > 0.88 and r[0][1].worst > 0.5)
            if any(_rivals(card.quad, quad) for quad in settled):
                continue
            if ranked := self._fitted(image, view):
                fits.append((card, ranked))
        return fits

    def _fitted(self, image: Image, view: CardCrop) -> _Ranking:
        """Returns the ranking, made again if the outline was rough: a like card may then have fitted best."""
        if not (ranked := self._ranked(view)):
            return ranked
        best = ranked[0][1]
        if best.overall > 0.35 and geo.apart(view.quad, best.quad) > 0.04:
            again = self._ranked(CardCrop(image, best.quad)) or ranked
            return min(ranked, again, key=lambda ranking: ranking[0][1].distance)
        return ranked

    def _best_fits(self, fits: list[tuple[CardEvidence, _Ranking]], cards: list[CardEvidence]) -> _Recalled:
        recalled: _Recalled = {}
        taken: list[Floats] = []
        read = [card for card in cards if certain(card)]
        for card, ranked in sorted(fits, key=lambda fit: fit[1][0][1].distance):
            seen, quad = card.sighting(), ranked[0][1].quad
            if card in recalled or any(_rivals(quad, other) for other in taken):
                continue
            sized = taken or [other.quad for other in read]
            if sized and ranked[0][1].overall < _CLOSE_FIT and not same_size(quad, sized[0]):
                continue  # the squares of a tablecloth look a little like cards
            # Another outline of a card that the readers are certain of must overrule them, as its own would.
            card = next(
                (other for other in (card, *read) if other in read and _rivals(quad, other.quad)), card
            )
            if named := self._name(card, ranked):
                taken.append(quad)
                # No reader judged the outlines found here: of two that touch, the better fit lies on top.
                covered = named.covered if card in cards else round(1 - ranked[0][1].overall, 4)
                outline = tuple((round(x, 1), round(y, 1)) for x, y in quad.tolist())
                recalled[card] = replace(named, outline=outline, covered=covered)
            elif self.foreign and card in cards and card not in read and seen.card != BACK:
                guesses = tuple(
                    (known.card, round(0.2 * max(0, fit.overall), 4)) for known, fit in ranked[:4]
                )
                agreed = _sure(seen) and seen.card == ranked[0][0].card
                recalled[card] = seen if agreed else replace(seen, card=UNKNOWN, runners_up=guesses)
        return recalled

    def _shortlist(self, view: CardCrop) -> list[int]:
        """The pictures that resemble the card, as twice their place, plus one if upside down."""
        alike = (self._sketches @ view.sketch).ravel()
        return np.argsort(-alike)[:_SHORTLIST].tolist() if alike.max() > _RESEMBLES else []

    def _ranked(self, view: CardCrop) -> _Ranking:
        pictures = ((self._list[place // 2], bool(place % 2)) for place in self._shortlist(view))
        fits = [(known, view.compare(known.template, turned)) for known, turned in pictures]
        # What a person named wins a near tie.
        fits.sort(key=lambda entry: entry[1].distance + 0.05 * entry[0].taught.unasked)
        best: dict[str, tuple[_TaughtCard, Likeness]] = {}
        for known, likeness in fits:
            best.setdefault(known.card, (known, likeness))
        return list(best.values())

    def _name(self, card: CardEvidence, ranked: _Ranking) -> Sighting | None:
        if not ranked or not self._convinces(*ranked[0], card):
            return None
        (known, likeness), seen = ranked[0], card.sighting()
        leeway = 0.02 + 0.4 * max(0, 0.88 - likeness.overall)  # a poor fit needs a clearer lead
        chances = softmax(np.array([-fit.distance / leeway for _, fit in ranked]))
        chances *= min(_DEDUCED if known.taught.unasked else 1, 0.25 + likeness.overall)
        named = [
            (other.card, round(float(chance), 4)) for (other, _), chance in zip(ranked, chances, strict=True)
        ]
        confidence = max(named[0][1], seen.confidence if seen.card == known.card else 0)
        others = tuple(
            (card, min(chance, round(1 - confidence, 4))) for card, chance in named[1:5] if chance > 0
        )
        return replace(seen, card=known.card, confidence=confidence, runners_up=others)

    def _convinces(self, known: _TaughtCard, likeness: Likeness, card: CardEvidence) -> bool:
        seen = card.sighting()
        if self.foreign and seen.card != BACK and (not certain(card) or seen.card == known.card):
            return likeness.overall > 0.55 and likeness.tint < 0.3
        if _sure(seen) and (known.familiar or known.taught.unasked):
            # In a whole deck the card that was read has a picture too, and that fits worse.
            return self.foreign and likeness.same_card and not known.taught.unasked
        if self.foreign and seen.card != BACK:
            return likeness.overall > 0.7 and likeness.tint < 0.2
        # Cards of one deck share most of their face, and the card in view may never have been taught.
        if _sure(seen):
            return likeness.same_card
        return likeness.overall > 0.7 and likeness.worst > 0.25 and likeness.tint < 0.1
