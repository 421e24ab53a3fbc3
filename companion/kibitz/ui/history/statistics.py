"""The statistics: who wins most, the family's records, and one player in detail."""

from collections.abc import Callable, Mapping
from datetime import date, datetime, time, timedelta
from enum import Enum
from functools import partial
from typing import Any

from babel.dates import format_date
from babel.numbers import format_percent

from kibitz.i18n import N_, _, language, listed, ngettext
from kibitz.presenter.format import number
from kibitz.storage.statistics import Feat, PlayerStatistics, Statistics, WinRate
from kibitz.ui import theme
from kibitz.ui.kit.buttons import Button, Tap, badge, player_colour
from kibitz.ui.kit.charts import bar, columns, labelled_bar
from kibitz.ui.kit.layout import column, grid, row, scroll, share, sized, space, stack
from kibitz.ui.kit.paint import backed, icon
from kibitz.ui.kit.text import Text, heading, paragraph
from kibitz.ui.pages import Sheet
from kibitz.ui.shell import Shell

MOST_BARS = 6
FEATS = {
    Feat.WINS: (N_("Most wins"), "trophy"),
    Feat.STREAK: (N_("Longest winning streak"), "spark"),
    Feat.SCORE: (N_("Most points in a game"), "chart"),
    Feat.ROUND: (N_("Most points in a round"), "cards"),
    Feat.STICKERS: (N_("Most stickers in a game"), "star"),
    Feat.BLUFFS: (N_("Most bluffs got away with"), "jester"),
}


class Period(Enum):
    EVER = N_("All time")
    YEAR = N_("This year")
    MONTH = N_("This month")
    WEEK = N_("Last 7 days")

    def start(self, today: date) -> float:
        """The time at which it began."""
        if self is Period.EVER:
            return float("-inf")
        first = {
            Period.YEAR: today.replace(month=1, day=1),
            Period.MONTH: today.replace(day=1),
            Period.WEEK: today - timedelta(days=6),
        }
        return datetime.combine(first[self], time()).timestamp()


def _percent(share_won: float) -> str:
    return format_percent(share_won, locale=language())


def _won(wins: int, games: int) -> str:
    return _("Won {wins} of {games}").format(wins=number(wins), games=number(games))


def _by_month(counts: Mapping[date, int], months: int, colour: theme.Rgba) -> Any:
    """Columns for the months up to the latest that has a count."""
    shown = [max(counts, default=date.today().replace(day=1))]
    while len(shown) < months:
        shown.insert(0, (shown[0] - timedelta(days=1)).replace(day=1))
    return columns([(format_date(month, "LLL", language()), counts.get(month, 0)) for month in shown], colour)


def _box(title: str, *body: Any, colour: theme.Rgba = theme.PANEL) -> Any:
    return backed(stack(heading(title, 17), *body, gap=8, pad=(14, 12)), colour)


def leader_row(player: PlayerStatistics, action: Callable[[], object]) -> Any:
    """A player's line in the table of wins."""
    rate = column(
        row(
            Text(_won(player.wins, player.finished), 15, theme.MIST),
            Text(_percent(player.win_rate) if player.finished else "", 17, bold=True, align="right"),
        ),
        bar((player.win_rate, player_colour(player.name))),
        gap=2,
    )
    line = Tap(
        player.name,
        action,
        badge(player.name, 0, 42),
        Text(player.name, 19, bold=True, lines=2),
        share(rate, 1.7),
        icon("next", 20, theme.MIST),
        colour=theme.PANEL,
        pad=(14, 11),
        gap=12,
    )
    return sized(line, height=64)


