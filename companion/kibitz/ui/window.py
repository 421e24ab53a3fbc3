"""The app's whole window: the shell, with its tables and what only the host can do."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from kibitz.presenter.looks import is_same_player
from kibitz.presenter.pages import open_game
from kibitz.presenter.pages.navigator import Page, Picker
from kibitz.presenter.pages.parts import Action
from kibitz.presenter.pages.start.home import Home
from kibitz.session.camera import load_recogniser
from kibitz.ui.parts.drawn import Drawn
from kibitz.ui.platform import Platform
from kibitz.ui.shell import Shell
from kibitz.ui.something_wild.table import WildScreen
from kibitz.ui.uno.table import UnoScreen
from kibitz.web.sharing_sheet import SharingSheet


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

    @property
    def picker(self) -> Picker | None:
        return self.platform.picker

    def export_folder(self) -> Path:
        return self.platform.export_folder()

    def speak(self, text: str) -> bool:
        return self.platform.speak(text)

    def picture_of(self, page: Page) -> bytes:
        widget = self.widgets[page]
        assert isinstance(widget, Drawn)
        return widget.picture()

    def open_sharing(self, camera_joined: Action | None = None) -> None:
        self.open(SharingSheet(self, self.sharing, camera_joined))

    def remove_devices(self, player: str) -> None:
        for device, _connected in self.sharing.devices():
            if is_same_player(device.player, player):
                self.sharing.remove(device)
