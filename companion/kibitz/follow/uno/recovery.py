"""Finds the state of a round again. A late start and a gap are one case: anyone may be next, either way."""

from collections.abc import Iterator

from kibitz.follow.uno import costs
from kibitz.follow.uno.costs import cost
from kibitz.follow.uno.hypothesis import Clue, Hypothesis
from kibitz.rules import events as ev
from kibitz.rules.cards import UNKNOWN
from kibitz.rules.uno import Answer, Phase


def found_again(hypothesis: Hypothesis, clue: Clue, chance: float) -> Iterator[Hypothesis]:
    """Every way for play to stand at the clue's card, after moves that nobody saw. `chance` is of those."""
    state = hypothesis.state
    faces = {kind.card for kind in state.edition.kinds} if state.side else state.deck.kinds
    card = next((name for name, _ in clue.names if name in faces), None)
    if card is None or state.phase not in (Phase.FLIPPING, Phase.PLAYING):
        return
    lost = hypothesis._replace(
        seats=hypothesis.seats.after_gap(),
        counts_lost=True,
        gap=False,
        blind=False,
        showing=card,
        foul_showing=False,
        pending_draw=None,
        hover=None,
    ).supposing(ev.SetTop(card), clue, cost(chance) + costs.ANY_CARD)
    if lost is None:
        return
    ways = [lost]
    if len(state.playing) > 2 and (turned := lost.supposing(ev.SetDirection(not state.clockwise), clue)):
        ways.append(turned.paying(costs.REVERSED_UNSEEN))
    for way in ways:
        for player in state.playing:
            if found := way.supposing(ev.SetTurn(player), clue, cost(1 / len(state.playing))):
                yield found


def with_cards_to_spare(hypothesis: Hypothesis, player: str, clue: Clue) -> Hypothesis:
    """Keeps a player from going out by a count that is only a guess."""
    if hypothesis.counts_lost and hypothesis.state.hand(player) == 1:
        return hypothesis.supposing(ev.Count(player, 2), clue) or hypothesis
    return hypothesis


def endings(hypothesis: Hypothesis, clue: Clue) -> Iterator[Hypothesis]:
    """Play has stopped for good. Where the counts are lost, whoever played last has most likely gone out."""
    state = hypothesis.state
    yield hypothesis.paying(costs.UNFINISHED * (state.phase is Phase.PLAYING))
    paused = hypothesis.notes is not None and clue.time - hypothesis.notes.clue.time > costs.LAST_CARD_LIES
    if state.question and state.question.what is Answer.DISCARD and paused:
        player = state.question.player
        rest = ev.Discard(player, (UNKNOWN,) * state.hand(player))
        yield from filter(None, [hypothesis.supposing(rest, clue, cost(0.6) * state.hand(player))])
    if state.phase is Phase.PLAYING and state.fresh and hypothesis.counts_lost and paused:
        yield from filter(None, [hypothesis.supposing(ev.Count(state.fresh, 0), clue, costs.OUT_UNCOUNTED)])
