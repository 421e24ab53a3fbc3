"""Reads the cards that the losers have laid out, and says whether they can be scored."""

from collections import defaultdict
from dataclasses import dataclass

from kibitz.follow.uno.belief import Belief
from kibitz.follow.uno.endings import Candidate, Table
from kibitz.follow.uno.model import Model
from kibitz.rules import events as ev
from kibitz.rules.cards import UNKNOWN, Card
from kibitz.rules.uno import Phase, State, apply, unseen
from kibitz_vision.observations import LaidCard


@dataclass(frozen=True)
class Leftovers:
    cards: tuple[Card, ...] = ()
    """Row by row. One whose points are in doubt is `unknown`."""
    lines: tuple[ev.Left, ...] = ()
    """What would score them; none if any is unknown or impossible, or its owner matters and is unclear."""
    complete: Candidate | None = None
    """The account in which they are all the losers' cards, if that is sure enough to score them."""
    plausible: bool = False
    """Whether they may be all, so that it is worth asking."""


def leftovers(chosen: Candidate, belief: Belief, table: Table) -> Leftovers:
    state = chosen.hypothesis.state
    laid = sorted(table.laid_since(chosen.hypothesis.played_at), key=lambda card: card.row)
    if state.phase is not Phase.SCORING or state.left_points or not laid:
        return Leftovers()
    cards = tuple(_name(card, state, belief.model) for card in laid)

    def is_complete(one: Candidate) -> bool:
        won = one.hypothesis.state.round_winner == state.round_winner
        return won and not one.hypothesis.counts_lost and sum(one.account.counts) == len(cards)

    sure = belief.chance(is_complete) >= belief.model.policy.state_score
    complete = next(filter(is_complete, belief.candidates)) if sure else None
    rows: defaultdict[int, list[Card]] = defaultdict(list)
    for card, name in zip(laid, cards, strict=True):
        rows[card.row].append(name)
    lines = (
        () if UNKNOWN in cards else _lines((complete or chosen).account.history.state, list(rows.values()))
    )
    plausible = chosen.hypothesis.counts_lost or len(cards) >= sum(chosen.account.counts) - 1
    return Leftovers(cards, lines, complete, plausible)


def _name(card: LaidCard, state: State, model: Model) -> Card:
    left, points = unseen(state), state.deck.points
    chances = {
        name: chance * (1 if left[name] else model.habits.copy_in_hand)
        for name, chance in card.names
        if name in state.deck.kinds
    }
    best = max(chances, key=chances.__getitem__, default=UNKNOWN)
    alike = sum(chance for name, chance in chances.items() if points(name) == points(best))
    sure = alike >= max(model.policy.least_card, model.policy.sure_card * sum(chances.values()))
    return best if sure else UNKNOWN


def _lines(state: State, rows: list[list[Card]]) -> tuple[ev.Left, ...]:
    losers = [player for player in state.playing if state.hand(player)]
    owners = {state.hand(player): player for player in losers}
    if not state.rules.lowest_wins or len(losers) == 1:
        lines = [ev.Left(None, tuple(card for row in rows for card in row))]
    elif len(owners) == len(losers) and sorted(map(len, rows)) == sorted(owners):
        lines = [ev.Left(owners[len(row)], tuple(row)) for row in rows]
    else:
        return ()
    for line in lines:
        state, foul = apply(state, line)
        if foul:
            return ()
    return tuple(lines)
