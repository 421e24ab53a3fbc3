"""Tracks a pile of backs. A draw is a card leaving it, not something passing over it."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from kibitz_vision.observations import DrawSeen
from kibitz_vision.pixels import Floats
from kibitz_vision.sightings import BACK, UNKNOWN
from kibitz_vision.tracking import detector
from kibitz_vision.tracking.canvas import Affine, bearing_of
from kibitz_vision.tracking.cards import Reader
from kibitz_vision.tracking.config import CONFIG
from kibitz_vision.tracking.hands import HandTrack, towards_seat
from kibitz_vision.tracking.masks import cards, ramp, share
from kibitz_vision.tracking.patch import Patch
from kibitz_vision.tracking.print_features import other_ink, other_tint
from kibitz_vision.tracking.view import TableView

_SIDE = 1.6


class DrawEvidence(NamedTuple):
    """What was seen of one visit to the pile. Each is about 0 to 1."""

    gap: float
    """How far the fingertips stayed from the pile's centre."""
    pause: float
    """How long they kept still there."""
    back_left: float
    """How surely a back was seen in the air, moving away."""
    stirred: float
    """How surely the pile's top looked different afterwards. One back never lies quite like the next."""
    laid: float
    """Whether the same reach put a card on the discard pile."""
    face: float
    """How surely the hand was carrying a card face up."""
    aimed: float
    """How much nearer the fingertips stayed to this pile than to the discards, from -1 to 1."""

    @property
    def chance(self) -> float:
        return 1 / (1 + math.exp(-float(np.dot(CONFIG.draw_weights, (1, *self)))))


@dataclass(eq=False)
class _Visit:
    hand: HandTrack
    tips: list[tuple[float, Floats]] = field(default_factory=list)

    def grasp(self, centre: Floats) -> tuple[float, Floats, float]:
        """When the fingers were last at the pile, where they were, and how long they had kept still."""
        times, tips = (np.array(values) for values in zip(*self.tips, strict=True))
        gaps, steps = np.hypot(*(tips - centre).T), np.diff(times)
        slow = (np.hypot(*np.diff(tips, axis=0).T) < 2 * steps) & (gaps[1:] < gaps.min() + 0.5)
        if not slow.any():
            return float(times[gaps.argmin()]), tips[gaps.argmin()], 0.0
        return float(times[1:][slow][-1]), tips[1:][slow].mean(axis=0), float(steps[slow].sum())


