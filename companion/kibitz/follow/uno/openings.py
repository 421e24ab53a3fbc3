"""The states from which a move can be made, once whatever is in its way has been settled."""

from collections.abc import Iterator

from kibitz.follow.uno.history import ObservationRef
from kibitz.follow.uno.hypothesis import Hypothesis
from kibitz.follow.uno.special_cards import back_in
from kibitz.rules import events as ev
from kibitz.rules.uno import Phase


def openings(hypothesis: Hypothesis, ref: ObservationRef) -> Iterator[Hypothesis]:
    habits = hypothesis.model.habits
    if hypothesis.foul_showing:
        hypothesis = hypothesis._replace(foul_showing=False)
        found = [hypothesis.times(habits.foul_swapped), _stands(hypothesis, ref)]
    else:
        found = [hypothesis, _reopened(hypothesis, ref)]
    return filter(None, [*found, back_in(hypothesis, ref)])


def _stands(hypothesis: Hypothesis, ref: ObservationRef) -> Hypothesis | None:
    """Play has gone on with the foul card still on the pile."""
    state, habits = hypothesis.state, hypothesis.model.habits
    out_of_turn = state.refused is not None and state.refused.player != state.turn
    chance = habits.foul_stands * (habits.out_of_turn_stands if out_of_turn else 1)
    after = hypothesis._replace(stood_at=ref.time).with_event(ev.Stands(), ref, chance)
    return None if after.fouled else after


def _reopened(hypothesis: Hypothesis, ref: ObservationRef) -> Hypothesis | None:
    """The round seemed won, but play goes on: the winner had a card that the log lacks."""
    state = hypothesis.state
    if state.phase is not Phase.SCORING or not state.round_winner or state.left_points or state.left_cards:
        return None
    return hypothesis.with_inferred_event(
        ev.Count(state.round_winner, 1), ref, hypothesis.model.camera.count_far_out
    )
