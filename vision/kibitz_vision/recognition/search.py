"""Directs the finder and the readers over a picture, until every card has been looked at."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from kibitz_vision.pixels import Floats, Image
from kibitz_vision.recognition import geometry as geo
from kibitz_vision.recognition import pairing
from kibitz_vision.recognition.card_set import CardSet
from kibitz_vision.recognition.classes import OTHER_CARD, WILDS
from kibitz_vision.recognition.credibility import (
    PLAINLY_A_CARD,
    certain,
    hidden_share,
    lies_under,
    of_one_size,
    same_size,
)
from kibitz_vision.recognition.edges import edged_outline_at
from kibitz_vision.recognition.evidence import CardEvidence
from kibitz_vision.recognition.finder import Finder, FinderPass, Proposal
from kibitz_vision.recognition.lookalikes import LookalikeClassifier
from kibitz_vision.recognition.readers import CardReader, IndexReader, ReaderResult, other_card_at
from kibitz_vision.recognition.rows import along_rows, without_repeats

_COARSE, _MIDDLING, _FINE = 160, 384, 640
"""The picture's longer side in each of the finder's passes."""
_LARGEST_SIDE = 1280
_MANY = 6
_SMALL = 38
"""How long cards must be in the finder's input for it to miss none."""
_BLANK = 0.7
"""The finder's score from which a card may be there though the readers see none."""
_LOW = 2.0
"""The stretch that undoes a tilt of 60 degrees."""
_ON_TOP = 0.2
"""A card less likely covered than this surely has none on it."""
_LENGTH_FOR_INDICES = 105.0
_PICTURE = 0.8
"""Below this chance the centre is likely to be art, and only the corners can name the card."""
_GLANCE = 128
"""The width of a pile's window in the finder's input, at a glance."""
_PILE_SIDES = 192, 256, 160
"""The same in the later passes: closer, for indices, and stretched."""
_GLANCED_FIRST = 96
"""The width of the window's middle, at a glance. A card beyond that would hardly lie on one within it."""
_CARDS_TRIED, _INDICES_TRIED = 2, 6
PILE_REACH = 1.21
"""In card lengths from a pile's centre."""


