"""Tells the draw pile from the discards where cards have two faces, so that neither pile shows a back."""

import math

from kibitz_vision.pixels import Floats
from kibitz_vision.recognition import classes
from kibitz_vision.sightings import UNKNOWN
from kibitz_vision.tracking.canvas import Affine
from kibitz_vision.tracking.config import CONFIG
from kibitz_vision.tracking.survey import Heap, Survey, apart

_REMEMBERED = 15.0
"""Seconds without discards for which the draw pile keeps its place, as while both piles are turned over."""
_IN_PLACE = 0.8
"""Card lengths from that place."""


def _is_dark(heap: Heap) -> bool:
    colour = heap.top.name.partition("-")[0]
    return heap.top.name == "wild-draw-colour" or colour in set(classes.COLOURS) - set(classes.LIGHT_COLOURS)


class FaceUpDrawPile:
    def __init__(self) -> None:
        self._place: Floats | None = None
        """In the frame's pixels."""
        self._seen_at = -math.inf

    def remember(self, place: Floats, time: float) -> None:
        """The draw pile lies here, beside discards that are being played on."""
        self._place, self._seen_at = place, time

    def sort_out(self, survey: Survey, from_frame: Affine, time: float) -> None:
        """Moves the draw pile from the survey's heaps to its backs."""
        if self._place is not None and time - self._seen_at < _REMEMBERED:
            draws = [heap for heap in survey.heaps if apart(heap.top, from_frame(self._place)) < _IN_PLACE]
        else:
            draws = _by_look(survey.heaps)
        survey.heaps = [heap for heap in survey.heaps if heap not in draws]
        survey.backs = [heap.top for heap in draws] or survey.backs


def _by_look(heaps: list[Heap]) -> list[Heap]:
    """A draw pile is tidy. It shows the dark side, unless an untidy pile does: every round starts light."""
    tidy = [heap for heap in heaps if not heap.several]
    if any(heap.several and _is_dark(heap) for heap in heaps):
        return [heap for heap in tidy if not _is_dark(heap)]
    # A plain wild is on both sides.
    unsure = [
        heap for heap in tidy if heap.top.name in ("wild", UNKNOWN) or heap.top.confidence < CONFIG.sure
    ]
    either = sorted(unsure, key=lambda heap: heap.new)  # the draw pile is put down first
    return [heap for heap in tidy if _is_dark(heap)] or either[:1]
