"""Reads the whole table now and then while it is watched, to see a round end and its cards laid out."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from kibitz_vision import observations as seen
from kibitz_vision.sightings import Point, Reading

if TYPE_CHECKING:
    from kibitz_vision.pixels import Image
    from kibitz_vision.sources import Frame
    from kibitz_vision.tracking import Watcher

EVERY = 0.8
"""Seconds between scans, on the frames' clock."""
IDLE_AFTER, EVERY_WHEN_IDLE = 90.0, 5.0
"""A table that chats between rounds should not drain the battery."""
THUMBNAIL = 96, 54
CHANGED = 14
"""Grey levels by which a thumbnail's pixel must differ for the picture to be read again."""
READINGS = 2
"""How often one unchanging picture is read: a second reading may differ, and so show a doubt."""


@dataclass(frozen=True, slots=True)
class TableScan:
    """Every card in one frame. It is the session's, and no follower gets it."""

    time: float
    reading: Reading


class ScanningWatcher:
    """A watcher that also reports `TableScan`s. It makes them itself, so they keep the frames' order.

    `quiet_needed` gives the seconds for which nobody must have touched the piles; infinity for no scans.
    """

    def __init__(
        self, watcher: "Watcher", read: Callable[["Image"], Reading], quiet_needed: Callable[[], float]
    ) -> None:
        self._watcher, self._read, self._quiet_needed = watcher, read, quiet_needed
        self._touched_at = self._reported_at = self._scanned_at = -math.inf
        self._thumbnail: Image | None = None
        self._reading, self._readings = Reading(), 0

    @property
    def piles(self) -> seen.Piles:
        return self._watcher.piles

    def mark(self, discard: Point | None, draw: Point | None, seats: Sequence[Point] = ()) -> None:
        self._watcher.mark(discard, draw, seats)

    def see(self, frame: "Frame") -> list[seen.Observation | TableScan]:
        observations, needed = self._watcher.see(frame), self._quiet_needed()
        if any(isinstance(one, seen.PileChange | seen.DrawSeen) for one in observations):
            self._touched_at = frame.time
        if observations or math.isinf(self._reported_at):
            self._reported_at = frame.time
        every = EVERY if frame.time - self._reported_at < IDLE_AFTER else EVERY_WHEN_IDLE
        # What else lies on the table tells a loser's card from a play, so the scan goes in front.
        found = any(isinstance(one, seen.PileFound | seen.PileChange) for one in observations)
        if frame.time - self._touched_at < needed or math.isinf(needed):
            return [*observations]
        if not (found and needed == 0) and frame.time - self._scanned_at < every:
            return [*observations]
        return [self._scan(frame), *observations]

    def _scan(self, frame: "Frame") -> TableScan:
        import cv2  # here, so that a session with no camera never loads it

        thumbnail = cv2.resize(frame.image, THUMBNAIL, interpolation=cv2.INTER_AREA)
        if self._thumbnail is None or cv2.absdiff(thumbnail, self._thumbnail).max() > CHANGED:
            self._thumbnail, self._readings = thumbnail, 0
        if self._readings < READINGS:
            self._reading, self._readings = self._read(frame.image), self._readings + 1
        self._scanned_at = frame.time
        return TableScan(frame.time, self._reading)