def records(statistics: Statistics, wide: bool) -> Any:
    """The family's records, and how much it has played."""
    tiles = []
    for feat, (title, symbol) in FEATS.items():
        best, holders = statistics.record(feat)
        if holders:
            words = column(
                Text(_(title), 14, theme.MIST, lines=2),
                Text(listed(holder.name for holder in holders[:4]), 18, bold=True),
                gap=0,
            )
            figure = Text(number(best), 26, theme.GOLD, bold=True).snug()
            tiles.append(backed(row(icon(symbol, 28, theme.GOLD), words, figure, pad=(14, 8)), theme.PANEL))
    total = statistics.editions.total()
    editions = (
        labelled_bar(_(title), number(games), (games / total, theme.ACCENT))
        for title, games in statistics.editions.most_common(MOST_BARS)
    )
    charts = [
        _box(_("Games by month"), _by_month(statistics.months, 8, theme.ACCENT)),
        _box(_("Games by edition"), *editions),
    ]
    return scroll(grid(tiles, 3 if wide else 2, 80), _side_by_side(charts) if wide else stack(*charts))


def _side_by_side(boxes: list[Any]) -> Any:
    line = row(*boxes)
    for box in boxes:
        box.pos_hint = {"top": 1}
    line.size_hint_y = None
    line.fbind("minimum_height", line.setter("height"))
    return line


class PlayerSheet(Sheet):
    """One player's figures."""

    def __init__(
        self, shell: Shell, statistics: Statistics, player: PlayerStatistics, edit: Callable[[], object]
    ) -> None:
        super().__init__(shell)
        self._statistics, self._player, self._edit = statistics, player, edit

    def build(self) -> Any:
        player, wide = self._player, self.shell.wide
        colour = player_colour(player.name)
        figures = {
            _("Win rate"): _percent(player.win_rate),
            _("Games"): number(player.games),
            _("Wins"): number(player.wins),
            _("Rounds won"): number(player.rounds_won),
            _("Winning streak"): number(player.streak),
            _("Longest streak"): number(player.longest_streak),
            _("Best score"): number(player.best_score),
            _("Fouls"): number(player.fouls),
        }
        cells = (
            column(
                Text(figure, 24, colour, bold=True, align="centre"),
                Text(title, 13, theme.MIST, align="centre", lines=2),
                gap=0,
            )
            for title, figure in figures.items()
        )
        box = partial(_box, colour=theme.RAISED)
        left = stack(box(_("Head to head"), *self._rivals(colour)), box(_("Bluffs"), *self._bluffs()))
        right = stack(
            box(_("Wins by month"), _by_month(player.wins_by_month, 6, colour)),
            box(_("Wins by edition"), *self._editions(player.editions, colour)),
        )
        body = scroll(
            grid(cells, 8 if wide else 4, 68, 4), _side_by_side([left, right]) if wide else stack(left, right)
        )
        edit = Button(_("Edit this player"), self.leaving(self._edit), "pencil", height=48)
        return self.panel(player.name, body, foot=row(space(), edit.snug(), height=48), width=920, tall=True)

    def _rivals(self, colour: theme.Rgba) -> list[Any]:
        return [
            labelled_bar(
                _("Against {player}").format(player=rival.name),
                f"{number(wins)} : {number(losses)}",
                (wins / (wins + losses), colour),
                (losses / (wins + losses), player_colour(rival.name)),
            )
            for rival, wins, losses in self._statistics.head_to_head(self._player)[:MOST_BARS]
        ] or [paragraph(_("No finished games yet."), 15)]

    def _editions(self, rates: Mapping[str, WinRate], colour: theme.Rgba) -> list[Any]:
        most_played = sorted(rates.items(), key=lambda pair: -pair[1].games)[:MOST_BARS]
        return [
            labelled_bar(_(title), _won(rate.wins, rate.games), (rate.share, colour))
            for title, rate in most_played
        ] or [paragraph(_("No finished games yet."), 15)]

    def _bluffs(self) -> list[Any]:
        escaped, caught = self._player.bluffs, self._player.bluffs_caught
        if not escaped + caught:
            return [paragraph(_("None that anyone knows of."), 15)]
        got_away = ngettext("Got away with {count} bluff", "Got away with {count} bluffs", escaped)
        was_caught = ngettext("Caught {count} time", "Caught {count} times", caught)
        return [
            labelled_bar(got_away.format(count=escaped), "", (escaped / (escaped + caught), theme.GOOD)),
            labelled_bar(was_caught.format(count=caught), "", (caught / (escaped + caught), theme.ALERT)),
        ]
