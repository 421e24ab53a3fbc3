"""The search over a round's evidence. It goes back when an observation is revised or comes late."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import TypeGuard

from kibitz.follow.uno.accounts import Explain, Group, advance
from kibitz.follow.uno.directions import alternatives, cues_of
from kibitz.follow.uno.draws import DrawExplainer
from kibitz.follow.uno.endings import Table
from kibitz.follow.uno.history import ObservationRef
from kibitz.follow.uno.hypothesis import Hypothesis
from kibitz.follow.uno.model import CameraErrors
from kibitz.follow.uno.piles import PileExplainer
from kibitz.follow.uno.readings import misread_chance
from kibitz.follow.uno.recovery import found_again, found_pile
from kibitz.follow.uno.taps import Reply, Silence, Tap, answered, tapped
from kibitz_vision import observations as seen

WINDOW = 40
"""How many steps can be gone back over."""
LATEST = 5.0
"""Seconds by which an observation may trail a later one."""
RECENT = 12
"""The steps whose sightings say how hard the cards are to read."""

Evidence = (
    seen.PileChange
    | seen.PileFound
    | seen.Gap
    | seen.DrawSeen
    | seen.Hover
    | seen.Piles
    | seen.CameraStatus
    | Tap
    | Reply
    | Silence
)
_REACHES = seen.PileChange, seen.DrawSeen, seen.Hover
_REVISED = seen.PileChange, seen.DrawSeen


@dataclass(slots=True)
class Step:
    id: int
    evidence: Evidence
    table: Table
    """How the table looked just before."""
    after: list[Group]

    @property
    def ref(self) -> ObservationRef:
        names, hidden_for = getattr(self.evidence, "names", ()), getattr(self.evidence, "hidden_for", 0.0)
        return ObservationRef(self.id, self.evidence.time, names, hidden_for)


class Beam:
    def __init__(self, start: list[Group]) -> None:
        self._start = start
        self.steps: list[Step] = []
        self._ids = count()

    @property
    def groups(self) -> list[Group]:
        """Likeliest first."""
        return self.steps[-1].after if self.steps else self._start

    def add(self, evidence: Evidence, table: Table) -> None:
        at = len(self.steps)
        while at and _comes_before(evidence, self.steps[at - 1].evidence):
            at -= 1
        self.steps.insert(at, Step(next(self._ids), evidence, table, []))
        self._decode_from(self._reach_begins(at))
        if len(self.steps) > WINDOW:
            self._start = self.steps.pop(0).after

    def revise(self, report: seen.PileChange | seen.DrawSeen | seen.FalseAlarm) -> bool:
        """Replaces or withdraws an observation. Returns False if none since the last answer is the same."""
        for at, step in reversed([*enumerate(self.steps)]):
            old = step.evidence
            if isinstance(old, Reply):
                break
            if isinstance(old, _REVISED) and (old.serial, old.time) == (report.serial, report.time):
                start = self._reach_begins(at)
                if isinstance(report, seen.FalseAlarm):
                    del self.steps[at]
                else:
                    step.evidence = report
                self._decode_from(start)
                return True
        return False

    def mirror(self, marks: tuple[float, ...]) -> None:
        """Goes over the steps since the last gap again, with left and right changed over.

        `marks` are the true bearings of the seats, if the players have marked them.
        """
        self._start = [group._replace(hypothesis=group.hypothesis.with_marks(marks)) for group in self._start]
        gaps = (at for at, step in enumerate(self.steps) if isinstance(step.evidence, seen.Gap))
        for step in self.steps[max(gaps, default=0) :]:
            step.evidence = seen.mirror_image(step.evidence)
        self._decode_from(0)

    def _reach_begins(self, at: int) -> int:
        """Returns the place of the first step that may be part of the same reach as this one."""
        evidence, camera = self.steps[at].evidence, self._start[0].hypothesis.model.camera
        for number, step in enumerate(self.steps[:at]):
            if _is_rival(evidence, step.evidence, camera) or _on_the_way(step.evidence, evidence, camera):
                return number
        return at

    def _decode_from(self, start: int) -> None:
        for at in range(start, len(self.steps)):
            step, groups = self.steps[at], self.steps[at - 1].after if at else self._start
            if isinstance(step.evidence, Reply):
                step.after = answered(groups, step.evidence)
                continue
            if isinstance(step.evidence, Tap):  # a tap fits some counts better than others
                groups = [alone for group in groups for alone in group.apart()]
            earlier = [other.evidence for other in self.steps[max(0, at - RECENT) : at]]
            later = [other.evidence for other in self.steps[at + 1 :]]
            step.after = advance(groups, _explainer(step, earlier, later, groups[0].hypothesis.model.camera))


def _comes_before(new: Evidence, old: Evidence) -> bool:
    return not any(isinstance(one, Tap | Reply) for one in (new, old)) and 0 < old.time - new.time < LATEST


def _on_the_way(first: Evidence, then: Evidence, camera: CameraErrors) -> bool:
    """Returns whether a disturbance of the draw pile may be by the hand that then drew or played."""
    if not isinstance(first, seen.DrawSeen) or not isinstance(then, seen.DrawSeen | seen.PileChange):
        return False
    draws, lays, tidies = camera.one_reach
    takes = draws if isinstance(then, seen.DrawSeen) else tidies if then.moved > then.laid else lays
    return 0 <= then.time - first.time < takes


def _is_part_of(draw: Evidence, move: Evidence, camera: CameraErrors) -> bool:
    """Returns whether a disturbance of the draw pile may be only the coming or going of that move's hand."""
    if isinstance(draw, seen.DrawSeen) and isinstance(move, seen.DrawSeen):
        at_once = _on_the_way(draw, move, camera) or _on_the_way(move, draw, camera)
        return at_once and (draw.taken, draw.time) < (move.taken, move.time)
    leaving = isinstance(move, seen.PileChange) and 0 <= draw.time - move.time < camera.way_back
    return leaving or _on_the_way(draw, move, camera)


