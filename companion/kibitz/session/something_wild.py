"""Something Wild! as a `Game`. Each Power card won counts as a round, worth one point."""

from collections import Counter
from collections.abc import Sequence

from kibitz.errors import KibitzError
from kibitz.follow import something_wild as following
from kibitz.rules import something_wild
from kibitz.rules.events import Event, Score, Use
from kibitz.rules.log import read_log, replay
from kibitz.rules.messages import explain
from kibitz.rules.notation import parse_event
from kibitz.rules.something_wild import State, Way
from kibitz.session.game import Follower, Move, Ruling
from kibitz.storage.records import Outcome, RoundRecord, Settings, Standing


class SomethingWildGame:
    def start(self, header: str) -> State:
        state = replay(read_log(header)).state
        assert isinstance(state, State)
        return state

    def parse(self, state: State, line: str) -> Event:
        event = parse_event(line, state.names)
        if event is None:
            raise KibitzError("the line is empty")
        return event

    def apply(self, state: State, event: Event) -> tuple[State, Ruling | None]:
        after, foul = something_wild.apply(state, event)
        return after, Ruling(foul.code, explain(foul), foul.allowed_by) if foul else None

    def view(self, state: State, moves: Sequence[Move[State]]) -> Outcome:
        scores = (move for move in moves if isinstance(move.event, Score) and not move.foul)
        rounds = (
            RoundRecord(n, move.event.player, 1, move.after.scores()) for n, move in enumerate(scores, 1)
        )
        fouls = Counter(getattr(move.event, "player", None) for move in moves if move.foul)
        standings = (Standing(name, won, won, fouls[name]) for name, won in state.scores().items())
        return Outcome(tuple(standings), tuple(rounds), state.winner, state.over)

    def in_play(self, state: State) -> bool:
        return not state.over

    def watches(self, settings: Settings) -> str:
        return "shown" if settings.shown else "spread"

    def follower(self, header: str) -> Follower:
        return following.SomethingWildFollower(header.splitlines())


GAME = SomethingWildGame()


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
