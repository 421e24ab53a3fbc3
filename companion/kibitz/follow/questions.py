"""The one short question that a follower may put to the table."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, TypeVar

H = TypeVar("H")

MOST_ANSWERS = 4
YES, NO = "yes", "no"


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
    """Likeliest first."""


@dataclass(frozen=True, slots=True)
class Doubt(Generic[H]):
    """A disagreement between hypotheses that one tap would settle."""

    about: float
    """Which observation it is about: its number, or its time."""
    topic: Topic
    text: str
    answers: dict[str, H]
    """The likeliest hypothesis for each answer, likeliest answer first."""


def likeliest_for_each(answers: Iterable[tuple[str, H]]) -> dict[str, H]:
    """The first hypothesis given for each of the first few answers."""
    firsts: dict[str, H] = {}
    for answer, hypothesis in answers:
        if len(firsts) < MOST_ANSWERS:
            firsts.setdefault(answer, hypothesis)
    return firsts


class Questioner(Generic[H]):
    """Holds the open question, which keeps its id for as long as the doubt stays the same."""

    def __init__(self) -> None:
        self.doubt: Doubt[H] | None = None
        self.question: Question | None = None
        self._asked = 0

    def ask(self, doubt: Doubt[H] | None) -> None:
        """With no doubt, withdraws the question."""
        old, self.doubt = self.doubt, doubt
        if doubt is None:
            self.question = None
        elif old is None or (old.about, old.text, *old.answers) != (doubt.about, doubt.text, *doubt.answers):
            self._asked += 1
            self.question = Question(self._asked, doubt.topic, doubt.text, tuple(doubt.answers))

    def settled_by(self, question_id: int, answer: str) -> Doubt[H] | None:
        """The open doubt, if this is one of the answers to its question."""
        if self.doubt and question_id == self._asked and answer in self.doubt.answers:
            return self.doubt
        return None
