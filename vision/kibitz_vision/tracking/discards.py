"""Tracks the discard pile.

A card is reported as soon as it lies still and is let go, because in quick play the pile is never clear of
hands. Later views confirm, correct or withdraw that report.
"""

import math
import statistics
from collections.abc import Iterator
from dataclasses import replace
from enum import StrEnum

import cv2

from kibitz_vision.observations import FalseAlarm, Observation, PileChange
from kibitz_vision.pixels import Floats
from kibitz_vision.sightings import BACK, UNKNOWN
from kibitz_vision.tracking.canvas import Affine, bearing_of, card_length
from kibitz_vision.tracking.cards import Reader, TableCard
from kibitz_vision.tracking.config import CONFIG
from kibitz_vision.tracking.detector import FACE, Detection
from kibitz_vision.tracking.hands import HandMatch
from kibitz_vision.tracking.holding import is_held, may_be_held
from kibitz_vision.tracking.layers import (
    Cause,
    Layer,
    Reach,
    cause_of,
    has_gone,
    only_shown,
    share_on,
    stayed,
    top_among,
    was_being_lifted,
)
from kibitz_vision.tracking.masks import Mask, cards, overlap, share
from kibitz_vision.tracking.patch import Patch
from kibitz_vision.tracking.print_features import marks, other_ink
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
        self.centre = top.centre
        self.patch = Patch(view, plane, top.centre, _SIDE)
        self.layers = [
            Layer(
                top.outline,
                self.patch.print_features,
                [top.look(clear=True)],
                True,
                time=view.time,
                seen_at=view.time,
                hand=hand,
            )
        ]
        self.state = PileState.CLEAR
        self.played_on = False
        self.draw_places: list[Floats] = []
        """Where draw piles lie. One of two-sided cards shows a face, and may touch the discards."""
        self._view, self._plane, self._reader, self._serials = view, plane, reader, serials
        self._as_read = self.patch.print_features
        self._hiding = False
        """Whether something new lies still on the pile, and a hand keeps it from being read."""
        self._glimpsed: list[TableCard] = []
        """The cards that were read in the last frame, between the hands."""
        self._movements: list[tuple[float, Mask]] = []
        self._hidden_for = 0.0
        """Seconds for which arms have hidden the top card, since it came or the pile was last clear."""
        self._covered_at = self._read_at = self._unclear_at = view.time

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
        self._count_hidden_time()
        self._movements = [*(m for m in self._movements if m[0] > time - 0.55), (time, patch.moving)]
        area = patch.disc(self.centre, 0.6) | patch.polygon(self.layers[-1].outline)
        fresh = patch.changed_from(self._as_read) & near & ~patch.moving
        retry = self.state is PileState.CHANGED and time - self._read_at > CONFIG.unreadable_after / 2
        hidden = cards((patch.moving | patch.hands) & area) > CONFIG.unchanged
        if (
            hidden
            or cards(patch.moving & near) > 0.5
            or may_be_held(self.layers[-1], self._view, self._plane)
        ):
            if self.state is PileState.CLEAR:
                self._covered_at = time
            self.state, self._unclear_at = PileState.COVERED, time
            leaves = self._hiding and cards(patch.moving & area & ~patch.hands) > CONFIG.being_uncovered
            worth = leaves or cards(fresh & ~patch.hands) > CONFIG.worth_reading
            seen = self._glimpse(fresh, near, before) if worth else []
        elif self.state is PileState.COVERED or cards(fresh) > CONFIG.worth_reading or retry:
            seen, self._hiding = self._settle(near), False
        else:
            return []
        return seen + [report for layer in self.layers for report in self._report(layer)]

    def _count_hidden_time(self) -> None:
        patch = self.patch
        if self.state is PileState.CLEAR:
            self._hidden_for = 0.0
        elif share(patch.hands | patch.moving, patch.polygon(self.layers[-1].outline)) > CONFIG.hides_a_card:
            self._hidden_for += self._view.time - self._movements[-1][0]

    def _glimpse(self, fresh: Mask, near: Mask, before: list[TableCard]) -> list[Observation]:
        """Looks between the hands for a card that has come to rest. `before` were read in the last frame."""
        patch, top = self.patch, self.layers[-1]
        self._as_read = cv2.copyTo(patch.print_features, ~patch.moving, self._as_read.copy())
        changed = patch.changed_from(top.print_features) & near
        worth = cards(changed & ~patch.hands) > CONFIG.worth_reading
        # A full search costs the next frame, and is wasted on a card that still moves or is known already.
        known = top.sure and not top.settled and top.report is None
        glance = known or share(patch.moving, changed & ~patch.hands) > CONFIG.moving_card
        found = (
            self._read(patch.middle_of(fresh if cards(fresh) else changed), glance=glance) if worth else []
        )
        self._glimpsed = [card for card in found if card.covered < 0.5 and card.name != UNKNOWN]
        resting = [card for card in self._glimpsed if self._rests(card, before)]
        seen = self._take(top_among(resting, changed, self.layers, patch), clear=False)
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
        seen = [report for _ in range(only_shown(self.layers, found, patch)) for report in self._withdraw()]
        if self.layers[-1] is not top:  # a true play may have gone with the card that was only shown
            changed = patch.changed_from(self.layers[-1].print_features) & showing
        card = top_among(found, changed, self.layers, patch)
        seen += self._take(card, clear=True)
        top = self.layers[-1]
        if may_be_held(top, self._view, self._plane):
            self.state = PileState.COVERED
            if card and top.lies_like(card):  # a finger may be on it, so the later looks count for more
                top.looks[-1] = card.look(clear=False)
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
            self._print_features_with(~patch.hands & ~patch.moving),
        )
        if fresh and top.cause.moved > top.cause.laid and len(self.layers) > 1:
            seen += self._report(top)
            self.layers = [top]  # older views show a pile that is no more
        elif fresh and top.cause.lifted > top.cause.laid and len(self.layers) > 2:
            seen += self._report(top)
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

    def _take(self, card: TableCard | None, clear: bool) -> list[Observation]:
        """Brings the layers up to date with the card that seems to be on top."""
        patch = self.patch
        hidden = patch.hands | patch.moving
        known = card is None or any(old.lies_like(card) and old.named_like(card) for old in self.layers)
        seen = self._withdraw() if card and was_being_lifted(self.layers, card) else []
        ignored = hidden if card is None or known else hidden | patch.polygon(card.outline, 1.1)
        seen += self._drop_gone(ignored)
        if card is None:
            return seen
        top = self.layers[-1]
        novelty = share(patch.changed_from(top.print_features), patch.polygon(card.outline) & ~hidden)
        if self._is_again(top, card, novelty):
            if top.named_like(card) or top.lies_like(card) or not top.sure:
                top.looks = [*top.looks[-5:], card.look(clear)]
                if not top.settled or self._has_just_come(top):
                    top.outline, top.print_features = (
                        card.outline,
                        self._print_features_with(patch.polygon(card.outline, 1.1)),
                    )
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
                seen += self._withdraw()  # the pile was only tidied, and that was a card in motion
        if self._is_one_reach(self.layers[-1], card):
            seen += self._withdraw()
        self._add(card.outline, card, clear, hidden)
        return seen

    def _is_one_reach(self, top: Layer, card: TableCard) -> bool:
        """Returns whether a card shows too soon after a glimpsed one for both to have been laid."""
        soon = not top.settled and self._view.time - top.time <= CONFIG.one_reach
        return soon and self._may_be_same_hand(top, card)

    def _may_be_same_hand(self, top: Layer, card: TableCard, within: float = math.inf) -> bool:
        """Returns whether a card came by no hand, or by the top card's within these seconds of that one."""
        hand, first = self._hand_match(card.centre, top.time), top.hand
        return hand is None or (
            first is not None and hand.track is first.track and hand.time - first.time < within
        )

    def _has_just_come(self, top: Layer) -> bool:
        """Returns whether the hand that brought a card may still be sliding it into place."""
        return top.hand is not None and self._view.time - top.seen_at < 1

    def _is_again(self, top: Layer, card: TableCard, novelty: float) -> bool:
        """Whether a sighting is the top card once more, perhaps slid into place. A reach brings one card."""
        if top.is_part_of(card):
            return True
        if self._has_just_come(top) and top.resembles(card) and overlap(top.outline, card.outline) > 0.5:
            other = self._hand_match(card.centre, top.time)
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
                seen += self._withdraw()
                continue
            gone, time = self.layers.pop(), self._view.time
            hand = self._hand_match(gone.outline.mean(axis=0), gone.time)
            arm = hand.track.arm(hand.time, self._plane, doubt=hand.doubt) if hand else None
            if hand:
                hand.track.laid_at.append(hand.time)
            seen.append(PileChange(time, next(self._serials), self.layers[-1].names, arm, 0.002, 0.01, 1.0))
        return seen

    def _withdraw(self) -> list[Observation]:
        layer = self.layers.pop()
        if layer.hand:
            layer.hand.track.laid_at.remove(layer.hand.time)
        return [FalseAlarm(layer.time, layer.serial)] if layer.report else []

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
                self._add(outline, None, True, patch.hands)
        return self.state is not PileState.ABSENT

    def _add(self, outline: Floats, card: TableCard | None, clear: bool, hidden: Mask) -> None:
        now, top, place = self._view.time, self.layers[-1], outline.mean(axis=0)
        hand, approach = self._hand_match(place, top.time), self._approach(place)
        if hand:
            hand.track.laid_at.append(hand.time)
        # Found only once the hand had gone, it still came before whatever began meanwhile.
        time = max(top.time + 0.001, min(now, hand.time + 0.3) if hand else now)
        brought = max((found.score for _, found, _ in self._flight(place, time)), default=0.0)
        dwell = self._view.hands.dwell(self.centre, max(top.time + 0.3, self._covered_at), self._plane)
        reach = Reach(
            hand is not None or math.hypot(*approach) > CONFIG.plain_approach, min(1.0, 2 * brought), dwell
        )
        cause = cause_of(card, self.layers, self.patch, hidden, reach) if card else Cause(0.5)
        print_features, looks = (
            self._print_features_with(self.patch.polygon(outline, 1.1)),
            [card.look(clear)] if card else [],
        )
        came = bearing_of(approach) if math.hypot(*approach) > CONFIG.plain_approach else None
        layer = Layer(
            outline, print_features, looks, False, next(self._serials), time, now, hand, came, cause
        )
        layer.hidden_for, self._hidden_for = round(self._hidden_for, 2), 0.0
        self.layers.append(layer)

    def _hand_match(self, place: Floats, after: float) -> HandMatch | None:
        now = self._view.time
        start = max(min(after, now - 0.3), min(self._covered_at, now) - 0.4, now - 1.5)
        return self._view.hands.match(place, start, now, self._plane, self._approach(place))

    def _approach(self, place: Floats) -> Floats:
        """From a place towards what moved round it just now: a hand, or a card in flight."""
        return self.patch.approach(place, (moving for _, moving in self._movements))

    def _flight(self, place: Floats, time: float) -> list[tuple[float, Detection, Floats]]:
        """Where a card was seen in the air on its way to this place."""
        carried = self._view.hands.in_the_air(time - CONFIG.reach_takes, time, self._plane)
        return [entry for entry in carried if entry[1].kind == FACE and 0.8 < math.dist(entry[2], place) < 4]

    def _report(self, layer: Layer) -> list[Observation]:
        """What is news about a layer. Nothing while it may yet be in somebody's hand."""
        if layer.serial < 0 or (layer.report and not layer.report.glimpsed and layer is not self.layers[-1]):
            return []
        unsettled = not layer.settled and bool(layer.looks)
        unreported = unsettled and layer.report is None and layer is self.layers[-1]
        if unreported and is_held(layer, self._view, self._plane, self.patch):
            return []
        arm = layer.report.arm if layer.report else None
        if layer.report is None or self._view.time - layer.time < 1:
            arm = layer.arm(self._plane, self.draw_places)
        cause = replace(layer.cause, laid=0.9 * layer.cause.laid) if unsettled else layer.cause
        shape = cause.laid, cause.moved, cause.lifted
        report = PileChange(layer.time, layer.serial, layer.names, arm, *shape, unsettled, layer.hidden_for)
        if layer.report and _same_news(report, layer.report):
            return []
        layer.report = report
        return [report]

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

    def _print_features_with(self, mask: Mask) -> Floats:
        """The newest view of the pile, brought up to date inside the mask."""
        return cv2.copyTo(self.patch.print_features, mask, self.layers[-1].print_features.copy())

    def _recentre(self, top: Floats) -> None:
        self.centre, old = self.centre + 0.25 * (top - self.centre), self.patch
        if math.dist(self.centre, old.centre) > 0.45:
            self.patch, self._movements = Patch(self._view, self._plane, self.centre, _SIDE), []
            self._as_read, move = (
                self.patch.print_features,
                old.from_plane.inverse.then(self.patch.from_plane),
            )
            for layer in self.layers:
                layer.print_features = cv2.warpAffine(
                    layer.print_features,
                    move.matrix[:2],
                    old.size,
                    self.patch.print_features.copy(),
                    borderMode=cv2.BORDER_TRANSPARENT,
                )


def _same_news(new: PileChange, old: PileChange) -> bool:
    """Bearings and confidences shift a little with every look."""

    def gist(change: PileChange) -> object:
        return [(name, round(chance * 4)) for name, chance in change.names[:1]], change.glimpsed

    if new.arm is None or old.arm is None:
        return new.arm == old.arm and gist(new) == gist(old)
    return gist(new) == gist(old) and abs((new.arm.bearing - old.arm.bearing + 180) % 360 - 180) < 12
