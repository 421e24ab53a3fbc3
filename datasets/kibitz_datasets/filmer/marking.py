"""Follows a round's observations, and marks the log and what was said against the true log."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from kibitz.follow import Topic
from kibitz.follow.questions import NO, YES
from kibitz.follow.uno.endings import Candidate
from kibitz.follow.uno.follower import UnoFollower
from kibitz.follow.uno.model import Model
from kibitz.journal import Add
from kibitz.presenter.uno.counting import card_count
from kibitz.rules import uno
from kibitz.rules.events import Deal, Draw, Event, Left, Play, Take
from kibitz.rules.log import EMBEDDED, header, read_log, replay, report
from kibitz.rules.notation import format_event
from kibitz.session.match import Match
from kibitz.session.observation_log import input_line, opening_line, read_observations
from kibitz.session.taps import TappedAnswer, TappedLine
from kibitz.transcript import Said, Transcript
from kibitz_vision.observations import CameraStatus, DrawSeen, FalseAlarm, Observation, PileChange
from kibitz_vision.sources import Frame
from kibitz_vision.tracking import Watcher
from kibitz_vision.tracking.cards import Reader

SAME_MOMENT = 1.0
"""Seconds by which a true line and the sighting of it may differ."""
IN_TIME, STILL_TRUE = 3.0, 8.0
"""Seconds after a card within which a prompt or a foul must be spoken, and within which it is not false."""
_CLAIMS = "uno", "foul", "win", "score"
Observed = list[tuple[float, Observation]]
"""Observations, each with the time at which it was made."""


@dataclass(frozen=True)
class Outcome:
    """All that a camera can know of a game. A round is wholly right when two of these are equal."""

    plays: list[tuple[str, str]]
    fouls: list[str]
    hands: dict[str, int]
    winners: list[str]
    scores: dict[str, int] = field(compare=False)

    @staticmethod
    def of(text: str) -> "Outcome":
        log = read_log(text)
        fields = report(replay(log))
        return Outcome(
            [(event.player, event.card) for event in log.events if isinstance(event, Play)],
            [foul["code"] for foul in fields["fouls"]],
            fields["hands"],
            [result["winner"] for result in fields["rounds"]],
            fields["scores"],
        )


class TrueMove(NamedTuple):
    time: float
    event: Event
    before: uno.State
    after: uno.State
    foul: bool
    lain: float
    """Seconds for which its card lay under a hand before that time."""

    def is_at(self, time: float, within: float) -> bool:
        return self.time - self.lain - within < time < self.time + within


class Due(NamedTuple):
    """Something that it would be true to say from a time on."""

    kind: str
    player: str
    time: float
    points: int | None = None
    lain: float = 0.0
    """Seconds before that from which it is true, though a hand may hide the card."""

    def is_said_by(self, said: Said, within: float) -> bool:
        statement, until = said.statement, math.inf if self.kind in ("win", "score") else self.time + within
        claim = statement.kind, statement.player, statement.points
        since = self.time - self.lain - SAME_MOMENT
        return claim == (self.kind, self.player, self.points) and since <= said.time <= until


class Truth:
    """A true log whose lines have their times in comments, as the filmer writes them."""

    def __init__(self, text: str) -> None:
        log = read_log(text)
        before = list(takewhile(lambda event: not isinstance(event, Deal), log.events))
        opening = map(format_event, log.events[: len(before) + 1])
        self.header = [*header(log.edition, log.players, embed=EMBEDDED in text), *opening]
        """What is settled before the cards are dealt, and who deals. A follower is told no more."""
        self.outcome = Outcome.of(text)
        self.moves: list[TrueMove] = []
        state, time, lines = (
            replay(read_log("\n".join(self.header[: -len(before) - 1]))).state,
            0.0,
            text.splitlines(),
        )
        assert isinstance(state, uno.State)
        for number, event in zip(log.lines, log.events, strict=True):
            stamps = {name: float(at) for name, at in re.findall(r" (t|lain)=([\d.]+)", lines[number - 1])}
            time = stamps.get("t", time)
            after, foul = uno.apply(state, event)
            self.moves.append(TrueMove(time, event, state, after, foul is not None, stamps.get("lain", 0.0)))
            state = after

    @property
    def leftovers(self) -> Counter[str]:
        """The cards that the losers of the last round hold."""
        return Counter(card for _, cards in self.moves[-1].after.left_cards for card in cards)

    def at(self, time: float) -> uno.State:
        """Returns the game once every move that had begun by this time was done."""
        return next((move.before for move in self.moves if move.time > time), self.moves[-1].after)

    def due(self) -> Iterator[Due]:
        times = [move.time for move in self.moves]
        for number, (time, event, before, after, foul, lain) in enumerate(self.moves):
            if isinstance(event, Take) or (isinstance(event, Draw) and event.count > 1):
                # Its time is that of the last card, but an earlier one may have knocked the player out.
                time = times[number] = times[number - 1]
            if foul:
                yield Due("foul", getattr(event, "player", ""), time)
                continue
            yield from (Due("uno", name, time, lain=lain) for name in after.catchable - before.catchable)
            if after.round_winner and not before.round_winner:
                yield Due("win", after.round_winner, time, lain=lain)
            ends = isinstance(event, Left) or (after.round_winner and not before.round_winner)
            if ends and after.phase is not uno.Phase.SCORING and after.keeps_points:
                result = after.results[-1]
                won = next(
                    at
                    for at, move in zip(times, self.moves, strict=True)
                    if len(move.after.results) == len(after.results)
                )
                yield Due("score", result.winner, won, dict(result.points).get(result.winner, 0))


@dataclass(frozen=True)
class Followed:
    log: str
    said: list[Said]
    taps: int
    accusations: list[str]
    """The code of every foul that was in the log at any time, even if it was withdrawn."""
    beliefs: list[tuple[float, bool]]
    """After each true play, each chance that was held of a count of its player's, and whether that was it."""
    counted: bool
    """Whether the losers' cards were tapped in, when it asked for that."""
    truth_kept: bool
    """Whether the true counts were among the accounts after every true play."""

    def false_accusations(self, truth: Outcome) -> int:
        return (Counter(self.accusations) - Counter(truth.fouls)).total()


