"""The score sheet: standings, and a chart of how they came about."""

from collections.abc import Mapping
from itertools import count

from kibitz.i18n import _, listed, ngettext
from kibitz.presenter.format import number
from kibitz.presenter.pages.kit import badge, column, figure, grid, icon, note, row
from kibitz.presenter.pages.parts import Align, Grid, LineChart, Part, Row, Tile
from kibitz.storage.records import GameOutcome, Scoring, Summary

MOST_ROUNDS = 40


def standings(outcome: GameOutcome, gains: Mapping[str, int] | None = None) -> Grid:
    """Returns a line for each player, the best first. `gains` are the last round's points."""
    champions, order = outcome.champions, 1 if outcome.scoring == Scoring.LOWEST else -1
    seats = sorted(
        enumerate(outcome.standings), key=lambda seat: (seat[1].name not in champions, order * seat[1].score)
    )
    height = 52 if len(seats) <= 6 else 36

    def line(seat: int, name: str, score: int) -> Tile:
        won, gain = name in champions, (gains or {}).get(name)
        after: tuple[Part, ...] = (
            *([figure(f"+{number(gain)}", "good")] if gain else []),
            *([icon("trophy", height=22)] if won else []),
            figure(number(score)),
        )
        return Tile(name, None, "", badge(name, seat, height * 2 // 3), after, "gold" if won else "raised")

    return grid((line(seat, one.name, one.score) for seat, one in seats), 1, height)


def rounds_won(outcome: GameOutcome) -> list[Row]:
    """Returns who won each round, newest first."""
    return [
        row(
            note(_("Round {number}").format(number=result.number)),
            column(note(result.winner or "", "cream"), weight=2.6),
            note(number(result.points), align=Align.RIGHT),
        )
        for result in outcome.rounds[: -MOST_ROUNDS - 1 : -1]
    ]


def round_step(highest: int) -> int:
    """The gap between grid lines: 1, 2 or 5 times a power of ten, for at most five of them."""
    return next(
        step for power in count() for first in (1, 2, 5) if (step := first * int(10**power)) * 5 >= highest
    )


def score_chart(outcome: GameOutcome, target: int = 0) -> LineChart:
    """Returns each player's total after every round."""
    rounds = outcome.rounds
    highest = max([4, *(score for result in rounds for score in result.scores.values())])
    highest = max(highest, target if target <= 10 * highest else 0)
    step = round_step(highest)
    lines = (
        (badge(one.name, seat, 22), (0, *(result.scores.get(one.name, 0) for result in rounds)))
        for seat, one in enumerate(outcome.standings)
    )
    label = _("Round {number}") if len(rounds) <= 3 else "{number}"
    return LineChart(
        tuple(lines),
        tuple((score, number(score)) for score in range(0, highest + step, step)),
        tuple(label.format(number=place + 1) for place in range(len(rounds))),
        target,
    )


def result_of(winners: list[str], finished: bool) -> str:
    if winners:
        return ngettext("{players} won", "{players} won", len(winners)).format(players=listed(winners))
    return _("No winner") if finished else _("Unfinished")


def score_line(game: Summary) -> str:
    """Returns everyone's score on one line, the best first."""
    order = 1 if game.scoring == Scoring.LOWEST else -1
    ranked = sorted(game.standings, key=lambda one: (not one.won, order * one.score))
    return " · ".join(f"{standing.name} {number(standing.score)}" for standing in ranked)


def games_won(wins: int, finished: int) -> str:
    """Returns how many of the finished games were won; empty if there are none."""
    return _("Won {wins} of {games}").format(wins=number(wins), games=number(finished)) if finished else ""


def rounds_won_in_words(rounds: int) -> str:
    return ngettext("{count} round won", "{count} rounds won", rounds).format(count=number(rounds))
