"""Frames in, observations out. Time comes from the frames alone, so every device sees the same."""

import itertools
import math
from collections.abc import Sequence

from kibitz_vision.observations import Gap, Mirrored, Observation, Pause, Piles, Place, mirror_image
from kibitz_vision.sightings import Point
from kibitz_vision.sources import Frame, LiveSource, Source
from kibitz_vision.tracking.cards import MirrorCheck, Reader
from kibitz_vision.tracking.config import CONFIG
from kibitz_vision.tracking.detector import HandDetector
from kibitz_vision.tracking.lens import LensCheck
from kibitz_vision.tracking.table import Marks, PileTracker
from kibitz_vision.tracking.view import TableView

_DECODING = 0.012
"""Seconds by which a live frame's time may trail its arrival."""


class Watcher:
    def __init__(self, recogniser: Reader) -> None:
        self.piles = Piles()
        self.tracker: PileTracker | None = None
        self._reader, self._detector = recogniser, HandDetector()
        self._mirror = MirrorCheck(recogniser)
        self._serials = itertools.count()
        self._marks = Marks()
        self._time = self._news_at = self._paused_at = -math.inf
        self._lens = LensCheck()

    @property
    def mirrored(self) -> bool:
        return self._mirror.mirrored

    @property
    def _step(self) -> float:
        """The seconds after the last frame before which it has no use for another."""
        if self.tracker and not self.tracker.view.awake:
            return CONFIG.idle_step[self.tracker.view.asleep and self.tracker.discards is not None]
        landing = self.tracker and self.tracker.discards and self.tracker.discards.expects_a_card
        return CONFIG.landing_step if landing else CONFIG.shortest_step

    def see(self, frame: Frame) -> list[Observation]:
        if frame.time - self._time < self._step:
            return []
        self._time = frame.time
        status = self._lens.see(frame, had_cards=self.piles.discard is not None)
        return [*status, *(() if self._lens.blind else self._look(frame))]

    def pace(self, source: Source) -> None:
        """Tells a live source how often to decode, since most pictures would only be dropped here."""
        if isinstance(source, LiveSource):
            source.step = self._step - _DECODING

    def mark(self, discard: Point | None, draw: Point | None, seats: Sequence[Point] = ()) -> None:
        """Says where the piles and players are, in the frame's pixels. What is left out will be found."""
        self._marks, self.tracker = Marks(discard, draw, tuple(seats)), None

    def _look(self, frame: Frame) -> list[Observation]:
        seen: list[Observation] = []
        if self.tracker and self.tracker.needs_whole_picture:
            self.tracker = None
        if self.tracker is None or not self.tracker.view.see(frame, self.tracker.attention):
            seen += [Gap(frame.time)] if self.piles.discard else []
            view = TableView(frame, self._detector)
            self.tracker = PileTracker(view, self._mirror, self._serials, self._marks)
            return seen
        was_mirrored = self.mirrored
        seen += self.tracker.see()
        piles = self.tracker.piles()
        if _moved(piles.discard, self.piles.discard) or _moved(piles.draw, self.piles.draw):
            self.piles = piles
            seen.insert(0, piles)
        if self.mirrored != was_mirrored and math.isfinite(self._news_at):
            seen.insert(0, Mirrored(frame.time))
        if not seen and not self.tracker.may_be_drawing:
            seen = self._pause(frame.time)
        if seen and not isinstance(seen[0], Pause):
            self._news_at = self._paused_at = frame.time
        return list(map(mirror_image, seen)) if self.mirrored else seen

    def _pause(self, time: float) -> list[Observation]:
        if time - self._paused_at < CONFIG.pause_every or time - self._news_at > CONFIG.longest_pause:
            return []
        self._paused_at = time
        return [Pause(time)]


def _moved(new: Place | None, old: Place | None) -> bool:
    if new is None or old is None:
        return new is not old
    return math.dist(new.centre, old.centre) > 0.3 * new.card_length
