"""Something Wild! as the session plays it. Each Power card won counts as a round, worth one point."""

from collections.abc import Sequence

from kibitz.follow import Follower
from kibitz.follow.something_wild import SomethingWildFollower
from kibitz.journal import Move
from kibitz.rules.events import Event, Score, Use
from kibitz.rules.something_wild import State, Way
from kibitz.session.game import GameAdapter, standings
from kibitz.storage.records import GameOutcome, RoundRecord, Scoring, Settings


class SomethingWildAdapter(GameAdapter[State]):
    def outcome(self, state: State, moves: Sequence[Move[State]]) -> GameOutcome:
        scores = (move for move in moves if isinstance(move.event, Score) and not move.foul)
        rounds = (
            RoundRecord(n, move.event.player, 1, move.after.scores()) for n, move in enumerate(scores, 1)
        )
        sheet = standings(state, state.scores(), moves)
        return GameOutcome(sheet, tuple(rounds), state.winner, state.over, Scoring.ROUNDS)

    def in_play(self, state: State) -> bool:
        return not state.over

    def watches(self, settings: Settings) -> str:
        return "shown" if settings.shown else "spread"

    def follower(self, start: State) -> Follower:
        return SomethingWildFollower(start)


def scoring(state: State, way: Way, prize: str | None = None) -> list[Event]:
    """The lines for scoring this way. `prize` is the Power card won, where several are face up."""
    use = [Use(state.mover, way.power)] if way.power and way.power != state.power_used else []
    return [*use, Score(state.mover, way.cards, prize)]


def still_hidden(state: State) -> list[str]:
    """The Power cards that may be turned up now, from the first pile that has none showing."""
    won = {power for powers in state.won for power in powers}
    piles = (
        [power.name for power in card_set.powers if power.name not in won]
        for showing, card_set in zip(state.centre, state.edition.sets, strict=True)
        if showing is None
    )
    return next(filter(None, piles), [])
