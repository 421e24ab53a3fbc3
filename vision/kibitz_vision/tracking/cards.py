"""The recogniser's sightings, as cards on the table."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from kibitz_vision.observations import ClassScores
from kibitz_vision.pixels import Floats, Image
from kibitz_vision.recognition import classes
from kibitz_vision.sightings import BACK, UNKNOWN, Point, Reading
from kibitz_vision.tracking.canvas import Affine
from kibitz_vision.tracking.config import CONFIG

RUNNERS_UP = 4
_DARK_COLOURS = set(classes.COLOURS) - set(classes.LIGHT_COLOURS)


class Reader(Protocol):
    """What watching needs of a `Recogniser`."""

    def read(self, image: Image) -> Reading: ...

    def read_rows(self, image: Image, expected: Sequence[Floats]) -> Reading: ...

    def read_pile(self, image: Image, centre: Point, card_length: float, glance: bool = False) -> Reading: ...

    def are_printed(self, image: Image, outlines: Sequence[Floats]) -> bool: ...


class MirrorCheck:
    """A reader that keeps count of whether the cards come through a mirror."""

    def __init__(self, reader: Reader) -> None:
        self._reader, self._votes = reader, 0

    @property
    def mirrored(self) -> bool:
        return self._votes > 0

    def read(self, image: Image) -> Reading:
        return self._counted(self._reader.read(image))

    def read_rows(self, image: Image, expected: Sequence[Floats]) -> Reading:
        return self._reader.read_rows(image, expected)

    def read_pile(self, image: Image, centre: Point, card_length: float, glance: bool = False) -> Reading:
        return self._counted(self._reader.read_pile(image, centre, card_length, glance))

    def are_printed(self, image: Image, outlines: Sequence[Floats]) -> bool:
        return self._reader.are_printed(image, outlines)

    def _counted(self, reading: Reading) -> Reading:
        if reading.top is not None and reading.top.card != UNKNOWN and reading.top.confidence > CONFIG.sure:
            self._votes = max(-20, min(20, self._votes + (1 if reading.mirrored else -1)))
        return reading


@dataclass(frozen=True, slots=True, eq=False)
class TableCard:
    name: str
    names: ClassScores
    outline: Floats
    covered: float
    on_top: bool

    @property
    def centre(self) -> Floats:
        centre: Floats = self.outline.mean(axis=0)
        return centre

    @property
    def confidence(self) -> float:
        return self.names[0][1] if self.names else 0.0

    def moved(self, move: Affine) -> "TableCard":
        return replace(self, outline=move(self.outline))

    def look(self, clear: bool) -> tuple[ClassScores, float]:
        """With its weight. A sure look outweighs a doubtful one, and a clear one a glimpse between hands."""
        return self.names, 4 / (1.03 - self.confidence) if clear else 1 / (1.1 - self.confidence)


def is_dark(name: str) -> bool:
    """Returns whether a card is of a two-sided deck's dark side."""
    return name == "wild-draw-colour" or name.partition("-")[0] in _DARK_COLOURS


def table_cards(reading: Reading, from_frame: Affine) -> list[TableCard]:
    """With their outlines moved by `from_frame`."""
    cards = []
    for seen in reading.cards:
        names = tuple(name for name in seen.runners_up if name[0] not in (BACK, UNKNOWN))
        if seen.card == UNKNOWN:
            # Whatever no name accounts for is a card of a kind that the recogniser has not met.
            strange = round(min(seen.confidence, 1 - sum(chance for _, chance in seen.runners_up)), 4)
            names = tuple(sorted((*names, (UNKNOWN, strange)), key=lambda name: -name[1]))
        elif seen.card != BACK:
            names = (seen.card, seen.confidence), *names
        cards.append(TableCard(seen.card, names, from_frame(seen.outline), seen.covered, seen == reading.top))
    return cards


def pooled(looks: Iterable[tuple[ClassScores, float]]) -> ClassScores:
    """The weighted mean of several looks at one card."""
    sums: Counter[str] = Counter()
    total = 0.0
    for names, weight in looks:
        total += weight
        sums.update({name: chance * weight for name, chance in names})
    return tuple((name, round(chance / total, 4)) for name, chance in sums.most_common(1 + RUNNERS_UP))
