"""Searches the whole picture for cards that lie on the table, and decides which may be the piles."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

import cv2
import numpy as np

from kibitz_vision.pixels import Floats
from kibitz_vision.sightings import BACK, UNKNOWN
from kibitz_vision.tracking import masks
from kibitz_vision.tracking.background import difference, likeness, patched
from kibitz_vision.tracking.canvas import Affine, card_length
from kibitz_vision.tracking.cards import Reader, TableCard, is_dark, table_cards
from kibitz_vision.tracking.config import CONFIG
from kibitz_vision.tracking.detector import INPUT
from kibitz_vision.tracking.view import TableView

_ROWS, _COLUMNS = (np.hanning(size + 2)[1:-1] ** 0.35 for size in INPUT[::-1])
_CENTRAL = (255 * np.outer(_ROWS, _COLUMNS)).astype(np.uint8)
_CHANGED, _MUCH_CHANGED = 40, 90
"""Out of 255, for a place of a card's size: enough to glance at it, and to do so again while it is held."""


@dataclass(frozen=True, slots=True)
class PileCandidate:
    """Face-up cards that lie together: the discards, a dropped card, or spares."""

    top: TableCard
    several: bool
    under: "PileCandidate | None" = None
    """How it lay at the survey before, if another card was on top then."""
    new: bool = False
    """Whether it has just come there, and has not merely been overlooked until now."""
    arrived: bool = False
    """Whether it has come there at any time since watching began."""


def apart(card: TableCard, place: Floats) -> float:
    """In lengths of that card."""
    return math.dist(card.centre, place) / card_length(card.outline)


def outward(card: TableCard) -> float:
    """From 0 in the view's middle to 0.5 at its edge."""
    return float(np.abs(card.centre / INPUT - 0.5).max())


