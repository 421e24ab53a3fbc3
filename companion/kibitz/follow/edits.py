"""What the follower is told about the journal, and what it asks of it. Events pass as lines of the log."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol


class Origin(StrEnum):
    TAPPED = "tapped"
    SEEN = "seen"
    GUESSED = "guessed"


class Entry(Protocol):
    """One event of the journal's current view."""

    @property
    def id(self) -> int: ...

    @property
    def text(self) -> str:
        """Its line in the log, without a comment."""

    @property
    def origin(self) -> str: ...


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    origin: Origin
    time: float
    """On the frames' clock."""
    runners_up: tuple[str, ...] = ()
    """For a play or a flip: the other cards it may have been, likeliest first."""


@dataclass(frozen=True, slots=True)
class Add:
    line: Line
    before: int | None = None
    """The id of the entry that it goes in front of, or None for the end."""


@dataclass(frozen=True, slots=True)
class Replace:
    id: int
    line: Line


@dataclass(frozen=True, slots=True)
class Retract:
    id: int


Edit = Add | Replace | Retract


class Topic(StrEnum):
    CARD = "card"
    """Which card was that? Each answer's value is a card's name."""
    PLAYER = "player"
    """Who played that? Each answer's value is a player's name."""
    EVENT = "event"
    """Did that happen? The values are `yes` and `no`."""


@dataclass(frozen=True, slots=True)
class Question:
    id: int
    topic: Topic
    text: str
    """One short sentence, in plain text."""
    answers: tuple[str, ...]
    """Two to four, likeliest first."""
