"""Sets Kivy up, which must be done before it is imported, and opens the window."""

import logging
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from kibitz import i18n
from kibitz.errors import KibitzError
from kibitz.failures import log_failures
from kibitz.web.address import ListenAddress
from kibitz_vision.i18n import translate_with

if TYPE_CHECKING:
    from kibitz.ui.app import KibitzApp

NO_SCREEN = "cannot open a window: there is no display with OpenGL here (`kibitz watch` needs none)"


def configure_kivy(fullscreen: bool = False) -> None:
    # Kivy would read our arguments, take over stderr, and keep files of its own in the user's home.
    os.environ.setdefault("KIVY_NO_ARGS", "1")
    os.environ.setdefault("KIVY_LOG_MODE", "PYTHON")
    os.environ.setdefault("KIVY_NO_CONFIG", "1")
    os.environ.setdefault("KIVY_NO_FILELOG", "1")
    os.environ.setdefault("KIVY_WINDOW", "sdl2")
    logging.getLogger("kivy").addHandler(logging.NullHandler())
    from kivy.config import Config
    from kivy.utils import platform

    Config.set("kivy", "exit_on_escape", "0")
    Config.set("graphics", "multisamples", "0")  # the art is already smooth
    if platform == "android":  # it sizes the window itself, and with a mouse every tap would count twice
        return
    for section, key, value in (
        ("graphics", "width", "1280"),
        ("graphics", "height", "800"),
        ("graphics", "minimum_width", "412"),
        ("graphics", "minimum_height", "600"),
        ("graphics", "fullscreen", "auto" if fullscreen else "0"),
        ("input", "mouse", "mouse,disable_multitouch"),
    ):
        Config.set(section, key, value)
    # On Linux these would report each touch a second time, and a laptop's touchpad as a screen.
    Config.remove_option("input", "%(name)s")


def _open_window(fullscreen: bool) -> None:
    wanted = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "ANDROID_ARGUMENT")
    if sys.platform == "linux" and not any(map(os.environ.get, wanted)):
        raise KibitzError(NO_SCREEN)  # SDL would quietly draw to no screen at all
    if sys.platform == "linux" and "ANDROID_ARGUMENT" not in os.environ and not Path("/dev/snd").exists():
        os.environ.setdefault("SDL_AUDIODRIVER", "pipewire,pulseaudio,dummy")  # ALSA would complain at length
    log_failures()
    translate_with(i18n._)
    configure_kivy(fullscreen)
    from kivy.core.window import Window

    if Window is None:
        raise KibitzError(NO_SCREEN)


def _run(app: "KibitzApp") -> None:
    try:
        app.run()
    finally:
        if app.root is not None:
            app.root.close()  # after Ctrl-C too, so that the camera is let go


def launch(demo: bool = False, fullscreen: bool = False, share: ListenAddress | None = None) -> None:
    _open_window(fullscreen)
    from kibitz.ui.app import KibitzApp

    _run(KibitzApp(demo, share))


def play_demo_through(fullscreen: bool = False, share: ListenAddress | None = None) -> str:
    """Shows the demo to the end of its film, and gives the winner's name."""
    _open_window(fullscreen)
    from kibitz.ui.unattended import UnattendedDemo

    app = UnattendedDemo(share)
    _run(app)
    if app.winner is None:
        raise KibitzError("the demo was closed before its end")
    return app.winner
