"""A beam of rival hypotheses, which can go back a few clues when an observation is revised or comes late."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count

from kibitz.follow.beam import prune
from kibitz.follow.uno import costs
from kibitz.follow.uno.draws import DrawClue
from kibitz.follow.uno.hypothesis import Clue, Hypothesis, Note, PendingDraw, differences, lines_for
from kibitz.follow.uno.piles import PileClue
from kibitz.follow.uno.readings import misread_chance
from kibitz.follow.uno.recovery import endings, found_again
from kibitz.rules import events as ev
from kibitz.rules.cards import UNKNOWN
from kibitz.rules.uno import Phase, apply
from kibitz_vision import observations as seen

WINDOW = 12
LATEST = 5.0
"""Seconds by which an observation may trail a later one."""
CROWDED = 1.0
FIRST_GUESS = 8.0
"""What the best explanation of a clue usually costs at most. Dearer ones are sought only if there is none."""


@dataclass(frozen=True, slots=True)
class TappedLine:
    """A line that somebody else added to the journal."""

    time: float
    event: ev.Event
    entry: int


@dataclass(frozen=True, slots=True)
class Ending:
    """The round is over, by the look of the table."""

    time: float


Evidence = (
    seen.PileChange
    | seen.PileFound
    | seen.Gap
    | seen.DrawSeen
    | seen.Hover
    | seen.Piles
    | seen.CameraStatus
    | TappedLine
    | Ending
)


@dataclass(slots=True)
class BeamStep:
    id: int
    evidence: Evidence
    after: list[Hypothesis]
    crowded: bool = False
    misread: float = costs.MISREAD


class Beam:
    def __init__(self, start: list[Hypothesis]) -> None:
        self._start = start
        self.steps: list[BeamStep] = []
        self.confirmed = frozenset[int]()
        """The clues about which the players have answered a question."""
        self._ids = count()

    @property
    def hypotheses(self) -> list[Hypothesis]:
        """Likeliest first."""
        return self.steps[-1].after if self.steps else self._start

    def add(self, evidence: Evidence) -> None:
        at = len(self.steps)
        while at and _comes_before(evidence, self.steps[at - 1].evidence):
            at -= 1
        self.steps.insert(at, BeamStep(next(self._ids), evidence, []))
        self._think_from(at)
        if len(self.steps) > WINDOW:
            self._start = self.steps.pop(0).after

    def confirm(self, answer: Hypothesis, clue: int) -> None:
        """Keeps the hypotheses that explain a clue as this one does. Earlier doubts stay open."""
        lines = lines_for(answer, clue)
        self._start = [
            hypothesis._replace(last_play=None, open_line=None, dealt=None)
            for hypothesis in self.hypotheses
            if lines_for(hypothesis, clue) == lines
        ]
        self.steps, self.confirmed = [], self.confirmed | {clue}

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
    return (
        not isinstance(new, TappedLine | Ending)
        and not isinstance(old, TappedLine)
        and 0 < old.time - new.time < LATEST
    )


def _advance(hypotheses: list[Hypothesis], step: BeamStep) -> list[Hypothesis]:
    limit = hypotheses[0].cost + FIRST_GUESS + costs.BEAM
    found: list[Hypothesis] = []
    for hypothesis in hypotheses:
        for child in _explain(hypothesis, step, limit):
            if child.cost < limit or not found:
                found.append(child)
                limit = min(limit, child.cost + costs.BEAM)
    margin = max(0.0, limit - min(child.cost for child in found))
    ranked = prune(found, len(found), margin, _merged)
    # Only the end of a round may show that the names have been shifted by a seat all along.
    kept: list[Hypothesis] = []
    seatings = Counter[object]()
    for hypothesis in ranked:
        seatings[hypothesis.seats.seating] += 1
        if len(kept) < costs.RIVALS or seatings[hypothesis.seats.seating] <= costs.FOR_EACH_SEATING:
            kept.append(hypothesis)
    return kept


def _merged(better: Hypothesis, worse: Hypothesis) -> Hypothesis:
    """The better of two hypotheses with one future, in doubt about the clues where they differ."""
    if worse.cost - better.cost >= costs.SURE:
        return better
    return better._replace(doubts=better.doubts | {note.clue.id for note in differences(better, worse)[0]})


def _explain(hypothesis: Hypothesis, step: BeamStep, limit: float) -> Iterator[Hypothesis]:
    evidence = step.evidence
    clue = Clue(step.id, evidence.time, getattr(evidence, "names", ()), isinstance(evidence, seen.DrawSeen))
    match evidence:
        case seen.PileChange():
            yield from PileClue(evidence, clue, step.crowded, step.misread).explain(hypothesis, limit)
            if hypothesis.gap:
                yield from found_again(hypothesis, clue, costs.MOVES_IN_A_GAP)
        case seen.PileFound():
            yield from _found(hypothesis, evidence, clue, step, limit)
        case seen.Gap():
            playing = hypothesis.state.phase is Phase.PLAYING
            yield hypothesis._replace(blind=True, gap=playing)
        case seen.DrawSeen():
            yield from DrawClue(evidence, clue, step.crowded).explain(hypothesis, limit)
        case seen.Hover():
            yield hypothesis._replace(hover=evidence)
        case seen.Piles():
            seats = hypothesis.seats.marked(hypothesis.state.players, evidence.seats)
            yield hypothesis._replace(sees_draws=evidence.draw is not None, seats=seats)
        case seen.CameraStatus():
            yield hypothesis._replace(blind=True)
        case TappedLine():
            yield _tapped(hypothesis, evidence, clue)
        case Ending():
            yield from endings(hypothesis, clue)


def _found(
    hypothesis: Hypothesis, found: seen.PileFound, clue: Clue, step: BeamStep, limit: float
) -> Iterator[Hypothesis]:
    """Every way to explain a pile where there was none."""
    state = hypothesis.state
    change = seen.PileChange(found.time, -1, found.names, found.bearing, moved=1.0)
    unflipped = state.phase is Phase.FLIPPING and state.top is None
    in_sight = hypothesis._replace(blind=True).paying(costs.cost(1 - found.under_way) * unflipped)
    for seated in _maybe_moved(in_sight):
        yield from PileClue(change, clue, step.crowded, step.misread).explain(seated, limit)
    missed = costs.cost(min(0.3, costs.FIRST_CARD_MISSED + 4 * found.under_way))
    if unflipped and (flipped := hypothesis.supposing(ev.Flip(UNKNOWN), clue, missed)):
        first_play = PileClue(replace(change, moved=0.0), clue, step.crowded, step.misread)
        yield from first_play.explain(flipped._replace(blind=False), limit)
    if unflipped and found.under_way > 0.01:
        yield from found_again(hypothesis, clue, found.under_way)
    elif hypothesis.gap:
        yield from found_again(hypothesis, clue, costs.MOVES_IN_A_GAP)
    if restarted := _restarted(hypothesis, found):
        flip = PileClue(replace(change, moved=0.0), clue, step.crowded, step.misread)
        yield from flip.explain(restarted, limit)


def _maybe_moved(hypothesis: Hypothesis) -> Iterator[Hypothesis]:
    """Between rounds, or when the piles are found anew, the camera or the players may have moved."""
    yield hypothesis
    if hypothesis.seats.known:
        yield hypothesis._replace(seats=hypothesis.seats.forgotten()).paying(costs.SEATS_CHANGED)


def _restarted(hypothesis: Hypothesis, found: seen.PileFound) -> Hypothesis | None:
    """What was taken for the start of play was spare cards, or the last round being cleared away."""
    if hypothesis.dealt is None or hypothesis.notes is None:
        return None
    plays = sum(isinstance(note.event, ev.Play) for note in hypothesis.notes.back())
    state, seats = hypothesis.dealt, hypothesis.dealt_seats
    if len(hypothesis.seats.hints) > 1:
        seats = seats._replace(hints=hypothesis.seats.hints)  # marked seats hold for any start
    fresh = Hypothesis(state, seats=seats, dealt=state, dealt_seats=seats, sees_draws=hypothesis.sees_draws)
    spare = not plays and bool(found.names) and found.names[0][0] != hypothesis.showing
    price = costs.SPARE_CARDS if spare else costs.FALSE_START + costs.EACH_FALSE_PLAY * plays
    return fresh.paying(hypothesis.cost + price)


def _tapped(hypothesis: Hypothesis, tap: TappedLine, clue: Clue) -> Hypothesis:
    event, before = tap.event, hypothesis.state
    state, foul = apply(before, event)
    note = Note(event, clue, hypothesis.notes, False, foul is not None, state.colour is None, tap.entry)
    hypothesis = hypothesis._replace(state=state, notes=note, last_play=None, dealt=None).paying(
        costs.TAP_IS_FOUL * bool(foul)
    )
    match event:
        case ev.Play() | ev.Flip() | ev.SetTop():
            return hypothesis._replace(
                told=event.card, showing=event.card, foul_showing=bool(foul), hover=None
            )
        case ev.Draw():
            return hypothesis._replace(pending_draw=PendingDraw(event.player, event.count))
        case ev.Take():
            owed = before.owed.count if before.owed else before.uncollected(event.player)
            return hypothesis._replace(
                pending_draw=PendingDraw(event.player, owed) if owed else hypothesis.pending_draw
            )
        case ev.SetTurn():
            return hypothesis._replace(gap=False)
        case ev.Stands():
            return hypothesis._replace(foul_showing=False)
    return hypothesis
