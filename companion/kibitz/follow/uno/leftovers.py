"""Reads the cards that the losers have laid out, and says whether they can be scored."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from kibitz.follow.uno.belief import Belief
from kibitz.follow.uno.endings import Candidate, Table
from kibitz.follow.uno.model import Model
from kibitz.follow.uno.readings import chances
from kibitz.follow.uno.rows import Rows
from kibitz.rules import events as ev
from kibitz.rules.cards import UNKNOWN, Card
from kibitz.rules.uno import Phase, State, apply, unseen
from kibitz_vision.observations import LaidCard


@dataclass(frozen=True)
class Leftovers:
    cards: tuple[Card, ...] = ()
    """Row by row. One whose points are in doubt is `unknown`."""
    lines: tuple[ev.Event, ...] = ()
    """What would score them; none if any is unknown or impossible, or its owner matters and is unclear."""
    complete: Candidate | None = None
    """The account in which they are all the losers' cards, if that is sure enough to score them."""
    plausible: bool = False
    """Whether they may be all, so that it is worth asking."""
    unclear: tuple[int, tuple[Card, ...]] | None = None
    """The serial of a card that one tap could name, with its likeliest names."""
    hands_whole: bool = False
    """Whether each loser's hand shows whole. If not, the total may only happen to fit, with more to come."""


def leftovers(chosen: Candidate, belief: Belief, table: Table, named: Mapping[int, Card]) -> Leftovers:
    """Returns what lies on the table. `named` has the names that the players have given, by serial."""
    state = chosen.hypothesis.state
    laid = sorted(table.laid_since(chosen.hypothesis.played_at), key=lambda card: card.row)
    if state.phase is not Phase.SCORING or state.left_points or not laid:
        return Leftovers()
    model = belief.model
    readings = [
        {named[card.serial]: 1.0} if card.serial in named else _reading(card, state, model) for card in laid
    ]
    cards = tuple(_name(card, reading, state, model) for card, reading in zip(laid, readings, strict=True))

    shown = Rows.of(laid, table.time, model)
    all_laid = _all_laid(belief, state, shown)
    chance = sum(one.chance * all_laid(one) for one in belief.candidates)
    complete = (
        belief.chosen(chosen, table, lambda one: all_laid(one) > 1 / 2)
        if chance >= model.policy.state_score
        else None
    )
    rows: defaultdict[int, list[Card]] = defaultdict(list)
    for card, name in zip(laid, cards, strict=True):
        rows[card.row].append(name)
    lines = (
        () if UNKNOWN in cards else _lines((complete or chosen).account.history.state, list(rows.values()))
    )
    to_lay_out = sum(chosen.losers_hands)
    # The winner's partner may have laid their cards out too, and those must not be scored.
    with_partners = to_lay_out < sum(chosen.account.counts) <= len(cards)
    enough = len(cards) >= to_lay_out - 1 or chance >= model.policy.ask_leftovers
    plausible = chosen.hypothesis.counts_lost or (enough and not with_partners)
    unclear = [
        (card.serial, tuple(name for name, chance in reading.items() if chance > model.policy.least_answer))
        for card, reading, name in zip(laid, readings, cards, strict=True)
        if name == UNKNOWN
    ]
    askable = (
        plausible and 0 < len(unclear) <= model.policy.doubtful_cards and all(names for _, names in unclear)
    )
    whole = shown.show_each((complete or chosen).losers_hands)
    return Leftovers(cards, lines, complete, plausible, unclear[0] if askable else None, whole)


def _all_laid(belief: Belief, state: State, rows: Rows) -> Callable[[Candidate], float]:
    """Returns a function for the chance, in any one account, that the rows are just the losers' cards."""
    totals = belief.spread(lambda one: sum(one.losers_hands))
    # The less the accounts agree, the likelier it is that the true counts are in none of them.
    miscounted = max(belief.model.camera.count_wrong, 1 - max(totals.values()))

    def chance(one: Candidate) -> float:
        if one.hypothesis.state.round_winner != state.round_winner or one.hypothesis.counts_lost:
            return 0.0
        partners_hold = sum(one.account.counts) > sum(one.losers_hands)
        return rows.are_all(one.losers_hands, 0.0 if partners_hold else miscounted)

    return chance


def _reading(card: LaidCard, state: State, model: Model) -> dict[Card, float]:
    """Returns how well each name fits a card, likeliest first."""
    left, seen = unseen(state), chances(card.names, state, 0.0, model.camera, laid_out=True)
    del seen[UNKNOWN]
    # A card that has all its copies among the discards gives way to another name, but to no doubt of its own.
    fits = {name: chance * (1 if left[name] else model.habits.copy_in_hand) for name, chance in seen.items()}
    fits = {name: fit * sum(seen.values()) / sum(fits.values()) for name, fit in fits.items()}
    return dict(sorted(fits.items(), key=lambda fit: -fit[1]))


def _name(card: LaidCard, reading: dict[Card, float], state: State, model: Model) -> Card:
    best, points = next(iter(reading), UNKNOWN), state.deck.points
    alike = sum(chance for name, chance in reading.items() if points(name) == points(best))
    # Looking like no card of this deck is a doubt too, though it offers no other name.
    total = max(sum(reading.values()), sum(chance for _, chance in card.names))
    sure = alike >= max(model.policy.least_card[card.cut_off], model.policy.sure_card * total)
    return best if sure else UNKNOWN


def _lines(state: State, rows: list[list[Card]]) -> tuple[ev.Event, ...]:
    losers = [player for player in state.losers if state.hand(player)]
    owners = {state.hand(player): player for player in losers}
    if not state.rules.lowest_wins or len(losers) == 1:
        lines = [ev.Left(None, tuple(card for row in rows for card in row))]
    elif len(owners) == len(losers) and sorted(map(len, rows)) == sorted(owners):
        lines = [ev.Left(owners[len(row)], tuple(row)) for row in rows]
    else:
        return ()
    # The log may have every copy of a card face up, after a guess or a reshuffle that nobody saw.
    ways = (*lines,), (ev.Reshuffle(), *lines)
    return next((way for way in ways if _is_legal(state, way)), ())


def _is_legal(state: State, lines: tuple[ev.Event, ...]) -> bool:
    for line in lines:
        state, foul = apply(state, line)
        if foul:
            return False
    return True