class Survey:
    """Its cards are in the coordinates of the view."""

    def __init__(self, view: TableView, reader: Reader) -> None:
        self.candidates: list[PileCandidate] = []
        self.backs: list[TableCard] = []
        """The top card of each pile of backs. A back of an unknown design will do for want of one."""
        self.two_sided = False
        self.count = 0
        self._view, self._reader = view, reader
        self._picture, self._length, self._changed = view.picture, view.hands.card_length, False
        self._first = self._surveyed = view.picture
        """The view at the start and at the last search. `_picture` also has what glances have met since."""
        self._glanced: list[TableCard] = []
        """The new cards that the last glance found."""
        self._held: list[TableCard] = []
        """The cards that the last search found under hands, or on the move."""
        self._time = self._glanced_at = -math.inf
        self._again, self._knows_backs = True, False

    def hurry(self) -> None:
        """Something has happened to the piles, so a search is due whether or not the table has changed."""
        self._again = True

    def move(self, zoom: Affine) -> None:
        """Follows the view to other coordinates."""
        self.candidates = [replace(candidate, top=candidate.top.moved(zoom)) for candidate in self.candidates]
        self.backs = [back.moved(zoom) for back in self.backs]
        self._held = [card.moved(zoom) for card in self._held]
        self._picture, self._length = self._view.picture, self._view.hands.card_length
        self._first, self._surveyed = zoom.warp(self._first, INPUT), self._view.picture

    def look(self, pile: Floats | None, wants_backs: bool, glance_gap: float) -> bool:
        """Searches the picture if that is due, and says whether it did. `pile` is where the discards are."""
        view = self._view
        rested = view.time - self._time >= CONFIG.survey_gap
        if view.time - self._glanced_at < glance_gap or not (rested or pile is None):
            return False
        self._glanced_at = view.time
        if not ((self._again and rested) or self._has_news(pile, wants_backs)):
            return False
        view.find_hands()
        reading = self._reader.read(view.frame.image)
        found, self.two_sided = table_cards(reading, view.from_frame), reading.two_sided
        lying = [card for card in found if self._lies_still(card) or self._has_stayed(card)]
        self._held = [card for card in found if card not in lying]
        backs = [card for card in lying if card.name == BACK]
        # A card with no name may be a back of another design, unless the real backs are there to see.
        faces = [card for card in lying if card.name != BACK and (backs or card.name != UNKNOWN)]
        self._knows_backs = self._knows_backs or bool(backs)
        strange = [card for card in lying if card.name == UNKNOWN and not self._knows_backs]
        self.backs = _tops(backs or strange, _in_one_place)
        tops = _tops(faces, _in_one_pile)
        held = [card for card in self._held if card.name not in (BACK, UNKNOWN)]
        self.candidates = [self._candidate(top, tops, faces + held) for top in tops if _is_on_top(top, backs)]
        self._again = self._is_due_again(pile)
        self._length = card_length(lying[0].outline) if lying else self._length
        self._picture, self._time, self.count = view.picture, view.time, self.count + 1
        self._surveyed, self._changed, self._glanced = view.picture, False, []
        return True

    def _is_due_again(self, pile: Floats | None) -> bool:
        """Returns whether the search just made should be followed by another, whatever changes."""
        if self._about_to_be_let_go(pile):
            return True
        # A fan is always in a hand, so it earns one more search. So does a card that only the glance found.
        waiting = bool(self._held) and pile is None and not self.candidates
        return not self._again and (waiting or not all(map(self._is_known, self._glanced)))

    def _about_to_be_let_go(self, pile: Floats | None) -> list[TableCard]:
        """Returns the faces that the last search found under hands in the middle, away from the pile."""
        away = (card for card in self._held if pile is None or apart(card, pile) > CONFIG.spread)
        return [card for card in away if card.name not in (BACK, UNKNOWN) and outward(card) < CONFIG.edge]

    def _has_news(self, pile: Floats | None, wants_backs: bool) -> bool:
        """Whether a card has come to rest since the last search. A glance at each change is far cheaper."""
        # An arm or its shadow changes more of the table than a first card does.
        changes = list(islice(self._changes(pile), CONFIG.glances[pile is not None]))
        # A card that the last search saw is no change, and may be covered before the next is due.
        changes[:0] = [(_MUCH_CHANGED, card.centre) for card in self._about_to_be_let_go(pile)]
        for most, spot in changes:
            self._changed = True
            self._glance(spot, most >= _MUCH_CHANGED, wants_backs)
            if self._glanced:
                return True
        if not changes and self._changed and pile is None and self.backs:
            return True  # the hands have gone, and a glance between them may have missed the first card
        overdue = self._view.time - self._time > CONFIG.longest_survey_gap[pile is not None]
        return self._changed and overdue and (pile is None or wants_backs)

    def _changes(self, pile: Floats | None) -> Iterator[tuple[float, Floats]]:
        """Yields by how much each place away from the pile has changed, and where it is, the most first."""
        view = self._view
        # Where a glance has met an arm, the table that shows again is no news.
        since = cv2.min(*(difference(old, view.picture) for old in (self._picture, self._surveyed)))
        changed = masks.above(since, 1.5 * CONFIG.motion)
        changed = cv2.subtract(changed, cv2.dilate(view.moving, masks.NEAR, iterations=3))
        if pile is not None:
            changed = cv2.subtract(changed, masks.disc(changed, pile, CONFIG.spread * self._length))
        size = max(3, round(0.7 * self._length))
        # The middle of the picture comes first, since people and their fans are at its edge.
        amounts = cv2.multiply(cv2.blur(changed, (size, size)), _CENTRAL, scale=1 / 255)
        while True:
            _, most, _, spot = cv2.minMaxLoc(amounts)
            if most <= _CHANGED:
                return
            yield most, np.array(spot)
            amounts = cv2.subtract(amounts, masks.disc(amounts, np.array(spot), self._length))

    def _glance(self, spot: Floats, much_changed: bool, wants_backs: bool) -> None:
        """Notes the new cards that lie at a spot. With none, and none to come, the spot is no longer news."""
        view, to_frame = self._view, self._view.from_frame.inverse
        reading = self._reader.read_pile(
            view.frame.image, to_frame.point(spot), self._length * to_frame.scale
        )
        cards = [card for card in table_cards(reading, view.from_frame) if wants_backs or card.name != BACK]
        if cards:
            view.find_hands()
        self._glanced = [card for card in cards if self._lies_still(card) and not self._is_known(card)]
        # A card that is still in a hand is looked at again, unless it is out where the fans are.
        held = (card for card in cards if not self._lies_still(card))
        coming = any(much_changed or (card.name != BACK and outward(card) < CONFIG.edge) for card in held)
        if not (self._glanced or coming):
            read = masks.disc(view.moving, spot, CONFIG.glance_reaches * self._length)
            self._picture = patched(self._picture, view.picture, read)

    def _is_known(self, card: TableCard) -> bool:
        known = (*self.backs, *(candidate.top for candidate in self.candidates))
        return any(old.name == card.name and apart(card, old.centre) < 0.3 for old in known)

    def _lies_still(self, card: TableCard) -> bool:
        view, inside = self._view, masks.polygon(self._view.moving, card.outline)
        held = masks.share(view.hands.mask, masks.polygon(inside, card.outline, 1.25)) > 0.12
        within = np.all(card.centre > 0) and np.all(card.centre < inside.shape[::-1])
        return bool(within) and not held and masks.share(view.moving, inside) < 0.05

    def _has_stayed(self, card: TableCard) -> bool:
        """Returns whether a face in the middle is just where it last was, so that no hand on it holds it."""
        alike = (old for old in self._held if old.name == card.name not in (BACK, UNKNOWN))
        stayed = any(masks.overlap(old.outline, card.outline) > CONFIG.same_place for old in alike)
        return stayed and outward(card) < CONFIG.edge

    def _candidate(self, top: TableCard, tops: list[TableCard], faces: list[TableCard]) -> PileCandidate:
        alike = (card for card in faces if card is not top and not _of_two_sides(card, top))
        several = any(masks.overlap(card.outline, top.outline) > 0 for card in alike)
        near = (one for one in self.candidates if _in_one_pile(top, one.top))
        # An earlier pile goes on as only one of these, so a first card close beside a spare one is new.
        own = (one for one in near if min(tops, key=lambda card: apart(one.top, card.centre)) is top)
        old = next(own, None)
        inside = masks.polygon(self._view.moving, top.outline)
        arrived = likeness(self._first, self._view.picture, inside) < CONFIG.same_print
        played = old and UNKNOWN not in (old.top.name, top.name) and old.top.name != top.name
        played = played and old and min(old.top.confidence, top.confidence) > CONFIG.sure
        new = old is None and (arrived or not self.count)
        return PileCandidate(top, several, old if played else None, new, arrived)


