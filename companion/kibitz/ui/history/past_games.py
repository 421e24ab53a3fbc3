"""Past games, the statistics, and exports."""

from collections.abc import Callable, Mapping
from datetime import date
from functools import partial
from typing import Any, TypeVar

from kibitz.i18n import N_, _, ngettext
from kibitz.presenter import looks
from kibitz.presenter.format import day, number
from kibitz.storage import exports
from kibitz.storage.records import GameOutcome, Scoring, Summary
from kibitz.storage.statistics import PlayerStatistics, Statistics
from kibitz.storage.store import Store
from kibitz.ui import open_game, theme
from kibitz.ui.files import save_file
from kibitz.ui.history.result_picture import ResultPicture, result_of
from kibitz.ui.history.scores import Chart, standings, with_rounds
from kibitz.ui.history.statistics import Period, PlayerSheet, leader_row, records
from kibitz.ui.kit.buttons import Button, Tap, badge, icon_button, primary, segments, tile
from kibitz.ui.kit.layout import column, row, scroll, share, sized, space
from kibitz.ui.kit.paint import icon
from kibitz.ui.kit.text import Text
from kibitz.ui.pages import Message, Page, Sheet, nothing, waiting_bird
from kibitz.ui.players.profiles import ProfileSheet
from kibitz.ui.shell import Shell

T = TypeVar("T")
PAGE = 10
TABS = {"games": N_("Games"), "players": N_("Players"), "records": N_("Records")}
FORMS = {
    "log": (N_("Game log"), N_("Every move, as plain text."), "list"),
    "csv": (N_("Spreadsheet"), N_("Each player’s points in each round, as CSV."), "chart"),
    "json": ("JSON", N_("Everything, for another program to read."), "export"),
}


def pager(first: int, size: int, total: int, turn_to: Callable[[int], object]) -> Any:
    """Newer and older, for a list that is shown newest first."""
    newer = partial(turn_to, max(0, first - size)) if first else None
    older = partial(turn_to, first + size) if first + size < total else None
    shown = _("{first} to {last} of {total}").format(
        first=number(first + 1), last=number(min(total, first + size)), total=number(total)
    )
    return row(
        Button(_("Newer"), newer, "back", height=48),
        Text(shown, 16, theme.MIST, align="centre"),
        Button(_("Older"), older, "next", height=48),
        height=48,
    )


class HistoryScreen(Page):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.tab, self.first = "games", 0
        self.period, self.edition = Period.EVER, ""
        self.total: int | None = None
        """How many games there are; None until that is known."""
        self.games: list[Summary] = []
        self.statistics: Statistics | None = None
        self.titles: list[str] = []

    def back(self) -> bool:
        self.shell.go_home()
        return True

    def opened(self) -> None:
        self.load(self.tab, self.first)

    def load(self, tab: str, first: int = 0) -> None:
        since, edition = self.period.start(date.today()), self.edition

        known = {tab, self.tab} == {"players", "records"}  # both show the same statistics

        def read(store: Store) -> dict[str, Any]:
            if known:
                return {}
            if tab == "games":
                return {"total": store.count(), "games": store.history(PAGE, first)}
            return {"statistics": store.statistics(since, edition), "titles": store.titles()}

        def loaded(found: dict[str, Any]) -> None:
            for name, value in {**found, "tab": tab, "first": first}.items():
                setattr(self, name, value)
            self.rebuild(keep_place=False)

        self.shell.when(self.shell.session.stored(read), loaded)

    def build(self) -> Any:
        tabs = segments({tab: _(title) for tab, title in TABS.items()}, self.tab, self.load)
        if not self.total:
            words = _("No games yet. The first one will show up here.")
            body = [space() if self.total is None else waiting_bird(words, "asleep")]
        elif self.tab == "games" or self.statistics is None:
            turn_to = partial(self.load, "games")
            pages = pager(self.first, PAGE, self.total, turn_to) if self.total > PAGE else None
            body = [scroll(*map(self._game, self.games), gap=8), pages]
        else:
            body = [self._filters(), *self._figures(self.statistics)]
        if self.shell.wide:
            return self.framed(_("History"), *body, tools=[sized(tabs, 420)])
        return self.framed(_("History"), tabs, *body)

    def _filters(self) -> Any:
        def button(field: str, options: Mapping[Any, str], symbol: str) -> Button:
            def choose(value: object) -> None:
                setattr(self, field, value)
                self.load(self.tab)

            chosen = getattr(self, field)
            ask = partial(self.shell.open, _Options(self.shell, options, chosen, choose))
            return Button(options.get(chosen, ""), ask, symbol, theme.PANEL, 48, 16)

        editions = {"": _("Every edition"), **{title: _(title) for title in self.titles}}
        periods = {period: _(period.value) for period in Period}
        return row(button("period", periods, "clock"), button("edition", editions, "cards"), height=48)

    def _figures(self, statistics: Statistics) -> list[Any]:
        if not statistics.players:
            return [waiting_bird(_("Nobody has won a round in these games."), "asleep")]
        if self.tab == "records":
            return [records(statistics, self.shell.wide)]
        shown = statistics.players[: self.first + PAGE]
        rows = [leader_row(player, partial(self._open_player, statistics, player)) for player in shown]
        if len(shown) < len(statistics.players):
            rows.append(Button(_("More…"), partial(self.change, first=self.first + PAGE)))
        return [scroll(*rows, gap=8)]

    def _open_player(self, statistics: Statistics, player: PlayerStatistics) -> None:
        def edit() -> None:
            if profile := looks.profile_of(player.name):
                self.shell.open(ProfileSheet(self.shell, profile, lambda _name: self.load(self.tab)))

        self.shell.open(PlayerSheet(self.shell, statistics, player, edit))

    def _game(self, game: Summary) -> Any:
        def open_game() -> None:
            loading = self.shell.session.stored(
                lambda store: store.load(game.id).outcome.renamed(store.profiles.names_in(game.id))
            )
            self.shell.when(loading, lambda outcome: self.shell.open(PastGame(self, game, outcome)))

        winners, order = game.champions, 1 if game.scoring == Scoring.LOWEST else -1
        ranked = sorted(game.standings, key=lambda one: (one.name not in winners, order * one.score))
        scores = " · ".join(f"{standing.name} {number(standing.score)}" for standing in ranked)
        rounds = ngettext("{count} round", "{count} rounds", game.rounds).format(count=game.rounds)
        left = column(
            Text(result_of(winners, game.finished), 18, bold=True),
            share(Text(scores, 15, theme.MIST, lines=2), 1.35),
            gap=0,
        )
        right = column(
            share(Text(f"{_(game.title)} · {rounds}", 15, align="right", lines=2), 1.6),
            Text(day(game.started), 15, theme.MIST, align="right"),
            gap=0,
        )
        if len(winners) == 1:
            mark = badge(winners[0], 0)
        else:
            mark = icon("trophy", 36, theme.GOLD) if game.finished else icon("pause", 36, theme.MIST)
        line = Tap(
            f"Game {game.id}",
            open_game,
            mark,
            share(left, 1.1),
            right,
            colour=theme.PANEL,
            pad=(16, 6),
            gap=14,
        )
        return sized(line, height=66)


