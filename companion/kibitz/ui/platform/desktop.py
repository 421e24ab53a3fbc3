"""Linux, Windows and macOS."""

import ctypes
import locale
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import ifaddr
from platformdirs import user_documents_path

from kibitz.i18n import _, language
from kibitz.presenter.host import CameraChoice
from kibitz.ui.platform import programs, voices
from kibitz.ui.platform.base import Battery, Platform
from kibitz.ui.platform.pickers import desktop_picker


class Desktop(Platform):
    def __init__(self) -> None:
        listing = {"darwin": voices.mac_voices, "win32": voices.windows_voices}.get(sys.platform)
        # Listing them takes a second, which the first screen must not wait for.
        self._voices = ThreadPoolExecutor(1, "voices").submit(listing) if listing else None
        self._speaking: subprocess.Popen[bytes] | None = None
        self.picker = desktop_picker()

    def speak(self, text: str) -> bool:
        self.hush()
        voice = self._voice()
        if voice is None:
            return False
        try:
            self._speaking = subprocess.Popen(
                voice.command,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env=programs.system_environment(),
                creationflags=programs.NO_WINDOW,
            )
            assert self._speaking.stdin is not None
            with self._speaking.stdin as pipe:
                # Short enough never to block.
                pipe.write(voices.speakable(text)[:1000].encode(errors="ignore"))
        except OSError:
            return False
        return True

    def _voice(self) -> voices.SystemVoice | None:
        if self._voices is None:
            return voices.linux_voice(language())
        return voices.choose(self._voices.result(), language())

    def system_language(self) -> str:
        if sys.platform == "win32":
            return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
        if sys.platform == "darwin":  # an app started from the Finder has no LANG
            chosen = programs.output_of("defaults", "read", "-g", "AppleLanguages")
        else:
            variables = "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"
            chosen = next(filter(None, map(os.environ.get, variables)), "")
        first = re.search(r"(?<![\w.])[a-z]{2,3}(?![a-z])([_-][A-Z]{2})?", chosen)
        return first[0].replace("-", "_") if first else ""

    def hush(self) -> None:
        if self._speaking is not None:
            self._speaking.kill()
            self._speaking.wait()
            self._speaking = None

    def keep_awake(self, awake: bool) -> None:
        from kivy.core.window import Window

        Window.allow_screensaver = not awake

    def battery(self) -> Battery | None:
        with suppress(OSError, ValueError, subprocess.SubprocessError):
            return {"win32": _windows_battery, "darwin": _mac_battery}.get(sys.platform, linux_battery)()
        return None

    def cameras(self) -> list[CameraChoice]:
        return {"linux": linux_cameras, "darwin": _mac_cameras}.get(sys.platform, _numbered_cameras)()

    def addresses(self) -> list[tuple[str, str]]:
        return [
            (adapter.nice_name, address.ip)
            for adapter in ifaddr.get_adapters()
            for address in adapter.ips
            if isinstance(address.ip, str)
        ]

    def export_folder(self) -> Path:
        return super().export_folder() if os.environ.get("KIBITZ_HOME") else user_documents_path() / "Kibitz"


def linux_battery(supplies: Path = Path("/sys/class/power_supply")) -> Battery | None:
    for supply in sorted(supplies.glob("BAT*")):
        charging = (supply / "status").read_text().strip() != "Discharging"
        return Battery(int((supply / "capacity").read_text()), charging)
    return None


def _mac_battery() -> Battery | None:
    report = programs.output_of("pmset", "-g", "batt")
    found = re.search(r"(\d+)%", report)
    return Battery(int(found[1]), "AC Power" in report) if found else None


def _windows_battery() -> Battery | None:
    status = (ctypes.c_ubyte * 12)()  # SYSTEM_POWER_STATUS starts: on mains, flags, percent (255 for unknown)
    if sys.platform == "win32":
        ctypes.windll.kernel32.GetSystemPowerStatus(status)
    return Battery(status[2], status[0] == 1) if 0 < status[2] <= 100 else None


def linux_cameras(devices: Path = Path("/sys/class/video4linux")) -> list[CameraChoice]:
    found = []
    for device in devices.glob("video*"):
        with suppress(OSError):
            if (device / "index").read_text().strip() == "0":  # a webcam's further nodes carry no picture
                title = (device / "name").read_text(errors="replace").partition(":")[0].strip()
                found.append(CameraChoice(device.name.removeprefix("video"), title))
    return sorted(found, key=lambda camera: camera.source.zfill(3))


def _mac_cameras() -> list[CameraChoice]:
    """The cameras that macOS lists. None can be opened to find out until permission is given."""
    report = programs.output_of("system_profiler", "-json", "SPCameraDataType")
    return [_numbered(number) for number in range(report.count('"spcamera_unique-id"'))]


def _numbered(number: int) -> CameraChoice:
    return CameraChoice(str(number), _("Camera {number}").format(number=number + 1))


def _numbered_cameras() -> list[CameraChoice]:
    """The cameras found by opening each number in turn, since OpenCV cannot list them."""
    import cv2

    found = []
    for number in range(4):
        capture = cv2.VideoCapture(number)
        opened = capture.isOpened()
        capture.release()
        if not opened:
            break
        found.append(_numbered(number))
    return found
