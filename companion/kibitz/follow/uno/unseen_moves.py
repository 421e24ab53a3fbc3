"""What may have happened unseen since the last line: passes, draws, answers, a missed play."""

import math
from collections.abc import Iterator

from kibitz.follow.uno import costs
from kibitz.follow.uno.hypothesis import Clue, Hypothesis, PendingDraw
from kibitz.follow.uno.readings import unseen_actions
from kibitz.rules import events as ev
from kibitz.rules.cards import UNKNOWN
from kibitz.rules.uno import Answer, Phase, awaited

HIDDEN_WITHIN = 1.6
"""Seconds from a hand at the pile to the next card, within which a card it laid may never have shown."""
LONGEST = 20


def unseen_moves(hypothesis: Hypothesis, clue: Clue, limit: float) -> Iterator[Hypothesis]:
    """The hypothesis itself, then each way of carrying it on unseen that costs less than `limit` in all."""
    front = [(hypothesis, True)]
    for _ in range(LONGEST):
        yield from (lead for lead, _ in front)
        front = [
            (step, may_miss and not missed)
            for lead, may_miss in front
            for step, missed in _steps(lead, clue, limit - lead.cost, may_miss)
            if step is not None and step.cost < limit and step.state.phase is Phase.PLAYING
        ]
        if not front:
            return


def _steps(
    hypothesis: Hypothesis, clue: Clue, budget: float, may_miss: bool
) -> Iterator[tuple[Hypothesis | None, bool]]:
    state = hypothesis.state
    if state.phase is not Phase.PLAYING or state.turn is None:
        return
    player, waiting = state.turn, awaited(state)
    if waiting.what is Answer.DRAW_COUNT:
        for count, price in costs.UNSEEN_DRAWINGS.items():
            yield hypothesis.supposing(ev.Draw(player, count), clue, price + hypothesis.unseen_draw), False
    elif state.question:
        yield from ((answer, False) for answer in _answers(hypothesis, clue))
    elif waiting.what is Answer.VERDICT:
        for guilty in (True, False):
            yield hypothesis.supposing(ev.Verdict(guilty), clue, costs.cost(0.5)), False
    elif state.owed:
        # The next player often moves before the victim has reached for the cards.
        taken = hypothesis.supposing(ev.Take(player), clue, min(hypothesis.unseen_draw, costs.LATE_PICK_UP))
        yield taken and taken._replace(pending_draw=PendingDraw(player, state.owed.count)), False
        if waiting.may_challenge and costs.CHALLENGE + hypothesis.unseen_draw < budget:
            yield challenged(hypothesis.paying(hypothesis.unseen_draw), clue, guilty=True), False
    else:
        if waiting.may_pass:
            yield hypothesis.writing(ev.Pass(player), clue, costs.PASS), False
        elif (
            not state.drawn and not state.rules.draw_to_match and costs.DRAW + hypothesis.unseen_draw < budget
        ):
            missed = hypothesis._replace(draws_missed=hypothesis.draws_missed + (hypothesis.unseen_draw > 0))
            drawn = missed.supposing(ev.Draw(player), clue, costs.DRAW + hypothesis.unseen_draw)
            yield drawn and drawn.supposing(ev.Pass(player), clue, costs.PASS), False
        if limit := state.knock_out_at:
            price = costs.KNOCKED_OUT_UNCOUNTED + math.log(2) * (limit - 1 - state.hand(player))
            yield (
                hypothesis.supposing(ev.Count(player, limit), clue, price) if price < budget else None,
                False,
            )
        if may_miss or hypothesis.blind:
            yield from ((play, True) for play in _missed_plays(hypothesis, player, clue, budget))


def challenged(hypothesis: Hypothesis, clue: Clue, guilty: bool) -> Hypothesis | None:
    """With a challenge that nobody tapped in."""
    assert hypothesis.state.owed is not None
    challenge = hypothesis.supposing(ev.Challenge(hypothesis.state.owed.victim), clue, costs.CHALLENGE)
    return challenge and challenge.supposing(ev.Verdict(guilty), clue)


def _answers(hypothesis: Hypothesis, clue: Clue) -> Iterator[Hypothesis | None]:
    state, waiting = hypothesis.state, awaited(hypothesis.state)
    player = waiting.player or ""
    if waiting.what in (Answer.SWAP, Answer.CHOOSE):
        fewest = min(map(state.hand, waiting.options))
        for other in waiting.options:
            event = ev.Swap(player, other) if waiting.what is Answer.SWAP else ev.Choose(player, other)
            # People swap with, and pick on, whoever is nearest to winning.
            yield hypothesis.supposing(event, clue, min(2.0, 0.5 * (state.hand(other) - fewest)))
    elif waiting.what is Answer.DISCARD:
        held, share = state.hand(player), costs.SHARE_OF_A_COLOUR
        chances = {n: math.comb(held, n) * share**n * (1 - share) ** (held - n) for n in range(held + 1)}
        for count in sorted(chances, key=chances.__getitem__)[-3:]:
            yield hypothesis.supposing(
                ev.Discard(player, (UNKNOWN,) * count), clue, costs.cost(chances[count])
            )
    else:
        yield hypothesis.supposing(ev.Verdict(guilty=False), clue)


def _missed_plays(
    hypothesis: Hypothesis, player: str, clue: Clue, budget: float
) -> Iterator[Hypothesis | None]:
    state, hover = hypothesis.state, hypothesis.hover
    cost, twin = costs.PLAY_MISSED_BLIND if hypothesis.blind else costs.PLAY_MISSED, False
    if len(state.discards) == 1 and not hypothesis.seats.known:
        cost = min(cost, costs.FIRST_PLAY_MISSED)
    if hover is not None:
        twin = clue.time - hover.time > HIDDEN_WITHIN or clue.drawing  # no card came to hide it
        own_arm = max(0.0, hypothesis.bearing_cost(player, hover.bearing) + 1.5)
        cost = min(cost, (costs.PLAY_UNNOTICED if twin else costs.PLAY_HIDDEN) + own_arm)
    cards = {UNKNOWN: cost} | dict.fromkeys(unseen_actions(state), cost + costs.A_FITTING_CARD)
    if twin and state.top:
        cards[state.top] = cost - 0.5
    if hover is not None and hover.names and (held := hover.names[0][0]) in state.deck.kinds:
        cards[held] = cost - 1.0
    for card, price in cards.items():
        if price < budget:
            yield hypothesis._replace(hover=None, told=None).supposing(ev.Play(player, card), clue, price)
