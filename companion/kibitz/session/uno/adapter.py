"""UNO's score sheet, watcher and follower, as the session needs them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from kibitz.follow import Follower
from kibitz.follow.uno.follower import UnoFollower
from kibitz.journal import Move
from kibitz.rules.events import Event, SetScore
from kibitz.rules.uno import Phase, State
from kibitz.session.game import GameAdapter, standings
from kibitz.session.uno.corrections import letting_stand
from kibitz.storage.records import GameOutcome, RoundRecord, Settings
from kibitz.storage.uno_results import bluffs_of, caught_bluffs, scoring_of


def _rounds(state: State, moves: Sequence[Move[State]]) -> Iterator[RoundRecord]:
    """Yields the scored rounds, each with the totals after it, which include any that were set before it."""
    set_before: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for move in (move for move in moves if isinstance(move.event, SetScore)):
        changes = set_before[sum(bool(result.points) for result in move.before.results)]
        changes.update(move.after.scores())
        changes.subtract(move.before.scores())
    totals = Counter(dict.fromkeys(state.sheet, 0))
    for scored, result in enumerate(result for result in state.results if result.points):
        points = dict(result.points)
        totals.update(set_before[scored])
        totals.update(points)
        gained = points.get(result.winner, sum(points.values()))
        yield RoundRecord(result.number, result.winner, gained, dict(totals))


class UnoAdapter(GameAdapter[State]):
    def outcome(self, state: State, moves: Sequence[Move[State]]) -> GameOutcome:
        wins = Counter(result.winner for result in state.results)
        bluffs = bluffs_of(state)
        caught = Counter(
            owed.by for owed in caught_bluffs((move.before, move.event, move.after) for move in moves)
        )
        sheet = tuple(
            replace(one, bluffs=bluffs[one.name], bluffs_caught=caught[one.name])
            for one in standings(state, wins, moves)
        )
        return GameOutcome(
            sheet, tuple(_rounds(state, moves)), state.winner, state.phase is Phase.OVER, scoring_of(state)
        )

    def in_play(self, state: State) -> bool:
        return state.phase is not Phase.OVER

    def round_of(self, state: State) -> tuple[int, bool]:
        return max(1, state.round_number), state.phase is Phase.SCORED

    def under_way(self, state: State) -> bool:
        return state.phase is Phase.PLAYING

    def letting_stand(self, state: State, play: Event) -> tuple[list[Event], list[Event]]:
        return letting_stand(state, play)

    def watches(self, settings: Settings) -> str:
        return "piles"

    def follower(self, start: State) -> Follower:
        return UnoFollower(start)
