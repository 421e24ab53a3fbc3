"""Tracks a pile of backs. No card leaves it without disturbing its top, so each disturbance is judged."""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import NamedTuple

import cv2
import numpy as np

from kibitz_vision.observations import DrawSeen
from kibitz_vision.pixels import Floats, Image
from kibitz_vision.sightings import BACK, UNKNOWN
from kibitz_vision.tracking import detector
from kibitz_vision.tracking.canvas import Affine, bearing_of
from kibitz_vision.tracking.cards import Reader, TableCard
from kibitz_vision.tracking.config import CONFIG
from kibitz_vision.tracking.deck_top import Mismatch, mismatch
from kibitz_vision.tracking.draw_evidence import DrawEvidence, logarithms
from kibitz_vision.tracking.flight import CardColours
from kibitz_vision.tracking.hands import towards_seat, with_movement
from kibitz_vision.tracking.masks import Mask, polygon, share
from kibitz_vision.tracking.patch import Patch
from kibitz_vision.tracking.print_features import other_tint
from kibitz_vision.tracking.view import TableView

_SIZE = 3.5
"""Card lengths across the patch, in which a card is seen to leave."""
_CLOSE_CARD, _CLOSE_SIZE = 64.0, (96, 96)
"""Pixels in a card's length, and across, in the views by which one back is told from the next."""
_MOVEMENTS = 12
"""How many of a disturbance's last frames with movement say whose it was."""
_UNSEEN = Mismatch(0.05, 0.02, 0.005)
"""What a hidden top counts as: between an untouched pile and another back."""


class _ClearView(NamedTuple):
    time: float
    image: Image
    print_features: Image
    close: Image
    to_close: Affine
    top: Mask
    """Where the top card is in the close view."""


@dataclass
class _Judgement:
    before: _ClearView
    evidence: DrawEvidence
    draw: DrawSeen


@dataclass
class _Disturbance:
    motion: list[tuple[float, float]] = field(default_factory=list)
    """Each frame's time, with the share of the top that moved."""
    flight: list[tuple[float, Floats]] = field(default_factory=list)
    """What `CardColours.in_flight` gave for each frame."""
    movements: deque[Mask] = field(default_factory=lambda: deque(maxlen=_MOVEMENTS))

    @property
    def time(self) -> float:
        """When the top last moved in earnest. The hand arrives before that, and the card leaves then."""
        most = max(moved for _, moved in self.motion)
        return max(time for time, moved in self.motion if moved >= CONFIG.earnest_motion * most)

    @property
    def flown(self) -> float:
        """The largest area that moved with the top card's colours."""
        return max((area for area, _ in self.flight), default=0.0)

    @property
    def moved(self) -> bool:
        return any(moved > CONFIG.disturbed for _, moved in self.motion)

    @property
    def has_resumed(self) -> bool:
        """Whether the top has moved, kept still and moved again, as when fingers come, grasp and go."""
        return sum(moves for moves, _ in groupby(moved > CONFIG.disturbed for _, moved in self.motion)) > 1

    def still_for(self, now: float) -> float:
        moved = (time for time, moved in self.motion if moved > CONFIG.disturbed)
        return now - max(moved, default=self.motion[0][0])


