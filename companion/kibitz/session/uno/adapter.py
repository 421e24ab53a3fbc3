"""UNO's score sheet, watcher and follower, as the session needs them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from kibitz.follow import Follower
from kibitz.follow.uno.follower import UnoFollower
from kibitz.journal import Move
from kibitz.rules.uno import Phase, State
from kibitz.session.game import GameAdapter, standings
from kibitz.storage.records import GameOutcome, RoundRecord, Settings
from kibitz.storage.uno_results import bluffs_of, caught_bluffs, scoring_of


class UnoAdapter(GameAdapter[State]):
    def outcome(self, state: State, moves: Sequence[Move[State]]) -> GameOutcome:
        totals = dict.fromkeys(state.sheet, 0)
        rounds = []
        for result in state.results:
            if result.points:
                for name, points in result.points:
                    totals[name] += points
                gained = sum(points for _, points in result.points)
                rounds.append(RoundRecord(result.number, result.winner, gained, dict(totals)))
        wins = Counter(result.winner for result in state.results)
        bluffs = bluffs_of(state)
        caught = caught_bluffs((move.before, move.event, move.after) for move in moves)
        sheet = tuple(
            replace(one, bluffs=bluffs[one.name], bluffs_caught=caught[one.name])
            for one in standings(state.scores(), wins, moves)
        )
        return GameOutcome(sheet, tuple(rounds), state.winner, state.phase is Phase.OVER, scoring_of(state))

    def in_play(self, state: State) -> bool:
        return state.phase is not Phase.OVER

    def under_way(self, state: State) -> bool:
        return state.phase is Phase.PLAYING

    def watches(self, settings: Settings) -> str:
        return "piles"

    def follower(self, start: State) -> Follower:
        return UnoFollower(start)
