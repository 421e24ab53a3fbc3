"""The first screen."""

from functools import partial
from typing import Any

from kivy.animation import Animation
from kivy.uix.floatlayout import FloatLayout

from kibitz.i18n import _
from kibitz.presenter import looks
from kibitz.presenter.format import few_names
from kibitz.storage.records import Summary
from kibitz.storage.store import Store
from kibitz.ui import open_game, theme
from kibitz.ui.history.past_games import HistoryScreen
from kibitz.ui.kit.buttons import Button, primary, tile
from kibitz.ui.kit.layout import centred, column, row, sized, space, stack
from kibitz.ui.kit.paint import bird, card, icon
from kibitz.ui.kit.text import Text
from kibitz.ui.pages import Page
from kibitz.ui.preferences import apply_preferences
from kibitz.ui.rules.guide import Guide
from kibitz.ui.sharing.sheet import SharingSheet
from kibitz.ui.shell import Shell
from kibitz.ui.start.rescue import rescue, show_error
from kibitz.ui.start.settings import SettingsScreen
from kibitz.ui.start.setup import NewGame
from kibitz.ui.teaching.decks import Decks

FAN = ("red-7", "yellow-reverse", "wild", "green-draw-two", "blue-3")


def start(shell: Shell, demo: bool = False) -> None:
    """Shows the first screen at once, and then the game that was open when the app last stopped."""
    shell.go_home = partial(go_home, shell)
    shell.show_error = partial(show_error, shell)
    apply_preferences(shell)
    shell.show(Home(shell, launched=not demo))
    if demo:
        open_game.begin_demo(shell)


def go_home(shell: Shell) -> None:
    shell.session.leave()
    if shell.preferences.get("open"):
        shell.remember("open", None)
    shell.show(Home(shell))


def fan_of_cards() -> Any:
    fan = sized(FloatLayout(), 400, 290)
    lapwing = sized(bird(), 170, 170)
    lapwing.pos_hint = {"center_x": 0.5, "top": 1}
    fan.add_widget(lapwing)
    for place, name in enumerate(FAN, -2):
        picture = sized(card(name), 92, 138)
        picture.pos_hint = {"center_x": 0.5 + place * 0.165, "center_y": 0.33 - place**2 * 0.024}
        Animation(angle=-12 * place, duration=0.45, t="out_back").start(picture)
        fan.add_widget(picture)
    return fan


class Home(Page):
    def __init__(self, shell: Shell, launched: bool = False) -> None:
        super().__init__(shell)
        self._launched = launched
        self.unfinished: Summary | None = None

    def opened(self) -> None:
        def read(store: Store) -> tuple[dict[str, Any], list[Summary]]:
            looks.load(store.profiles)
            return store.preferences(), store.history(20)

        self.shell.when(self.shell.session.stored(read), self._loaded, partial(rescue, self.shell))

    def _loaded(self, found: tuple[dict[str, Any], list[Summary]]) -> None:
        shell = self.shell
        shell.preferences, recent = found
        apply_preferences(shell)
        latest = max(recent, key=lambda game: game.updated, default=None)
        self.change(unfinished=latest if latest and not latest.finished else None)
        if self._launched and shell.page is self and shell.preferences.get("open"):
            open_game.resume(shell, shell.preferences["open"])

    def build(self) -> Any:
        shell = self.shell
        title = stack(
            fan_of_cards(),
            sized(Text("Kibitz", 64, bold=True, align="centre"), height=76),
            sized(
                Text(_("You play. I’ll watch the rules and keep score."), 18, theme.MIST, align="centre"),
                height=28,
            ),
            gap=0,
        )
        menu = stack(
            self._continue(),
            primary(_("New game"), lambda: shell.show(NewGame(shell)), "plus", height=72),
            self._again(),
            space(4),
            row(
                Button(_("History"), lambda: shell.show(HistoryScreen(shell)), "clock", theme.PANEL, 56),
                Button(
                    _("How to play"),
                    lambda: shell.open(Guide(shell, shell.offers())),
                    "book",
                    theme.PANEL,
                    56,
                ),
                height=56,
            ),
            row(
                Button(_("Teach a deck"), lambda: shell.open(Decks(shell)), "cards", theme.PANEL, 56),
                Button(_("Watch a demo"), partial(open_game.begin_demo, shell), "play", theme.PANEL, 56),
                height=56,
            ),
            row(
                Button(
                    _("Add a phone or tablet"),
                    lambda: shell.open(SharingSheet(shell)),
                    "link",
                    theme.PANEL,
                    56,
                ),
                Button(_("Settings"), lambda: shell.show(SettingsScreen(shell)), "globe", theme.PANEL, 56),
                height=56,
            ),
            gap=12,
        )
        sized(menu, width=380 if shell.narrow else 400)
        if shell.wide:
            return row(centred(title), centred(menu), pad=(24, 0))
        return column(space(), title, space(20), menu, space())

    def _continue(self) -> Any:
        game = self.unfinished
        if game is None:
            return None
        names = few_names([standing.name for standing in game.standings])
        resume = partial(open_game.resume, self.shell, game.id)
        return tile(
            _("Continue"), f"{_(game.title)} · {names}", resume, "play", True, icon("next", 22, theme.SLATE)
        )

    def _again(self) -> Any:
        last = self.shell.preferences.get("last")
        if not last or len(last["players"]) < 2:  # some may have been forgotten since
            return None
        again = partial(open_game.begin_as_last_time, self.shell)
        return tile(_("Same as last time"), few_names(last["players"]), again, "clockwise")
