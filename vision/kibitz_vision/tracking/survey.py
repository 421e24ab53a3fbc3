"""Searches the whole picture for cards that lie on the table, and decides which may be the piles."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from kibitz_vision.pixels import Floats
from kibitz_vision.sightings import BACK, UNKNOWN
from kibitz_vision.tracking import masks
from kibitz_vision.tracking.background import difference
from kibitz_vision.tracking.canvas import card_length
from kibitz_vision.tracking.cards import Reader, TableCard, table_cards
from kibitz_vision.tracking.config import CONFIG
from kibitz_vision.tracking.view import TableView


@dataclass(frozen=True, slots=True)
class Heap:
    """Face-up cards that lie together: the discards, a dropped card, or spares."""

    top: TableCard
    several: bool
    under: TableCard | None = None
    """What was on top at the survey before, if that was another card."""
    new: bool = False


def apart(card: TableCard, place: Floats) -> float:
    """In lengths of that card."""
    return math.dist(card.centre, place) / card_length(card.outline)


class Survey:
    """Its cards are in the coordinates of the view."""

    def __init__(self, view: TableView, reader: Reader) -> None:
        self.heaps: list[Heap] = []
        self.backs: list[TableCard] = []
        """The top card of each pile of backs. A back of an unknown design will do for want of one."""
        self.two_sided = False
        self.count = 0
        self._view, self._reader = view, reader
        self._picture, self._time, self._gap = view.picture, -math.inf, CONFIG.survey_gap
        self._again = True

    def hurry(self) -> None:
        """Something has happened to the piles, so a look is due whether or not the table has changed."""
        self._gap, self._again = CONFIG.survey_gap, True

    def look(self, patient: bool) -> bool:
        """Reads the picture if that is due, and says whether it did. `patient` lets the gaps grow."""
        view = self._view
        if view.time - self._time < self._gap or not (self._again or self._has_changed()):
            return False
        reading = self._reader.read(view.frame.image)
        found, self.two_sided = table_cards(reading, view.from_frame), reading.two_sided
        lying = [card for card in found if self._lies_still(card)]
        backs = [card for card in lying if card.name == BACK]
        # A card with no name may be a back of another design, unless the real backs are there to see.
        faces = [card for card in lying if card.name != BACK and (backs or card.name != UNKNOWN)]
        self.backs = _tops(backs or [card for card in lying if card.name == UNKNOWN], 0.6)
        self.heaps = [self._heap(top, faces) for top in _tops(faces, 1.1) if top.covered < 0.9]
        self._again = self._gap == CONFIG.survey_gap and len(lying) < len(found) and not self._again
        self._gap = min(CONFIG.longest_survey_gap, 2 * self._gap) if patient else CONFIG.survey_gap
        self._picture, self._time, self.count = view.picture, view.time, self.count + 1
        return True

    def _has_changed(self) -> bool:
        """Whether something as large as part of a card has come to rest since the last look."""
        view = self._view
        changed = masks.above(difference(self._picture, view.picture), 1.5 * CONFIG.motion)
        busy = cv2.dilate(cv2.bitwise_or(view.hands.mask, view.moving), masks.NEAR, iterations=4)
        changed = cv2.subtract(changed, busy)
        return cv2.countNonZero(cv2.erode(changed, masks.NEAR)) > 0.04 * view.hands.card_length**2

    def _lies_still(self, card: TableCard) -> bool:
        view, inside = self._view, masks.polygon(self._view.moving, card.outline)
        held = masks.share(view.hands.mask, masks.polygon(inside, card.outline, 1.25)) > 0.12
        within = np.all(card.centre > 0) and np.all(card.centre < inside.shape[::-1])
        return bool(within) and not held and masks.share(view.moving, inside) < 0.05

    def _heap(self, top: TableCard, faces: list[TableCard]) -> Heap:
        several = any(card is not top and masks.overlap(card.outline, top.outline) > 0 for card in faces)
        old = next((heap.top for heap in self.heaps if apart(top, heap.top.centre) < 1.1), None)
        played = old and UNKNOWN not in (old.name, top.name) and old.name != top.name
        played = played and old and min(old.confidence, top.confidence) > CONFIG.sure
        return Heap(top, several, old if played else None, new=old is None)


def _tops(cards: list[TableCard], gap: float) -> list[TableCard]:
    found: list[TableCard] = []
    for card in sorted(cards, key=lambda card: card.covered - 0.5 * card.on_top - 0.2 * card.confidence):
        if all(apart(card, other.centre) > gap for other in found):
            found.append(card)
    return found
