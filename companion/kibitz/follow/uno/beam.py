"""A beam of rival histories, which can go back a few clues when an observation is revised or comes late."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count

from kibitz.follow.uno import costs
from kibitz.follow.uno.draws import DrawClue
from kibitz.follow.uno.hypothesis import Clue, Errand, History, Note, differences
from kibitz.follow.uno.piles import PileClue
from kibitz.follow.uno.readings import misread_chance
from kibitz.rules import events as ev
from kibitz.rules.uno import Phase, apply
from kibitz_vision import observations as seen

WINDOW = 12
LATEST = 5.0
"""Seconds by which an observation may trail a later one."""
CROWDED = 1.0
FIRST_GUESS = 8.0
"""What the best explanation of a clue usually costs at most. Dearer ones are sought only if there is none."""


@dataclass(frozen=True, slots=True)
class Tap:
    """A line that somebody else added to the journal."""

    time: float
    event: ev.Event
    entry: int


@dataclass(frozen=True, slots=True)
class Ending:
    """The round is over, by the look of the table."""

    time: float


Evidence = (
    seen.PileChange | seen.PileFound | seen.Draw | seen.Hover | seen.Piles | seen.CameraStatus | Tap | Ending
)


@dataclass(slots=True)
class Step:
    id: int
    evidence: Evidence
    after: list[History]
    crowded: bool = False
    misread: float = costs.MISREAD


class Rivals:
    def __init__(self, start: list[History]) -> None:
        self._start = start
        self.steps: list[Step] = []
        self._ids = count()

    @property
    def histories(self) -> list[History]:
        """Likeliest first."""
        return self.steps[-1].after if self.steps else self._start

    def add(self, evidence: Evidence) -> None:
        at = len(self.steps)
        while at and _comes_before(evidence, self.steps[at - 1].evidence):
            at -= 1
        self.steps.insert(at, Step(next(self._ids), evidence, []))
        self._think_from(at)
        if len(self.steps) > WINDOW:
            self._start = self.steps.pop(0).after

    def revise(self, report: seen.PileChange | seen.FalseAlarm) -> bool:
        """False if the observation that it revises is not among the recent ones."""
        for at, step in enumerate(self.steps):
            old = step.evidence
            if isinstance(old, seen.PileChange) and (old.serial, old.time) == (report.serial, report.time):
                if isinstance(report, seen.FalseAlarm):
                    del self.steps[at]
                else:
                    step.evidence = report
                self._think_from(at)
                return True
        return False

    def _think_from(self, start: int) -> None:
        for at in range(start, len(self.steps)):
            step, before = self.steps[at], self.steps[at - 1].after if at else self._start
            earlier = [other.evidence for other in self.steps[:at]]
            step.crowded = at > 0 and abs(step.evidence.time - earlier[-1].time) < CROWDED
            step.misread = misread_chance(
                [change.names for change in (*earlier, step.evidence) if isinstance(change, seen.PileChange)]
            )
            step.after = _advance(before, step)


def _comes_before(new: Evidence, old: Evidence) -> bool:
    return not isinstance(new, Tap | Ending) and not isinstance(old, Tap) and 0 < old.time - new.time < LATEST


def _advance(histories: list[History], step: Step) -> list[History]:
    limit = histories[0].cost + FIRST_GUESS + costs.BEAM
    found: list[History] = []
    for history in histories:
        for child in _explain(history, step, limit):
            if child.cost < limit or not found:
                found.append(child)
                limit = min(limit, child.cost + costs.BEAM)
    kept: dict[object, History] = {}
    for child in sorted(found, key=lambda child: child.cost):
        better = kept.get(child.key)
        if better is None:
            if len(kept) < costs.RIVALS and (child.cost <= limit or not kept):
                kept[child.key] = child
        elif child.cost - better.cost < costs.SURE:
            doubts = {note.clue.id for note in differences(better, child)[0]}
            kept[child.key] = better._replace(doubts=better.doubts | doubts)
    return list(kept.values())


def _explain(history: History, step: Step, limit: float) -> Iterator[History]:
    evidence = step.evidence
    clue = Clue(step.id, evidence.time, getattr(evidence, "names", ()), isinstance(evidence, seen.Draw))
    match evidence:
        case seen.PileChange():
            yield from PileClue(evidence, clue, step.crowded, step.misread).explain(history, limit)
        case seen.PileFound():
            change = seen.PileChange(evidence.time, -1, evidence.names, moved=1.0)
            for seated in _maybe_moved(history._replace(blind=True)):
                yield from PileClue(change, clue, step.crowded, step.misread).explain(seated, limit)
            if restarted := _restarted(history, evidence):
                yield from PileClue(replace(change, moved=0.0), clue, step.crowded, step.misread).explain(
                    restarted, limit
                )
        case seen.Draw():
            yield from DrawClue(evidence, clue, step.crowded).explain(history, limit)
        case seen.Hover():
            yield history._replace(hover=evidence)
        case seen.Piles():
            yield history._replace(sees_draws=evidence.draw is not None)
        case seen.CameraStatus():
            yield history._replace(blind=True)
        case Tap():
            yield _tapped(history, evidence, clue)
        case Ending():
            yield history.paying(costs.UNFINISHED * (history.state.phase is Phase.PLAYING))


def _maybe_moved(history: History) -> Iterator[History]:
    """Between rounds, or when the piles are found anew, the camera or the players may have moved."""
    yield history
    if history.seats.known:
        yield history._replace(seats=history.seats.forgotten()).paying(costs.SEATS_CHANGED)


def _restarted(history: History, found: seen.PileFound) -> History | None:
    """What was taken for the start of play was spare cards, or the last round being cleared away."""
    if history.dealt is None or history.notes is None:
        return None
    plays = sum(isinstance(note.event, ev.Play) for note in history.notes.back())
    state, seats = history.dealt, history.dealt_seats
    fresh = History(state, seats=seats, dealt=state, dealt_seats=seats, sees_draws=history.sees_draws)
    spare = not plays and bool(found.names) and found.names[0][0] != history.showing
    price = costs.SPARE_CARDS if spare else costs.FALSE_START + costs.EACH_FALSE_PLAY * plays
    return fresh.paying(history.cost + price)


def _tapped(history: History, tap: Tap, clue: Clue) -> History:
    event, before = tap.event, history.state
    state, foul = apply(before, event)
    note = Note(event, clue, history.notes, False, foul is not None, state.colour is None, tap.entry)
    history = history._replace(state=state, notes=note, last_play=None, dealt=None).paying(
        costs.TAP_IS_FOUL * bool(foul)
    )
    match event:
        case ev.Play() | ev.Flip() | ev.SetTop():
            return history._replace(told=event.card, showing=event.card, foul_showing=bool(foul), hover=None)
        case ev.Draw():
            return history._replace(errand=Errand(event.player, event.count))
        case ev.Take():
            owed = before.owed.count if before.owed else before.uncollected(event.player)
            return history._replace(errand=Errand(event.player, owed) if owed else history.errand)
        case ev.Stands():
            return history._replace(foul_showing=False)
    return history