class _Options(Sheet):
    def __init__(
        self, shell: Shell, options: Mapping[T, str], chosen: T, choose: Callable[[T], object]
    ) -> None:
        super().__init__(shell)
        self._options = [(label, partial(choose, value), value == chosen) for value, label in options.items()]

    def build(self) -> Any:
        tiles = [
            tile(label, "", self.leaving(choose), chosen=chosen) for label, choose, chosen in self._options
        ]
        return self.panel(_("Which games count?"), *tiles)


class PastGame(Sheet):
    def __init__(self, history: HistoryScreen, summary: Summary, outcome: GameOutcome) -> None:
        super().__init__(history.shell)
        self._history, self._summary, self._outcome = history, summary, outcome

    def build(self) -> Any:
        shell, summary, outcome = self.shell, self._summary, self._outcome
        picture = ResultPicture(shell, summary.title, outcome, date.fromtimestamp(summary.started))
        resume = partial(open_game.resume, shell, summary.id)
        foot = row(
            icon_button(_("Delete"), "bin", self._ask_to_delete, theme.RAISED),
            Button(_("Export"), lambda: shell.open(Export(shell, summary.id)), "export", height=56),
            Button(_("Picture"), partial(shell.open, picture), "camera", height=56),
            primary(_("Open") if summary.finished else _("Continue"), resume),
            height=56,
        )
        sheet = with_rounds(standings(outcome, outcome.scoring == Scoring.LOWEST), outcome)
        title = f"{_(summary.title)} · {day(summary.started)}"
        return self.panel(title, self.split(sheet, Chart(outcome)), foot=foot, width=920, tall=True)

    def _ask_to_delete(self) -> None:
        def delete() -> None:
            self.close()
            deleting = self.shell.session.stored(lambda store: store.delete(self._summary.id))
            self.shell.when(deleting, lambda _done: self._history.load("games"))

        choices = [(_("Delete it"), delete), (_("Keep it"), nothing)]
        text = _("It leaves the history and the statistics for good.")
        self.shell.open(Message(self.shell, _("Delete this game?"), text, choices))


class Export(Sheet):
    def __init__(self, shell: Shell, game_id: int) -> None:
        super().__init__(shell)
        self._game_id = game_id

    def build(self) -> Any:
        tiles = [
            tile(_(title), _(detail), self.leaving(partial(self._save, form)), symbol)
            for form, (title, detail, symbol) in FORMS.items()
        ]
        return self.panel(_("Export this game"), *tiles)

    def _save(self, form: str) -> None:
        def read(store: Store) -> tuple[str, bytes]:
            game = store.load(self._game_id)
            return exports.file_name(game, form), exports.exported(store, game, form)

        self.shell.when(self.shell.session.stored(read), lambda file: save_file(self.shell, *file))
