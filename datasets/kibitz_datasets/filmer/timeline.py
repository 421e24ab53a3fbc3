"""Everything that moves in a film, and when."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from kibitz_datasets.filmer.bodies import Body, Grip
from kibitz_vision.pixels import Floats


class Laid(NamedTuple):
    """A card or `back`, somewhere on the table."""

    face: str
    x: float
    y: float
    turn: float

    @property
    def place(self) -> Floats:
        return np.array([self.x, self.y])

    def moved(self, by: Floats, turn: float = 0.0) -> "Laid":
        return Laid(self.face, self.x + float(by[0]), self.y + float(by[1]), self.turn + turn)


class Layout(NamedTuple):
    """What lies still, each from the bottom up."""

    discards: tuple[Laid, ...] = ()
    draws: tuple[Laid, ...] = ()
    others: tuple[Laid, ...] = ()
    leftovers: tuple[Laid, ...] = ()
    """The losers' cards, laid out to be counted."""
    fans: tuple[int, ...] = ()
    """How many cards each player holds up."""


@dataclass(frozen=True)
class Track:
    """Values that ease from each key time to the next."""

    times: tuple[float, ...]
    values: tuple[Floats, ...]

    @staticmethod
    def through(*keys: tuple[float, Sequence[float] | Floats]) -> "Track":
        return Track(tuple(time for time, _ in keys), tuple(np.array(value, float) for _, value in keys))

    def at(self, time: float) -> Floats:
        n = min(max(1, bisect_right(self.times, time)), len(self.times) - 1)
        part = min(1.0, max(0.0, (time - self.times[n - 1]) / (self.times[n] - self.times[n - 1])))
        start, end = self.values[n - 1], self.values[n]
        return np.asarray(start + (end - start) * part * part * (3 - 2 * part))


@dataclass(frozen=True)
class Arm:
    """One movement of one arm. Between movements it rests."""

    player: int
    hand: int
    """1 for the right and -1 for the left."""
    grip: Grip
    track: Track
    """Of the fingertips, in space."""


@dataclass(frozen=True)
class Carried:
    """A card in the air."""

    face: str
    track: Track
    """x, y and z; its turn; and how it is tipped from level, as the x and y of a rotation vector."""


@dataclass(frozen=True)
class Prop:
    kind: str
    """`mug`, `bowl` or `phone`."""
    track: Track
    """Of its foot, in space. It is there from the track's first time on."""


class Reach(NamedTuple):
    """What a hand did at one of the piles."""

    time: float
    kind: str
    """`flip`, `lay`, `lift`, `tidy` or `hover` at the discards; `draw`, `handle` or `pass` at the deck."""
    player: int
    card: str = ""
    """The discard on top afterwards."""
    to: int | None = None
    """Who got a drawn card."""


@dataclass
class Timeline:
    bodies: list[Body] = field(default_factory=list)
    layouts: list[tuple[float, Layout]] = field(default_factory=lambda: [(0.0, Layout())])
    movers: list[Arm | Carried] = field(default_factory=list)
    reaches: list[Reach] = field(default_factory=list)
    props: list[Prop] = field(default_factory=list)
    bumps: list[float] = field(default_factory=list)
    lamps: list[float] = field(default_factory=list)
    blackouts: list[tuple[float, float]] = field(default_factory=list)
    seconds: float = 0.0

    @property
    def layout(self) -> Layout:
        """The latest."""
        return self.layouts[-1][1]

    def lay_out(self, time: float, **changes: Any) -> None:
        """Sets fields of the layout from this time on."""
        at = bisect_right(self.layouts, time, key=lambda entry: entry[0])
        self.layouts.insert(at, (time, self.layouts[at - 1][1]))
        self.layouts[at:] = [(when, layout._replace(**changes)) for when, layout in self.layouts[at:]]

    def layout_at(self, time: float) -> Layout:
        return self.layouts[bisect_right(self.layouts, time, key=lambda entry: entry[0]) - 1][1]
