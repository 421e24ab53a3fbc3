"""Pictures of the cards that the watcher reports as played, in case a player corrects one.

They stay in memory until the card is named. Scans, such as of a challenged hand, never come here.
"""

import math
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from kibitz.rules.cards import UNKNOWN
from kibitz.teaching.backs import BackRecorder
from kibitz_vision import observations as seen
from kibitz_vision.sightings import BACK, Point, Reading, Sighting

if TYPE_CHECKING:
    from kibitz_vision.decks.deck import Taught
    from kibitz_vision.pixels import Floats, Image
    from kibitz_vision.tracking.cards import Reader

SURE = 0.9
MOST_GLIMPSES = 300


@dataclass(frozen=True, slots=True)
class Glimpse:
    """A played card as the camera had it."""

    taught: "Taught"
    """Its picture, under a name that means nothing yet."""
    read_as: str
    confidence: float
    runners_up: seen.ClassScores = ()


def is_unfamiliar(glimpses: Mapping[int, Glimpse]) -> bool:
    """Whether the camera doubted four of the last ten cards, which are given by their entries' ids."""
    latest = (glimpses[entry] for entry in sorted(glimpses)[-10:])
    return sum(glimpse.read_as == UNKNOWN or glimpse.confidence < SURE for glimpse in latest) >= 4


class GlimpseRecorder:
    """Stands between one watcher and the recogniser, on that watcher's thread, and keeps its readings."""

    def __init__(self, load: Callable[[], "Reader"]) -> None:
        self._load = load
        self._readings: deque[tuple[Image, Reading]] = deque(maxlen=16)
        self._pictured: deque[float] = deque(maxlen=MOST_GLIMPSES)
        self._backs = BackRecorder()

    def loaded(self) -> "GlimpseRecorder":
        """Returns itself once the models are loaded."""
        self._load()
        return self

    def read(self, image: "Image") -> Reading:
        reading = self._load().read(image)
        self._backs.keep(image, reading)
        return self._kept(image, reading)

    def read_rows(self, image: "Image", expected: Sequence["Floats"]) -> Reading:
        return self._load().read_rows(image, expected)

    def read_pile(self, image: "Image", centre: Point, card_length: float, glance: bool = False) -> Reading:
        return self._kept(image, self._load().read_pile(image, centre, card_length, glance))

    def are_printed(self, image: "Image", outlines: Sequence["Floats"]) -> bool:
        return self._load().are_printed(image, outlines)

    def glimpses(self, observation: seen.Observation) -> dict[float, Glimpse]:
        """The cards that the watcher has just reported, by the time at which each came to lie.

        A draw may bring the picture of a back that the readers do not know.
        """
        if back := self._backs.back(observation):
            return {observation.time: Glimpse(back, BACK, 0.0)}
        found = {}
        for time, names, centre in _reported(observation):
            if (centre is None or time not in self._pictured) and (glimpse := self._picture(names, centre)):
                found[time] = glimpse
                self._pictured.append(time)
        return found

    def _kept(self, image: "Image", reading: Reading) -> Reading:
        if self._readings and self._readings[-1][0] is not image:  # an older frame may show the card before
            self._readings.clear()
        self._readings.append((image, reading))
        return reading

    def _picture(self, names: seen.ClassScores, centre: Point | None) -> Glimpse | None:
        from kibitz_vision.decks.deck import cut_out

        def fits(card: Sighting) -> bool:
            if centre is not None:
                return math.dist(card.centre, centre) < 1
            if card.card == UNKNOWN:
                return card.covered < 0.5 and (not names or names[0][0] == UNKNOWN or names[0][1] < SURE)
            return card.covered < 0.5 and bool(names) and card.card == names[0][0]

        for image, reading in reversed(self._readings):
            cards = [card for card in reading.cards if card.card != BACK and fits(card)]
            if cards:
                card = reading.top if reading.top in cards and reading.top else cards[0]
                return Glimpse(
                    cut_out(image, card, "card", reading.mirrored),
                    card.card,
                    card.confidence,
                    card.runners_up,
                )
        return None


def _reported(observation: seen.Observation) -> Iterator[tuple[float, seen.ClassScores, Point | None]]:
    if isinstance(observation, seen.Spread):
        yield from ((c.time, c.names, c.place.centre) for c in observation.cards if c.covered < 0.5)
    elif isinstance(observation, seen.PileChange | seen.PileFound | seen.Shown):
        yield observation.time, observation.names, None
