"""Tracks the discard pile.

A card is reported as soon as it lies still and is let go, because in quick play the pile is never clear of
hands. Later views confirm, correct or withdraw that report.
"""

import math
import statistics
from collections.abc import Iterator
from enum import StrEnum

import cv2

from kibitz_vision.observations import Observation
from kibitz_vision.pixels import Floats
from kibitz_vision.sightings import BACK, UNKNOWN
from kibitz_vision.tracking.canvas import Affine, card_length
from kibitz_vision.tracking.cards import Reader, TableCard
from kibitz_vision.tracking.config import CONFIG
from kibitz_vision.tracking.hands import HandMatch
from kibitz_vision.tracking.layers import (
    Layer,
    only_shown,
    share_on,
    top_among,
)
from kibitz_vision.tracking.masks import Mask, cards, overlap, share
from kibitz_vision.tracking.patch import Patch
from kibitz_vision.tracking.print_features import marks, other_ink
from kibitz_vision.tracking.stack import Stack
from kibitz_vision.tracking.view import TableView

_SIDE = 3.8
_SECOND_LOOKS = 1.15, 0.87
"""Other zooms to try when a clear look is not sure."""


class PileState(StrEnum):
    CLEAR = "clear"
    COVERED = "covered"
    CHANGED = "changed"
    """Clear of hands, but not yet understood."""
    ABSENT = "absent"


