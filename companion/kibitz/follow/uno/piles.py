"""Every way to explain a change to the discard pile. Illegal plays are among them: this is a referee."""

import math
from collections.abc import Iterator
from itertools import islice
from statistics import fmean

from kibitz.follow.uno import costs
from kibitz.follow.uno.costs import cost
from kibitz.follow.uno.hypothesis import Clue, Hypothesis, LastPlay
from kibitz.follow.uno.readings import chances, rarity, unseen_actions
from kibitz.follow.uno.recovery import with_cards_to_spare
from kibitz.follow.uno.seats import Cue
from kibitz.follow.uno.special_cards import SpecialPileClue, back_in, on_the_card_showing
from kibitz.follow.uno.unseen_moves import unseen_moves
from kibitz.rules import events as ev
from kibitz.rules.cards import UNKNOWN, colour_of
from kibitz.rules.steps import Do
from kibitz.rules.uno import Phase, State, fits
from kibitz_vision.observations import PileChange

BEST_SIDE = -2.6
"""No arm speaks for a player more strongly than this."""
NEARLY_OUT = 12
LOOK_AT_A_CARD = 0.9
"""Seconds from the draw pile to the discards, at least, for a card that its player has looked at."""
FLIP_TAKES = 2.5
"""Seconds from the draw pile to the table, at most, for a card that is turned up."""


