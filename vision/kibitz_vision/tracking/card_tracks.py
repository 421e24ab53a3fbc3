"""Laid-out cards from one reading to the next: which is which, and what each is."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from statistics import fmean

from kibitz_vision.observations import ClassScores
from kibitz_vision.pixels import Floats, Image
from kibitz_vision.recognition.geometry import offset
from kibitz_vision.sightings import UNKNOWN
from kibitz_vision.tracking.canvas import card_length
from kibitz_vision.tracking.cards import TableCard, pooled
from kibitz_vision.tracking.config import CONFIG
from kibitz_vision.tracking.exemplars import Distances, weighed

_LEAST_READINGS = 2
"""A card that has been found less often is not reported."""


@dataclass(eq=False)
class CardTrack:
    """One card, from look to look, in the view's coordinates."""

    outline: Floats
    picture: Image
    """The view when it was last read."""
    since: float
    matched_at: float
    """When its place last looked as in `picture`."""
    readings: list[tuple[ClassScores, float]]
    cut_off: bool
    serial: int
    looks: int = 1
    """How often its place has been read, whether or not that found it."""
    covered: float = 0.0
    changed: bool = False
    """Whether its place looks otherwise than in `picture`, which may be only an arm's shadow."""
    distances: list[Distances] = field(default_factory=list)
    """From the cards that were played, at each reading."""

    @property
    def names(self) -> ClassScores:
        """Each chance is the less, the more often a look has found no card here."""
        there = min(1.0, len(self.readings) / self.looks / CONFIG.surely_there) ** 2
        names = weighed(_agreed(self.readings), self.distances)
        return tuple((name, round(there * chance, 4)) for name, chance in names)

    @property
    def real(self) -> bool:
        """Whether it has been found often enough. The halves of two cards can look like a doubtful third."""
        named = any(name != UNKNOWN and chance > CONFIG.likely for name, chance in pooled(self.readings))
        share = CONFIG.found_in_looks if named else CONFIG.surely_there
        return len(self.readings) >= max(_LEAST_READINGS, share * self.looks)

    @property
    def wants_look(self) -> bool:
        """Whether it has changed, or has had fewer looks than any card gets, or than a doubtful one does."""
        plain = len(self.readings) == self.looks and any(chance > CONFIG.sure for _, chance in self.names)
        return self.changed or self.looks < CONFIG.looks_at_a_row[not plain]

    def looked_at(self, cut_off: bool) -> None:
        """Counts a look. Once a hand has uncovered the card, those that it spoilt give way to new ones."""
        if self.cut_off and not cut_off:
            self.readings = sorted(self.readings, key=lambda reading: reading[1])[-_LEAST_READINGS:]
            self.looks, self.distances = len(self.readings), []
        self.looks, self.cut_off = self.looks + 1, cut_off

    def found(self, card: TableCard, picture: Image, time: float) -> None:
        """Takes in a new reading of its card."""
        self.outline, self.picture, self.matched_at = card.outline, picture, time
        self.readings.append(card.look(clear=False))
        self.covered, self.changed = card.covered, False


def _agreed(readings: list[tuple[ClassScores, float]]) -> ClassScores:
    """Returns the pooled names, with their chances shared out anew by a product over the readings.

    Each view has its own wrong guesses, which a mean keeps and a product cancels. A sure reading counts for
    more in a product as it is, so none is weighted.
    """
    means, chances, fits = dict(pooled(readings)), [dict(names) for names, _ in readings], {}
    for name in means:
        logs = [math.log(one.get(name, 0) + CONFIG.unlisted_name) for one in chances]
        fits[name] = math.exp(min(len(readings), CONFIG.independent_looks) * fmean(logs))
    scale = sum(means.values()) / sum(fits.values()) if fits else 0
    return tuple((name, scale * fit) for name, fit in Counter(fits).most_common())


def pairs(tracks: list[CardTrack], found: list[TableCard]) -> Iterator[tuple[CardTrack, TableCard]]:
    """Yields each track that has a card in a new reading, with that card."""
    tracks, found = list(tracks), list(found)
    for track, card in sorted(product(tracks, found), key=lambda pair: _distance(*pair)):
        if track in tracks and card in found and _distance(track, card) < 1:
            tracks.remove(track)
            found.remove(card)
            yield track, card


def distinct(tracks: list[CardTrack]) -> list[CardTrack]:
    """Returns the tracks, with only the most often found of any that have come to follow one card."""

    def repeats(track: CardTrack, other: CardTrack) -> bool:
        better = (len(other.readings), other.serial) > (len(track.readings), track.serial)
        return better and math.hypot(*offset(other.outline, track.outline)) < CONFIG.one_card

    return [one for one in tracks if not any(repeats(one, other) for other in tracks)]


def _distance(track: CardTrack, card: TableCard) -> float:
    """Returns how far a card lies from a track, where 1 is too far to be its card."""
    apart = math.dist(track.outline.mean(axis=0), card.centre) / card_length(track.outline)
    # The outline of a card that shows only a corner is a rough guess, so its name counts for more.
    alike = apart < max(CONFIG.card_strays) and any(name == card.name for name, _ in track.names[:1])
    return apart / CONFIG.card_strays[alike]
