"""Every way to explain a disturbance of the draw pile. A draw is never a foul: the camera is too unsure."""

from collections.abc import Iterator
from statistics import fmean

from kibitz.follow.uno.history import ObservationRef
from kibitz.follow.uno.hypothesis import Hypothesis, PendingDraw, anyone
from kibitz.follow.uno.openings import openings
from kibitz.follow.uno.seats import Cue, Cues, cues_of
from kibitz.follow.uno.special_cards import long_draws
from kibitz.follow.uno.unseen_moves import challenged, draws, unseen_moves
from kibitz.rules import events as ev
from kibitz.rules.uno import Answer, Phase, awaited
from kibitz_vision.observations import DrawSeen

_DRAWS_REMEMBERED = 24


class DrawExplainer:
    """Explains one disturbance under one hypothesis."""

    def __init__(self, hypothesis: Hypothesis, draw: DrawSeen, ref: ObservationRef, other_arm: float) -> None:
        self._hypothesis, self._draw, self._ref = hypothesis, draw, ref
        self._habits, self._camera = hypothesis.model.habits, hypothesis.model.camera
        self._cues, self._doubt = (
            cues_of(draw.arm, drawing=True),
            max(other_arm, self._camera.doubt_comes_true * draw.arm.doubt if draw.arm else 0.0),
        )
        self._card: Cues = () if draw.to is None else ((Cue.CARD, draw.to),)
        self._arms, self._cards = (
            hypothesis.arms(self._cues, self._doubt),
            hypothesis.arms(self._card, other_arm),
        )

    def explain(self, floor: float) -> Iterator[Hypothesis]:
        hypothesis, habits, now = self._hypothesis, self._habits, self._ref.time
        state, anybodys = hypothesis.state, anyone(self._arms) * anyone(self._cards)
        if state.side and state.side != hypothesis.draw_pile_side and state.card_stood:
            hypothesis = hypothesis._replace(draw_pile_side=state.side)
            yield hypothesis._replace(turning_at=now).times(anybodys)  # the draw pile is lifted, to be turned
            hypothesis = hypothesis.times(habits.draws_before_turning)
        elif state.side and now - hypothesis.turning_at < habits.turning_takes:
            yield hypothesis.times(anybodys * habits.picks_up_more)  # and put back
        if not state.card_stood:
            yield hypothesis._replace(turning_at=now).times(self._idle(hypothesis))
            return
        yield hypothesis.times(self._idle(hypothesis))
        moves = (time for time in (hypothesis.played_at, hypothesis.drew_at) if time is not None)
        leaving = habits.hurried if any(abs(now - time) < habits.one_reach for time in moves) else 1.0
        weight = hypothesis.weight * self._draw.taken * leaving
        hypothesis = hypothesis._replace(weight=weight, draws_seen=hypothesis.draws_seen + 1)
        most = max(self._arms.values()) * max(self._cards.values())
        for opening in openings(hypothesis, self._ref):
            yield from self._pick_ups(opening)
            if opening.state.phase is not Phase.PLAYING:
                yield from self._long_draws(opening)
                continue
            yield from self._strays(opening)
            for lead in unseen_moves(opening, self._ref, floor / most):
                yield from self._turns(lead)

    def _idle(self, hypothesis: Hypothesis) -> float:
        """Returns the weight of this disturbance changing nobody's count."""
        state, habits, taken = hypothesis.state, self._habits, self._draw.taken
        arm, card = anyone(self._arms), anyone(self._cards)
        between_rounds = not state.card_stood or state.draw_pile <= 1
        moved = arm * card * (habits.gathers if between_rounds else habits.fiddles)
        if hypothesis.opening or state.turn is None:
            moved += arm * card * habits.puts_back
        elif state.drawn:
            moved += self._arms[state.due] * self._cards[state.due] * habits.puts_back
        # What passes over the pile need not go towards anybody.
        return (1 - taken) * self._camera.idle_reach * arm * (1 + card) / 2 + taken * moved

    def _by(
        self,
        hypothesis: Hypothesis,
        player: str,
        chance: float,
        rest: PendingDraw | None,
        penalty: bool = True,
    ) -> Hypothesis:
        """Returns the hypothesis with the cards going to this player, by their own hand or by another's."""
        habits, arms = self._habits, self._arms
        usual = habits.penalty_dealt if penalty else habits.draw_dealt
        handed = [chance for drawer, chance in hypothesis.handed if drawer == player]
        share = (usual * habits.dealing_remembered + sum(handed)) / (habits.dealing_remembered + len(handed))
        others = {other: fit for other, fit in arms.items() if other != player}
        helper = fmean(others.values()) if others else 0.0
        helper += habits.dealt_by_last_player * (others.get(hypothesis.played_by or "", helper) - helper)
        own, dealt = (1 - share) * arms.get(player, anyone(arms)), share * helper
        cues = self._cues if own > dealt and self._doubt < self._camera.unsure_arm else ()
        return (
            hypothesis.with_arm(player, cues + self._card)
            ._replace(
                handed=(*hypothesis.handed[-_DRAWS_REMEMBERED:], (player, dealt / (own + dealt))),
                pending_draw=rest,
                hover=None,
                opening=False,
                may_be_out=hypothesis.may_be_out and penalty and player != hypothesis.played_by,
                moved_at=self._ref.time,
                drew_at=None if penalty else self._ref.time,
            )
            .times(
                chance
                * hypothesis.pace(self._ref.time)
                * (own + dealt)
                * self._cards.get(player, anyone(self._cards))
            )
        )

    def _pick_ups(self, hypothesis: Hypothesis) -> Iterator[Hypothesis]:
        """Yields each way to fetch cards that are in the log already, one by one or all at once."""
        habits, state = self._habits, hypothesis.state
        if pending := hypothesis.pending_draw:
            paused = self._ref.time - hypothesis.moved_at > habits.one_by_one
            chance = (
                habits.picks_up_late
                if pending.late
                else habits.picks_up_slowly
                if paused
                else habits.picks_up_more
            )
            yield self._by(hypothesis, pending.player, chance, _rest(pending.player, pending.cards))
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


def _rest(player: str, cards: int) -> PendingDraw | None:
    """Returns what is left to fetch of so many cards after one reach, if that took only one."""
    return PendingDraw(player, cards - 1) if cards > 1 else None
