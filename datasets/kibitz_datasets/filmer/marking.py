"""Follows a film, and marks the result against its true log."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import takewhile

from kibitz.follow.questions import Doubt
from kibitz.follow.uno.follower import UnoFollower
from kibitz.follow.uno.hypothesis import Hypothesis
from kibitz.rules.events import Deal, Pass, Play, Take, Verdict
from kibitz.rules.log import EMBEDDED, header, read_log, replay, report
from kibitz.rules.notation import format_event
from kibitz.session.match import Match
from kibitz_vision.observations import CameraState, CameraStatus, Observation
from kibitz_vision.sources import Frame
from kibitz_vision.tracking import Watcher
from kibitz_vision.tracking.cards import Reader

_SAME_MOMENT, _PENALTY_TAKES = 1.0, 8.0
"""Seconds by which a true line may follow the sighting of it, and of a penalty."""


@dataclass(frozen=True)
class Outcome:
    """All that a camera can know of a game. A round is wholly right when two of these are equal."""

    plays: list[tuple[str, str]]
    fouls: list[str]
    hands: dict[str, int]
    winners: list[str]

    @staticmethod
    def of(text: str) -> "Outcome":
        log = read_log(text)
        fields = report(replay(log))
        return Outcome(
            [(event.player, event.card) for event in log.events if isinstance(event, Play)],
            [foul["code"] for foul in fields["fouls"]],
            fields["hands"],
            [result["winner"] for result in fields["rounds"]],
        )


@dataclass(frozen=True)
class Followed:
    log: str
    questions: int
    accusations: list[str]
    """The code of every foul that was in the log at any time, even if it was withdrawn."""

    def false_accusations(self, truth: Outcome) -> int:
        return (Counter(self.accusations) - Counter(truth.fouls)).total()


def observe(frames: Iterable[Frame | CameraStatus], recogniser: Reader) -> list[Observation]:
    watcher = Watcher(recogniser)
    seen: list[Observation] = []
    now = 0.0
    for item in frames:
        now = item.time
        seen += watcher.see(item) if isinstance(item, Frame) else [item]
    return [*seen, CameraStatus(now, CameraState.ENDED)]


def follow(observations: Iterable[Observation], true_log: str, answering: bool = False) -> Followed:
    """Knows of the true log only what is settled before the cards are dealt, and who deals.

    With `answering`, each question is answered at once, as the table would.
    """
    log = read_log(true_log)
    before = list(takewhile(lambda event: not isinstance(event, Deal), log.events))
    opening = map(format_event, log.events[: len(before) + 1])
    match = Match.in_memory([*header(log.edition, log.players, embed=EMBEDDED in true_log), *opening])
    asked: set[int] = set()
    accused: Counter[str] = Counter()
    for observation in observations:
        if match.observe(observation):
            accused |= Counter(str(move.foul.code) for move in match.replay.moves if move.foul)
        if match.question:
            asked.add(match.question.id)
            if answering and isinstance(match.follower, UnoFollower) and match.follower.doubt:
                match.answer(match.question.id, _true_answer(match.follower.doubt, true_log))
    return Followed(match.log(), len(asked), sorted(accused.elements()))


def _true_answer(doubt: Doubt[Hypothesis], true_log: str) -> str:
    """The answer whose lines are most like what truly happened since the line before."""
    now = max(answer.notes.clue.time for answer in doubt.answers.values() if answer.notes)
    timed = re.findall(r"^([^#\n]+?) +# t=([\d.]+)", true_log, re.MULTILINE)
    truth = [(_move(line), float(time)) for line, time in timed]

    def error(answer: str) -> int:
        last, errors = doubt.answers[answer].notes, 0
        notes = list(last.back()) if last else []
        before = next((note.clue.time for note in notes if note.clue.id != doubt.about), 0.0)
        for note in notes:
            if note.clue.id == doubt.about and not isinstance(note.event, Pass | Verdict):
                # The last of a penalty's cards is picked up long after the first.
                end = now + (_PENALTY_TAKES if isinstance(note.event, Take) else _SAME_MOMENT)
                moves = (move for move, time in truth if min(before + 0.3, now - 0.7) < time < end)
                errors += -1 if _move(format_event(note.event)) in moves else 2
        return errors

    return min(doubt.answers, key=error)


def _move(line: str) -> list[str]:
    """A line's player, verb and card or count, without a wild's colour."""
    return line.split()[:3]
