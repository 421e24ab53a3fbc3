"""Teaching a deck a few cards at a time: which to lay out, and which of them each one in the picture is."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import product, starmap
from statistics import median
from typing import TYPE_CHECKING, NamedTuple

import kibitz_models
from kibitz.i18n import N_, _
from kibitz.rules import uno
from kibitz.rules.cards import Card, colour_of, face_of, is_wild, number_of
from kibitz.rules.games import AnyEdition
from kibitz_vision.recognition import classes
from kibitz_vision.sightings import BACK, Point, Sighting

if TYPE_CHECKING:
    from kibitz_vision.decks.deck import Taught, TaughtDeck
    from kibitz_vision.pixels import Image
    from kibitz_vision.recogniser import Recogniser

IN_ITS_PLACE = 0.6
"""How much a card's place in the rows counts, against the chance of what is read on it."""
AS_ASKED = 0.5
"""How much must be read against the order that was asked for, before the camera is taken to be turned."""
SURE = 0.9
_TITLES = {
    "red": N_("Red cards"),
    "yellow": N_("Yellow cards"),
    "green": N_("Green cards"),
    "blue": N_("Blue cards"),
    "pink": N_("Pink cards"),
    "teal": N_("Teal cards"),
    "orange": N_("Orange cards"),
    "purple": N_("Purple cards"),
}


@dataclass(frozen=True, slots=True)
class Batch:
    """Cards that are laid out together, in this order."""

    title: str
    cards: tuple[Card, ...]
    needed: bool
    """False for cards that the built-in readers know without teaching."""


@cache
def _trained() -> frozenset[str | None]:
    return frozenset([None, *kibitz_models.classes("card-reader")]) - {classes.OTHER_CARD}


def is_built_in(card: Card) -> bool:
    """Whether the readers name it untaught."""
    return _trained().issuperset(classes.split(card))


def cards_of(edition: AnyEdition) -> tuple[Card, ...]:
    """Each card in the box once, with those that a house rule adds."""
    if isinstance(edition, uno.Edition):
        return tuple(dict.fromkeys(kind.card for kind in edition.kinds))
    return tuple(dict.fromkeys([*edition.cards(), *edition.powers]))


def batches(edition: AnyEdition) -> list[Batch]:
    if not isinstance(edition, uno.Edition):
        cards = cards_of(edition)
        first, *others = _by_colour(cards, needed=True)
        # Knowing the back keeps the deck, or a hand laid face down, from being taken for a card played.
        return [replace(first, cards=(*first.cards, BACK)), *others]
    kinds = [kind for kind in edition.kinds if kind.count and not kind.extra]
    own = tuple(kind.card for kind in kinds if not is_built_in(kind.card))
    plain = sorted(
        (kind.card for kind in kinds if is_built_in(kind.card)), key=lambda c: number_of(c) is None
    )
    wilds = Batch(_("Wilds"), tuple(filter(is_wild, plain)), False)
    found = [Batch(_("Its own cards"), own, True), *_by_colour(plain, needed=False), wilds]
    return [batch for batch in found if batch.cards]


def _by_colour(cards: Sequence[Card], needed: bool) -> list[Batch]:
    return [
        Batch(_(title), tuple(c for c in cards if colour_of(c) == colour), needed)
        for colour, title in _TITLES.items()
        if colour in map(colour_of, cards)
    ]


def laid_out(recogniser: "Recogniser", picture: "Image", cards: Sequence[Card]) -> list[Sighting]:
    """The cards in view, but for the rest of the deck lying face down."""
    outlines = recogniser.outlines(picture)
    return [seen for seen in outlines if BACK in cards or seen.card != BACK or seen.confidence < SURE]


def _chance(seen: Sighting, card: Card) -> float:
    """By the face alone: a batch has one colour, which may be one that the readers lack."""
    read = ((seen.card, seen.confidence), *seen.runners_up)
    return sum(chance for name, chance in read if face_of(name) == face_of(card))


def _in_rows(points: Sequence[Point], gap: float) -> list[int]:
    """Their places in the list, as a page is read. A row may slant, so it is followed card by card."""
    rows: list[list[int]] = []
    for place in sorted(range(len(points)), key=lambda place: points[place][0]):
        level = points[place][1]
        nearest = min(rows, key=lambda row: abs(points[row[-1]][1] - level), default=None)
        if nearest and abs(points[nearest[-1]][1] - level) < gap:
            nearest.append(place)
        else:
            rows.append([place])
    return [place for row in sorted(rows, key=lambda row: median(points[p][1] for p in row)) for place in row]


