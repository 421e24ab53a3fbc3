"""Each player's statistics and the family's records, worked out from the stored results.

A game counts once a round of it has been won. Win rates, streaks and head to head count finished games only.
"""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from kibitz.storage.records import Scoring, champions


class SeatResult(NamedTuple):
    """How one player did in one game. A forgotten player has no id."""

    player: int | None
    name: str
    score: int
    rounds_won: int
    fouls: int
    bluffs: int
    bluffs_caught: int


class GameResult(NamedTuple):
    title: str
    started: float
    finished: bool
    winner: str | None
    scoring: str
    seats: Sequence[SeatResult]
    best_round: tuple[str, int] | None = None
    """The winner of the round that was worth most, and its points."""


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
    editions: dict[str, WinRate] = field(default_factory=lambda: defaultdict(WinRate))
    months: dict[date, WinRate] = field(default_factory=lambda: defaultdict(WinRate))
    """By the month's first day."""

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


def read_results(db: sqlite3.Connection, since: float, title: str) -> list[GameResult]:
    """The games begun since then, oldest first; with a title, only that edition's."""
    seats = defaultdict(list)
    for row in db.execute(
        "SELECT game, player, name, score, rounds_won, fouls, bluffs, bluffs_caught "
        "FROM standings LEFT JOIN seats USING (game, name)"
    ):
        seats[row[0]].append(SeatResult._make(row[1:]))
    rounds = db.execute("SELECT game, winner, max(points) FROM rounds GROUP BY game")
    best_rounds = {row[0]: row[1:] for row in rounds}
    games = db.execute(
        "SELECT id, title, started, finished, winner, scoring FROM games "
        "WHERE started >= ? AND ? IN ('', title) ORDER BY started, id",
        (since, title),
    )
    return [GameResult._make((*row[1:], seats[row[0]], best_rounds.get(row[0]))) for row in games]


def statistics(games: Iterable[GameResult], names: Mapping[int, str]) -> Statistics:
    """The statistics of these games, which come oldest first, for the players in `names`."""
    players = {player: PlayerStatistics(player, name) for player, name in names.items()}
    totals = Statistics([], Counter(), Counter(), Counter())
    for game in games:
        if not any(seat.rounds_won for seat in game.seats):
            continue
        month = date.fromtimestamp(game.started).replace(day=1)
        totals.editions[game.title] += 1
        totals.months[month] += 1
        winners = champions(game.seats, game.winner, game.finished, game.scoring)
        known = [(players[seat.player], seat) for seat in game.seats if seat.player in players]
        for player, seat in known:
            _add_game(player, seat, game)
            if game.finished:
                _add_result(player, seat.name in winners, game.title, month)
            if seat.name in winners:
                totals.beaten.update((player.id, rival.id) for rival, at in known if at.name not in winners)
    played = (player for player in players.values() if player.games)
    totals.players.extend(sorted(played, key=lambda player: (-player.wins, -player.games, player.name)))
    return totals


def _add_game(player: PlayerStatistics, seat: SeatResult, game: GameResult) -> None:
    player.games += 1
    player.rounds_won += seat.rounds_won
    player.fouls += seat.fouls
    player.bluffs += seat.bluffs
    player.bluffs_caught += seat.bluffs_caught
    if game.scoring == Scoring.POINTS:
        player.best_score = max(player.best_score, seat.score)
        if game.best_round and game.best_round[0] == seat.name:
            player.best_round = max(player.best_round, game.best_round[1])
    elif game.scoring == Scoring.STICKERS:
        player.most_stickers = max(player.most_stickers, seat.score)


def _add_result(player: PlayerStatistics, won: bool, edition: str, month: date) -> None:
    player.finished += 1
    player.wins += won
    player.streak = player.streak + 1 if won else 0
    player.longest_streak = max(player.longest_streak, player.streak)
    for rate in player.editions[edition], player.months[month]:
        rate.games += 1
        rate.wins += won
