"""Past games, each player's record, and exports."""

from functools import partial
from typing import Any

from kibitz.storage import exports
from kibitz.storage.records import Statistics, Summary
from kibitz.storage.store import Store, StoredGame
from kibitz.ui import theme
from kibitz.ui.format import counted, day
from kibitz.ui.kit.buttons import Button, Tap, badge, icon_button, primary, segments, tile
from kibitz.ui.kit.layout import column, row, scroll, share, sized, space
from kibitz.ui.kit.pages import Message, Page, Sheet, nothing, waiting_bird
from kibitz.ui.kit.paint import backed, icon
from kibitz.ui.kit.text import Text
from kibitz.ui.screens import starting
from kibitz.ui.screens.scores import Chart, standings, with_rounds
from kibitz.ui.shell import Shell

PAGE = 15
FORMS = {
    "log": ("Game log", "Every move, as plain text.", "list"),
    "csv": ("Spreadsheet", "Each player’s points in each round, as CSV.", "chart"),
    "json": ("JSON", "Everything, for another program to read.", "export"),
}


def result_of(game: Summary) -> str:
    return f"{game.winner} won" if game.winner else "A tie" if game.finished else "Unfinished"


def pager(first: int, size: int, total: int, turn_to: Any) -> Any:
    """Newer and older, for a list that is shown newest first."""
    return row(
        Button("Newer", partial(turn_to, max(0, first - size)) if first else None, "back", height=48),
        Text(f"{first + 1:,} to {min(total, first + size):,} of {total:,}", 16, theme.MIST, align="centre"),
        Button("Older", partial(turn_to, first + size) if first + size < total else None, "next", height=48),
        height=48,
    )


class HistoryScreen(Page):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.tab, self.first, self.total = "Games", 0, 0
        self.rows: list[Any] | None = None

    def back(self) -> bool:
        self.shell.go_home()
        return True

    def opened(self) -> None:
        self.load(self.tab, self.first)

    def load(self, tab: str, first: int = 0) -> None:
        def read(store: Store) -> tuple[int, list[Any]]:
            if tab == "Games":
                return store.count(), store.history(PAGE, first)
            players = store.statistics()
            return len(players), players[first : first + PAGE]

        def loaded(found: tuple[int, list[Any]]) -> None:
            self.tab, self.first, (self.total, self.rows) = tab, first, found
            self.rebuild(keep_place=False)

        self.shell.when(self.shell.session.stored(read), loaded)

    def build(self) -> Any:
        tabs = sized(segments({"Games": "Games", "Players": "Players"}, self.tab, self.load), 260)
        if not self.rows:
            words = "No games yet. The first one will show up here."
            empty = space() if self.rows is None else waiting_bird(words, "asleep")
            return self.framed("History", empty, tools=[tabs])
        if self.tab == "Games":
            body = [scroll(*map(self._game, self.rows), gap=8)]
        else:
            titles = _figures(
                Text(""), ["Games", "Wins", "Rounds won", "Best score", "Fouls"], 14, theme.MIST
            )
            body = [scroll(sized(titles, height=36), *map(_player, self.rows, range(PAGE)), gap=8)]
        pages = (
            pager(self.first, PAGE, self.total, partial(self.load, self.tab)) if self.total > PAGE else None
        )
        return self.framed("History", *body, pages, tools=[tabs])

    def _game(self, game: Summary) -> Any:
        def open_game() -> None:
            loading = self.shell.session.stored(lambda store: store.load(game.id))
            self.shell.when(loading, lambda stored: self.shell.open(PastGame(self, stored)))

        ranked = sorted(game.standings, key=lambda one: (one.name != game.winner, -one.score))
        scores = " · ".join(f"{standing.name} {standing.score:,}" for standing in ranked)
        left = column(Text(result_of(game), 18, bold=True), Text(scores, 15, theme.MIST), gap=0)
        right = column(
            Text(f"{game.title} · {counted(game.rounds, 'round')}", 15, align="right"),
            Text(day(game.started), 15, theme.MIST, align="right"),
            gap=0,
        )
        mark = icon("trophy", 28, theme.GOLD) if game.finished else icon("pause", 28, theme.MIST)
        line = Tap(
            f"Game {game.id}",
            open_game,
            mark,
            share(left, 1.3),
            right,
            colour=theme.PANEL,
            pad=(16, 9),
            gap=14,
        )
        return sized(line, height=66)


def _figures(first: Any, figures: list[str], size: float, colour: theme.Rgba) -> Any:
    cells = (Text(figure, size, colour, align="right", lines=2) for figure in figures)
    return row(share(first, 3.2), *cells, pad=(16, 0), gap=6)


def _player(player: Statistics, place: int) -> Any:
    figures = player.games, player.wins, player.rounds_won, player.best_score, player.fouls
    name = row(badge(player.name, place), Text(player.name, 18, bold=True, lines=2))
    return backed(sized(_figures(name, [f"{figure:,}" for figure in figures], 19, theme.CREAM), height=56))


class PastGame(Sheet):
    def __init__(self, history: HistoryScreen, game: StoredGame) -> None:
        super().__init__(history.shell)
        self._history, self._game = history, game

    def build(self) -> Any:
        shell, summary = self.shell, self._game.summary
        foot = row(
            icon_button("Delete", "bin", self._ask_to_delete, theme.RAISED),
            Button("Export", lambda: shell.open(Export(shell, summary.id)), "export", height=56),
            primary("Open" if summary.finished else "Continue", partial(starting.resume, shell, summary.id)),
            height=56,
        )
        body = self.split(
            with_rounds(standings(self._game.outcome), self._game.outcome), Chart(self._game.outcome)
        )
        return self.panel(f"{summary.title} · {day(summary.started)}", body, foot=foot, width=920, tall=True)

    def _ask_to_delete(self) -> None:
        def delete() -> None:
            self.close()
            deleting = self.shell.session.stored(lambda store: store.delete(self._game.summary.id))
            self.shell.when(deleting, lambda _: self._history.load("Games"))

        choices = [("Delete it", delete), ("Keep it", nothing)]
        self.shell.open(
            Message(
                self.shell, "Delete this game?", "It leaves the history and the statistics for good.", choices
            )
        )


class Export(Sheet):
    def __init__(self, shell: Shell, game_id: int) -> None:
        super().__init__(shell)
        self._game_id = game_id

    def build(self) -> Any:
        tiles = [
            tile(title, detail, self.leaving(partial(self._save, form)), symbol)
            for form, (title, detail, symbol) in FORMS.items()
        ]
        return self.panel("Export this game", *tiles)

    def _save(self, form: str) -> None:
        shell, folder = self.shell, self.shell.platform.export_folder()
        saving = shell.session.stored(lambda store: exports.save_in(folder, store.load(self._game_id), form))
        shell.when(saving, lambda path: shell.open(Message(shell, "Saved", str(path))))
