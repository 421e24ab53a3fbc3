"""Every way to explain a pile where there was none: a new round, a moved pile, a false or late start."""

from collections.abc import Callable, Iterator

from kibitz.follow.uno.endings import Table, fit_of_table, gone_out
from kibitz.follow.uno.history import ObservationRef
from kibitz.follow.uno.hypothesis import Deal, Hypothesis
from kibitz.follow.uno.seats import Seats
from kibitz.rules import events as ev
from kibitz.rules.cards import UNKNOWN
from kibitz.rules.uno import Phase
from kibitz_vision.observations import PileChange, PileFound

ExplainChange = Callable[[Hypothesis, PileChange], Iterator[Hypothesis]]


def found_pile(
    hypothesis: Hypothesis, found: PileFound, table: Table, ref: ObservationRef, explain: ExplainChange
) -> Iterator[Hypothesis]:
    """Yields each explanation. `table` is how the table looked just before."""
    state = hypothesis.state
    if state.owed and state.owed.challenged:  # nobody plays meanwhile, so cards in view must not settle it
        yield hypothesis
        return
    weighed = hypothesis.times(fit_of_table(hypothesis, table))
    if state.turn is None and not state.turned_by:
        chance = _deal_chance(hypothesis, found, table)
        # Or it is the old pile again, a loser's cards, or any other card.
        same = dict(found.names).get(hypothesis.showing or state.top or "", 0.0)
        yield weighed.times((1 - chance) * (same + 1 / len(state.deck.kinds)))
        dealt = [_dealt(weighed.times(chance), ref)]
    else:
        yield from _in_a_round(weighed, found, ref, explain)
        dealt = [_dealt(ended, ref) for ended in _endings(hypothesis, found, table)]
    for start in filter(None, dealt):
        yield from _in_a_round(start, found, ref, explain)


def _deal_chance(hypothesis: Hypothesis, found: PileFound, table: Table) -> float:
    habits = hypothesis.model.habits
    if hypothesis.state.phase is Phase.WAITING:
        # A lone card that lay there from the start may have been shown while the camera was aimed.
        return habits.deals_quickly if found.inherited and found.under_way < 1 / 2 else 1.0
    if table.bare_since is None:
        chance = habits.deals_otherwise
    else:
        chance = habits.deals_after_clearing if table.bare_for > habits.deal_takes else habits.deals_quickly
    return chance * (habits.deals_over_old_cards if len(table.laid_out.cards) > 1 else 1)


def _endings(hypothesis: Hypothesis, found: PileFound, table: Table) -> Iterator[Hypothesis]:
    """Yields each way for a round that the log has going on to be over, when its pile has long been gone."""
    state, habits = hypothesis.state, hypothesis.model.habits
    if table.bare_for > habits.deal_takes and state.discards[1:] and not state.turned_by:
        chance = _deal_chance(hypothesis, found, table)
        yield hypothesis.times(chance * habits.abandons * habits.cards_shown[bool(table.laid_out.cards)])
        for ended in gone_out(hypothesis):
            yield ended.times(chance * fit_of_table(ended, table))


def _dealt(hypothesis: Hypothesis, ref: ObservationRef) -> Hypothesis | None:
    dealt = hypothesis._replace(seats=hypothesis.seats.assuming(False))
    dealt = dealt.with_event(ev.Deal(hypothesis.state.next_dealer), ref)
    return None if dealt.fouled else new_round(dealt._replace(seats=hypothesis.seats))


def new_round(dealt: Hypothesis) -> Hypothesis:
    """Returns a hypothesis that has just been dealt, with only what it knows of the seats and the camera."""
    seats = Seats() if dealt.seats.assumed else dealt.seats
    return Hypothesis(
        dealt.history,
        dealt.weight,
        dealt.model,
        seats,
        seats.plausibility(dealt.state.dealt_in, dealt.model),
        dealt=Deal(dealt.history, seats),
        sees_draws=dealt.sees_draws,
        draws_seen=dealt.draws_seen,
        draws_missed=dealt.draws_missed,
        draw_odds=dealt.draw_odds,
        handed=dealt.handed,
    )