class Search:
    def __init__(self) -> None:
        self._finder, self._cards, self._indices = Finder(), CardReader(), IndexReader()
        self.lookalikes = LookalikeClassifier()
        self.insisting = False
        """Whether to keep plain outlines that the readers reject, as a taught deck may know them."""

    def expect(self, cards: CardSet) -> None:
        self._cards.among = self._indices.among = cards

    @property
    def _most_on_a_pile(self) -> int:
        return 9 if self.insisting else 4

    def glance(self, image: Image, corner: tuple[int, int], side: int) -> list[CardEvidence]:
        """Returns the whole cards in a square that are plain to see."""
        proposals = self._at_a_glance(geo.square_at(image, corner, side), corner)
        return self.whole_cards(image, proposals, hurry=True)

    def _at_a_glance(self, window: Image, corner: tuple[int, int]) -> list[Proposal]:
        side = len(window)
        scale = _GLANCE / side
        rim = round((side - _GLANCED_FIRST / scale) / 2)
        middle, at = window[rim : side - rim, rim : side - rim], (corner[0] + rim, corner[1] + rim)
        found = self._finder.find(middle, _GLANCED_FIRST / len(middle), at)
        return (found.cards or self._finder.find(window, scale, corner).cards)[: self._most_on_a_pile]

    def pile(self, image: Image, corner: tuple[int, int], side: int) -> list[CardEvidence]:
        """Returns the whole cards in a square. A glance will do where it shows a certain card on top."""
        window, most = geo.square_at(image, corner, side), self._most_on_a_pile
        closer, closest, low = (pixels / side for pixels in _PILE_SIDES)
        proposals = self._at_a_glance(window, corner)
        cards = self.whole_cards(image, proposals, hurry=True)
        if proposals and not _shows_top(cards):
            cards = self.whole_cards(image, self._finder.find(window, closer, corner).cards[:most]) or cards
            if not (_shows_top(cards) or any(map(_is_outlined, cards))):
                found = self._finder.find(window, closest, corner)
                cards = _with_top(cards, self._top_by_indices(image, found))
        if _needs_no_stretch(cards):
            return cards
        quarter = side // 4
        band, at = window[quarter : side - quarter], (corner[0], corner[1] + quarter)
        return _with_top(cards, self.whole_cards(image, self._finder.find(band, low, at, _LOW).cards[:most]))

    def _top_by_indices(self, image: Image, found: FinderPass) -> list[CardEvidence]:
        """Returns a pile's top card, if any. Where edges are lost in each other, its indices still show."""
        plain = (index for index in found.indices[:_INDICES_TRIED] if index.score > PLAINLY_A_CARD)
        indices = (self._indices.read(image, index, passes=2) for index in plain)
        proposals = chain(found.cards[:_CARDS_TRIED], filter(None, indices))
        return next(filter(_shows_top, (self.whole_cards(image, [one]) for one in proposals)), [])

    def _passes(self, image: Image) -> list[FinderPass]:
        """Returns the finder's passes over a whole picture, at as few scales as will show every card."""
        longer, passes = max(image.shape[:2]), []
        middling, fine, coarse = (_scale(image, side) for side in (_MIDDLING, _FINE, _COARSE))
        for scale in dict.fromkeys((middling, fine, coarse)):
            passes.append(self._finder.find(image, scale))
            cards = [card for card in passes[-1].cards if card.score > 0.4]
            many = sum(card.score > 0.7 and card.length * scale < 130 for card in cards) >= _MANY
            if many and (scale == fine or min(card.length for card in cards) * scale > _SMALL):
                break  # cards are all of one size, so no other scale will show more
        sizes = [card.length * fine for card in _cards_in(passes) if card.score > 0.4]
        if (not sizes or np.median(sizes) < 45) and longer > 1.4 * _FINE:
            passes.append(self._finder.find(image, min(1, _LARGEST_SIDE / longer)))
        return passes

    def proposals(self, image: Image) -> list[Proposal]:
        return _cards_in(self._passes(image))

    def table(self, image: Image) -> list[CardEvidence]:
        """Returns every card in the picture, but for those that are printed on a box or the like."""
        passes = self._passes(image)
        cards = self._with_covered(image, passes, self._whole_cards_in(image, passes))
        return self.lookalikes.real_cards(self._completed(image, passes, cards), image, passes)

    def rows(self, image: Image, expected: Sequence[Floats]) -> list[CardEvidence]:
        """Returns every card, having also looked at the expected outlines and beside each card.

        None is dropped as printed, since a neat row looks like the cards on a box.
        """
        passes = self._passes(image)
        cards = along_rows(self._cards, self._indices, image, self._whole_cards_in(image, passes), expected)
        return self._completed(image, passes, without_repeats(self._with_covered(image, passes, cards)))

    def _whole_cards_in(self, image: Image, passes: list[FinderPass]) -> list[CardEvidence]:
        cards = self.whole_cards(image, _cards_in(passes))
        if _needs_no_stretch(cards):
            return cards
        stretched = (
            self._finder.find(image, _scale(image, side), taller=_LOW) for side in (_COARSE, _MIDDLING)
        )
        return _with_top(cards, self.whole_cards(image, _cards_in(stretched)))

    def _with_covered(
        self, image: Image, passes: list[FinderPass], cards: list[CardEvidence]
    ) -> list[CardEvidence]:
        """Returns the cards, and those of which only a corner shows."""
        loose = self._loose_indices(image, [index for one in passes for index in one.indices], cards, [])
        whole = [card.quad for card in cards]
        crowd = [
            card.quad for card in cards if card.whole and card.covered * card.whole.real >= pairing.CLEAR
        ]
        if crowd := crowd + [
            index.quad for index in loose if index.real > 0.8 and lies_under(index.quad, whole)
        ]:
            finest = min(_scale(image, _FINE), max(1 / one.stretch[0] for one in passes))
            if np.median([geo.length(quad) for quad in crowd]) * finest < 68:
                crowd += [card.quad for card in cards if card.solid]  # too small to have shown their indices
            for _ in range(4):  # a long fan leads on from each card to the next
                more = self._loose_indices(image, self._closer(image, crowd), cards, loose)
                loose += more
                low, high = np.vstack(crowd).min(0), np.vstack(crowd).max(0)
                places = [(index.quad, index.frame[0]) for index in more if index.score > 0.5]
                if not (crowd := [quad for quad, at in places if np.any(at < low) or np.any(at > high)]):
                    break
        pairing.pair(cards, loose)
        return cards

    def _completed(
        self, image: Image, passes: list[FinderPass], cards: list[CardEvidence]
    ) -> list[CardEvidence]:
        """Returns the cards, with the faces that the finder or the readers have passed over."""
        for card in cards:  # a corner whose card should be in plain view must lead to that card
            if card.whole is None and hidden_share(card, cards, image.shape) < 0.5:
                look = self._cards.read(image, Proposal(card.quad, 0.0))
                if (
                    look
                    and look.real > 0.8
                    and geo.apart(card.quad, look.quad) < 0.2
                    and not pairing.taken(look, cards)
                ):
                    card.whole = replace(look, score=card.indices[0].score)
        return self._with_blanks(image, _cards_in(passes), cards)

    def _with_blanks(
        self, image: Image, proposals: list[Proposal], cards: list[CardEvidence]
    ) -> list[CardEvidence]:
        """A face with nothing to read is still a card, where the finder is sure and its edges agree."""
        for proposal in sorted(proposals, key=lambda proposal: -proposal.score):
            if proposal.score < _BLANK:
                break
            there = [card for card in cards if geo.overlap(proposal.quad, card.quad) > 0.3]
            if any(c.indices or (c.whole and c.whole.score * c.whole.real > PLAINLY_A_CARD) for c in there):
                continue
            look = self._cards.read(image, proposal, insist=True)
            if look and look.real > 0.1 and (quad := edged_outline_at(image, proposal.quad)) is not None:
                cards = [card for card in cards if card not in there] + [
                    CardEvidence(other_card_at(quad, proposal.score))
                ]
        return cards

    def _closer(self, image: Image, crowd: list[Floats]) -> list[Proposal]:
        """Seeks indices again where cards overlap, at the size that suits the finder best."""
        length, corners = float(np.median([geo.length(quad) for quad in crowd])), np.vstack(crowd)
        area, origin = geo.cut_round(image, corners, 0.6 * length)
        if not area.size:
            return []
        scale = min(_LENGTH_FOR_INDICES / length, _LARGEST_SIDE / max(area.shape))
        return self._finder.find(area, scale, origin).indices

    def whole_cards(
        self, image: Image, proposals: list[Proposal], insist: bool = False, hurry: bool = False
    ) -> list[CardEvidence]:
        """Returns the cards that the proposals lead to.

        With `hurry`, or where there are many, a plain centre is read once: its corner gives a second opinion.
        """
        looks: list[ReaderResult] = []
        hurry = hurry or sum(proposal.score > 0.7 for proposal in proposals) >= _MANY
        for proposal in sorted(proposals, key=lambda proposal: -proposal.score):
            if any(_settled(look, proposal) for look in looks):
                continue
            plain = (insist or self.insisting) and proposal.score > PLAINLY_A_CARD
            look = self._cards.read(image, proposal, plain, hurry)
            if look and (plain or look.real > 0.5):
                looks.append(look)
        cards = [CardEvidence(look) for look in pairing.distinct_cards(looks)]
        for card in cards:
            if card.covered < pairing.CLEAR:
                self._read_corners(image, card)
        return pairing.with_own_indices(cards if insist or self.insisting else of_one_size(cards))

    def _read_corners(self, image: Image, card: CardEvidence) -> None:
        """Checks an uncovered card against its indices, and looks again at one that they leave in doubt."""
        centre = card.whole
        assert centre is not None
        corners = _corners(self._indices, image, centre)
        card.indices = [index for _, index in corners]
        agreed = any(_agree(centre, index) for index in card.indices)
        card.lacks_index = len(corners) == 1 and not (agreed and corners[0][0] is centre.quad)
        if centre.mirrored > 0.5 or agreed:
            return  # a mirrored card is read again flipped
        if centre.surest < _PICTURE or card.chances().max() < 0.9:
            card.indices = [self._indices.reread(image, end, index) for end, index in corners]

    def _loose_indices(
        self, image: Image, proposals: list[Proposal], cards: list[CardEvidence], known: list[ReaderResult]
    ) -> list[ReaderResult]:
        """The indices of cards that lie under others."""
        looks: list[ReaderResult] = []
        for proposal in sorted(proposals, key=lambda proposal: -proposal.score):
            if pairing.hidden(proposal, cards):
                continue
            if proposal.score < 0.45 and not lies_under(
                proposal.quad, [c.quad for c in cards] + [o.quad for o in looks]
            ):
                continue
            if any(pairing.same_index(look, proposal, 0.04) for look in (*known, *looks)):
                continue
            look = self._index_beside(image, proposal, pairing.neighbour(proposal, cards))
            if not look or look.real <= 0.6 or pairing.hidden(look, cards):
                continue
            if look.surest > 0.87 * look.real:
                looks.append(look)
            elif proposal.score > 0.5:  # what the finder and the reader both doubt is no index
                looks.append(self._indices.reread(image, look.quad, look))
        return looks

    def _index_beside(
        self, image: Image, proposal: Proposal, neighbour: Floats | None
    ) -> ReaderResult | None:
        """An index alone says little of its card's size, as printings differ. A whole card beside it does."""
        if neighbour is None:
            return self._indices.read(image, proposal)
        look = self._indices.read(image, replace(proposal, quad=geo.laid_beside(proposal.quad, neighbour)))
        if look and same_size(look.quad, neighbour):
            return replace(look, quad=geo.laid_beside(look.quad, neighbour))
        return None


