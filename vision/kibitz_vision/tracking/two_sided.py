"""Tells the draw pile from the discards where cards have two faces, so that neither pile shows a back."""

import math

from kibitz_vision.pixels import Floats
from kibitz_vision.sightings import UNKNOWN
from kibitz_vision.tracking.canvas import Affine
from kibitz_vision.tracking.cards import is_dark
from kibitz_vision.tracking.config import CONFIG
from kibitz_vision.tracking.survey import PileCandidate, Survey, apart

_REMEMBERED = 15.0
"""Seconds without discards for which the draw pile keeps its place, as while both piles are turned over."""
_IN_PLACE = 0.8
"""Card lengths from that place."""


class FaceUpDrawPile:
    def __init__(self) -> None:
        self._place: Floats | None = None
        """In the frame's pixels."""
        self._seen_at = self._dark_at = -math.inf
        """When it was last seen beside the discards, and when by its dark side."""

    def remember(self, place: Floats, time: float) -> None:
        """The draw pile lies here, beside discards that are being played on."""
        self._place, self._seen_at = place, time

    def sort_out(self, survey: Survey, from_frame: Affine, time: float) -> None:
        """Moves the draw pile from the survey's candidates to its backs."""
        draws = _by_look(survey.candidates)
        dark = [candidate for candidate in draws if is_dark(candidate.top.name)]
        # One search may miss a dark pile, and must not then take a first card that is wild for it.
        seen_at = self._seen_at if dark else max(self._seen_at, self._dark_at)
        if self._place is not None and time - seen_at < _REMEMBERED:
            place = from_frame(self._place)
            draws = [candidate for candidate in survey.candidates if apart(candidate.top, place) < _IN_PLACE]
            # While it is in the air to be turned over, another game's backs must not stand in for it.
            survey.backs = [back for back in survey.backs if apart(back, place) < _IN_PLACE]
        elif dark:
            self._place, self._dark_at = from_frame.inverse(dark[0].top.centre), time
        survey.candidates = [candidate for candidate in survey.candidates if candidate not in draws]
        survey.backs = [candidate.top for candidate in draws] or survey.backs


def _by_look(candidates: list[PileCandidate]) -> list[PileCandidate]:
    """A draw pile is tidy. It shows the dark side, unless an untidy pile does: every round starts light."""
    tidy = [candidate for candidate in candidates if not candidate.several]
    if any(candidate.several and is_dark(candidate.top.name) for candidate in candidates):
        return [candidate for candidate in tidy if not is_dark(candidate.top.name)]
    # A plain wild is on both sides.
    unsure = [
        candidate
        for candidate in tidy
        if candidate.top.name in ("wild", UNKNOWN) or candidate.top.confidence < CONFIG.sure
    ]
    either = sorted(unsure, key=lambda candidate: candidate.new)  # the draw pile is put down first
    return [candidate for candidate in tidy if is_dark(candidate.top.name)] or either[:1]