def _is_on_top(face: TableCard, backs: list[TableCard]) -> bool:
    """Returns whether it is uncovered, or plainly sticks out from under the draw pile as a first card may."""
    over = (back for back in backs if masks.overlap(back.outline, face.outline) > 0)
    sticks_out = any(apart(face, back.centre) > CONFIG.sticks_out for back in over)
    return face.covered < 0.9 or (sticks_out and face.confidence > CONFIG.sure)


def _of_two_sides(card: TableCard, other: TableCard) -> bool:
    """Returns whether they lie side by side and just one is dark, as the piles of a two-sided deck do."""
    beside = masks.overlap(card.outline, other.outline) < CONFIG.on_a_pile
    return beside and is_dark(card.name) != is_dark(other.name)


def _in_one_place(card: TableCard, other: TableCard) -> bool:
    return apart(card, other.centre) < 0.6


def _in_one_pile(card: TableCard, other: TableCard) -> bool:
    return apart(card, other.centre) < 1.1 and not _of_two_sides(card, other)


def _tops(cards: list[TableCard], together: Callable[[TableCard, TableCard], bool]) -> list[TableCard]:
    found: list[TableCard] = []
    for card in sorted(cards, key=lambda card: card.covered - 0.5 * card.on_top - 0.2 * card.confidence):
        if not any(together(card, other) for other in found):
            found.append(card)
    return found