def _is_rival(hand: Evidence, card: Evidence, camera: CameraErrors) -> TypeGuard[seen.Hover]:
    """Returns whether a hand that seemed to do nothing was at the discards just as they changed."""
    at_once = abs(hand.time - card.time) < camera.same_moment
    return at_once and isinstance(hand, seen.Hover) and isinstance(card, seen.PileChange)


def _other_arm(reach: ObservationRef, earlier: list[Evidence], camera: CameraErrors) -> float:
    """Returns the least chance that another player's arm was taken for the one that made a reach."""
    just_before = [one for one in earlier if abs(reach.time - one.time) < camera.crowded]
    if any(isinstance(one, seen.CameraStatus) for one in just_before):
        return camera.other_arm_after_a_gap
    if reach.hidden_for > camera.lingers:
        return camera.other_arm_over_the_pile
    crowded = any(isinstance(one, _REACHES) for one in just_before)
    return camera.other_arm_in_a_crowd if crowded else camera.other_arm


def _explainer(step: Step, earlier: list[Evidence], later: list[Evidence], camera: CameraErrors) -> Explain:
    evidence, ref = step.evidence, step.ref
    same_reach = [one for one in (*earlier, *later) if _is_part_of(evidence, one, camera)]
    again = any(
        isinstance(one, seen.DrawSeen) and evidence.time - one.time < camera.crowded for one in earlier
    )
    other_arm = _other_arm(ref, earlier, camera)
    crossed = any(_on_the_way(one, evidence, camera) for one in earlier)
    rival = next((one.arm for one in (*earlier, *later) if _is_rival(one, evidence, camera)), None)
    misread = misread_chance(
        [one.names for one in (*earlier, evidence) if isinstance(one, seen.PileChange)], camera
    )
    arm = evidence.arm if isinstance(evidence, seen.PileChange | seen.PileFound) else None
    ways = alternatives(arm, camera, crossed, rival)
    laid = isinstance(evidence, seen.PileChange) and evidence.laid > evidence.moved
    laid_by = cues_of(arm, camera) if laid else ()

    def changed(floor: float, hypothesis: Hypothesis, change: seen.PileChange) -> Iterator[Hypothesis]:
        return PileExplainer(hypothesis, change, ref, other_arm, misread, ways).explain(floor)

    def explain(hypothesis: Hypothesis, floor: float) -> Iterator[Hypothesis]:
        state = hypothesis.state
        match evidence:
            case seen.PileChange():
                hypothesis = hypothesis._replace(seats=hypothesis.seats.named_by(laid_by))
                yield from changed(floor, hypothesis, evidence)
                if hypothesis.gap:
                    yield from found_again(hypothesis, ref, hypothesis.model.habits.moves_in_a_gap)
            case seen.PileFound():
                yield from found_pile(hypothesis, evidence, step.table, ref, partial(changed, floor))
            case seen.DrawSeen():
                yield from DrawExplainer(hypothesis, evidence, ref, other_arm, same_reach, again).explain(
                    floor
                )
            case seen.Gap():  # a camera that is opened again may start its clock anew
                gap = state.card_stood and state.turn is not None
                yield hypothesis._replace(
                    blind=True, gap=gap, moved_at=evidence.time, played_at=evidence.time, drew_at=None
                )
            case seen.Hover():
                yield hypothesis._replace(hover=evidence, reached_at=evidence.time)
            case seen.Piles():
                marked = hypothesis if hypothesis.seats.is_marked else hypothesis.with_marks(evidence.seats)
                hidden = hypothesis.draws_hidden or (hypothesis.sees_draws and evidence.draw is None)
                yield marked._replace(sees_draws=evidence.draw is not None, draws_hidden=hidden)
            case seen.CameraStatus():
                yield hypothesis._replace(blind=True)
            case Silence():
                named = hypothesis.seats.seating == evidence.seating
                yield hypothesis.times(1 if named else hypothesis.model.habits.wrong_names_stand)
            case Tap():
                yield tapped(hypothesis, evidence, ref)

    return explain
