"""What may have happened unseen since the last line: passes, draws, answers, a missed play."""

from collections.abc import Iterator

from kibitz.follow.uno import costs
from kibitz.follow.uno.hypothesis import Clue, Errand, History
from kibitz.follow.uno.readings import unseen_actions
from kibitz.rules import events as ev
from kibitz.rules.cards import UNKNOWN
from kibitz.rules.uno import Answer, Phase, awaited

HIDDEN_WITHIN = 1.6
"""Seconds from a hand at the pile to the next card, within which a card it laid may never have shown."""
LONGEST = 20


def lead_ups(history: History, clue: Clue, limit: float) -> Iterator[History]:
    """The history itself, then each way of carrying it on unseen that costs less than `limit` in all."""
    front = [(history, True)]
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
    history: History, clue: Clue, budget: float, may_miss: bool
) -> Iterator[tuple[History | None, bool]]:
    state = history.state
    if state.phase is not Phase.PLAYING or state.turn is None:
        return
    player, waiting = state.turn, awaited(state)
    if state.question:
        yield from ((answer, False) for answer in _answers(history, clue))
    elif waiting.what is Answer.VERDICT:
        for guilty in (True, False):
            yield history.supposing(ev.Verdict(guilty), clue, costs.cost(0.5)), False
    elif state.owed:
        # The next player often moves before the victim has reached for the cards.
        taken = history.supposing(ev.Take(player), clue, min(history.unseen_draw, costs.LATE_PICK_UP))
        yield taken and taken._replace(errand=Errand(player, state.owed.count)), False
        if waiting.may_challenge and costs.CHALLENGE + history.unseen_draw < budget:
            yield challenged(history.paying(history.unseen_draw), clue, guilty=True), False
    else:
        if waiting.may_pass:
            yield history.writing(ev.Pass(player), clue, costs.PASS), False
        elif not state.drawn and not state.rules.draw_to_match and costs.DRAW + history.unseen_draw < budget:
            missed = history._replace(draws_missed=history.draws_missed + (history.unseen_draw > 0))
            drawn = missed.supposing(ev.Draw(player), clue, costs.DRAW + history.unseen_draw)
            yield drawn and drawn.supposing(ev.Pass(player), clue, costs.PASS), False
        if may_miss or history.blind:
            yield from ((play, True) for play in _missed_plays(history, player, clue, budget))


def challenged(history: History, clue: Clue, guilty: bool) -> History | None:
    """With a challenge that nobody tapped in."""
    assert history.state.owed is not None
    challenge = history.supposing(ev.Challenge(history.state.owed.victim), clue, costs.CHALLENGE)
    return challenge and challenge.supposing(ev.Verdict(guilty), clue)


def _answers(history: History, clue: Clue) -> Iterator[History | None]:
    state, waiting = history.state, awaited(history.state)
    player = waiting.player or ""
    if waiting.what in (Answer.SWAP, Answer.CHOOSE):
        fewest = min(map(state.hand, waiting.options))
        for other in waiting.options:
            event = ev.Swap(player, other) if waiting.what is Answer.SWAP else ev.Choose(player, other)
            # People swap with, and pick on, whoever is nearest to winning.
            yield history.supposing(event, clue, min(2.0, 0.5 * (state.hand(other) - fewest)))
    elif waiting.what is Answer.DISCARD:
        yield history.supposing(ev.Discard(player, ()), clue)
    elif waiting.what is Answer.DARE:
        yield history.supposing(ev.Verdict(guilty=False), clue)
    else:
        yield history.supposing(ev.Draw(player), clue)


def _missed_plays(history: History, player: str, clue: Clue, budget: float) -> Iterator[History | None]:
    state, hover = history.state, history.hover
    cost, twin = costs.PLAY_MISSED_BLIND if history.blind else costs.PLAY_MISSED, False
    if hover is not None:
        twin = clue.time - hover.time > HIDDEN_WITHIN or clue.drawing  # no card came to hide it
        own_arm = max(0.0, history.side_cost(player, hover.side) + 1.5)
        cost = min(cost, (costs.PLAY_UNNOTICED if twin else costs.PLAY_HIDDEN) + own_arm)
    cards = {UNKNOWN: cost} | dict.fromkeys(unseen_actions(state), cost + costs.A_FITTING_CARD)
    if twin and state.top:
        cards[state.top] = cost - 0.5
    if hover is not None and hover.names and (held := hover.names[0][0]) in state.deck.kinds:
        cards[held] = cost - 1.0
    for card, price in cards.items():
        if price < budget:
            yield history._replace(hover=None, told=None).supposing(ev.Play(player, card), clue, price)