def _in_a_round(
    hypothesis: Hypothesis, found: PileFound, ref: ObservationRef, explain: ExplainChange
) -> Iterator[Hypothesis]:
    state, habits, camera = hypothesis.state, hypothesis.model.habits, hypothesis.model.camera
    laid = PileChange(found.time, -1, found.names, found.arm)
    unflipped = state.phase is Phase.FLIPPING and state.top is None
    in_sight = hypothesis._replace(blind=True).times(1 - found.under_way * unflipped)
    for seated in _maybe_moved(in_sight):
        yield from explain(
            seated, PileChange(found.time, -1, found.names, found.arm, moved=float(not unflipped))
        )
    if unflipped:
        just_begun = habits.just_begun[found.inherited]
        missed = camera.first_card_missed + found.under_way * just_begun
        if flipped := hypothesis.with_inferred_event(ev.Flip(UNKNOWN), ref, missed):
            yield from explain(flipped._replace(blind=False), laid)
        yield from found_again(hypothesis, ref, found.under_way * (1 - just_begun))
    elif hypothesis.gap:
        yield from found_again(hypothesis, ref, habits.moves_in_a_gap)
    if not unflipped and (restarted := _restarted(hypothesis, found)):
        yield from _in_a_round(restarted, found, ref, explain)


def _maybe_moved(hypothesis: Hypothesis) -> Iterator[Hypothesis]:
    """The camera or the players may have moved, unless the pile was only being turned over."""
    yield hypothesis
    if hypothesis.seats.directions and not hypothesis.seats.is_marked and not hypothesis.state.turned_by:
        yield hypothesis._replace(seats=hypothesis.seats.forgotten(), order=1.0).times(
            hypothesis.model.habits.seats_changed
        )


def _restarted(hypothesis: Hypothesis, found: PileFound) -> Hypothesis | None:
    """What was taken for the start of play was the box, spare cards, or the last round being cleared away."""
    if hypothesis.dealt is None:
        return None
    history, seats = hypothesis.dealt
    plays = sum(
        isinstance(line.event, ev.Play)
        for line, node in hypothesis.history.nodes()
        if node.depth > history.depth
    )
    false_start = hypothesis.model.habits.false_start
    # Nobody plays on what is not the pile, and nobody moves a first card that has just been turned up.
    another = not plays and bool(found.names) and found.names[0][0] != hypothesis.showing
    # Had it been played on the old pile, that would most often show beneath it.
    lone = len(hypothesis.state.deck.kinds) / max(found.under_way, hypothesis.model.camera.pile_seems_lone)
    weight = hypothesis.weight * (lone if another else false_start ** (plays + 1))
    return new_round(hypothesis._replace(history=history, weight=weight, seats=seats))


def found_again(hypothesis: Hypothesis, ref: ObservationRef, chance: float) -> Iterator[Hypothesis]:
    """Yields each way for play to stand at this card after moves that nobody saw. `chance` is of those."""
    state, seats, habits = hypothesis.state, hypothesis.seats, hypothesis.model.habits
    faces = {kind.card for kind in state.edition.kinds} if state.side else state.deck.kinds
    card = next((name for name, _ in ref.names if name in faces), None)
    if card is None or state.turn is None or not chance:
        return
    lost = hypothesis._replace(
        seats=seats.assuming(seats.assumed or not seats.directions),
        counts_lost=True,
        gap=False,
        blind=False,
        showing=card,
        foul_showing=False,
        pending_draw=None,
        hover=None,
        opening=False,
        may_be_out=False,
        moved_at=ref.time - habits.usual_move,
    ).with_inferred_event(ev.SetTop(card), ref, chance / len(state.deck.kinds))
    if lost is None:
        return
    turned = ev.SetDirection(not state.clockwise)
    ways = [
        lost,
        lost.with_inferred_event(turned, ref, habits.reversed_unseen) if len(state.playing) > 2 else None,
    ]
    for way in filter(None, ways):
        for player in state.playing:
            yield from filter(
                None, [way.with_inferred_event(ev.SetTurn(player), ref, 1 / len(state.playing))]
            )
