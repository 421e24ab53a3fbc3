"""Watches for cards that are shown to the camera one at a time, where the table does not fit the picture."""

import math

import cv2

from kibitz_vision.observations import Observation, Shown
from kibitz_vision.pixels import Image
from kibitz_vision.recognition.finder import resized
from kibitz_vision.sightings import BACK, UNKNOWN
from kibitz_vision.sources import Frame
from kibitz_vision.tracking import masks
from kibitz_vision.tracking.cards import Reader
from kibitz_vision.tracking.spread import names_of
from kibitz_vision.tracking.watcher import Watcher

BETWEEN_LOOKS = 0.3
LIKELY, SURE = 0.8, 0.97
FORGOTTEN = 1.5
"""Seconds out of sight after which the same card counts as shown again."""
LOOKS_AFTER_CHANGE = 3
STIRRED, STEADY = 0.002, 0.02
"""Shares of the picture that change between looks: enough for another look, and too little for a swing."""


class ShowingWatcher(Watcher):
    """A card counts when it is read twice, or once for sure while held steady. One in passing does not."""

    def __init__(self, recogniser: Reader) -> None:
        super().__init__(recogniser)
        self._before: Image | None = None
        self._looked = -math.inf
        self._looks_left = 1
        self._in_view: set[str] = set()
        self._last_seen: dict[str, float] = {}
        self._glimpsed: dict[str, float] = {}

    def _look(self, frame: Frame) -> list[Observation]:
        time = frame.time
        if time - self._looked < BETWEEN_LOOKS:
            return []
        self._looked, first = time, self._before is None
        self._last_seen |= dict.fromkeys(self._in_view, time)
        change = self._change(frame.image)
        if change > STIRRED:
            self._looks_left = LOOKS_AFTER_CHANGE
        if not self._looks_left:
            return []
        self._looks_left -= 1
        faces = {s.card: s for s in self._reader.read(frame.image).cards if s.card not in (BACK, UNKNOWN)}
        new = [
            seen for card, seen in faces.items() if time - self._last_seen.get(card, -math.inf) > FORGOTTEN
        ]
        if first or len(new) != 1:  # several at once are somebody's hand, or the table coming into view
            self._in_view = set(faces) - (set() if first else {seen.card for seen in new})
            return []
        (seen,) = new
        self._in_view = set(faces) - {seen.card}
        again = time - self._glimpsed.get(seen.card, -math.inf) < FORGOTTEN
        if seen.confidence > LIKELY:
            self._glimpsed[seen.card] = time
        if not ((again and seen.confidence > LIKELY) or (change < STEADY and seen.confidence > SURE)):
            return []
        self._in_view.add(seen.card)
        return [Shown(time, names_of(seen))]

    def _change(self, image: Image) -> float:
        before, now = self._before, masks.tones(resized(image, 192, 128))
        self._before = now
        return 0.0 if before is None else cv2.countNonZero(masks.differs(before, now)) / (192 * 128)
