"""Every way to explain a disturbance of the draw pile. A draw is never a foul: the camera is too unsure."""

import math
from collections.abc import Iterator, Sequence

from kibitz.follow.uno.directions import Cue, Cues, Kind, cues_of
from kibitz.follow.uno.draw_odds import DrawOdds
from kibitz.follow.uno.history import ObservationRef
from kibitz.follow.uno.hypothesis import Hypothesis, PendingDraw, anyone
from kibitz.follow.uno.openings import openings
from kibitz.follow.uno.special_cards import long_draws
from kibitz.follow.uno.unseen_moves import challenged, draws, unseen_moves
from kibitz.rules import events as ev
from kibitz.rules.uno import Answer, Phase, awaited
from kibitz_vision.observations import DrawSeen, PileChange


class DrawExplainer:
    """Explains one disturbance under one hypothesis."""

    def __init__(
        self,
        hypothesis: Hypothesis,
        draw: DrawSeen,
        ref: ObservationRef,
        other_arm: float,
        same_reach: Sequence[object],
        again: bool,
    ) -> None:
        """`same_reach` has the observations that came so close to it that one hand may have made them.

        With `again`, the pile was disturbed just before too.
        """
        camera = self._camera = hypothesis.model.camera
        self._hypothesis, self._draw, self._ref, self._habits = hypothesis, draw, ref, hypothesis.model.habits
        self._passing = bool(same_reach)
        self._odds = DrawOdds.of(draw.taken, hypothesis, self._passing)
        self._tidying = any(isinstance(one, PileChange) and one.moved > one.laid for one in same_reach)
        self._lingers = again and self._odds.reported < 0
        """Whether it is the same arm once more, which says no more of the seats or of whose turn it is."""
        self._teaches = self._odds.reported > 0
        """Whether seats are learnt from it. A fainter one is most often an arm on its way elsewhere.

        That goes for a draw too, or the player's later reaches would all speak for its having been one.
        """
        self._cues = cues_of(draw.arm, camera, drawing=True)
        self._doubt = other_arm + (camera.doubt_covers_all * draw.arm.doubt if draw.arm else 0.0)
        self._card: Cues = (
            () if draw.to is None else (Cue(Kind.CARD, draw.to, camera.card_spread, camera.stray_card),)
        )
        tossed = tuple(cue._replace(spread=camera.dealt_spread) for cue in self._card)
        self._arms = hypothesis.arms(self._cues, self._doubt)
        if self._lingers:
            self._arms = {name: arm / anyone(self._arms) for name, arm in self._arms.items()}
        self._cards, self._dealt_cards = (hypothesis.arms(way, other_arm) for way in (self._card, tossed))

    def explain(self, floor: float) -> Iterator[Hypothesis]:
        hypothesis, habits, now = self._hypothesis, self._habits, self._ref.time
        state = hypothesis.state
        idle = hypothesis
        if state.side and state.side != hypothesis.draw_pile_side and state.card_stood:
            # The draw pile is lifted to be turned, which may look like anything.
            if state.turned_by:  # or it is knocked, while the discards are being gathered
                yield hypothesis.times(self._turning(hypothesis))
            hypothesis = hypothesis._replace(draw_pile_side=state.side)
            yield hypothesis._replace(turning_at=now).times(self._turning(hypothesis))
            hypothesis = hypothesis.times(habits.draws_before_turning)
        elif state.side and now - hypothesis.turning_at < habits.turning_takes:
            yield hypothesis.times(self._turning(hypothesis))  # and put back
        if not state.card_stood:
            yield self._idle(hypothesis._replace(turning_at=now))
            return
        yield self._idle(idle)
        hypothesis = self._odds.counted(hypothesis)
        most = max(self._arms.values()) * max(*self._cards.values(), self._odds.dealt)
        for opening in openings(hypothesis, self._ref):
            yield from self._pick_ups(opening)
            if opening.state.phase is not Phase.PLAYING:
                yield from self._long_draws(opening)
                continue
            yield from self._strays(opening)
            for lead in unseen_moves(opening, self._ref, floor / most):
                yield from self._turns(lead)

    def _turning(self, hypothesis: Hypothesis) -> float:
        """Returns the weight of this disturbance being the whole pile's, most often by the Flip's player."""
        fits = {name: arm * (1 + self._cards[name]) / 2 for name, arm in self._arms.items()}
        fit = anyone(fits)
        fit += self._habits.turns_own_flip * (fits.get(hypothesis.played_by or "", fit) - fit)
        return fit * max(self._odds.taken, self._odds.untouched * self._draw.taken)

    def _idle(self, hypothesis: Hypothesis) -> Hypothesis:
        """Returns the hypothesis in which this disturbance changes nobody's count."""
        state, habits, camera = hypothesis.state, self._habits, self._camera
        due = state.turn if state.card_stood else state.dealer
        last = (hypothesis.played_by if state.card_stood else state.dealer) or due
        if due and state.drawn and not state.rules.draw_to_match:  # most people pass once they have drawn
            due, last = state.after(due), due
        elif hypothesis.drawer not in (None, due):
            last = hypothesis.drawer
        if hypothesis.opening:  # the dealer's hand is at the piles already
            due, last = state.dealer, due
        if self._passing and self._arms:  # the move itself will say whether it was their turn
            due = max(self._arms, key=self._arms.__getitem__)
        between_rounds = not state.card_stood or state.draw_pile <= 1
        moves = habits.gathers if between_rounds else habits.fiddles
        if turns_up := self._may_turn_a_card_up(hypothesis):
            moves = 1 - habits.flips_unseen
        moves += habits.tidies_both * self._tidying
        moves += habits.puts_back * (hypothesis.opening or state.turn is None)
        # Most hands that pass over the pile are on their way to the discards, or back from there.
        by_due, by_last = (0.0, 0.0) if self._lingers else camera.idle_by_mover
        by_due *= due is not None
        shares = {}
        for name, arm in self._arms.items():
            near = (1 - by_due - by_last) / len(self._arms)
            near += by_due * (name == due) + by_last * (name == last)
            card = 1 + camera.idle_towards_seat * (self._own_card(hypothesis, name) - 1)
            shares[name] = arm * near * card * (self._odds.untouched + self._odds.taken * moves)
        if state.drawn and state.due in shares and not state.rules.draw_to_match:
            back = habits.puts_back * hypothesis.pace(self._ref.time) ** 2
            shares[state.due] += self._arms[state.due] * self._cards[state.due] * self._odds.taken * back
        if not shares:
            return hypothesis
        # A first card's hand may not be the dealer's, and then it tells nobody's seat.
        dealer = state.dealer if turns_up else None
        if self._teaches and (not turns_up or hypothesis.seats.reaches(dealer or "")):
            hypothesis = hypothesis.with_shared_arm(shares, self._cues, self._doubt, dealer)
        # A hand on its way to a move is no hesitation, and does not hide an earlier one.
        reached_at = hypothesis.reached_at if self._passing else self._ref.time
        return hypothesis._replace(weight=hypothesis.weight * sum(shares.values()), reached_at=reached_at)

    def _may_turn_a_card_up(self, hypothesis: Hypothesis) -> bool:
        """Returns whether the rules call for another first card, or the deck shows late that it lost one."""
        state, since = hypothesis.state, self._ref.time - hypothesis.played_at
        called_for = state.phase is Phase.FLIPPING and state.top is not None
        return called_for or (hypothesis.opening and since < self._camera.way_back)

    def _by(
        self,
        hypothesis: Hypothesis,
        player: str,
        chance: float,
        rest: PendingDraw | None,
        penalty: bool = True,
        again: bool = False,
    ) -> Hypothesis:
        """Returns the hypothesis with the cards going to this player, by their own hand or by another's."""
        habits, arms = self._habits, self._arms
        usual = habits.penalty_dealt if penalty else habits.draw_dealt
        handed = [chance for drawer, chance in hypothesis.handed if drawer == player]
        share = (usual * habits.dealing_remembered + sum(handed)) / (habits.dealing_remembered + len(handed))
        if handed and again:
            share += habits.same_dealer * (handed[-1] - share)
        others = [other for other in arms if other != player]
        by_last = habits.dealt_by_last_player * (hypothesis.played_by in others)
        tossed = share * self._odds.dealt * self._dealt_cards.get(player, 1.0)
        shares = {
            other: arms[other]
            * tossed
            * ((1 - by_last) / len(others) + by_last * (other == hypothesis.played_by))
            for other in others
        }
        dealt = sum(shares.values())
        own = (1 - share) * arms.get(player, 1.0) * self._own_card(hypothesis, player)
        # One reach may be reported twice, but two players may fetch their penalties at once.
        since = max(hypothesis.played_at, hypothesis.drew_at or -math.inf)
        took = self._ref.time - (hypothesis.moved_at if hypothesis.drawer == player else since)
        chance *= hypothesis.haste(took, habits.next_move_takes)
        if self._teaches or self._passing:  # one hand must not draw for one player and play for the next
            hypothesis = hypothesis.with_shared_arm(shares | {player: own}, self._cues, self._doubt)
            hypothesis = hypothesis.with_arm(player, self._card, dealt / (own + dealt) / 2)
        return hypothesis._replace(
            handed=(*hypothesis.handed[-self._camera.latest_draws :], (player, dealt / (own + dealt))),
            pending_draw=rest,
            draws_hidden=False,
            hover=None,
            opening=False,
            may_be_out=hypothesis.may_be_out and penalty and player != hypothesis.played_by,
            moved_at=self._ref.time,
            drew_at=None if penalty else self._ref.time,
        ).times(chance * hypothesis.pace(self._ref.time) * (own + dealt))

    def _own_card(self, hypothesis: Hypothesis, player: str) -> float:
        """Returns how well the card's way fits this player's taking it, even from a seat not yet known."""
        if not self._card:
            return 1.0
        reached = hypothesis.seats.learnt(player, self._cues, self._camera)
        card = reached.likelihood(player, self._card, self._camera)
        return card + self._doubt * (self._cards.get(player, 1.0) - card)

    def _pick_ups(self, hypothesis: Hypothesis) -> Iterator[Hypothesis]:
        """Yields each way to fetch cards that are in the log already, one by one or all at once."""
        habits, state = self._habits, hypothesis.state
        if pending := hypothesis.pending_draw:
            if pending.late:
                chance = habits.picks_up_rest_late if pending.fetched else habits.picks_up_late
            elif self._ref.time - hypothesis.moved_at > habits.one_by_one:
                chance = habits.picks_up_slowly
            else:
                chance = habits.picks_up_all if pending.fetched > 1 else habits.picks_up_more
            rest = _rest(pending.player, pending.cards, pending.fetched)
            yield self._by(hypothesis, pending.player, chance, rest, again=pending.fetched > 0)
        for player, count in state.counted:
            if count and not (state.owed and state.owed.victim == player):
                yield from self._take(hypothesis, player, count)

    def _take(self, hypothesis: Hypothesis | None, player: str, count: int) -> Iterator[Hypothesis]:
        if hypothesis and not (taken := hypothesis.with_event(ev.Take(player), self._ref)).fouled:
            yield self._by(taken, player, 1.0, _rest(player, count))

    def _long_draws(self, hypothesis: Hypothesis | None) -> Iterator[Hypothesis]:
        for drawn, player in long_draws(hypothesis, self._ref) if hypothesis else ():
            yield self._by(drawn, player, 1.0, None)

    def _turns(self, hypothesis: Hypothesis) -> Iterator[Hypothesis]:
        state, waiting, ref = hypothesis.state, awaited(hypothesis.state), self._ref
        player = state.turn or ""
        yield from self._long_draws(hypothesis)
        if waiting.what is Answer.PENALTY and state.owed:
            yield from self._take(hypothesis, player, waiting.count)
            if waiting.may_challenge:
                yield from self._take(challenged(hypothesis, ref, True), state.owed.by, waiting.count)
                yield from self._take(challenged(hypothesis, ref, False), player, waiting.count + 2)
        elif waiting.what is Answer.DRAW_COUNT:
            for guilty in (True, False) if waiting.may_challenge else ():
                yield from self._long_draws(challenged(hypothesis, ref, guilty))
        elif (
            waiting.what is Answer.MOVE and not (drawn := hypothesis.with_event(ev.Draw(player), ref)).fouled
        ):
            chance = draws(hypothesis) * (self._habits.picks_up_late if state.uncollected(player) else 1)
            pending = hypothesis.pending_draw
            waits = pending and pending.player != player and not pending.late
            yield self._by(
                drawn, player, chance, pending._replace(late=True) if pending and waits else None, False
            )

    def _strays(self, hypothesis: Hypothesis) -> Iterator[Hypothesis]:
        """Yields the draws that no turn calls for: a catch that nobody tapped, or a card too many."""
        state, habits = hypothesis.state, self._habits
        for player in state.playing:
            for count in state.deck.extra_draws if player in state.just_drew else ():
                if more := hypothesis.with_inferred_event(ev.Draw(player, count), self._ref):
                    yield self._by(more, player, habits.caught, _rest(player, count))
            if state.hand(player) == 1 and player not in state.called and player != state.turn:
                count, chance = (
                    state.rules.catch_penalty,
                    habits.caught * (1 if state.fresh == player else habits.caught_late),
                )
            elif player == state.turn and state.drawn and not state.rules.draw_to_match:
                count, chance = 1, habits.extra_card
            else:
                continue
            yield from self._take(
                hypothesis.with_inferred_event(ev.Penalty(player, count), self._ref, chance), player, count
            )


def _rest(player: str, cards: int, fetched: int = 0) -> PendingDraw | None:
    """Returns what is left to fetch of so many cards after one reach, if that took only one."""
    return PendingDraw(player, cards - 1, fetched=min(2, fetched + 1)) if cards > 1 else None
