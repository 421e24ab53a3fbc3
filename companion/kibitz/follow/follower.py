"""What the session needs of each game's follower."""

from collections.abc import Sequence
from typing import Any, Protocol

from kibitz.follow.questions import Question
from kibitz.journal import Change, Move
from kibitz_vision.observations import Observation


class Follower(Protocol):
    """Keeps a journal in step with the table.

    Each call takes the journal's readable moves as they stand, and returns changes for the caller to make
    before the next call. Any other difference that the follower then finds is the players' doing, and stands.
    """

    @property
    def question(self) -> Question | None: ...

    @property
    def uncertain(self) -> bool:
        """Whether the turn and the counts are guesses, until they are found again or confirmed."""

    @property
    def doubtful(self) -> frozenset[str]:
        """The players whose count of cards may be wrong."""

    def update(self, moves: Sequence[Move[Any]], observation: Observation | None = None) -> list[Change]:
        """Call with each observation, and with none after a tap, an undo or an edit."""

    def answer(self, moves: Sequence[Move[Any]], question_id: int, answer: str) -> list[Change]:
        """An answer to a question that has expired changes nothing."""

    def confirm(self, moves: Sequence[Move[Any]]) -> None:
        """The players say that the log now agrees with the table."""