class _Side(NamedTuple):
    """A way to look at the picture: from one of the table's sides, plain or in a mirror."""

    turned: bool
    across: int
    down: int

    def view(self, point: Point) -> Point:
        x, y = point[::-1] if self.turned else point
        return self.across * x, self.down * y

    @property
    def mirrored(self) -> bool:
        return self.turned == (self.across == self.down)

    def upright(self, seen: Sighting) -> Sighting:
        first, second, third, fourth = seen.outline
        upside_down = self.view(first)[1] > self.view(fourth)[1]
        return replace(seen, outline=(third, fourth, first, second)) if upside_down else seen


_SIDES = sorted(starmap(_Side, product((False, True), (1, -1), (1, -1))), key=lambda side: side.mirrored)


def _as_laid(found: Sequence[Sighting], cards: Sequence[Card]) -> tuple[_Side, list[Sighting]]:
    """The side from which the cards read most like those that were asked for, and their order from there."""
    gap = 0.55 * median(math.dist(*seen.outline[:2]) for seen in found)
    orders = {s: [found[n] for n in _in_rows([s.view(seen.centre) for seen in found], gap)] for s in _SIDES}

    def agreement(side: _Side) -> float:
        return sum(map(_chance, orders[side], cards)) + AS_ASKED * (side is _SIDES[0])

    side = max(_SIDES, key=agreement)
    return side, orders[side]


def guess(found: Sequence[Sighting], cards: Sequence[Card]) -> list[tuple[Sighting, Card | None]]:
    """Names the cards by their order and by whatever can be read on them. None is one card too many."""
    if not found:
        return []
    side, laid = _as_laid(found, cards)
    if sum(map(_chance, laid, cards)) > len(laid) / 2:  # these are the first few, and the rest are to come
        cards = cards[: len(laid)]
    pairs = sorted(
        product(range(len(laid)), range(len(cards))),
        key=lambda pair: (
            -_chance(laid[pair[0]], cards[pair[1]]) - IN_ITS_PLACE * (pair[0] == pair[1]),
            abs(pair[0] - pair[1]),
        ),
    )
    names: dict[int, Card] = {}
    for place, wanted in pairs:
        if place not in names and cards[wanted] not in names.values():
            names[place] = cards[wanted]
    return [(side.upright(seen), names.get(place)) for place, seen in enumerate(laid)]


@dataclass(frozen=True, slots=True)
class Pictured:
    jpeg: bytes
    card: Card | None
    """None leaves it out."""

    @property
    def taught(self) -> "Taught":
        from kibitz_vision.decks.deck import Taught

        return Taught(self.card or "card", self.jpeg)


def picture_cards(
    recogniser: "Recogniser", picture: "Image", found: Sequence[Sighting], cards: Sequence[Card]
) -> list[Pictured]:
    """Cuts out the cards that were found. A picture from a mirror is turned the right way round first."""
    import cv2

    from kibitz_vision.decks.deck import cut_out

    def legible(sightings: Sequence[Sighting]) -> int:
        return sum(any(_chance(seen, card) > SURE for seen in sightings) for card in cards)

    backwards = _as_laid(found, cards)[0].mirrored
    if backwards or legible(found) < 0.6 * len(found):
        mirrored = laid_out(recogniser, flipped := cv2.flip(picture, 1), cards)
        if len(mirrored) >= len(found) and legible(mirrored) >= legible(found) + (0 if backwards else 3):
            picture, found = flipped, mirrored
    return [Pictured(cut_out(picture, seen, "card").jpeg, card) for seen, card in guess(found, cards)]


def renamed(pictured: Sequence[Pictured], place: int, card: Card | None) -> list[Pictured]:
    """Whichever picture had that name gets this one's, so that two mixed-up cards take one correction."""
    old = pictured[place].card
    return [
        Pictured(one.jpeg, card if at == place else old if card and one.card == card else one.card)
        for at, one in enumerate(pictured)
    ]


def with_lesson(deck: "TaughtDeck", pictured: Sequence[Pictured]) -> "TaughtDeck":
    """A card that is taught again loses its blurred pictures."""
    from kibitz_vision.decks.faults import is_blurred

    cards = {one.card for one in pictured}
    blurred = (taught.id for taught in deck.pictures if taught.card in cards and is_blurred(taught))
    return with_named(deck.unlearn(*blurred), [one.taught for one in pictured if one.card])


def with_named(deck: "TaughtDeck", named: Sequence["Taught"]) -> "TaughtDeck":
    """With these pictures, which a person has named, and without anything learnt unasked that they belie."""
    from kibitz_vision.decks.faults import overruled

    return deck.unlearn(*(taught.id for taught in overruled(deck, list(named)))).learn(*named)
