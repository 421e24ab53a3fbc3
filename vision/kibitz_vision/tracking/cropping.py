"""Cuts frames down to the table round the piles, which leaves faces and held cards out of a recording."""

from kibitz_vision.observations import Piles
from kibitz_vision.sources import Frame
from kibitz_vision.tracking.config import CONFIG

MARGIN = 2.8
"""Card lengths of table kept round the piles: enough to see where arms come from."""
Box = tuple[int, int, int, int]


class Cropper:
    def __init__(self) -> None:
        self._box: Box | None = None
        self._time = 0.0

    @property
    def started(self) -> bool:
        return self._box is not None

    def crop(self, frame: Frame, piles: Piles) -> Frame | None:
        """None until the discard pile is known, and for frames that the watcher would skip."""
        if piles.discard is not None and not (self._box and _holds(self._box, _round(frame, piles, 0.8))):
            self._box = _round(frame, piles, MARGIN)
        if self._box is None or frame.time - self._time < CONFIG.shortest_step:
            return None
        self._time = frame.time
        left, top, right, bottom = self._box
        image = frame.image[top:bottom, left:right]
        return Frame(image, frame.time) if image.size else None


def _round(frame: Frame, piles: Piles, margin: float) -> Box:
    places = [place for place in (piles.discard, piles.draw) if place]
    xs, ys = zip(*(place.centre for place in places), strict=True)
    reach, (height, width) = margin * places[0].card_length, frame.image.shape[:2]
    left, top = max(0, int(min(xs) - reach)), max(0, int(min(ys) - reach))
    return left, top, min(width, int(max(xs) + reach)), min(height, int(max(ys) + reach))


def _holds(outer: Box, inner: Box) -> bool:
    return outer[0] <= inner[0] and outer[1] <= inner[1] and outer[2] >= inner[2] and outer[3] >= inner[3]
