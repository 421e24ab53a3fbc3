"""Every way to explain a hand at the draw pile. A draw is never a foul: the camera cannot be sure enough."""

import math
from collections.abc import Iterator

from kibitz.follow.uno import costs
from kibitz.follow.uno.costs import cost
from kibitz.follow.uno.hypothesis import Clue, Hypothesis, PendingDraw
from kibitz.follow.uno.piles import reopened, stands
from kibitz.follow.uno.seats import Cue
from kibitz.follow.uno.special_cards import back_in, long_draws
from kibitz.follow.uno.unseen_moves import challenged, unseen_moves
from kibitz.rules import events as ev
from kibitz.rules.uno import Answer, Phase, awaited
from kibitz_vision.observations import DrawSeen

_TURNING_TAKES = 3.5
"""Seconds from lifting the draw pile to putting it back the other way up, at most."""
_ONE_BY_ONE = 2.3
"""Seconds between the cards of a penalty that is picked up without a pause, at most."""


class DrawClue:
    def __init__(self, draw: DrawSeen, clue: Clue, crowded: bool) -> None:
        self._draw, self._clue = draw, clue
        self._noise = 0.05 if crowded else 0.015

    def explain(self, hypothesis: Hypothesis, limit: float) -> Iterator[Hypothesis]:
        phase = hypothesis.state.phase
        if phase in (Phase.WAITING, Phase.FLIPPING):
            yield hypothesis._replace(reached_at=self._clue.time)
            return
        if hypothesis.state.side not in (None, hypothesis.draw_pile_side):
            hypothesis = hypothesis._replace(draw_pile_side=hypothesis.state.side)
            yield hypothesis._replace(reached_at=self._clue.time)  # the draw pile is lifted, to be turned
            hypothesis = hypothesis.paying(costs.DRAWS_BEFORE_TURNING)
        elif (
            hypothesis.state.side and self._clue.time - (hypothesis.reached_at or -math.inf) < _TURNING_TAKES
        ):
            yield hypothesis.paying(costs.PICK_UP)  # and put back
        must_draw = awaited(hypothesis.state).what is Answer.DRAW_COUNT
        yield hypothesis.paying(self._idle(hypothesis) + costs.IDLE_WHEN_DRAWING * must_draw)
        hypothesis = hypothesis._replace(
            cost=hypothesis.cost + cost(self._draw.taken), draws_seen=hypothesis.draws_seen + 1
        )
        yield from self._pick_ups(hypothesis)
        yield from self._long_draws(hypothesis)
        openings = [reopened(hypothesis, self._clue) or hypothesis, *back_in(hypothesis, self._clue)]
        if hypothesis.foul_showing and (stood := stands(hypothesis, self._clue)):
            openings = [hypothesis._replace(foul_showing=False).paying(costs.FOUL_SWAPPED), stood]
            yield from self._pick_ups(stood)
        for opening in openings:
            if opening.state.phase is Phase.PLAYING:
                yield from self._strays(opening)
                for lead in unseen_moves(opening, self._clue, limit + 2):
                    yield from self._turns(lead)

    def _idle(self, hypothesis: Hypothesis) -> float:
        """The cost of this reach changing nobody's count."""
        state = hypothesis.state
        if state.phase is not Phase.PLAYING:
            return costs.IDLE_REACH - 1
        # Somebody's arm it was, so it fits a seat as well as it would for a draw.
        arm = min(
            hypothesis.bearing_cost(other, self._draw.bearing, Cue.DRAW, self._noise)
            for other in state.playing
        )
        idle = costs.IDLE_REACH + cost(1.005 - self._draw.taken) + min(0.0, arm)
        idle += (1 - self._draw.taken) * min(0.0, *(self._card_cost(hypothesis, p) for p in state.playing))
        if state.draw_pile <= 1:  # the discards are being made into a new draw pile
            idle = min(idle, costs.IDLE_REACH)
        if state.drawn:  # two cards stuck together, and one goes back
            return min(idle, costs.PUT_BACK + arm + cost(self._draw.taken))
        untouched = not state.drew and state.fresh is None and len(state.discards) == 1
        return min(idle, costs.IDLE_REACH + 1) if untouched else idle  # dealt cards are still being gathered

    def _by(
        self,
        hypothesis: Hypothesis,
        player: str,
        price: float,
        pending_draw: PendingDraw | None = None,
        penalty: bool = True,
    ) -> Hypothesis:
        """With the cards going to this player, by their own hand or by another's."""
        draw, seats = self._draw, hypothesis.seats
        own = hypothesis.bearing_cost(player, draw.bearing, Cue.DRAW, self._noise)
        others = [other for other in hypothesis.state.playing if other != player]
        before = _last_to_play(hypothesis)
        dealt = (costs.DEALT_PENALTY if penalty else costs.DEALT_DRAW) + min(
            hypothesis.bearing_cost(other, draw.bearing, Cue.DRAW, self._noise)
            + (costs.BY_THE_PLAYER_BEFORE if other == before else cost(1 / len(others)))
            for other in others
        )
        if own <= dealt:
            seats = seats.learn(player, draw.bearing, Cue.DRAW)
        price += min(own, dealt) + self._card_cost(hypothesis, player)
        seats = seats.learn(player, draw.to, Cue.CARD)
        return hypothesis._replace(
            cost=hypothesis.cost + price,
            seats=seats,
            pending_draw=pending_draw,
            hover=None,
            drew_at=draw.time,
        )

    def _card_cost(self, hypothesis: Hypothesis, player: str) -> float:
        """Of the way that the card went, if it was for this player."""
        return 0.7 * hypothesis.bearing_cost(player, self._draw.to, Cue.CARD, 0.05)

    def _pick_ups(self, hypothesis: Hypothesis) -> Iterator[Hypothesis]:
        """Cards that are in the log already, picked up one by one or all at once."""
        if pending_draw := hypothesis.pending_draw:
            rest = (
                PendingDraw(pending_draw.player, pending_draw.cards - 1) if pending_draw.cards > 1 else None
            )
            paused = self._draw.time - (hypothesis.drew_at or math.inf) > _ONE_BY_ONE
            yield self._by(
                hypothesis,
                pending_draw.player,
                costs.LATE_PICK_UP if pending_draw.late or paused else costs.PICK_UP,
                rest,
            )
        for player, count in hypothesis.state.counted:
            if count and not (hypothesis.state.owed and hypothesis.state.owed.victim == player):
                yield from self._take(hypothesis, player, count)

    def _take(self, hypothesis: Hypothesis | None, player: str, count: int) -> Iterator[Hypothesis]:
        if hypothesis is not None and not (taken := hypothesis.writing(ev.Take(player), self._clue)).fouled:
            yield self._by(taken, player, 0, PendingDraw(player, count - 1) if count > 1 else None)

    def _long_draws(self, hypothesis: Hypothesis | None) -> Iterator[Hypothesis]:
        for drawn, player in long_draws(hypothesis, self._clue) if hypothesis else ():
            yield self._by(drawn, player, 0)

    def _turns(self, hypothesis: Hypothesis) -> Iterator[Hypothesis]:
        state, waiting = hypothesis.state, awaited(hypothesis.state)
        player = state.turn or ""
        if waiting.what is Answer.PENALTY and state.owed:
            yield from self._take(hypothesis, player, waiting.count)
            if waiting.may_challenge:
                yield from self._take(challenged(hypothesis, self._clue, True), state.owed.by, waiting.count)
                yield from self._take(challenged(hypothesis, self._clue, False), player, waiting.count + 2)
        elif waiting.what is Answer.DRAW_COUNT:
            yield from self._long_draws(hypothesis)
            for guilty in (True, False) if waiting.may_challenge else ():
                yield from self._long_draws(challenged(hypothesis, self._clue, guilty))
        elif waiting.what is Answer.MOVE:
            price = costs.DRAW_AGAIN if state.drawn else costs.DRAW
            price += costs.LATE_PICK_UP * bool(state.uncollected(player))
            drawn = hypothesis.writing(ev.Draw(player), self._clue)
            if not drawn.fouled:
                pending_draw = (
                    hypothesis.pending_draw
                    if hypothesis.pending_draw and hypothesis.pending_draw.player != player
                    else None
                )
                yield self._by(
                    drawn, player, price, pending_draw and pending_draw._replace(late=True), penalty=False
                )

    def _strays(self, hypothesis: Hypothesis) -> Iterator[Hypothesis]:
        state = hypothesis.state
        for player in state.playing:
            for count in state.deck.extra_draws if player in state.just_drew else ():
                if more := hypothesis.supposing(ev.Draw(player, count), self._clue):
                    yield self._by(
                        more, player, costs.STRAY_DRAW, PendingDraw(player, count - 1) if count > 1 else None
                    )
            caught = state.hand(player) == 1 and player not in state.called and player != state.turn
            if caught or (player == state.turn and state.drawn and not state.rules.draw_to_match):
                count = state.rules.catch_penalty if caught else 1
                price = costs.STRAY_DRAW if caught else costs.EXTRA_CARD
                price += costs.LATE_CATCH * (caught and state.fresh != player)
                yield from self._take(
                    hypothesis.supposing(ev.Penalty(player, count), self._clue, price), player, count
                )


def _last_to_play(hypothesis: Hypothesis) -> str | None:
    events = (note.event for note in (hypothesis.notes.back() if hypothesis.notes else ()))
    return next((event.player for event in events if isinstance(event, ev.Play)), None)