@dataclass(frozen=True)
class Marks:
    """How a round went for the people at the table."""

    winner: bool
    """Whether the right winner was announced, and is in the log."""
    score: bool
    prompts_due: int
    prompts: int
    fouls_due: int
    fouls: int
    false: list[Said]
    """What was stated as sure, and was not so."""
    asked: int

    @property
    def right(self) -> bool:
        return self.winner and self.score

    @staticmethod
    def of(followed: Followed, truth: Truth) -> "Marks":
        due, outcome = list(truth.due()), Outcome.of(followed.log)
        claims = [one for one in followed.said if one.statement.sure and one.statement.kind in _CLAIMS]
        wanted = Counter(one.kind for one in due)
        told = Counter(
            one.kind
            for one in due
            if any(one.is_said_by(said, IN_TIME) for said in (followed.said if one.kind == "uno" else claims))
        )
        return Marks(
            told["win"] == wanted["win"] and outcome.winners == truth.outcome.winners,
            outcome.scores == truth.outcome.scores,
            wanted["uno"],
            told["uno"],
            wanted["foul"],
            told["foul"],
            [said for said in claims if not any(one.is_said_by(said, STILL_TRUE) for one in due)],
            sum(not said.statement.sure for said in followed.said),
        )


def observe(frames: Iterable[Frame | CameraStatus], recogniser: Reader) -> Observed:
    """Returns what the watcher sees in a film. Nothing marks the film's end."""
    watcher = Watcher(recogniser)
    return [
        (item.time, one)
        for item in frames
        for one in (watcher.see(item) if isinstance(item, Frame) else [item])
    ]


def as_last_reported(observed: Observed) -> list[Observation]:
    """Returns the observations without those that a later one replaced or withdrew."""
    reports = [one for _, one in observed if isinstance(one, PileChange | DrawSeen | FalseAlarm)]
    last = {(one.serial, one.time): one for one in reports}
    return [
        one
        for _, one in observed
        if not isinstance(one, PileChange | DrawSeen) or last[one.serial, one.time] is one
    ]


def save_round(path: Path, true_log: str, observed: Observed) -> None:
    """Writes the observations for `kibitz replay`, with the true log beside them."""
    lines = [
        opening_line("\n".join(Truth(true_log).header)),
        *(input_line(one, now) for now, one in observed),
    ]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.with_suffix(".txt").write_text(true_log, encoding="utf-8")
    path.write_text("\n".join([*lines, ""]), encoding="utf-8")


