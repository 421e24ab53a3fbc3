"""What may have happened unseen since the last line: passes, draws, answers, a missed play."""

import math
from collections.abc import Iterator

from kibitz.follow.uno.directions import cues_of
from kibitz.follow.uno.history import ObservationRef
from kibitz.follow.uno.hypothesis import Hypothesis, PendingDraw
from kibitz.follow.uno.readings import share_of_plays, unseen_actions
from kibitz.rules import events as ev
from kibitz.rules.cards import UNKNOWN
from kibitz.rules.uno import Answer, Phase, awaited

LONGEST = 20


def unseen_moves(hypothesis: Hypothesis, ref: ObservationRef, floor: float) -> Iterator[Hypothesis]:
    """Yields the hypothesis, then each way of carrying it on unseen that weighs more than the floor."""
    front = [(hypothesis, True)]
    for _ in range(LONGEST):
        yield from (lead for lead, _ in front)
        front = [
            (step, may_miss and not missed)
            for lead, may_miss in front
            for step, missed in _steps(
                lead._replace(opening=False), ref, floor / lead.weight, may_miss, lead.opening
            )
            if step is not None and step.weight > floor and step.state.phase is Phase.PLAYING
        ]
        if not front:
            return


def swapped(hypothesis: Hypothesis) -> list[Hypothesis]:
    """Returns each way to make the swap of hands that is awaited, if one is, weighed by its chance alone."""
    if awaited(hypothesis.state).what is not Answer.SWAP:
        return []
    return list(
        filter(None, _answers(hypothesis._replace(weight=1.0), ObservationRef(0, hypothesis.played_at)))
    )


def draws(hypothesis: Hypothesis) -> float:
    """Returns the chance that the player whose turn it is draws a card next."""
    state, habits = hypothesis.state, hypothesis.model.habits
    if state.drawn:
        return habits.draws_again if state.rules.draw_to_match else 0.0
    return habits.draws


def plays(hypothesis: Hypothesis) -> float:
    """Returns the chance that the player whose turn it is plays a card next."""
    state, habits = hypothesis.state, hypothesis.model.habits
    if state.owed:
        return habits.answers_penalty
    return 1 - habits.passes if state.drawn and not state.rules.draw_to_match else 1 - draws(hypothesis)


def challenged(hypothesis: Hypothesis, ref: ObservationRef, guilty: bool) -> Hypothesis | None:
    """Returns the hypothesis with a challenge that nobody tapped in."""
    assert hypothesis.state.owed is not None
    event = ev.Challenge(hypothesis.state.owed.victim)
    challenge = _after_a_move(hypothesis, ref).with_inferred_event(
        event, ref, hypothesis.model.habits.challenges
    )
    return challenge and challenge.with_inferred_event(ev.Verdict(guilty), ref, 1 / 2)


def _steps(
    hypothesis: Hypothesis, ref: ObservationRef, least: float, may_miss: bool, opening: bool
) -> Iterator[tuple[Hypothesis | None, bool]]:
    """Yields each next step that has a chance above `least`, and whether it is a missed play."""
    state, habits = hypothesis.state, hypothesis.model.habits
    if state.phase is not Phase.PLAYING or state.turn is None:
        return
    player, waiting, unseen = state.turn, awaited(state), hypothesis.unseen_draw
    if waiting.what is Answer.DRAW_COUNT:
        for count, chance in habits.unseen_drawings:
            yield hypothesis.with_inferred_event(ev.Draw(player, count), ref, chance * unseen), False
    elif state.question:
        yield from ((answer, False) for answer in _answers(hypothesis, ref))
    elif waiting.what is Answer.VERDICT:
        for guilty in (True, False):
            yield hypothesis.with_inferred_event(ev.Verdict(guilty), ref, 1 / 2), False
    elif state.owed:
        # The next player often moves before the victim has reached for the cards.
        taken = hypothesis.with_inferred_event(ev.Take(player), ref, max(unseen, habits.picks_up_late))
        yield taken and taken._replace(pending_draw=PendingDraw(player, state.owed.count)), False
        if waiting.may_challenge and habits.challenges * unseen > least:
            yield challenged(hypothesis.times(unseen), ref, guilty=True), False
    else:
        if waiting.may_pass:
            yield hypothesis.with_event(ev.Pass(player), ref, habits.passes), False
        elif draws(hypothesis) * unseen > least:
            yield _missed_draw(hypothesis, player, ref), False
        others = [other for other in state.playing if other != player]
        chance = (habits.other_starter if opening else hypothesis.model.camera.turn_wrong) / len(others)
        for other in others if chance > least else ():
            yield hypothesis.with_inferred_event(ev.SetTurn(other), ref, chance), False
        if limit := state.knock_out_at:
            chance = habits.knocked_out_uncounted / 2 ** (limit - 1 - state.hand(player))
            yield (
                hypothesis.with_inferred_event(ev.Count(player, limit), ref, chance)
                if chance > least
                else None,
                False,
            )
        if may_miss or hypothesis.blind:
            for one in state.playing if state.rules.jump_in and hypothesis.hover else (player,):
                yield from ((play, True) for play in _missed_plays(hypothesis, one, ref, least))