class PileClue:
    def __init__(self, change: PileChange, clue: Clue, crowded: bool, misread: float) -> None:
        """`crowded` says that another arm was about, which may have been taken for this one."""
        self._change, self._clue, self._misread = change, clue, misread
        self._noise = max(change.bearing_doubt, 0.05 if crowded else 0.008)

    def explain(self, hypothesis: Hypothesis, limit: float) -> Iterator[Hypothesis]:
        change, seen = self._change, chances(self._change.names, hypothesis.state, self._misread)
        phantom = max(costs.PHANTOM, 1 - change.laid - change.moved - change.lifted)
        settled = hypothesis.state.phase not in (Phase.FLIPPING, Phase.PLAYING)
        # After a win, cards are thrown in for counting.
        thrown_in = 0.0 if hypothesis.sees_draws else costs.WON_BY_BLIND_COUNT
        yield hypothesis.paying(costs.ANY_CARD + (thrown_in if settled else cost(phantom)))
        yield from SpecialPileClue(change, self._clue, self._misread, self._noise).explain(hypothesis, limit)
        if hypothesis.state.turned_by:
            hypothesis = hypothesis.paying(costs.TURN_UNSEEN * (hypothesis.showing != UNKNOWN))
        looked = hypothesis._replace(told=None)
        if hypothesis.told is not None:
            chance = max(0.02, seen.get(hypothesis.told, 0))
            yield looked._replace(showing=hypothesis.told, blind=False).paying(cost(chance))
        if change.moved:
            yield from self._moved(looked.paying(cost(change.moved)), seen)
        if change.lifted:
            yield from self._lifted(looked.paying(cost(change.lifted)), seen)
        if change.laid:
            blind = hypothesis.blind or change.bearing is None
            laid = looked._replace(cost=hypothesis.cost + cost(change.laid), blind=blind)
            for opening in self._openings(laid):
                if opening.state.phase is Phase.FLIPPING:
                    yield from self._flips(opening, seen)
                elif opening.state.phase is Phase.PLAYING and opening.cost + BEST_SIDE < limit:
                    yield from self._plays(opening, seen, limit)

    def _moved(self, hypothesis: Hypothesis, seen: dict[str, float]) -> Iterator[Hypothesis]:
        # Anybody may tidy the pile, so the arm fits as well as it does on average.
        arms = [
            hypothesis.bearing_cost(p, self._change.bearing, noise=self._noise)
            for p in hypothesis.state.playing
        ]
        arm = min(0.0, cost(fmean(math.exp(-arm) for arm in arms))) if arms else 0.0
        tidying = 0.0 if hypothesis.blind else costs.TIDYING + arm
        hypothesis = hypothesis._replace(cost=hypothesis.cost + tidying, handled=True, blind=False, gap=False)
        tops = (
            (hypothesis.showing,) if hypothesis.foul_showing else (hypothesis.showing, hypothesis.state.top)
        )
        yield hypothesis.paying(cost(max(seen.get(top or UNKNOWN, seen[UNKNOWN]) for top in tops)))
        last, names = hypothesis.last_play, self._change.names
        if last and last.play.card == UNKNOWN and names and names[0][0] in seen.keys() - {UNKNOWN}:
            # A second look names the card that could not be read.
            card = names[0][0]
            price = cost(seen[card]) + rarity(last.state, card)
            undone = hypothesis._replace(state=last.state, notes=last.notes, showing=card)
            if named := undone.supposing(
                ev.Play(last.play.player, card), last.clue._replace(names=names), price
            ):
                yield named

    def _lifted(self, hypothesis: Hypothesis, seen: dict[str, float]) -> Iterator[Hypothesis]:
        state, last = hypothesis.state, hypothesis.last_play

        def uncovering(card: str | None) -> Hypothesis:
            chance = costs.cost(1 / 19) if card == UNKNOWN else cost(seen.get(card or "", seen[UNKNOWN]))
            return hypothesis._replace(cost=hypothesis.cost + chance, showing=card, foul_showing=False)

        if hypothesis.foul_showing:
            yield uncovering(state.top)
            return
        under = uncovering(state.discards[-2] if len(state.discards) > 1 else None)
        if any(Do.TAKE_TOP in kind.effect.does for kind in state.deck.kinds.values()):
            yield under._replace(lifted=True).paying(costs.TAKEN_FOR_INTERRUPTION)
        if last is None:
            yield under.paying(costs.LEGAL_TAKEN_BACK + 1)
            return
        undone = uncovering(last.state.top)._replace(state=last.state, notes=last.notes, last_play=None)
        by_another = min(2.0, max(0.0, hypothesis.bearing_cost(last.play.player, self._change.bearing)))
        yield undone.paying(costs.LEGAL_TAKEN_BACK + by_another)
        if last.state.namer and (played := colour_of(last.play.card)):
            # The table heard the wild's colour, though nobody tapped it, and this card was not of it.
            for colour in last.state.colours:
                named = undone.supposing(ev.NameColour(last.state.namer, colour), last.clue, costs.FOUL)
                if named and colour != played:
                    yield named.writing(last.play, last.clue)

    def _openings(self, hypothesis: Hypothesis) -> Iterator[Hypothesis]:
        """The states that a card can land on, once whatever is in its way has been settled."""
        state, clue = hypothesis.state, self._clue
        openings: list[Hypothesis | None] = [hypothesis]
        if hypothesis.foul_showing:
            hypothesis = hypothesis._replace(foul_showing=False)
            openings = [hypothesis.paying(costs.FOUL_SWAPPED), stands(hypothesis, clue)]
        elif state.phase is Phase.FLIPPING and state.top:
            openings.append(hypothesis.supposing(ev.SetTop(state.top), clue, costs.ODD_FIRST_CARD))
        openings += [on_the_card_showing(hypothesis, clue), *back_in(hypothesis, clue)]
        for opening in openings:
            if opening is not None:
                yield reopened(opening, clue) or opening

    def _flips(self, hypothesis: Hypothesis, seen: dict[str, float]) -> Iterator[Hypothesis]:
        state = hypothesis.state
        arm = min(0.0, hypothesis.bearing_cost(state.dealer or "", self._change.bearing)) / 2
        hypothesis = hypothesis._replace(
            seats=hypothesis.seats.flipped_by(state.dealer or "", self._change.bearing)
        )
        if hypothesis.reached_at is not None and self._clue.time - hypothesis.reached_at < FLIP_TAKES:
            arm += costs.FROM_DRAW_PILE
        for card, chance in seen.items():
            price = cost(chance) + arm + (costs.ANY_CARD if card != UNKNOWN else 0)
            flipped = hypothesis.writing(ev.Flip(card), self._clue, price, guessed=card == UNKNOWN)
            if not flipped.fouled:
                yield flipped._replace(
                    reached_at=None, showing=card, blind=False, hover=None, handled=False, gap=False
                )

    def _plays(self, hypothesis: Hypothesis, seen: dict[str, float], limit: float) -> Iterator[Hypothesis]:
        arms = {
            p: hypothesis.bearing_cost(p, self._change.bearing, noise=self._noise)
            for p in hypothesis.state.playing
        }
        least = min(arms.values()) + min(
            cost(chance) + (card != UNKNOWN) * 2.9 for card, chance in seen.items()
        )
        for lead in unseen_moves(hypothesis, self._clue, limit - least):
            state = lead.state
            if state.question and lead is not hypothesis:
                continue
            cards = dict.fromkeys(unseen_actions(state), seen[UNKNOWN]) | seen
            for player in state.playing if lead is hypothesis else (state.turn or "",):
                for card, chance in cards.items():
                    price = arms[player] + cost(chance) + rarity(state, card)
                    if lead.cost + price < limit:
                        yield from self._play(lead.paying(price), ev.Play(player, card), card in seen, limit)

    def _play(
        self, hypothesis: Hypothesis, play: ev.Play, sighted: bool, limit: float
    ) -> Iterator[Hypothesis]:
        hypothesis = with_cards_to_spare(hypothesis, play.player, self._clue)
        state, clue = hypothesis.state, self._clue
        if hypothesis.lifted != (Do.TAKE_TOP in state.effect(play.card).does):
            hypothesis = hypothesis.paying(
                costs.LEGAL_TAKEN_BACK if hypothesis.lifted else costs.TAKEN_UNSEEN
            )
        if play.card != UNKNOWN and state.discards.count(play.card) >= state.deck.copies(play.card):
            # Every copy is in the log's discards, so the table has reshuffled without a word.
            likely = hypothesis.handled or state.draw_pile < NEARLY_OUT
            hypothesis = hypothesis.writing(
                ev.Reshuffle(), clue, costs.RESHUFFLE if likely else costs.EARLY_RESHUFFLE, True
            )
        note = hypothesis.notes
        if note and note.event == ev.Draw(play.player) and 0 < clue.time - note.clue.time < LOOK_AT_A_CARD:
            hypothesis = hypothesis.paying(costs.PLAYED_UNLOOKED)
        in_turn = play.player == state.turn
        if not in_turn and not _may_cut_in(state, play.card) and hypothesis.cost + costs.FOUL > limit:
            return
        for before in (
            *self._penalty_kept(hypothesis, play.player),
            *self._drawn_blind(hypothesis, play.player),
        ):
            after = before.writing(play, clue, guessed=not sighted or play.card == UNKNOWN or before.gap)
            if after.fouled:
                if play.card == UNKNOWN or not sighted or state.question:
                    return
                if after.state.deck.copies(play.card) <= before.state.discards.count(play.card):
                    return
                after = after.paying(self._foul_cost(before, play))
            elif not in_turn:
                if not _may_cut_in(state, play.card):
                    return  # legal by an implied pass or take, which a lead-up spells out
                after = after.paying(costs.INTERRUPTION)
            yield self._landed(after, before, play)

    def _penalty_kept(self, hypothesis: Hypothesis, player: str) -> Iterator[Hypothesis]:
        """A player who was never seen to pick up a penalty either did so unseen, or got away with it."""
        state = hypothesis.state
        owing = state.uncollected(player)
        if not owing or player != state.turn or hypothesis.unseen_draw == 0:
            yield hypothesis
            return
        yield hypothesis.paying(min(hypothesis.unseen_draw, costs.PENALTY_SKIPPED - 0.5))
        count = ev.Count(player, max(1, state.hand(player) - owing))
        if skipped := hypothesis.supposing(count, self._clue, costs.PENALTY_SKIPPED):
            yield skipped

    def _drawn_blind(self, hypothesis: Hypothesis, player: str) -> Iterator[Hypothesis]:
        """What would be a player's last card may be one just drawn, if the draw pile is out of view."""
        state = hypothesis.state
        if hypothesis.sees_draws or player != state.turn or state.hand(player) > 1 or state.drawn:
            return
        # After a few wins that were none, the next is believed only when the table is cleared.
        price = costs.COUNT_DRIFTED_BLIND if hypothesis.drifts < costs.FALSE_WINS else -0.05
        if drawn := hypothesis.supposing(ev.Draw(player), self._clue, price):
            yield drawn._replace(drifts=hypothesis.drifts + 1)

    def _foul_cost(self, hypothesis: Hypothesis, play: ev.Play) -> float:
        state = hypothesis.state
        price = costs.FOUL + costs.GLIMPSED_FOUL * (self._change.glimpsed or self._change.laid < 0.5)
        recent = islice(hypothesis.notes.back(), 6) if hypothesis.notes else ()
        price += costs.FOUL_AGAIN * any(isinstance(note.event, ev.Stands) for note in recent)
        if play.player != state.turn:
            price += cost(1 / (len(state.playing) - 1)) / 2
            price += costs.SEAT_UNSEEN * (not hypothesis.seats.has_seen(state.turn))
            # Whose turn it is can be no surer than the lines that say so.
            price += 2.0 * (hypothesis.blind or hypothesis.counts_lost or state.top == UNKNOWN) + 2.0 * (
                not fits(state, play.card)
            )
        return price + 0.5 * (not fits(state, play.card))

    def _landed(self, after: Hypothesis, before: Hypothesis, play: ev.Play) -> Hypothesis:
        pending_draw = after.pending_draw
        return after._replace(
            seats=after.seats.learn(
                play.player, self._change.bearing if self._noise < 0.2 else None, Cue.PLAY
            ),
            showing=play.card,
            draw_pile_side=before.state.side,
            foul_showing=after.fouled,
            lifted=False,
            last_play=None if after.fouled else LastPlay(before.state, before.notes, play, self._clue),
            pending_draw=pending_draw._replace(late=True)
            if pending_draw and pending_draw.player != play.player
            else None,
            hover=None,
            blind=False,
            gap=False,
        )


