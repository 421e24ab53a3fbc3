"""The players' taps as evidence. A line holds in every account, and an answer picks among them."""

from collections.abc import Hashable
from dataclasses import dataclass

from kibitz.follow.uno.accounts import Group, gathered
from kibitz.follow.uno.endings import Holds, candidate, gone_out
from kibitz.follow.uno.history import History, Line, ObservationRef
from kibitz.follow.uno.hypothesis import Hypothesis, PendingDraw
from kibitz.rules import events as ev
from kibitz.rules.uno import apply


@dataclass(frozen=True, slots=True)
class Tap:
    time: float
    event: ev.Event
    entry: int
    """The line's id in the journal."""


@dataclass(frozen=True, slots=True)
class Reply:
    """The players have answered a question, and only the accounts for which it `holds` remain."""

    time: float
    holds: Holds


@dataclass(frozen=True, slots=True)
class Silence:
    """The table was told aloud whose a card was taken for, and nobody tapped another name."""

    time: float
    seating: Hashable


def answered(groups: list[Group], answer: Reply) -> list[Group]:
    """Returns the groups that agree with an answer, or all of them if none does."""
    kept = (one for group in groups for alone in group.apart() for one in _agreeing(alone, answer.holds))
    found = ((hypothesis.key, hypothesis, account) for hypothesis, (account,) in kept)
    return gathered(found, groups[0].hypothesis.model) or groups


def _agreeing(alone: Group, holds: Holds) -> list[Group]:
    """Returns what an answer leaves of one account, and of the ways in which its round may be over."""

    def agrees(one: Group) -> object:
        return holds(candidate(one.hypothesis, one.accounts[0]))

    endings = [Group.of(ended, alone.accounts[0].doubts) for ended in gone_out(alone.hypothesis)]
    allowed = list(filter(agrees, endings))
    if not agrees(alone):
        return allowed
    if len(allowed) == len(endings):
        return [alone]
    # Endings are supposed afresh at each look at the table, and the one that was denied must not come back.
    return [alone._replace(hypothesis=alone.hypothesis._replace(may_be_out=False)), *allowed]


def tapped(hypothesis: Hypothesis, tap: Tap, ref: ObservationRef) -> Hypothesis:
    """Returns the hypothesis with the line in it, weighed by how well it fits."""
    event, before, model = tap.event, hypothesis.state, hypothesis.model
    state, foul = apply(before, event)
    history = History(
        state, Line(event, ref, False, foul.code if foul else None, tap.entry), hypothesis.history
    )
    weight = hypothesis.weight * (model.habits.tap_is_foul if foul else 1)
    hypothesis = hypothesis._replace(history=history, weight=weight, revisable=False, dealt=None)
    moved = hypothesis._replace(opening=False, may_be_out=False, moved_at=tap.time)
    match event:
        case ev.Play():
            played = moved._replace(played_by=event.player, played_at=tap.time, may_be_out=not foul)
            return played._replace(told=event.card, showing=event.card, foul_showing=bool(foul), hover=None)
        case ev.Flip() | ev.SetTop():
            return moved._replace(told=event.card, showing=event.card, foul_showing=False, hover=None)
        case ev.Draw():
            return moved._replace(pending_draw=PendingDraw(event.player, event.count))
        case ev.Take():
            owed = before.owed.count if before.owed else before.uncollected(event.player)
            return hypothesis._replace(pending_draw=PendingDraw(event.player, owed)) if owed else hypothesis
        case ev.Count() if wrong := abs(event.count - before.hand(event.player)):
            return hypothesis.times(max(model.camera.count_wrong**wrong, model.camera.count_far_out))
        case ev.Uno() if before.hand(event.player) not in (1, 2):
            return hypothesis.times(model.habits.early_uno)
        case ev.SetTurn():
            return moved._replace(gap=False)
        case ev.Stands():
            return hypothesis._replace(foul_showing=False)
    return hypothesis
