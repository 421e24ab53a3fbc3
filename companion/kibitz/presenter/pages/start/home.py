"""The first screen."""

from functools import partial

from kibitz.i18n import _
from kibitz.presenter.format import few_names
from kibitz.presenter.pages import open_game
from kibitz.presenter.pages.history.past_games import HistoryPage
from kibitz.presenter.pages.kit import column, grid, icon, paragraph, primary, split, tile
from kibitz.presenter.pages.navigator import Navigator, Page
from kibitz.presenter.pages.parts import (
    Action,
    Align,
    Art,
    Button,
    Frame,
    Grid,
    PageView,
    Picture,
    Style,
    Text,
    Tile,
)
from kibitz.presenter.pages.rules.guide import Guide
from kibitz.presenter.pages.start.settings import SettingsPage
from kibitz.presenter.pages.start.setup import NewGame
from kibitz.presenter.pages.teaching.decks import Decks
from kibitz.storage.records import Summary
from kibitz.storage.store import Store

FAN = "red-7 yellow-reverse wild green-draw-two blue-3"


class Home(Page):
    """The first page. With `launched` it goes on to the game that was open when the app last stopped."""

    def __init__(self, nav: Navigator, launched: bool = False) -> None:
        super().__init__(nav)
        self._launched = launched
        self.unfinished: Summary | None = None

    def opened(self) -> None:
        def read(store: Store) -> list[Summary]:
            self.nav.host.read(store)
            return store.history(20)

        self.nav.when(self.nav.session.stored(read), self._loaded, self.nav.cannot_read)

    def _loaded(self, recent: list[Summary]) -> None:
        nav = self.nav
        nav.apply_preferences()
        latest = max(recent, key=lambda game: game.updated, default=None)
        self.change(unfinished=latest if latest and not latest.finished else None)
        if self._launched and self.is_open and nav.preferences.get(open_game.OPEN):
            open_game.resume(nav, nav.preferences[open_game.OPEN])

    def describe(self) -> PageView:
        nav = self.nav
        title = column(
            Picture(Art.FAN, FAN, 290),
            Text("Kibitz", Style.DISPLAY, align=Align.CENTRE),
            paragraph(_("You play. I’ll watch the rules and keep score."), "mist", Align.CENTRE),
            gap=0,
        )
        items: list[tuple[str, Action, str]] = [
            (_("History"), lambda: nav.show(HistoryPage(nav)), "clock"),
            (_("How to play"), lambda: nav.open(Guide(nav, nav.offers())), "book"),
            (_("Teach a deck"), lambda: nav.open(Decks(nav)), "cards"),
        ]
        if window := nav.window:
            items += [
                (_("Watch a demo"), partial(open_game.begin_demo, nav), "play"),
                (_("Add a phone or tablet"), window.open_sharing, "link"),
                (_("Settings"), lambda: nav.show(SettingsPage(nav, window)), "globe"),
            ]
        menu = column(
            self._continue(),
            grid([primary(_("New game"), lambda: nav.show(NewGame(nav)), "plus")], 1, 72),
            self._again(),
            Grid(tuple(Button(*item, "panel") for item in items), (2, 2, 2), 58, justified=True),
            gap=12,
            width=400,
        )
        return PageView(Frame.PLAIN, "Kibitz", column(split(title, menu)))

    def _continue(self) -> Tile | None:
        game = self.unfinished
        if game is None:
            return None
        names = few_names([standing.name for standing in game.standings])
        resume = partial(open_game.resume, self.nav, game.id)
        return tile(_("Continue"), f"{_(game.title)} · {names}", resume, "play", True, icon("next", "slate"))

    def _again(self) -> Tile | None:
        last = self.nav.preferences.get(open_game.LAST)
        if not last or len(last["players"]) < 2:  # some may have been forgotten since
            return None
        again = partial(open_game.begin_as_last_time, self.nav)
        return tile(_("Same as last time"), few_names(last["players"]), again, "clockwise")