def load_round(path: Path) -> tuple[Truth, Observed]:
    inputs = read_observations(path.read_text(encoding="utf-8").splitlines()).inputs
    observed = [(now, one) for now, one in inputs if isinstance(one, Observation)]
    return Truth(path.with_suffix(".txt").read_text(encoding="utf-8")), observed


def follow(
    observations: Observed, truth: Truth, answering: bool = False, model: Model | None = None
) -> Followed:
    """Follows a round with no tap; or with `answering`, with a true answer to each spoken question.

    Where it says that it cannot read the losers' cards, answering means tapping them in.
    """
    match = Match.in_memory(truth.header)
    follower = match.follower = UnoFollower(match.replay.start, model)
    transcript, taps, accused = Transcript(match), 0, Counter[str]()
    plays = [move for move in truth.moves if isinstance(move.event, Play) and not move.foul]
    checks = [
        (play, then.time) for play, then in zip(truth.moves, truth.moves[1:], strict=False) if play in plays
    ]
    beliefs, kept, counted = [], True, False
    for now, observation in observations:
        while checks and (
            checks[0][0].time + SAME_MOMENT < now or checks[0][1] - SAME_MOMENT / 2 < observation.time
        ):
            play, _ = checks.pop(0)
            player, belief = getattr(play.event, "player", ""), follower.belief
            counts = belief.spread(lambda one: one.hand(player))  # noqa: B023
            beliefs += [(chance, count == play.after.hand(player)) for count, chance in counts.items()]
            kept &= play.after.hand(player) in counts or now < play.time + SAME_MOMENT
        if transcript.take(observation, now):
            accused |= Counter(str(move.foul.code) for move in match.replay.moves if move.foul)
        question = match.question
        heard = question and (question.aloud or question.topic is Topic.LAST_CARD)
        answer = _true_answer(follower, truth, now) if answering and heard else None
        stuck = follower.outlook.unreadable or (heard and follower.outlook.leftovers and not answer)
        if answer:
            taps += 1
            transcript.take(TappedAnswer(now, answer), now)
        elif answering and stuck and not counted and now > truth.moves[-1].time:
            counted = True
            for edit in card_count(match.snapshot()).score_cards(list(truth.leftovers.elements())).edits:
                assert isinstance(edit, Add)
                transcript.take(TappedLine(now, edit.entry.text), now)
    return Followed(match.log(), transcript.said, taps, sorted(accused.elements()), beliefs, counted, kept)


def _true_answer(follower: UnoFollower, truth: Truth, now: float) -> str | None:
    """Returns the answer whose likeliest account agrees best with what has truly happened lately."""
    doubt, state = follower.doubt, truth.at(now)
    assert doubt
    if laid := follower.outlook.leftovers:
        if doubt.topic is Topic.LEFTOVER:
            return next((card for card in doubt.answers if card in truth.leftovers - Counter(laid)), None)
        return YES if len(laid) == truth.leftovers.total() else NO
    if doubt.topic is Topic.LAST_CARD:
        return YES if state.hand(doubt.player) == 1 else NO
    moves = [
        move
        for move in truth.moves
        if move.time <= now + SAME_MOMENT and isinstance(move.event, Play | Draw | Take)
    ]

    def errors(candidate: Candidate) -> float:
        own = candidate.hypothesis.state
        lines = [line for line, _ in candidate.account.history.nodes() if line.ref.id == doubt.about]
        since = min((line.ref.time for line in lines), default=now) - SAME_MOMENT
        true = Counter(_gist(move.event) for move in moves[-3:] if move.time > since)
        written = Counter(_gist(line.event) for line in lines if isinstance(line.event, Play | Draw | Take))
        counts = sum(candidate.hand(player) != state.hand(player) for player in state.playing)
        return (
            9 * (own.round_winner != state.round_winner)
            + 3 * (written - true).total()
            - (written & true).total()
            + counts / 4
        )

    firsts = (
        (answer, next(filter(holds, follower.belief.candidates), None))
        for answer, holds in doubt.answers.items()
    )
    return min(((errors(first), answer) for answer, first in firsts if first), default=(0, None))[1]


def _gist(event: Event) -> tuple[str, ...]:
    """Returns a line's player, verb and card or count, without a wild's colour."""
    return tuple(format_event(event).split()[:3])
