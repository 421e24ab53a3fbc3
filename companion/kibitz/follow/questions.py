"""The one short question that a follower may put to the table."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Generic, TypeVar

H = TypeVar("H")

MOST_ANSWERS = 4
YES, NO = "yes", "no"


class Topic(StrEnum):
    CARD = "card"
    """Which card was that? Each answer's value is a card's name."""
    LEFTOVER = "leftover"
    """The same, of a card that a loser has laid out."""
    PLAYER = "player"
    """Who played that? Each answer's value is a player's name."""
    SEAT = "seat"
    """The same, asked to put the right names to the seats."""
    EVENT = "event"
    """Did that happen? The values are `yes` and `no`."""
    LAST_CARD = "last card"
    """Has the player one card left? The values are the same."""


@dataclass(frozen=True, slots=True)
class Question:
    id: int
    topic: Topic
    text: str
    """One short sentence, in plain text."""
    answers: tuple[str, ...]
    """Likeliest first."""
    player: str = ""
    """Whom it is about, if that is one player."""
    aloud: bool = True
    """False while it only waits on the screen, since play may yet settle it."""


@dataclass(frozen=True, slots=True)
class Doubt(Generic[H]):
    """A disagreement between hypotheses that one tap would settle."""

    about: float
    """Which observation it is about: its number, or its time."""
    topic: Topic
    text: str
    answers: dict[str, H]
    """What each answer would mean, likeliest answer first."""
    player: str = ""
    aloud: bool = True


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
            return
        if old is None or (old.about, old.text, {*old.answers}) != (
            doubt.about,
            doubt.text,
            {*doubt.answers},
        ):
            self._asked += 1
            self.question = Question(
                self._asked, doubt.topic, doubt.text, tuple(doubt.answers), doubt.player, False
            )
        assert self.question
        self.question = replace(self.question, aloud=self.question.aloud or doubt.aloud)

    def settled_by(self, question_id: int, answer: str) -> Doubt[H] | None:
        """The open doubt, if this is one of the answers to its question."""
        if self.doubt and question_id == self._asked and answer in self.doubt.answers:
            return self.doubt
        return None
