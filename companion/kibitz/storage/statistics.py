"""Each player's statistics and the family's records, worked out from the stored results.

A game counts once a round of it has been won, or it has ended with a score.
Win rates, streaks and head to head count finished games only.
"""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from functools import cache
from itertools import permutations

from kibitz.storage.records import Scoring


@dataclass(slots=True)
class WinRate:
    wins: int = 0
    games: int = 0

    @property
    def share(self) -> float:
        return self.wins / self.games if self.games else 0.0


@dataclass(slots=True)
class PlayerStatistics:
    id: int
    name: str
    games: int = 0
    finished: int = 0
    wins: int = 0
    rounds_won: int = 0
    best_score: int = 0
    """In a game where the most points win; stickers and Power cards are counted apart."""
    best_round: int = 0
    most_stickers: int = 0
    fouls: int = 0
    bluffs: int = 0
    bluffs_caught: int = 0
    streak: int = 0
    longest_streak: int = 0
    results: list[tuple[str, date, bool]] = field(default_factory=list, repr=False)
    """Each finished game's edition, the first day of its month, and whether they won it."""

    @property
    def editions(self) -> dict[str, WinRate]:
        rates: dict[str, WinRate] = defaultdict(WinRate)
        for title, _month, won in self.results:
            rates[title].games += 1
            rates[title].wins += won
        return rates

    @property
    def wins_by_month(self) -> Counter[date]:
        return Counter(month for _title, month, won in self.results if won)

    @property
    def win_rate(self) -> float:
        return self.wins / self.finished if self.finished else 0.0


class Feat(StrEnum):
    """What a record can be held for. Each is a field of `PlayerStatistics`."""

    WINS = "wins"
    STREAK = "longest_streak"
    SCORE = "best_score"
    ROUND = "best_round"
    STICKERS = "most_stickers"
    BLUFFS = "bluffs"


@dataclass(frozen=True, slots=True)
class Statistics:
    players: list[PlayerStatistics]
    """Most wins first."""
    editions: Counter[str]
    months: Counter[date]
    """Both count games."""
    beaten: Counter[tuple[int, int]]
    """How often the first player won a game that the second was in and did not win."""

    def record(self, feat: Feat) -> tuple[int, list[PlayerStatistics]]:
        """The best figure and all who share it; nobody, if it is 0."""
        best = max((getattr(player, feat) for player in self.players), default=0)
        return best, [player for player in self.players if best and getattr(player, feat) == best]

    def head_to_head(self, player: PlayerStatistics) -> list[tuple[PlayerStatistics, int, int]]:
        """Each rival with the player's wins and theirs, the one played most often first."""
        scores = (
            (rival, self.beaten[player.id, rival.id], self.beaten[rival.id, player.id])
            for rival in self.players
        )
        return sorted((score for score in scores if any(score[1:])), key=lambda score: -sum(score[1:]))


# The games that count, and each saved player's result in each of them.
_COUNTED = """
WITH counted AS (
    SELECT id, title, started, finished, scoring FROM games
    WHERE started >= :since AND :title IN ('', title)
    AND EXISTS (SELECT 1 FROM standings WHERE standings.game = id AND (rounds_won OR (finished AND score)))
), results AS (
    SELECT * FROM counted CROSS JOIN standings ON standings.game = id CROSS JOIN seats USING (game, name)
)
"""
_SUMMED = "games", "rounds_won", "fouls", "bluffs", "bluffs_caught", "best_score", "most_stickers"
_TOTALS = f"""{_COUNTED}
SELECT player, count(*), sum(rounds_won), sum(fouls), sum(bluffs), sum(bluffs_caught),
    max(score * (scoring = '{Scoring.POINTS}')), max(score * (scoring = '{Scoring.STICKERS}'))
FROM results GROUP BY player
"""
_BEST_ROUNDS = f"""{_COUNTED}
SELECT player, max(points) FROM counted CROSS JOIN rounds ON rounds.game = id
CROSS JOIN seats ON seats.game = id AND name = rounds.winner
WHERE scoring = '{Scoring.POINTS}' GROUP BY player
"""
_GAMES = f"""{_COUNTED}
SELECT title, started, finished, (
    SELECT group_concat(ifnull(player, 0) * CASE WHEN champions.seat IS NULL THEN -1 ELSE 1 END)
    FROM standings JOIN seats USING (game, name) LEFT JOIN champions USING (game, seat) WHERE game = id
) FROM counted ORDER BY started, id
"""
"""Each game's players come as their ids, which are negative for all but its winners."""


def read_statistics(db: sqlite3.Connection, names: Mapping[int, str], since: float, title: str) -> Statistics:
    """The statistics of the players in `names`, in the games begun since then; with a title, in its games."""
    players, chosen = {}, {"since": since, "title": title}
    for own, *totals in db.execute(_TOTALS, chosen):
        if own in names:
            players[own] = PlayerStatistics(own, names[own], **dict(zip(_SUMMED, totals, strict=True)))
    for own, points in db.execute(_BEST_ROUNDS, chosen):
        if own in players:
            players[own].best_round = points
    statistics = Statistics([], Counter(), Counter(), Counter())
    tables: Counter[str] = Counter()
    seated = cache(
        lambda ids: [(players[abs(n)], n > 0) for n in map(int, ids.split(",")) if abs(n) in players]
    )
    for edition, started, finished, ids in db.execute(_GAMES, chosen):
        month = date.fromtimestamp(started).replace(day=1)
        statistics.editions[edition] += 1
        statistics.months[month] += 1
        if finished and ids:
            tables[ids] += 1
            for player, won in seated(ids):
                player.results.append((edition, month, won))
    for ids, games in tables.items():
        for (player, won), (rival, shared) in permutations(seated(ids), 2):
            statistics.beaten[player.id, rival.id] += games * (won and not shared)
    for player in players.values():
        _count_wins(player)
    statistics.players.extend(sorted(players.values(), key=lambda one: (-one.wins, -one.games, one.name)))
    return statistics


def _count_wins(player: PlayerStatistics) -> None:
    streaks = bytes(won for _title, _month, won in player.results).split(b"\0")
    player.finished, player.wins = len(player.results), sum(map(len, streaks))
    player.streak, player.longest_streak = len(streaks[-1]), max(map(len, streaks))