class DrawPile:
    def __init__(
        self,
        outline: Floats,
        view: TableView,
        plane: Affine,
        reader: Reader,
        serials: Iterator[int],
        face_up: bool = False,
    ) -> None:
        self.draws = 0.0
        """How many cards have left it, by the sum of the chances."""
        self.absent = False
        self.judged: tuple[float, DrawEvidence] | None = None
        """The time of the last disturbance, and what was seen of it."""
        self._view, self._plane, self._reader, self._face_up = view, plane, reader, face_up
        self._serials, self._colours = serials, CardColours()
        self._disturbance: _Disturbance | None = None
        self._held: tuple[float, DrawEvidence, DrawSeen] | None = None
        """A likely draw that left the top as it was, and so may be a card on its way to the discards."""
        self._changes: list[_Judgement] = []
        """The latest disturbances after which the top looked different, oldest first."""
        self._read_at = view.time
        self._clear: _ClearView
        self._place(outline)

    @property
    def busy(self) -> bool:
        """Whether a disturbance is yet to be judged."""
        return self._disturbance is not None or self._held is not None

    def see(self, laid_at: float, discards: Floats) -> list[DrawSeen]:
        """Returns the draws just judged, or judged anew, given when and where the last discard landed."""
        clear = self._clear
        draws = [*self._released(laid_at), *self._follow(laid_at, discards)]
        self.draws += sum(draw.taken for draw in draws)
        reports = {draw.serial: draw for draw in draws if draw.taken >= CONFIG.least_draw}
        if self._clear is not clear:
            reports |= {draw.serial: draw for draw in self._judged_anew()}
        return sorted(reports.values(), key=lambda draw: draw.time)

    def _judged_anew(self) -> Iterator[DrawSeen]:
        """Yields the draws that are less likely, now that the top looks as it did before them.

        An arm that rests over the pile seems to change its top twice: as it comes, and as it goes.
        """
        since = self._view.time - CONFIG.top_returns
        self._changes = [change for change in self._changes if change.draw.time > since]
        least = None
        for change in self._changes:
            before = change.before
            now = mismatch(before.close, self._patch.painted(before.to_close, _CLOSE_SIZE), before.top)
            least = min(filter(None, (least, now)), default=None)
            if least is None or change.draw.taken < CONFIG.least_draw:
                continue
            evidence = change.evidence.with_top(least)
            taken = min(change.draw.taken, round(evidence.chance, 3))
            if evidence.as_seen < change.evidence.as_seen - CONFIG.more_alike and taken < CONFIG.sure:
                self.draws -= change.draw.taken - taken
                change.evidence, change.draw = evidence, replace(change.draw, taken=taken)
                yield change.draw

    def _released(self, laid_at: float) -> list[DrawSeen]:
        if self._held is None:
            return []
        time, evidence, draw = self._held
        if 0 < laid_at - time < CONFIG.card_crosses:
            self.judged = time, (evidence := evidence._replace(laid=1.0))
            draw = replace(draw, taken=min(draw.taken, round(evidence.chance, 3)))
        elif self._view.time - time < CONFIG.card_crosses:
            return []
        self._held = None
        return [draw]

    def _follow(self, laid_at: float, discards: Floats) -> list[DrawSeen]:
        patch, time, last = self._patch, self._view.time, self._patch.image
        patch.update(self._top)
        moved = share(patch.moving, self._top)
        tinted = share(other_tint(self._clear.print_features, patch.print_features), self._top)
        # One back has the colours of the next, which a sleeve or a held card has not.
        covered = tinted > CONFIG.covered_top and not self._face_up
        if self.absent and self._disturbance is None:
            if moved <= CONFIG.disturbed and (
                (not covered and not self._face_up) or self._find_again(discards)
            ):
                self.absent, self._clear = False, self._look()
            return []
        # Seen from the far side, fingers need not cover the pile, and the card may be gone in one frame.
        tips = (self._plane.point(hand.tip) for hand in self._view.hands.now)
        reached = self._view.awake and any(math.dist(tip, self.centre) < CONFIG.reaches_pile for tip in tips)
        if self._disturbance is None and moved <= CONFIG.disturbed and not covered and not reached:
            if time - self._clear.time > CONFIG.top_drifts_after and not share(patch.hands, self._top):
                self._clear = self._look()
            return []
        disturbance = self._note(moved, last)
        wait = self._time_to_settle(disturbance, reached, tinted)
        still = disturbance.still_for(time)
        if still < wait or (covered and share(patch.hands, self._top) > CONFIG.covered_top):
            return []
        changed = tinted > CONFIG.covered_top
        top = self._read_top(discards) if changed else None
        if changed and top is None and still < CONFIG.waits_for_pile:
            return []  # more likely under a hand that was missed than gone
        return self._ended(disturbance, laid_at, changed, top)

    def _note(self, moved: float, last: Image) -> _Disturbance:
        """Returns the disturbance with this frame's movement added. `last` is the patch a frame ago."""
        patch = self._patch
        if self._disturbance is None:
            self._disturbance = _Disturbance()
            self._colours.learn(self._clear.image, self._top)
        disturbance = self._disturbance
        disturbance.motion.append((self._view.time, moved))
        if moved > CONFIG.disturbed:
            disturbance.movements.append(patch.moving)
        if patch.image is not last:
            disturbance.flight.append(
                self._colours.in_flight(self._clear.image, last, patch.image, self._top)
            )
        return disturbance

    def _time_to_settle(self, disturbance: _Disturbance, reached: bool, tinted: float) -> float:
        """Returns how long the top must keep still, which is longer while fingers may yet take a card."""
        touched = (
            (reached and not disturbance.moved)
            or share(self._patch.hands, self._top) > CONFIG.disturbed
            or (tinted > CONFIG.disturbed and not self._face_up and not disturbance.has_resumed)
        )
        gone = disturbance.flown > CONFIG.plain_flight
        return CONFIG.waits_for_pile if touched and not gone else CONFIG.pile_settles

    def _ended(
        self, disturbance: _Disturbance, laid_at: float, changed: bool, top: TableCard | None
    ) -> list[DrawSeen]:
        """Returns what a disturbance came to. `top` is what was read there, if its colours have `changed`."""
        before, after, self._disturbance = self._clear, self._look(), None
        other = cv2.dilate(other_tint(before.print_features, after.print_features), np.ones((3, 3), np.uint8))
        showing = before.top
        if not self._face_up:
            showing = showing & ~self._patch.from_plane.inverse.then(self._to_close).warp(other, _CLOSE_SIZE)
        draw = self._judge(disturbance, mismatch(before.close, after.close, showing) or _UNSEEN, laid_at)
        if not changed and not disturbance.moved and draw.taken < CONFIG.least_unseen_draw:
            self._clear = after
            return []
        if not changed:
            self._clear = after
        elif top:
            self._place(top.outline)
        else:  # the whole pile went, most likely to be shuffled
            self.absent, draw = True, replace(draw, taken=min(draw.taken, CONFIG.whole_pile_taken))
        if self._view.knocked_at >= before.time:
            draw = replace(draw, taken=min(draw.taken, CONFIG.knocked_draw))
        assert self.judged
        if not self.judged[1].top_unchanged:
            self._changes.append(_Judgement(before, self.judged[1], draw))
        elif draw.taken > 0.5 and self._held is None:
            self._held = *self.judged, draw
            return []
        return [draw]

    def _judge(self, disturbance: _Disturbance, change: Mismatch, laid_at: float) -> DrawSeen:
        time, hands = disturbance.time, self._view.hands
        carried = hands.in_the_air(time - CONFIG.card_leaves, time + CONFIG.card_leaves, self._plane)
        near = [(card, place - self.centre) for _, card, place in carried]
        near = [(card, offset) for card, offset in near if math.hypot(*offset) < CONFIG.toss]
        backs = [(card, offset) for card, offset in near if self._face_up or card.kind == detector.BACK]
        back = sum(card.score for card, _ in backs)
        hand = hands.match(self.centre, time - CONFIG.reach_takes, time, self._plane, np.zeros(2))
        gap = hand.track.gap(hand.time, self.centre, self._plane) if hand else CONFIG.toss
        evidence = DrawEvidence(
            max(moved for _, moved in disturbance.motion),
            math.log(CONFIG.faintest_flight + disturbance.flown),
            min(1.0, back),
            min(1.0, sum(card.score for card, _ in near) - back),
            float(-CONFIG.card_leaves < time - laid_at < CONFIG.way_back),
            1 - gap / CONFIG.toss,
            *logarithms(change),
        )
        self.judged = time, evidence
        pull = sum((pull for _, pull in disturbance.flight), np.zeros(2))
        pull = pull + CONFIG.detected_flight * sum(
            (card.score * offset for card, offset in backs), np.zeros(2)
        )
        arm = hand.track.arm(hand.time, self._plane, self.centre, hand.doubt) if hand else None
        way = self._patch.approach(self.centre, disturbance.movements)
        plain = math.hypot(*way) > CONFIG.plain_approach
        return DrawSeen(
            time - CONFIG.grasp_before,
            with_movement(arm, bearing_of(towards_seat(self.centre, way)) if plain else None),
            round(min(CONFIG.surest_draw, evidence.chance), 3),
            round(bearing_of(towards_seat(self.centre, pull)), 1)
            if math.hypot(*pull) > CONFIG.least_pull
            else None,
            next(self._serials),
        )

    def _place(self, outline: Floats) -> None:
        self.outline, self.centre = outline, outline.mean(axis=0)
        self._patch = Patch(self._view, self._plane, self.centre, _SIZE)
        self._to_close = Affine.of(_CLOSE_CARD, self.centre, np.array(_CLOSE_SIZE) / 2)
        self._close_top = polygon(np.zeros(_CLOSE_SIZE, np.uint8), self._to_close(outline), 0.9)
        self._top: Mask = self._patch.polygon(outline, 0.9)
        self._clear = self._look()

    def _look(self) -> _ClearView:
        patch, close = self._patch, self._patch.painted(self._to_close, _CLOSE_SIZE)
        return _ClearView(
            self._view.time, patch.image, patch.print_features, close, self._to_close, self._close_top
        )

    def _find_again(self, discards: Floats) -> bool:
        """Reads the place, unless that was done within the second. Returns whether the pile is there."""
        top = self._read_top(discards) if self._view.time - self._read_at >= 1 else None
        if top:
            self._place(top.outline)
        return top is not None

    def _read_top(self, discards: Floats) -> TableCard | None:
        """Returns the pile's top card, if it shows. A face that is nearer to the discards is theirs."""

        def may_be_top(card: TableCard) -> bool:
            gap = math.dist(card.centre, self.centre)
            face = (self._face_up or card.name == UNKNOWN) and gap < math.dist(card.centre, discards)
            return gap <= CONFIG.pile_strays and (card.name == BACK or face)

        self._read_at = self._view.time
        tops = filter(may_be_top, self._patch.read(self._reader, self.centre))
        return min(tops, key=lambda card: math.dist(card.centre, self.centre), default=None)