def _after_a_move(hypothesis: Hypothesis, ref: ObservationRef) -> Hypothesis:
    """Returns the hypothesis weighed by whether one more move had the time, and with that time used up."""
    habits = hypothesis.model.habits
    took = ref.time - hypothesis.moved_at
    if hypothesis.gap or not math.isfinite(took):
        return hypothesis
    halfway = ref.time - took / 2
    chance = (
        hypothesis.pace(halfway) * took / habits.usual_move
        if took > 2 * habits.quickest_move
        else habits.hurried
    )
    return hypothesis._replace(weight=hypothesis.weight * min(1.0, chance), moved_at=halfway)


def _missed_draw(hypothesis: Hypothesis, player: str, ref: ObservationRef) -> Hypothesis | None:
    unseen = hypothesis.unseen_draw
    missed = _after_a_move(hypothesis, ref)._replace(draws_missed=hypothesis.draws_missed + (unseen < 1))
    return missed.with_inferred_event(ev.Draw(player), ref, draws(hypothesis) * unseen)


def _answers(hypothesis: Hypothesis, ref: ObservationRef) -> Iterator[Hypothesis | None]:
    state, waiting, habits = hypothesis.state, awaited(hypothesis.state), hypothesis.model.habits
    player = waiting.player or ""
    if waiting.what in (Answer.SWAP, Answer.CHOOSE):
        fewest = min(map(state.hand, waiting.options))
        liking = {
            other: habits.swaps_with_next_fewest ** min(4, state.hand(other) - fewest)
            for other in waiting.options
        }
        for other, like in liking.items():
            event = ev.Swap(player, other) if waiting.what is Answer.SWAP else ev.Choose(player, other)
            yield hypothesis.with_inferred_event(event, ref, like / sum(liking.values()))
    elif waiting.what is Answer.DISCARD:
        held, share = state.hand(player), habits.share_of_a_colour
        for count in range(held + 1):
            chance = math.comb(held, count) * share**count * (1 - share) ** (held - count)
            if chance > hypothesis.model.policy.least_answer:
                yield hypothesis.with_inferred_event(ev.Discard(player, (UNKNOWN,) * count), ref, chance)
    else:
        yield hypothesis.with_inferred_event(ev.Verdict(guilty=False), ref)


def _missed_plays(
    hypothesis: Hypothesis, player: str, ref: ObservationRef, least: float
) -> Iterator[Hypothesis | None]:
    state, hover, camera = hypothesis.state, hypothesis.hover, hypothesis.model.camera
    missed, twin = camera.play_missed_blind if hypothesis.blind else camera.play_missed, 0.0
    if len(state.discards) == 1:  # the piles have only just been found
        missed = max(missed, camera.first_play_missed)
    if ref.hidden_for > camera.hides_a_play:
        missed = max(missed, camera.play_hidden)
    if hover is not None:
        arms = hypothesis.arms(cues_of(hover.arm, camera), camera.other_arm)
        own = arms[player] / max(arms.values())
        twin = camera.twin_unnoticed * own
        if ref.names and ref.time - hover.time < camera.hidden_within:
            missed = max(missed, camera.play_hidden * max(own, camera.hidden_by_another))
        else:  # no card came to hide it
            missed = max(missed, camera.play_unread * own)
    habits = hypothesis.model.habits
    if player == state.turn:
        cards = {card: missed * share_of_plays(state, card, habits) for card in unseen_actions(state)}
        cards, moves = cards | {UNKNOWN: missed}, plays(hypothesis)
    else:  # only a twin may jump in
        cards, moves = {}, habits.interrupts
    cards |= {state.top: twin} if twin and state.top else {}
    for card, chance in cards.items():
        if chance > least:
            played = (hypothesis if hover else _after_a_move(hypothesis, ref))._replace(
                hover=None, told=None, played_by=player
            )
            if hover and player not in played.seats.directions:
                played = played.with_arm(player, cues_of(hover.arm, camera), camera.hover_doubt)
            yield played.with_inferred_event(ev.Play(player, card), ref, chance * moves)