def _scale(image: Image, side: int) -> float:
    """Returns the scale that gives the picture that longer side, unless it would be much enlarged."""
    return float(min(side / max(image.shape), 1.5))


def _cards_in(passes: Iterable[FinderPass]) -> list[Proposal]:
    return [card for one in passes for card in one.cards]


def _shows_top(cards: Iterable[CardEvidence]) -> bool:
    """Returns whether a card is surely on top. One corner alone may belong to a card underneath."""
    clear = (card for card in cards if certain(card) and card.covered < _ON_TOP)
    return any(len(card.indices) == 2 or (card.whole and card.whole.surest > _PICTURE) for card in clear)


def _is_outlined(card: CardEvidence) -> bool:
    """Returns whether both corners of an uncovered card read alike, which a wrong outline's seldom do."""
    return (
        card.covered < _ON_TOP and len(card.indices) == 2 and card.indices[0].value == card.indices[1].value
    )


def _with_top(cards: list[CardEvidence], others: list[CardEvidence]) -> list[CardEvidence]:
    """Returns the others in place of the cards that they overlap, if one is a face that is surely on top."""
    if not _shows_top(card for card in others if card.indices):
        return cards
    return others + [c for c in cards if c.solid and all(geo.overlap(c.quad, o.quad) < 0.3 for o in others)]


