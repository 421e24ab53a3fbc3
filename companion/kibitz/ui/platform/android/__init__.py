"""Android, through pyjnius. Nothing here can be imported anywhere else."""

from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakSet

from jnius import autoclass

from kibitz.i18n import _
from kibitz.presenter.host import CameraChoice
from kibitz.ui.platform.android import screen
from kibitz.ui.platform.android.camera import AWAY, TITLES, Cameras
from kibitz.ui.platform.android.documents import Documents
from kibitz.ui.platform.android.speech import Speech
from kibitz.ui.platform.base import Battery, Platform
from kibitz_vision.errors import VisionError

if TYPE_CHECKING:
    from PIL.Image import Image

    from kibitz_vision.sources import LiveSource, Source

Environment = autoclass("android.os.Environment")
IntentFilter = autoclass("android.content.IntentFilter")
Version = autoclass("android.os.Build$VERSION")
ANDROID_11, ANDROID_15 = 30, 35


class Android(Platform):
    """Android's `Platform`.

    Make it on the screen's thread: no other can look up the app's own Java classes.
    """

    def __init__(self) -> None:
        self._activity = autoclass("org.kivy.android.PythonActivity").mActivity
        self._cameras = Cameras(self._activity)
        self._speech = Speech(self._activity)
        self._safe_area = screen.SafeArea(self._activity) if Version.SDK_INT >= ANDROID_15 else None
        self._streams: WeakSet[LiveSource] = WeakSet()
        self._away = False
        self.picker = Documents(self._activity)

    def speak(self, text: str) -> bool:
        return self._speech.say(text)

    def hush(self) -> None:
        self._speech.stop()

    def system_language(self) -> str:
        own = autoclass("java.util.Locale").getDefault()
        return "_".join(filter(None, (own.getLanguage(), own.getCountry())))

    def draw_emoji(self, text: str, height: int) -> "Image | None":
        return screen.draw_emoji(text, height)

    def keep_awake(self, awake: bool) -> None:
        from kivy.core.window import Window

        Window.allow_screensaver = not awake  # SDL sets FLAG_KEEP_SCREEN_ON, which needs no permission

    def battery(self) -> Battery | None:
        # With no receiver, this only fetches the latest broadcast.
        news = self._activity.registerReceiver(None, IntentFilter("android.intent.action.BATTERY_CHANGED"))
        if news is None or not news.getBooleanExtra("present", True):
            return None
        level, scale = news.getIntExtra("level", -1), news.getIntExtra("scale", -1)
        if level < 0 or scale <= 0:
            return None
        return Battery(round(100 * level / scale), news.getIntExtra("plugged", 0) != 0)

    def cameras(self) -> list[CameraChoice]:
        found = self._cameras.lenses()
        return [CameraChoice(side, _(title)) for side, title in TITLES.items() if side in found]

    def open_camera(self, source: str) -> "Source":
        from kibitz_vision.sources import LiveSource

        if source in TITLES:
            return self._cameras.open(source)
        if self._away:
            raise VisionError(_(AWAY))
        opened = super().open_camera(source)
        if isinstance(opened, LiveSource):
            self._streams.add(opened)
            if self._away:  # since it began to connect
                opened.suspend(_(AWAY))
        return opened

    def addresses(self) -> list[tuple[str, str]]:
        interfaces = autoclass("java.net.NetworkInterface").getNetworkInterfaces()
        found = []
        while interfaces is not None and interfaces.hasMoreElements():
            interface = interfaces.nextElement()
            addresses = interface.getInetAddresses()
            while addresses.hasMoreElements():
                found.append((interface.getName(), addresses.nextElement().getHostAddress()))
        return [(name, address) for name, address in found if ":" not in address]

    def export_folder(self) -> Path:
        """Somewhere that a file manager can see, and that needs no permission."""
        if Version.SDK_INT >= ANDROID_11:
            documents = Environment.getExternalStoragePublicDirectory("Documents")
            return Path(documents.getAbsolutePath(), "Kibitz")
        own = self._activity.getExternalFilesDir(None)
        return super().export_folder() if own is None else Path(own.getAbsolutePath())

    def suspend(self) -> None:
        super().suspend()
        self._away = True
        self._cameras.suspend()
        for stream in list(self._streams):
            stream.suspend(_(AWAY))

    def wake(self) -> None:
        self._away = False
        self._cameras.wake()
        for stream in list(self._streams):
            stream.resume()
