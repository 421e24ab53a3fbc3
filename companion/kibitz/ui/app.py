"""The Kivy application: one window with the shell in it."""

import gc
import logging
from contextlib import suppress
from tempfile import TemporaryDirectory
from typing import Any

from kivy.app import App
from kivy.base import ExceptionHandler, ExceptionManager
from kivy.core.window import Window

from kibitz.i18n import _
from kibitz.presenter.pages.asking import Message, nothing
from kibitz.presenter.pages.table.table import Table
from kibitz.storage.database import default_path
from kibitz.ui import gc_tuning
from kibitz.ui.art.pictures import bird
from kibitz.ui.kit.fonts import use_system_emoji
from kibitz.ui.platform import this_platform
from kibitz.ui.shell import Shell
from kibitz.ui.window import AppWindow
from kibitz.web.address import ListenAddress


class KeepGoing(ExceptionHandler):
    """Shows and logs an error in a screen, and keeps the app running. The game is stored meanwhile."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell

    def handle_exception(self, error: BaseException) -> Any:
        if not isinstance(error, Exception):
            return ExceptionManager.RAISE
        logging.getLogger(__name__).error("a screen failed", exc_info=error)
        shell = self._shell
        shell.dismiss_all()
        text = _("Your game is saved. If this screen is stuck, go home and continue from there.")
        text = f"{text}\n\n{error!r}"
        shell.open(
            Message(
                shell, _("Something went wrong"), text, [(_("Go home"), shell.go_home), (_("OK"), nothing)]
            )
        )
        return ExceptionManager.PASS


class KibitzApp(App):
    title = "Kibitz"
    use_kivy_settings = False

    def __init__(self, demo: bool, share: ListenAddress | None = None) -> None:
        super().__init__()
        self._demo, self._share = demo, share
        self._at_table = False

    def build(self) -> Shell:
        Window.softinput_mode = "below_target"
        platform = this_platform()
        use_system_emoji(platform.draw_emoji)
        shell = AppWindow(platform, default_path())
        ExceptionManager.add_handler(KeepGoing(shell))
        shell.start(self._demo)
        return shell

    def on_start(self) -> None:
        if self._share:
            self.root.sharing.start(self._share)
            print(f"Join at {self.root.sharing.link}", flush=True)
        gc.freeze()  # or each full collection would stall a frame to look through Kivy itself
        self.root.fbind("children", self._page_changed)
        with suppress(OSError), TemporaryDirectory() as folder:
            bird(128).save(f"{folder}/icon.png")
            Window.set_icon(f"{folder}/icon.png")

    def _page_changed(self, shell: Shell, _children: object) -> None:
        if isinstance(shell.page, Table) != self._at_table:
            self._at_table = not self._at_table
            (gc_tuning.play_begins if self._at_table else gc_tuning.play_ends)()

    def load_kv(self, filename: str | None = None) -> bool:
        """Loads nothing, since there is no kv file."""
        return False

    def open_settings(self, *_arguments: object) -> None:
        """Does nothing, or F1 would open Kivy's own settings."""

    def on_pause(self) -> bool:
        self.root.platform.suspend()
        return True

    def on_resume(self) -> None:
        self.root.platform.wake()

    def on_stop(self) -> None:
        self.root.close()