class DiscardPile:
    def __init__(
        self,
        top: TableCard,
        hand: HandMatch | None,
        view: TableView,
        plane: Affine,
        reader: Reader,
        serials: Iterator[int],
    ) -> None:
        """`hand` is the one that has just put the card there, and may not have let go of it yet."""
        patch, time = Patch(view, plane, top.centre, _SIDE), view.time
        looks = [top.look(clear=True)]
        first = Layer(top.outline, patch.print_features, looks, True, time=time, seen_at=time, hand=hand)
        self._stack = Stack(first, patch, view, plane, serials)
        self.state = PileState.CLEAR
        self.played_on = False
        self.draw_places: list[Floats] = []
        """Where draw piles lie. One of two-sided cards shows a face, and may touch the discards."""
        self._view, self._plane, self._reader = view, plane, reader
        self._as_read = self.patch.print_features
        self._hiding = False
        """Whether something new lies still on the pile, and a hand keeps it from being read."""
        self._glimpsed: list[TableCard] = []
        """The cards that were read in the last frame, between the hands."""
        self._read_at = self._unclear_at = time

    @property
    def layers(self) -> list[Layer]:
        """The latest cards, the top one last."""
        return self._stack.layers

    @property
    def patch(self) -> Patch:
        return self._stack.patch

    @property
    def centre(self) -> Floats:
        return self._stack.centre

    @property
    def expects_a_card(self) -> bool:
        """Whether a hand or a tossed card is at the pile, and no new card has been reported yet."""
        top, patch = self.layers[-1], self.patch
        just_reported = top.report and not top.settled and self._view.time - top.time <= CONFIG.one_reach
        if self.state is not PileState.COVERED or just_reported:
            return False
        return cards((patch.hands | patch.moving) & patch.disc(self.centre, CONFIG.spread)) > CONFIG.unchanged

    def see(self) -> list[Observation]:
        patch, time = self.patch, self._view.time
        near = patch.disc(self.centre, CONFIG.spread)
        patch.update(near)
        before, self._glimpsed = self._glimpsed, []
        self._stack.reaches.see(self.layers[-1].outline, self.state is PileState.CLEAR)
        area = patch.disc(self.centre, 0.6) | patch.polygon(self.layers[-1].outline)
        fresh = patch.changed_from(self._as_read) & near & ~patch.moving
        retry = self.state is PileState.CHANGED and time - self._read_at > CONFIG.unreadable_after / 2
        hidden = cards((patch.moving | patch.hands) & area) > CONFIG.unchanged
        if hidden or cards(patch.moving & near) > 0.5 or self._stack.top_may_be_held:
            if self.state is PileState.CLEAR:
                self._stack.reaches.covered_at = time
            self.state, self._unclear_at = PileState.COVERED, time
            leaves = self._hiding and cards(patch.moving & area & ~patch.hands) > CONFIG.being_uncovered
            worth = leaves or cards(fresh & ~patch.hands) > CONFIG.worth_reading
            seen = self._glimpse(fresh, near, before) if worth else []
        elif self.state is PileState.COVERED or cards(fresh) > CONFIG.worth_reading or retry:
            seen, self._hiding = self._settle(near), False
        else:
            return []
        return seen + [
            report for layer in self.layers for report in self._stack.report(layer, self.draw_places)
        ]

    def _glimpse(self, fresh: Mask, near: Mask, before: list[TableCard]) -> list[Observation]:
        """Looks between the hands for a card that has come to rest. `before` were read in the last frame."""
        patch, top = self.patch, self.layers[-1]
        self._as_read = cv2.copyTo(patch.print_features, ~patch.moving, self._as_read.copy())
        changed = patch.changed_from(top.print_features) & near
        showing, found = changed & ~patch.hands, []
        if worth := cards(showing) > CONFIG.worth_reading:
            # A full search costs the next frame, and is wasted on a card that still moves or is known.
            known = not top.settled and top.report is None and top.sure
            glance = known or share(patch.moving, showing) > CONFIG.moving_card
            found = self._read(patch.middle_of(fresh if cards(fresh) else changed), glance=glance)
        self._glimpsed = [card for card in found if card.covered < 0.5 and card.name != UNKNOWN]
        resting = [card for card in self._glimpsed if self._rests(card, before)]
        seen = self._stack.take(top_among(resting, changed, self.layers, patch), clear=False)
        self._hiding = worth and self.layers[-1] is top and top.settled
        return seen

    def _rests(self, card: TableCard, before: list[TableCard]) -> bool:
        """Returns whether a card lies still, though a hand that uncovers it makes it seem to move."""
        stayed_put = any(
            old.name == card.name and overlap(old.outline, card.outline) > CONFIG.unmoved for old in before
        )
        return stayed_put or self.patch.lies_still(card.outline)

    def _settle(self, near: Mask) -> list[Observation]:
        """Reads a pile that is clear of hands."""
        patch, top = self.patch, self.layers[-1]
        self._as_read, self._read_at = patch.print_features, self._view.time
        showing = near & ~patch.hands & ~patch.moving
        changed = patch.changed_from(top.print_features) & showing
        if top.settled and top.sure and cards(changed) < 1.5 * CONFIG.worth_reading and not self._touches():
            self.state = PileState.CLEAR
            return []
        middle = patch.middle_of(changed)
        found = self._read(middle)
        for zoom in _SECOND_LOOKS:
            card = top_among(found, changed, self.layers, patch)
            on_pile = changed & patch.disc(self.centre, 1.0)
            explains = card is not None and (cards(on_pile) < 0.5 or share_on(card, on_pile, patch) > 0.3)
            if card and explains and card.confidence > CONFIG.sure and card.covered < 0.3:
                break
            found += self._read(middle, zoom, pull=1.0)
        seen = [
            report for _ in range(only_shown(self.layers, found, patch)) for report in self._stack.withdraw()
        ]
        if self.layers[-1] is not top:  # a true play may have gone with the card that was only shown
            changed = patch.changed_from(self.layers[-1].print_features) & showing
        card = top_among(found, changed, self.layers, patch)
        seen += self._stack.take(card, clear=True)
        top = self.layers[-1]
        if self._stack.top_may_be_held:
            self.state = PileState.COVERED
            return seen
        if card is None or not top.lies_like(card) or card.covered > 0.5:
            on_top = share(patch.changed_from(top.print_features), patch.polygon(top.outline))
            covered = on_top > 0.2 or (top.settled and cards(changed) > CONFIG.unread_card)
            if covered and not self._unreadable(changed, card):
                return seen
        fresh = not top.settled
        for layer in self.layers:
            layer.settled = layer.settled or bool(layer.looks)
        self.state, self.layers[-1].print_features = (
            PileState.CLEAR,
            self._stack.print_features_with(~patch.hands & ~patch.moving),
        )
        if fresh and top.cause.moved > top.cause.laid and len(self.layers) > 1:
            seen += self._stack.report(top, self.draw_places)
            del self.layers[:-1]  # older views show a pile that is no more
        elif fresh and top.cause.lifted > top.cause.laid and len(self.layers) > 2:
            seen += self._stack.report(top, self.draw_places)
            del self.layers[-3:-1]
        # A hand that passes over the card printed on a box can look like its twin being laid.
        self.played_on |= len({layer.names[0][0] for layer in self.layers if layer.names}) > 1
        del self.layers[: -CONFIG.layers_kept]
        self._recentre(top.outline.mean(axis=0))
        return seen

    def _touches(self) -> bool:
        """Whether the top card's own print has changed at all, as when a like card is laid squarely on it."""
        changed = other_ink(
            self.layers[-1].print_features, self.patch.print_features, CONFIG.other_pattern / 2
        )
        return cards(changed & self.patch.polygon(self.layers[-1].outline)) > CONFIG.unchanged / 2

    def _unreadable(self, changed: Mask, card: TableCard | None) -> bool:
        """Waits, then takes the pile for absent, or the change for a card. True once it has done that."""
        patch, top = self.patch, self.layers[-1]
        if self.state is not PileState.CHANGED:
            self.state, self._unclear_at = PileState.CHANGED, self._view.time
        if self._view.time - self._unclear_at < CONFIG.unreadable_after:
            return False
        found = self._read_all() if card is None else [card]
        place = patch.polygon(top.outline)
        # Under a lamp's glare the table has other colours than round about, but no print.
        blank = not found and share(marks(patch.print_features), place) < CONFIG.blank
        if card is None and (blank or patch.like_table(place) > CONFIG.bare[not found]):
            self.state = PileState.ABSENT
        elif any(seen.name == BACK and top.lies_like(seen) for seen in found):
            self.state = PileState.ABSENT  # it has been turned face down, to be shuffled
        elif top.settled and 0.25 < cards(changed) < 1.2:
            box = cv2.boxPoints(cv2.minAreaRect(cv2.findNonZero(changed)))
            if self.holds(outline := patch.from_plane.inverse(box)):  # or it is a row, laid out close by
                self._stack.add(outline, None, True, patch.hands)
        return self.state is not PileState.ABSENT

    def _read_all(self) -> list[TableCard]:
        return self.patch.read(self._reader, self.centre)

    def _read(
        self, change: Floats, zoom: float = 1.0, pull: float = 0.6, glance: bool = False
    ) -> list[TableCard]:
        """The faces that lie on the pile, looking between its centre and a change."""
        found = self.patch.read(self._reader, self.centre + pull * (change - self.centre), zoom, glance)
        # The plane has the first card's scale, and a pile that creeps towards the camera outgrows it.
        usual = statistics.median([1.0, *(card_length(layer.outline) for layer in self.layers)])
        least, most = (usual * size for size in CONFIG.card_sizes)
        return [
            c
            for c in found
            if c.name != BACK and self.holds(c.outline) and least < card_length(c.outline) < most
        ]

    def holds(self, outline: Floats) -> bool:
        """Whether a card on the plane is part of the pile. One that lies aside and touches nothing is not."""
        centre = outline.mean(axis=0)
        if any(math.dist(centre, place) < CONFIG.on_draw_pile for place in self.draw_places):
            return False
        gap = math.dist(centre, self.centre)
        touching = (overlap(layer.outline, outline) > 0 for layer in self.layers)
        # A lone first card is easily missed, and nobody lays a row out beside it.
        just_turned_up = not self.played_on and self.layers[0].hand is not None
        return gap < CONFIG.untouching or (gap < CONFIG.spread and (just_turned_up or any(touching)))

    def _recentre(self, top: Floats) -> None:
        self._stack.centre = self.centre + 0.25 * (top - self.centre)
        if math.dist(self.centre, self.patch.centre) > 0.45:
            self._stack.move_to(Patch(self._view, self._plane, self.centre, _SIDE))
            self._as_read = self.patch.print_features
