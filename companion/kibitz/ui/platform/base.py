"""What the app asks of a device. The defaults suit one that offers nothing."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from kibitz.home import data_folder
from kibitz.presenter.host import CameraChoice
from kibitz.presenter.pages.navigator import Picker
from kibitz.session.camera import open_camera

if TYPE_CHECKING:
    from PIL.Image import Image

    from kibitz_vision.sources import Source


@dataclass(frozen=True, slots=True)
class Battery:
    percent: int
    charging: bool


class Platform:
    """What the app needs of the device that it runs on.

    `cameras`, `open_camera` and `battery` are called off the screen's thread, and only they may wait.
    """

    picker: Picker | None = None
    """The system's dialogs for opening and saving a file, where it has any."""

    def speak(self, text: str) -> bool:
        """Starts saying plain text, in place of anything still being said.

        False where there is no voice for the app's language.
        """
        return False

    def hush(self) -> None:
        """Stops speaking."""

    def system_language(self) -> str:
        """The device's own language, such as `pt_BR` or `de`; empty if it does not say."""
        return ""

    def draw_emoji(self, text: str, height: int) -> "Image | None":
        """Emoji that the device's fonts cannot give Pillow, as a picture; None to leave them to the fonts."""
        return None

    def keep_awake(self, awake: bool) -> None:
        """Keeps the screen on, or lets it sleep again."""

    def battery(self) -> Battery | None:
        return None

    def cameras(self) -> list[CameraChoice]:
        return []

    def open_camera(self, source: str) -> "Source":
        """Opens a camera.

        Raises `VisionError`, whose message is shown; it is then tried again every second.
        """
        return open_camera(source)

    def addresses(self) -> list[tuple[str, str]]:
        """Each network interface's name with an IPv4 address that it has."""
        return []

    def export_folder(self) -> Path:
        return data_folder() / "exports"

    def suspend(self) -> None:
        """Called when the app goes to the background."""
        self.hush()

    def wake(self) -> None:
        """Called when the app is in front again."""