class DrawPile:
    def __init__(
        self, outline: Floats, view: TableView, plane: Affine, reader: Reader, face_up: bool = False
    ) -> None:
        self._face_up = face_up
        self.outline, self.centre = outline, outline.mean(axis=0)
        self.draws = 0.0
        """How many cards have left it, by the sum of the chances."""
        self.absent = False
        self.judged: tuple[float, DrawEvidence] | None = None
        """The time of the last visit, and what was seen of it."""
        self._view, self._plane, self._reader = view, plane, reader
        self._patch = Patch(view, plane, self.centre, _SIDE)
        self._views = [(view.time, self._patch.print_features)]
        """The pile each time that it has come clear lately."""
        self._covered_at: float | None = None
        self._visits: list[_Visit] = []
        self._looked_at = self._read_at = view.time
        self._last = DrawSeen(-math.inf, taken=0.0)

    @property
    def busy(self) -> bool:
        """Whether a visit is yet to be judged."""
        return bool(self._visits)

    def see(self, discards: Floats) -> list[DrawSeen]:
        """`discards` is the discard pile's centre."""
        self._look()
        time, tracks = self._view.time, self._view.hands.tracks
        for track in (track for track in tracks if track.path[-1][0] > self._looked_at):
            for when, hand in track.between(self._looked_at + 1e-6, time):
                if math.dist(tip := self._plane.point(hand.tip), self.centre) < CONFIG.touch:
                    own = (v for v in self._visits if v.hand is track and when - v.tips[-1][0] < 0.26)
                    if (visit := next(own, None)) is None:
                        self._visits.append(visit := _Visit(track))
                    visit.tips = [*visit.tips[-30:], (when, np.array(tip))]
        self._looked_at = max((track.path[-1][0] for track in tracks), default=time)
        draws = []
        for visit in [visit for visit in self._visits if self._is_over(visit)]:
            self._visits.remove(visit)
            draw = self._judge(visit, discards)
            # One card may have left while two hands were near, or one whose track was broken.
            known = self._last.taken if abs(draw.time - self._last.time) < CONFIG.quickest_draw else 0.0
            if draw.taken > max(CONFIG.least_draw, known) and known < 0.4:
                self._last, self.draws = draw, self.draws + draw.taken
                draws.append(draw)
        return draws

    def _is_over(self, visit: _Visit) -> bool:
        grasped, _, pause = visit.grasp(self.centre)
        hidden = self._covered_at is not None and self._covered_at <= grasped
        # A hand that stays beside the pile shades it, which looks like another back on top.
        tips = (self._plane.point(hand.tip) for hand in self._view.hands.now)
        hidden = hidden or any(math.dist(tip, self.centre) < 0.7 * CONFIG.touch for tip in tips)
        wait = CONFIG.waits_for_pile if hidden else CONFIG.follows_card
        # A hand that has just come, or is still on its way in, has not grasped anything yet.
        return self._view.time - (grasped if pause else visit.tips[-1][0]) > wait

    def _look(self) -> None:
        patch, time = self._patch, self._view.time
        inside = patch.polygon(self.outline, 0.9)
        patch.update(inside)
        if cards((patch.moving | patch.hands) & inside) > CONFIG.unchanged:
            self._covered_at = time if self._covered_at is None else self._covered_at
        elif self._covered_at is not None:
            # One back has the colours of the next, which a sleeve or a held card has not.
            tinted = share(other_tint(self._views[-1][1], patch.print_features), inside) > 0.25
            if tinted and (time - self._covered_at < 2 or time - self._read_at < 1 or not self._find_again()):
                return
            self._views = [*self._views[-7:], (time, self._patch.print_features)]
            self._covered_at, self.absent = None, False
        elif time - self._views[-1][0] > 1:  # the light and the camera drift, even when nobody draws
            self._views = [*self._views[-7:], (time, patch.print_features)]

    def _find_again(self) -> bool:
        self._read_at = self._view.time
        read = self._patch.read(self._reader, self.centre)
        backs = [card for card in read if card.name in (BACK, UNKNOWN) or self._face_up]
        back = min(backs, key=lambda card: math.dist(card.centre, self.centre), default=None)
        self.absent = back is None or math.dist(back.centre, self.centre) > 0.7
        if back and not self.absent:
            self.outline = back.outline
            if math.dist(back.centre, self.centre) > 0.15:
                self.centre, self._views = back.centre, []
                self._patch = Patch(self._view, self._plane, self.centre, _SIDE)
        return not self.absent

    def _stirred(self, time: float) -> float:
        """The least difference between views from before and after a time. Any one may be partly hidden."""
        inside = self._patch.polygon(self.outline, 0.9)
        before = [print_features for when, print_features in self._views if when <= time][-3:]
        after = [print_features for when, print_features in self._views if when > time]
        after += [self._patch.print_features] if self._covered_at is None else []
        shares = [
            share(other_ink(old, new, CONFIG.stirred_pattern), inside) for old in before for new in after[-3:]
        ]
        return ramp(min(shares), 0.02, 0.25) if shares else 0.35

    def _judge(self, visit: _Visit, discards: Floats) -> DrawSeen:
        time, held, pause = visit.grasp(self.centre)
        carried = self._view.hands.in_the_air(time - 0.4, time + CONFIG.follows_card, self._plane)
        faces = [
            card.score
            for when, card, place in carried
            if card.kind == detector.FACE and when <= time and math.dist(place, held) < 1.5
        ]
        # A back of an unusual design looks like a face, so a face counts too if the hand came empty.
        any_side = self._face_up or not faces
        flight = [
            (card.score, place - self.centre)
            for when, card, place in carried
            if (any_side or card.kind == detector.BACK)
            and when > time - 0.15
            and math.dist(place, self.centre) < 3.2
        ]
        gaps = [math.hypot(*offset) for _, offset in flight]
        leaving = bool(gaps) and gaps[0] < 1.6 and gaps[-1] >= gaps[0]
        at_pile = ramp(math.dist(held, self.centre), CONFIG.touch, 0.6 * CONFIG.touch)
        # A faint detection is often the wrist of a hand that is busy elsewhere.
        surest = max((hand.score for _, hand in visit.hand.between(time - 0.3, time + 0.1)), default=0.0)
        at_pile *= ramp(surest, *CONFIG.visiting_hand)
        evidence = DrawEvidence(
            math.dist(held, self.centre),
            min(1.0, pause / 0.3) * at_pile,
            min(1.0, sum(score for score, _ in flight)) * (1 if leaving else 0.3),
            self._stirred(time) * (0.5 + 0.5 * at_pile),
            visit.hand.laid_near(time, 0.5),
            0.0 if self._face_up else min(1.0, sum(faces)),
            float(np.clip(math.dist(held, discards) - math.dist(held, self.centre), -1, 1)),
        )
        self.judged = time, evidence
        # If the whole pile went, that was most likely to be shuffled.
        taken = min(0.3 if self.absent else 0.99, evidence.chance)
        far = [score * offset for score, offset in flight if math.hypot(*offset) > 0.9]
        to = bearing_of(towards_seat(self.centre, np.sum(far, axis=0))) if far and leaving else None
        return DrawSeen(
            time - 0.1, visit.hand.bearing(time + 0.1, self._plane, self.centre), round(taken, 2), to
        )