def _needs_no_stretch(cards: list[CardEvidence]) -> bool:
    """Returns whether a face is certain, or the picture is to be read flipped.

    If neither, the camera may be so low that the cards' long sides look the shorter.
    """
    plain = any(certain(card) and card.indices and card.covered < pairing.CLEAR for card in cards)
    return plain or any(card.whole and card.whole.mirrored > 0.7 for card in cards)


def _settled(look: ReaderResult, proposal: Proposal) -> bool:
    """Whether a card already read accounts for the proposal."""
    if look.real < 0.95 or (shared := geo.overlap(proposal.quad, look.quad)) < 0.5:
        return False
    return geo.apart(look.quad, proposal.quad) < 0.08 or (look.covered < 0.03 and shared > 0.7)


def _agree(centre: ReaderResult, index: ReaderResult) -> bool:
    same_colour = centre.value in WILDS or centre.value == OTHER_CARD or centre.colours @ index.colours > 0.5
    return bool(centre.values @ index.values > 0.9 and same_colour)


def _corners(reader: IndexReader, image: Image, centre: ReaderResult) -> list[tuple[Floats, ReaderResult]]:
    """A card's indices, each with the card's outline as it begins there."""
    corners = []
    for end in (centre.quad, geo.half_turn(centre.quad)):
        index = reader.read(image, Proposal(end, 1.0), passes=1)
        if index and index.real > 0.3:
            corners.append((end, index))
            if _agree(centre, index):
                break  # the other corner could not outweigh these two
    return corners
