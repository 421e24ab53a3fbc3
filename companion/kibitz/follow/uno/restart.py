"""Starts the search anew from the journal, after the players have changed a line that it had written."""

from dataclasses import replace

from kibitz.follow.uno.accounts import Group, gathered
from kibitz.follow.uno.belief import Belief
from kibitz.follow.uno.endings import ENDING, Candidate
from kibitz.follow.uno.history import History, ObservationRef
from kibitz.follow.uno.hypothesis import Hypothesis
from kibitz.follow.uno.recovery import new_round
from kibitz.rules import events as ev
from kibitz.rules.uno import Phase, State


def restarted(state: State, like: Hypothesis) -> Hypothesis:
    """Returns a hypothesis for this state that keeps only what `like` knows of the table itself."""
    fresh = new_round(like._replace(history=History(state), weight=1.0))
    if state.phase is not Phase.FLIPPING or state.top:
        fresh = fresh._replace(dealt=None)
    if state.round_number != like.state.round_number:
        return fresh._replace(blind=like.blind, opening=state.turn is not None and len(state.discards) == 1)
    pending = like.pending_draw if like.pending_draw and like.pending_draw.player in state.playing else None
    return like._replace(
        history=fresh.history,
        weight=1.0,
        dealt=fresh.dealt,
        foul_showing=like.foul_showing and state.refused is not None,
        lifted=False,
        revisable=False,
        told=None,
        hover=None,
        pending_draw=pending,
        draw_pile_side=like.draw_pile_side if like.state.side == state.side else state.side,
        played_by=state.fresh or like.played_by,
        # A win that the players have just taken back is not to be found again at once.
        may_be_out=like.may_be_out and state.fresh == like.played_by and like.state.turn is not None,
    )


def with_doubts(start: Hypothesis, belief: Belief, chosen: Candidate) -> list[Group]:
    """Returns the hypothesis, and those with each other set of counts that was likely before the change."""
    state, old, policy = start.state, chosen.hypothesis.state, start.model.policy
    found = [start]
    if state.phase is old.phase is Phase.PLAYING and (state.round_number, state.playing) == (
        old.round_number,
        old.playing,
    ):
        ref = ObservationRef(ENDING, start.moved_at)
        # An ending rests on how the table looks, which is weighed afresh and must not count twice.
        going_on = [one for one in belief.candidates if one.hypothesis.state.turn is not None]
        spread = replace(belief, candidates=going_on).spread(
            lambda one: tuple(one.hand(name) - chosen.hand(name) for name in state.playing)
        )
        likeliest = next(iter(spread.values()))
        for offsets, chance in spread.items():
            # The players have just looked at the log, so no other counts are likelier than its own.
            other: Hypothesis | None = start.times(chance / likeliest / 2)
            for name, offset in zip(state.playing, offsets, strict=True):
                if other and offset:
                    other = other.with_inferred_event(ev.Count(name, max(0, state.hand(name) + offset)), ref)
            if other and any(offsets) and chance > policy.least_answer:
                found.append(other)
    return gathered(((one.key, one, Group.of(one).accounts[0]) for one in found), start.model)
