"""What the session needs of each game's follower."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from kibitz.follow.questions import Question
from kibitz.journal import Change, Move
from kibitz.rules.cards import Card
from kibitz_vision.observations import Observation


@dataclass(frozen=True, slots=True)
class Reminder:
    """A player who may just have come down to one card."""

    player: str
    time: float
    """Of the card, which tells one reminder from the next."""
    sure: bool


@dataclass(frozen=True, slots=True)
class Outlook:
    """What a follower makes of the table, beyond the lines that it has written."""

    question: Question | None = None
    uncertain: bool = False
    """Whether the turn and the counts are guesses, until they are found again or confirmed."""
    doubtful: frozenset[str] = frozenset()
    """The players whose count of cards may be wrong."""
    reminder: Reminder | None = None
    """The latest."""
    leftovers: tuple[Card, ...] = ()
    """The losers' cards that have been read so far, while the round is still to be scored."""
    unreadable: bool = False
    """Whether those cards cannot be scored as they lie."""


class Follower(Protocol):
    """Keeps a journal in step with the table.

    Each call takes the journal's readable moves as they stand, and returns changes for the caller to make
    before the next call. Any other difference that the follower then finds is the players' doing, and stands.
    """

    @property
    def outlook(self) -> Outlook: ...

    @property
    def seats(self) -> Mapping[str, float]:
        """The bearing of each player whose arm has been seen."""

    def update(self, moves: Sequence[Move[Any]], observation: Observation | None = None) -> list[Change]:
        """Call with each observation, and with none after a tap, an undo or an edit."""

    def answer(self, moves: Sequence[Move[Any]], question_id: int, answer: str) -> list[Change]:
        """An answer to a question that has expired changes nothing."""

    def confirm(self, moves: Sequence[Move[Any]]) -> None:
        """The players say that the log now agrees with the table."""
