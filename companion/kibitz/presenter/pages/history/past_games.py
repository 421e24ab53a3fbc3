"""Past games, the statistics, and exports."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from functools import partial
from typing import Any

from kibitz.i18n import N_, _, ngettext
from kibitz.presenter import looks
from kibitz.presenter.format import day
from kibitz.presenter.pages import open_game
from kibitz.presenter.pages.asking import Message, PickOption, nothing
from kibitz.presenter.pages.files import save_file
from kibitz.presenter.pages.history.entered_result import EnterResult
from kibitz.presenter.pages.history.notes import note_tile
from kibitz.presenter.pages.history.result_picture import ResultPicture
from kibitz.presenter.pages.history.scores import result_of, rounds_won, score_chart, score_line, standings
from kibitz.presenter.pages.history.statistics import Period, PlayerSheet, leader_row, records
from kibitz.presenter.pages.history.tonight import Tonight
from kibitz.presenter.pages.kit import (
    badge,
    column,
    icon,
    icon_button,
    note,
    pager,
    primary,
    row,
    scroll,
    sheet,
    split,
    tabs,
    tile,
    waiting_bird,
)
from kibitz.presenter.pages.navigator import Navigator, Page, Window
from kibitz.presenter.pages.parts import Align, Button, Frame, PageView, Part, Row, Tile
from kibitz.presenter.pages.players.profiles import ProfileSheet
from kibitz.storage import exports
from kibitz.storage.awards import awards_of
from kibitz.storage.records import GameOutcome, Summary
from kibitz.storage.statistics import PlayerStatistics, Statistics
from kibitz.storage.store import Store

PAGE = 10
TABS = {"games": N_("Games"), "players": N_("Players"), "records": N_("Records")}
FORMS = {
    "log": (N_("Game log"), N_("Every move, as plain text."), "list"),
    "csv": (N_("Spreadsheet"), N_("Each player’s points in each round, as CSV."), "chart"),
    "json": ("JSON", N_("Everything, for another program to read."), "export"),
}


class HistoryPage(Page):
    def __init__(self, nav: Navigator) -> None:
        super().__init__(nav)
        self.tab, self.first = "games", 0
        self.period, self.edition = Period.EVER, ""
        self.total: int | None = None
        """How many games there are; None until that is known."""
        self.games: list[Summary] = []
        self.statistics: Statistics | None = None
        self.titles: list[str] = []

    def back(self) -> bool:
        self.nav.go_home()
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
                return {"total": store.count(played=True), "games": store.history(PAGE, first, played=True)}
            return {"statistics": store.statistics(since, edition), "titles": store.titles()}

        self.nav.hold(self.nav.session.stored(read), lambda found: self.change(**found, tab=tab, first=first))

    def describe(self) -> PageView:
        body: list[Part | None]
        if not self.total:
            words = _("No games yet. The first one will show up here.")
            body = [] if self.total is None else [waiting_bird(words, "asleep"), self._more()]
        elif self.tab == "games" or self.statistics is None:
            games = scroll(*map(self._game, self.games), id=f"games {self.first}")
            body = [self._more(), games, pager(self.first, PAGE, self.total, partial(self.load, "games"))]
        else:
            body = [self._filters(), self._figures(self.statistics)]
        sections = tabs({tab: _(title) for tab, title in TABS.items()}, self.tab, self.load)
        return PageView(Frame.PAGE, _("History"), column(*body, gap=12), tools=sections)

    def _more(self) -> Row:
        nav, reload = self.nav, partial(self.load, "games")
        return row(
            Button(_("Tonight"), lambda: nav.open(Tonight(nav, reload)), "star", "panel")
            if self.total
            else None,
            Button(_("Enter a result"), lambda: nav.open(EnterResult(nav, reload)), "pencil", "panel"),
        )

    def _filters(self) -> Row:
        def button(field: str, options: Mapping[Any, str], symbol: str) -> Button:
            def choose(value: object) -> None:
                setattr(self, field, value)
                self.load(self.tab)

            chosen = getattr(self, field)
            ask = partial(
                self.nav.open, PickOption(self.nav, _("Which games count?"), options, chosen, choose)
            )
            return Button(options.get(chosen, ""), ask, symbol, "panel", id=field)

        editions = {"": _("Every edition"), **{title: _(title) for title in self.titles}}
        periods = {period: _(period.value) for period in Period}
        return row(button("period", periods, "clock"), button("edition", editions, "cards"))

    def _figures(self, statistics: Statistics) -> Part:
        if not statistics.players:
            return scroll(waiting_bird(_("Nobody has won a round in these games."), "asleep"))
        if self.tab == "records":
            return records(statistics)
        shown = statistics.players[: self.first + PAGE]
        rows = [leader_row(player, partial(self._open_player, statistics, player)) for player in shown]
        more = Button(_("More…"), partial(self.change, first=self.first + PAGE))
        return scroll(*rows, more if len(shown) < len(statistics.players) else None, id="players")

    def _open_player(self, statistics: Statistics, player: PlayerStatistics) -> None:
        def edit() -> None:
            if profile := looks.profile_of(player.name):
                self.nav.open(ProfileSheet(self.nav, profile, lambda _name: self.load(self.tab)))

        earned = self.nav.session.stored(lambda store: awards_of(store, player.id))
        self.nav.hold(
            earned, lambda awards: self.nav.open(PlayerSheet(self.nav, statistics, player, awards, edit))
        )

    def _game(self, game: Summary) -> Tile:
        def look() -> None:
            loading = self.nav.session.stored(
                lambda store: store.load(game.id).outcome.renamed(store.profiles.names_in(game.id))
            )
            self.nav.hold(loading, lambda outcome: self.nav.open(PastGame(self, game, outcome)))

        winners, scores = game.champions, "\n".join(filter(None, [score_line(game), game.note]))
        rounds = ngettext("{count} round", "{count} rounds", game.rounds).format(count=game.rounds)
        when = column(
            note(f"{_(game.title)} · {rounds}" if game.rounds else _(game.title), "cream", Align.RIGHT),
            note(day(game.started), align=Align.RIGHT),
            gap=2,
            weight=0.9,
        )
        cup = icon("trophy", "gold", 36) if game.finished else icon("pause", "mist", 36)
        mark = badge(winners[0]) if len(winners) == 1 else cup
        return Tile(
            result_of(winners, game.finished), look, scores, mark, (when,), "panel", id=f"Game {game.id}"
        )


class PastGame(Page):
    def __init__(self, history: HistoryPage, summary: Summary, outcome: GameOutcome) -> None:
        super().__init__(history.nav)
        self._history, self._summary, self._outcome = history, summary, outcome

    def describe(self) -> PageView:
        nav, summary, outcome = self.nav, self._summary, self._outcome
        resume = partial(open_game.resume, nav, summary.id)
        foot = [primary(_("Open") if summary.finished else _("Continue"), resume)]
        if window := nav.window:
            played = date.fromtimestamp(summary.started)
            picture = partial(nav.open, ResultPicture(nav, window, summary.title, outcome, played))
            foot[:0] = [
                icon_button(_("Delete"), "bin", self._ask_to_delete),
                Button(_("Export"), lambda: nav.open(Export(nav, window, summary.id)), "export"),
                Button(_("Picture"), picture, "camera"),
            ]
        scores = scroll(note_tile(nav, summary, self._noted), standings(outcome), *rounds_won(outcome))
        body = split(scores, score_chart(outcome) if outcome.rounds else None)
        return sheet(f"{_(summary.title)} · {day(summary.started)}", body, foot=foot, width=920)

    def _noted(self, note: str) -> None:
        self.change(_summary=replace(self._summary, note=note))
        self._history.load("games", self._history.first)

    def _ask_to_delete(self) -> None:
        def delete() -> None:
            self.close()
            deleting = self.nav.session.stored(lambda store: store.delete(self._summary.id))
            self.nav.when(deleting, lambda _done: self._history.load("games"))

        choices = [(_("Delete it"), delete), (_("Keep it"), nothing)]
        text = _("It leaves the history and the statistics for good.")
        self.nav.open(Message(self.nav, _("Delete this game?"), text, choices))


class Export(Page):
    def __init__(self, nav: Navigator, window: Window, game_id: int) -> None:
        super().__init__(nav)
        self._window, self._game_id = window, game_id

    def describe(self) -> PageView:
        tiles = [
            tile(_(title), _(detail), self.leaving(partial(self._save, form)), symbol)
            for form, (title, detail, symbol) in FORMS.items()
        ]
        return sheet(_("Export this game"), *tiles)

    def _save(self, form: str) -> None:
        def read(store: Store) -> tuple[str, bytes]:
            game = store.load(self._game_id)
            return exports.file_name(game, form), exports.exported(store, game, form)

        self.nav.when(self.nav.session.stored(read), lambda file: save_file(self.nav, self._window, *file))
