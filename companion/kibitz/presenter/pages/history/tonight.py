"""The summary of an evening's games."""

from collections import Counter
from datetime import datetime, time, timedelta
from typing import Any

from kibitz.i18n import _, ngettext
from kibitz.presenter.format import few_names
from kibitz.presenter.pages.asking import nothing
from kibitz.presenter.pages.history.awards import new_awards
from kibitz.presenter.pages.history.notes import note_tile
from kibitz.presenter.pages.history.scores import games_won, result_of, rounds_won_in_words, score_line
from kibitz.presenter.pages.kit import (
    badge,
    bird,
    column,
    heading,
    icon,
    note,
    primary,
    row,
    scroll,
    sheet,
    split,
    waiting_bird,
)
from kibitz.presenter.pages.navigator import Navigator, Page
from kibitz.presenter.pages.parts import Action, Column, PageView, Part, Style, Text, Tile
from kibitz.storage.awards import Award, awards_in
from kibitz.storage.records import Summary
from kibitz.storage.store import Store

DAY_BEGINS = time(5)
"""Games before this hour belong to the evening before."""


def start_of_day(now: datetime) -> float:
    today = datetime.combine(now.date(), DAY_BEGINS)
    return (today if today <= now else today - timedelta(days=1)).timestamp()


class Tonight(Page):
    """Sums up today's games. `changed` is called when it closes, since a note may have been written."""

    def __init__(self, nav: Navigator, changed: Action = nothing) -> None:
        super().__init__(nav)
        self._changed = changed
        self.games: list[Summary] | None = None
        self.awards: list[tuple[str, Award]] = []

    def opened(self) -> None:
        def read(store: Store) -> dict[str, Any]:
            games = store.played_since(start_of_day(datetime.now()))
            return {"games": games, "awards": awards_in(store, [game.id for game in games])}

        self.nav.hold(self.nav.session.stored(read), lambda found: self.change(**found))

    def closed(self) -> None:
        self._changed()

    def describe(self) -> PageView:
        body: Part | None = None
        if self.games:
            games = scroll(*map(self._game, self.games), *new_awards(self.awards))
            body = column(self._headline(self.games), split(scroll(*self._players(self.games)), games))
        elif self.games is not None:
            body = waiting_bird(_("Nothing has been played today."), "asleep")
        return sheet(_("Tonight"), body, foot=[primary(_("Done"), self.close)], width=920)

    def _headline(self, games: list[Summary]) -> Part:
        wins = Counter(name for game in games for name in game.champions)
        best = [name for name, count in wins.items() if count == max(wins.values())]
        title = (
            _("Most wins: {players}").format(players=few_names(best)) if best else _("No finished games yet.")
        )
        played = ngettext("{count} game", "{count} games", len(games)).format(count=len(games))
        return row(
            bird("crowned" if best else "awake", 64),
            column(Text(title, Style.TITLE, "gold"), note(played), gap=0),
        )

    def _players(self, games: list[Summary]) -> list[Tile]:
        wins, finished, rounds = Counter[str](), Counter[str](), Counter[str]()
        for game in games:
            for one in game.standings:
                wins[one.name] += one.won
                finished[one.name] += bool(game.champions)  # as in the statistics
                rounds[one.name] += one.rounds_won

        def figures(name: str) -> str:
            won = rounds_won_in_words(rounds[name]) if rounds[name] else ""  # an entered result has no rounds
            return " · ".join(filter(None, [games_won(wins[name], finished[name]), won]))

        return [
            Tile(name, None, figures(name), badge(name), (icon("trophy", "gold"),) * min(3, wins[name]))
            for name in sorted(wins, key=lambda name: (-wins[name], -rounds[name]))
        ]

    def _game(self, game: Summary) -> Column:
        return column(
            heading(f"{_(game.title)} · {result_of(game.champions, game.finished)}"),
            note(score_line(game)),
            note_tile(self.nav, game, lambda _note: self.opened()),
            gap=4,
            tint="night",
        )
