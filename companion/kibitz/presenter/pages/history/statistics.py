"""The statistics: who wins most, the family's records, and one player in detail."""

from collections.abc import Callable, Collection, Mapping
from datetime import date, datetime, time, timedelta
from enum import Enum
from functools import partial

from babel.dates import format_date
from babel.numbers import format_percent

from kibitz.i18n import N_, _, language, listed, ngettext
from kibitz.presenter.format import number
from kibitz.presenter.pages.history.awards import every_award
from kibitz.presenter.pages.history.scores import games_won, rounds_won_in_words
from kibitz.presenter.pages.kit import (
    badge,
    column,
    figure,
    grid,
    heading,
    icon,
    note,
    paragraph,
    row,
    scroll,
    seat_tint,
    sheet,
    split,
)
from kibitz.presenter.pages.navigator import Navigator, Page
from kibitz.presenter.pages.parts import Action, Align, Bar, BarChart, Button, Column, PageView, Part, Tile
from kibitz.storage.awards import Award
from kibitz.storage.statistics import Feat, PlayerStatistics, Statistics, WinRate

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


def _by_month(counts: Mapping[date, int], months: int, tint: str) -> BarChart:
    """Columns for the months up to the latest that has a count."""
    shown = [max(counts, default=date.today().replace(day=1))]
    while len(shown) < months:
        shown.insert(0, (shown[0] - timedelta(days=1)).replace(day=1))
    return BarChart(
        tuple((format_date(month, "LLL", language()), counts.get(month, 0)) for month in shown), tint
    )


def _box(title: str, *body: Part, tint: str = "panel") -> Column:
    return column(heading(title), *body, tint=tint)


def _labelled_bar(label: str, amount: str, *shares: tuple[float, str]) -> Column:
    words = row(column(paragraph(label), weight=2), paragraph(amount, align=Align.RIGHT))
    return column(words, Bar(shares), gap=2)


def leader_row(player: PlayerStatistics, action: Action) -> Tile:
    """Returns a player's line in the table of wins."""
    rate = row(
        note(games_won(player.wins, player.finished) or rounds_won_in_words(player.rounds_won)),
        figure(_percent(player.win_rate) if player.finished else ""),
    )
    after = (
        column(rate, Bar(((player.win_rate, seat_tint(player.name)),)), gap=2, weight=1.5),
        icon("next", "mist", 20),
    )
    return Tile(
        player.name, action, "", badge(player.name, size=42), after, "panel", id=f"player {player.name}"
    )


def records(statistics: Statistics) -> Column:
    """Returns the family's records, and how much it has played."""
    tiles = []
    for feat, (title, symbol) in FEATS.items():
        best, holders = statistics.record(feat)
        if holders:
            names, mark = listed(holder.name for holder in holders[:4]), icon(symbol, "gold", 28)
            tiles.append(Tile(names, None, _(title), mark, (figure(number(best), "gold"),), "panel"))
    total = statistics.editions.total()
    editions = (
        _labelled_bar(_(title), number(games), (games / total, "accent"))
        for title, games in statistics.editions.most_common(MOST_BARS)
    )
    months = _box(_("Games by month"), _by_month(statistics.months, 8, "accent"))
    return scroll(
        grid(tiles, (3, 2, 1), 76), split(months, _box(_("Games by edition"), *editions)), id="records"
    )


class PlayerSheet(Page):
    """One player's figures."""

    def __init__(
        self,
        nav: Navigator,
        statistics: Statistics,
        player: PlayerStatistics,
        awards: Collection[Award],
        edit: Callable[[], object],
    ) -> None:
        super().__init__(nav)
        self._statistics, self._player, self._awards, self._edit = statistics, player, awards, edit

    def describe(self) -> PageView:
        player, tint = self._player, seat_tint(self._player.name)
        figures = {
            _("Win rate"): _percent(player.win_rate) if player.finished else "–",
            ngettext("Finished game", "Finished games", player.finished): number(player.finished),
            ngettext("Win", "Wins", player.wins): number(player.wins),
            ngettext("Round won", "Rounds won", player.rounds_won): number(player.rounds_won),
            _("Winning streak"): number(player.streak),
            _("Longest streak"): number(player.longest_streak),
            _("Best score"): number(player.best_score),
            _("Fouls"): number(player.fouls),
        }
        cells = (
            column(figure(value, tint), note(title, align=Align.CENTRE), gap=0)
            for title, value in figures.items()
        )
        box = partial(_box, tint="raised")
        left = column(box(_("Head to head"), *self._rivals(tint)), box(_("Bluffs"), *self._bluffs()))
        right = column(
            box(_("Wins by month"), _by_month(player.wins_by_month, 6, tint)),
            box(_("Wins by edition"), *self._editions(player.editions, tint)),
        )
        edit = Button(_("Edit this player"), self.leaving(self._edit), "pencil")
        unfinished = player.games - player.finished
        left_open = ngettext(
            "Rounds and scores also count {count} unfinished game.",
            "Rounds and scores also count {count} unfinished games.",
            unfinished,
        )
        body = scroll(
            grid(cells, (8, 4, 4), 72),
            note(left_open.format(count=unfinished), align=Align.CENTRE) if unfinished else None,
            grid(every_award(self._awards), (4, 2, 1), 76),
            split(left, right),
        )
        return sheet(player.name, body, foot=[edit], width=920)

    def _rivals(self, tint: str) -> list[Part]:
        return [
            _labelled_bar(
                _("Against {player}").format(player=rival.name),
                f"{number(wins)} : {number(losses)}",
                (wins / (wins + losses), tint),
                (losses / (wins + losses), seat_tint(rival.name)),
            )
            for rival, wins, losses in self._statistics.head_to_head(self._player)[:MOST_BARS]
        ] or [note(_("No finished games yet."))]

    def _editions(self, rates: Mapping[str, WinRate], tint: str) -> list[Part]:
        most_played = sorted(rates.items(), key=lambda pair: -pair[1].games)[:MOST_BARS]
        return [
            _labelled_bar(_(title), games_won(rate.wins, rate.games), (rate.share, tint))
            for title, rate in most_played
        ] or [note(_("No finished games yet."))]

    def _bluffs(self) -> list[Part]:
        escaped, caught = self._player.bluffs, self._player.bluffs_caught
        if not escaped + caught:
            return [note(_("None that anyone knows of."))]
        got_away = ngettext("Got away with {count} bluff", "Got away with {count} bluffs", escaped)
        was_caught = ngettext("Caught {count} time", "Caught {count} times", caught)
        return [
            _labelled_bar(got_away.format(count=escaped), "", (escaped / (escaped + caught), "good")),
            _labelled_bar(was_caught.format(count=caught), "", (caught / (escaped + caught), "alert")),
        ]
