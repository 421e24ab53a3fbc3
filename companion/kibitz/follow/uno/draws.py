"""Every way to explain a hand at the draw pile. A draw is never a foul: the camera cannot be sure enough."""

from collections.abc import Iterator

from kibitz.follow.uno import costs
from kibitz.follow.uno.costs import cost
from kibitz.follow.uno.hypothesis import Clue, Errand, History
from kibitz.follow.uno.piles import reopened, stands
from kibitz.follow.uno.unseen_moves import challenged, lead_ups
from kibitz.rules import events as ev
from kibitz.rules.uno import Answer, Phase, awaited
from kibitz_vision.observations import Draw


class DrawClue:
    def __init__(self, draw: Draw, clue: Clue, crowded: bool) -> None:
        self._draw, self._clue = draw, clue
        self._noise = 0.05 if crowded else 0.015

    def explain(self, history: History, limit: float) -> Iterator[History]:
        phase = history.state.phase
        if phase in (Phase.WAITING, Phase.FLIPPING):
            yield history._replace(reached_at=self._clue.time)
            return
        yield history.paying(self._idle(history))
        history = history._replace(
            cost=history.cost + cost(self._draw.taken), draws_seen=history.draws_seen + 1
        )
        yield from self._pick_ups(history)
        openings = [reopened(history, self._clue) or history]
        if history.foul_showing and (stood := stands(history, self._clue)):
            openings = [history._replace(foul_showing=False).paying(costs.FOUL_SWAPPED), stood]
            yield from self._pick_ups(stood)
        for opening in openings:
            if opening.state.phase is Phase.PLAYING:
                yield from self._strays(opening)
                for lead in lead_ups(opening, self._clue, limit + 2):
                    yield from self._turns(lead)

    def _idle(self, history: History) -> float:
        """The cost of this reach changing nobody's count."""
        state = history.state
        if state.phase is not Phase.PLAYING:
            return costs.IDLE_REACH - 1
        arm = history.side_cost(state.turn or state.due, self._draw.side, True, self._noise)
        idle = costs.IDLE_REACH + cost(1.01 - self._draw.taken) + min(0.0, arm + 0.7)
        if state.draw_pile <= 1:  # the discards are being made into a new draw pile
            idle = min(idle, costs.IDLE_REACH)
        if state.drawn:  # two cards stuck together, and one goes back
            return min(idle, costs.PUT_BACK + arm)
        untouched = not state.drew and state.fresh is None and len(state.discards) == 1
        return min(idle, costs.IDLE_REACH + 1) if untouched else idle  # dealt cards are still being gathered

    def _by(self, history: History, player: str, price: float, errand: Errand | None = None) -> History:
        side = self._draw.side
        price += history.side_cost(player, side, drawing=True, noise=self._noise)
        seats = history.seats.learn(player, side, drawing=True)
        return history._replace(cost=history.cost + price, seats=seats, errand=errand, hover=None)

    def _pick_ups(self, history: History) -> Iterator[History]:
        """Cards that are in the log already, picked up one by one or all at once."""
        if errand := history.errand:
            rest = Errand(errand.player, errand.cards - 1) if errand.cards > 1 else None
            yield self._by(history, errand.player, costs.LATE_PICK_UP if errand.late else costs.PICK_UP, rest)
        for player, count in history.state.counted:
            if count and not (history.state.owed and history.state.owed.victim == player):
                yield from self._take(history, player, count)

    def _take(self, history: History | None, player: str, count: int) -> Iterator[History]:
        if history is not None and not (taken := history.writing(ev.Take(player), self._clue)).fouled:
            yield self._by(taken, player, 0, Errand(player, count - 1) if count > 1 else None)

    def _turns(self, history: History) -> Iterator[History]:
        state, waiting = history.state, awaited(history.state)
        player = state.turn or ""
        if waiting.what is Answer.PENALTY and state.owed:
            yield from self._take(history, player, waiting.count)
            if waiting.may_challenge:
                yield from self._take(challenged(history, self._clue, True), state.owed.by, waiting.count)
                yield from self._take(challenged(history, self._clue, False), player, waiting.count + 2)
        elif waiting.what in (Answer.MOVE, Answer.DRAW_COUNT):
            price = costs.DRAW_AGAIN if state.drawn else costs.DRAW
            price += costs.LATE_PICK_UP * bool(state.uncollected(player))
            drawn = history.writing(ev.Draw(player), self._clue)
            if not drawn.fouled:
                errand = history.errand if history.errand and history.errand.player != player else None
                yield self._by(drawn, player, price, errand and errand._replace(late=True))

    def _strays(self, history: History) -> Iterator[History]:
        state = history.state
        for player in state.playing:
            caught = state.hand(player) == 1 and player not in state.called and player != state.turn
            if caught or (player == state.turn and state.drawn and not state.rules.draw_to_match):
                count = state.rules.catch_penalty if caught else 1
                price = costs.STRAY_DRAW if caught else costs.EXTRA_CARD
                yield from self._take(
                    history.supposing(ev.Penalty(player, count), self._clue, price), player, count
                )
