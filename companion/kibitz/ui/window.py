"""The app's whole window: the shell, with its tables and the screens that only the host has."""

from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from kibitz.presenter.looks import is_same_player
from kibitz.presenter.pages import open_game
from kibitz.presenter.pages.parts import Action, Part
from kibitz.presenter.pages.start.home import Home
from kibitz.session.camera import load_recogniser
from kibitz.storage.errors import DamagedError
from kibitz.storage.records import GameOutcome
from kibitz.storage.store import Store
from kibitz.transfer.importing import import_file
from kibitz.ui import files
from kibitz.ui.history.result_picture import ResultPicture
from kibitz.ui.platform import Platform
from kibitz.ui.sharing.sheet import SharingSheet
from kibitz.ui.shell import Shell
from kibitz.ui.something_wild.table import WildScreen
from kibitz.ui.start import rescue
from kibitz.ui.start.settings import SettingsScreen
from kibitz.ui.table.page import TableScreen
from kibitz.ui.uno.table import UnoScreen

T = TypeVar("T")


class AppWindow(Shell):
    def __init__(
        self, platform: Platform, path: Path | None, recogniser: Callable[[], Any] = load_recogniser
    ) -> None:
        super().__init__(platform, path, {"uno": UnoScreen, "something-wild": WildScreen}, recogniser)
        self.window = self

    def start(self, demo: bool = False) -> None:
        """Shows the first page at once, and then the demo, or the game that was open when the app stopped."""
        self.apply_preferences()
        self.show(Home(self, launched=not demo))
        if demo:
            open_game.begin_demo(self)

    def show_error(self, error: BaseException) -> None:
        self.cannot_read(error) if isinstance(error, DamagedError) else super().show_error(error)

    def cannot_read(self, error: BaseException) -> None:
        rescue.rescue(self, error)

    def open_settings(self) -> None:
        self.show(SettingsScreen(self))

    def open_sharing(self, camera_joined: Action | None = None) -> None:
        self.open(SharingSheet(self, camera_joined))

    def open_result_picture(self, title: str, outcome: GameOutcome, played: date) -> None:
        self.open(ResultPicture(self, title, outcome, played))

    def pick_file(self, then: Callable[[Path], object]) -> None:
        files.pick_file(self, then)

    def save_file(self, name: str, content: bytes | Callable[[Path], object]) -> None:
        files.save_file(self, name, content)

    def import_file(self, check: Callable[[Path], T], then: Callable[[T], object]) -> None:
        def take(path: Path, store: Store) -> T:
            found = check(path)
            import_file(store, path)
            return found

        files.pick_file(
            self, lambda path: files.wait_for(self, self.session.stored(partial(take, path)), then)
        )

    def remove_devices(self, player: str) -> None:
        for device, _connected in self.sharing.devices():
            if is_same_player(device.player, player):
                self.sharing.remove(device)

    def camera_tiles(self) -> list[Part]:
        table = self.page and self.widgets[self.page]
        return table.camera_tiles() if isinstance(table, TableScreen) else []