def stands(hypothesis: Hypothesis, clue: Clue) -> Hypothesis | None:
    """Play has gone on with the foul card still on the pile."""
    refused = hypothesis.notes.event if hypothesis.notes else None
    out_of_turn = isinstance(refused, ev.Play) and refused.player != hypothesis.state.turn
    price = costs.FOUL_STANDS + costs.OUT_OF_TURN_STANDS * out_of_turn
    after = hypothesis._replace(foul_showing=False).writing(ev.Stands(), clue, price)
    return None if after.fouled else after


def reopened(hypothesis: Hypothesis, clue: Clue) -> Hypothesis | None:
    """The round seemed won, but play goes on: the winner had drawn a card that the log lacks."""
    state = hypothesis.state
    if (
        state.phase is not Phase.SCORING
        or state.round_winner is None
        or state.left_points
        or state.left_cards
    ):
        return None
    drifted = costs.COUNT_DRIFTED if hypothesis.unseen_draw else costs.COUNT_DRIFTED_BLIND
    return hypothesis._replace(drifts=hypothesis.drifts + 1).supposing(
        ev.Count(state.round_winner, 1), clue, drifted
    )


def _may_cut_in(state: State, card: str) -> bool:
    if Do.ANY_TIME in state.effect(card).does or state.skipped:
        return True
    return (state.rules.jump_in and card == state.top) or (state.rules.multiples and fits(state, card))
