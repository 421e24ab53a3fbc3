"""Keeps the discard pile's layers in step with the card that is read on top, and reports what is new."""

import math
from collections.abc import Iterator
from dataclasses import replace

import cv2

from kibitz_vision.observations import FalseAlarm, Observation, PileChange
from kibitz_vision.pixels import Floats
from kibitz_vision.tracking.canvas import Affine
from kibitz_vision.tracking.cards import TableCard
from kibitz_vision.tracking.config import CONFIG
from kibitz_vision.tracking.holding import is_held, may_be_held
from kibitz_vision.tracking.layers import (
    Cause,
    Layer,
    cause_of,
    has_gone,
    stayed,
    was_being_lifted,
    was_misread,
)
from kibitz_vision.tracking.masks import Mask, overlap, share
from kibitz_vision.tracking.patch import Patch
from kibitz_vision.tracking.pile_reaches import PileReaches
from kibitz_vision.tracking.view import TableView


class Stack:
    def __init__(
        self, first: Layer, patch: Patch, view: TableView, plane: Affine, serials: Iterator[int]
    ) -> None:
        self.layers, self.patch, self.centre = [first], patch, patch.centre
        self.reaches = PileReaches(view, plane, patch)
        self._view, self._plane, self._serials = view, plane, serials

    @property
    def top_may_be_held(self) -> bool:
        top = self.layers[-1]
        return bool(top.looks) and may_be_held(top, self._view, self._plane)

    def move_to(self, patch: Patch) -> None:
        """Takes another patch of the table, with each layer's picture moved into it."""
        move = self.patch.from_plane.inverse.then(patch.from_plane).matrix[:2]
        for layer in self.layers:
            now = patch.print_features.copy()
            layer.print_features = cv2.warpAffine(
                layer.print_features, move, patch.size, now, borderMode=cv2.BORDER_TRANSPARENT
            )
        self.patch = patch
        self.reaches.move_to(patch)

    def take(self, card: TableCard | None, clear: bool) -> list[Observation]:
        """Brings the layers up to date with the card that seems to be on top."""
        patch = self.patch
        hidden = patch.hands | patch.moving
        known = card is None or any(old.lies_like(card) and old.named_like(card) for old in self.layers)
        misread = card and clear and not known and was_misread(self.layers, card, patch, hidden)
        seen = self.withdraw() if misread or (card and was_being_lifted(self.layers, card)) else []
        ignored = hidden if card is None or known else hidden | patch.polygon(card.outline, 1.1)
        seen += self._drop_gone(ignored)
        if card is None:
            return seen
        top = self.layers[-1]
        novelty = share(patch.changed_from(top.print_features), patch.polygon(card.outline) & ~hidden)
        if self._is_again(top, card, novelty):
            if top.named_like(card) or top.lies_like(card) or not top.sure:
                if not top.settled or self._has_just_come(top):
                    top.outline, top.print_features = (
                        card.outline,
                        self.print_features_with(patch.polygon(card.outline, 1.1)),
                    )
                self._count_look(card, clear)
            return seen
        intact = (
            share(patch.changed_from(top.print_features), patch.polygon(top.outline, 0.9) & ~hidden) < 0.35
        )
        if known and not top.lies_like(card) and (intact or not clear):
            return seen  # an older card shows beside the top one
        twin = clear and top.named_like(card) and top.lies_like(card)
        other = top.surely_not(card) or (
            clear and top.sure and not top.resembles(card) and card.confidence > CONFIG.likely
        )
        plain = not known and other and card.covered < 0.1
        if novelty < CONFIG.new_share * (
            0 if plain and clear and top.lies_like(card) else 0.2 if plain else 0.4 if twin else 1
        ) or (card.covered > 0.5 and novelty < 0.5):
            return seen
        aside = overlap(top.outline, card.outline) < 0.6 and (stayed(top, card, patch, hidden) or 0) > 0.9
        if top.resembles(card) and not clear and not aside:
            return seen  # an arm across a card bends its outline, and a pile may be on the move
        settled = [layer for layer in self.layers if layer.settled]
        if clear and settled[-1].named_like(card) and stayed(settled[-1], card, patch, hidden) == 0:
            while not self.layers[-1].settled and not self.layers[-1].surely_not(card):
                seen += self.withdraw()  # the pile was only tidied, and that was a card in motion
        if self._is_one_reach(self.layers[-1], card):
            seen += self.withdraw()
        self.add(card.outline, card, clear, hidden)
        return seen

    def _is_one_reach(self, top: Layer, card: TableCard) -> bool:
        """Returns whether a card shows too soon after a glimpsed one for both to have been laid."""
        soon = not top.settled and self._view.time - top.time <= CONFIG.one_reach
        return soon and self._may_be_same_hand(top, card)

    def _may_be_same_hand(self, top: Layer, card: TableCard, within: float = math.inf) -> bool:
        """Returns whether a card came by no hand, or by the top card's within these seconds of that one."""
        hand, first = self.reaches.hand(card.centre, top.time), top.hand
        return hand is None or (
            first is not None and hand.track is first.track and hand.time - first.time < within
        )

    def _has_just_come(self, top: Layer) -> bool:
        """Returns whether the hand that brought a card may still be sliding it into place."""
        return top.hand is not None and self._view.time - top.seen_at < 1

    def _is_again(self, top: Layer, card: TableCard, novelty: float) -> bool:
        """Returns whether a sighting is the top card once more, perhaps slid into place."""
        if top.is_part_of(card):
            return True
        if self._has_just_come(top) and top.resembles(card) and overlap(top.outline, card.outline) > 0.5:
            other = self.reaches.hand(card.centre, top.time)
            if other is None or other.doubt > 0.08 or (top.hand and other.track is top.hand.track):
                return True
        if top.lies_like(card) and (top.named_like(card) or not top.surely_not(card)):
            twin = top.settled and top.named_like(card) and overlap(top.outline, card.outline) < 0.93
            return not top.settled or novelty < (0.08 if twin else 0.3 if top.named_like(card) else 0.12)
        # A finger on a card can make it read surely as another, but no card lands just where one lies.
        if top.settled or (top.surely_not(card) and overlap(top.outline, card.outline) < CONFIG.unmoved):
            return False
        return self._may_be_same_hand(top, card, within=1)

    def _drop_gone(self, hidden: Mask) -> list[Observation]:
        seen: list[Observation] = []
        while len(self.layers) > 1 and has_gone(self.layers[-1], self.layers[-2], self.patch, hidden):
            if not self.layers[-1].settled or self._view.time - self.layers[-1].seen_at < CONFIG.reach_takes:
                seen += self.withdraw()
                continue
            gone, time = self.layers.pop(), self._view.time
            hand = self.reaches.hand(gone.outline.mean(axis=0), gone.time)
            arm = hand.track.arm(hand.time, self._plane, doubt=hand.doubt) if hand else None
            if hand:
                hand.track.laid_at.append(hand.time)
            seen.append(PileChange(time, next(self._serials), self.layers[-1].names, arm, 0.002, 0.01, 1.0))
        return seen

    def withdraw(self) -> list[Observation]:
        """Takes the top layer off as one that was never laid."""
        layer = self.layers.pop()
        if layer.hand:
            layer.hand.track.laid_at.remove(layer.hand.time)
        return [FalseAlarm(layer.time, layer.serial)] if layer.report else []

    def add(self, outline: Floats, card: TableCard | None, clear: bool, hidden: Mask) -> None:
        """Puts a new layer on top. `card` is None for one that cannot be read."""
        reach = self.reaches.reach(outline.mean(axis=0), self.layers[-1].time, self.centre)
        if reach.hand:
            reach.hand.track.laid_at.append(reach.hand.time)
        layer = Layer(
            outline,
            self.print_features_with(self.patch.polygon(outline, 1.1)),
            serial=next(self._serials),
            time=reach.time,
            seen_at=self._view.time,
            hand=reach.hand,
            approach=reach.approach,
            cause=cause_of(card, self.layers, self.patch, hidden, reach) if card else Cause(0.5),
            hidden_for=round(self.reaches.hidden_for, 2),
        )
        self.reaches.hidden_for = 0.0
        self.layers.append(layer)
        if card:
            self._count_look(card, clear)

    def _count_look(self, card: TableCard, clear: bool) -> None:
        top = self.layers[-1]
        # A finger may be on a card that is still held, so the later looks count for more.
        clear = clear and not may_be_held(top, self._view, self._plane)
        top.looks = [*top.looks[-5:], card.look(clear)]

    def report(self, layer: Layer, draw_places: list[Floats]) -> list[Observation]:
        """Returns what is news about a layer, which is nothing while it may yet be in somebody's hand."""
        on_top = layer is self.layers[-1]
        if layer.serial < 0 or (layer.report and not layer.report.glimpsed and not on_top):
            return []
        # A clear view of the pile says nothing of a card under the top one, which may only have been shown.
        glimpsed = bool(layer.looks) and not (layer.settled and on_top)
        unreported = glimpsed and layer.report is None and on_top
        if unreported and is_held(layer, self._view, self._plane, self.patch):
            return []
        arm = layer.report.arm if layer.report else None
        if layer.report is None or self._view.time - layer.time < 1:
            arm = layer.arm(self._plane, draw_places)
        cause = replace(layer.cause, laid=0.9 * layer.cause.laid) if glimpsed else layer.cause
        shape = cause.laid, cause.moved, cause.lifted
        report = PileChange(layer.time, layer.serial, layer.names, arm, *shape, glimpsed, layer.hidden_for)
        if layer.report and _same_news(report, layer.report):
            return []
        layer.report = report
        return [report]

    def print_features_with(self, mask: Mask) -> Floats:
        """Returns the newest view of the pile, brought up to date inside the mask."""
        return cv2.copyTo(self.patch.print_features, mask, self.layers[-1].print_features.copy())


def _same_news(new: PileChange, old: PileChange) -> bool:
    """Returns whether two reports agree, though bearings and confidences shift a little with every look."""

    def gist(change: PileChange) -> object:
        return [(name, round(chance * 4)) for name, chance in change.names[:1]], change.glimpsed

    if new.arm is None or old.arm is None:
        return new.arm == old.arm and gist(new) == gist(old)
    return gist(new) == gist(old) and abs((new.arm.bearing - old.arm.bearing + 180) % 360 - 180) < 12
