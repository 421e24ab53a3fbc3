"""Linux, Windows and macOS."""

import ctypes
import os
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import ifaddr
from platformdirs import user_documents_path

from kibitz.ui.platform.base import Battery, CameraChoice, Platform

WINDOWS_VOICE = (
    "Add-Type -AssemblyName System.Speech;"
    "$text = (New-Object IO.StreamReader([Console]::OpenStandardInput(), [Text.Encoding]::UTF8)).ReadToEnd();"
    "(New-Object System.Speech.Synthesis.SpeechSynthesizer).Speak($text)"
)
# Each reads its text from standard input, so that no name is ever part of a command.
VOICES = {
    "darwin": [["say"]],
    "win32": [["powershell", "-NoProfile", "-NonInteractive", "-Command", WINDOWS_VOICE]],
    "linux": [
        ["espeak-ng", "-b", "1", "-s", "160", "--stdin"],
        ["espeak", "-b", "1", "-s", "160", "--stdin"],
        ["spd-say", "--pipe-mode"],
    ],
}


def speakable(text: str) -> str:
    """Without the brackets and control codes that voices take for commands."""
    return " ".join(re.sub(r"[\[\]<>\\\x00-\x1f]", " ", text).split()).lstrip("!")


class Desktop(Platform):
    def __init__(self) -> None:
        self._voice = next((voice for voice in VOICES.get(sys.platform, []) if shutil.which(voice[0])), None)
        self._speaking: subprocess.Popen[bytes] | None = None

    def speak(self, text: str) -> bool:
        self.hush()
        if self._voice is None:
            return False
        try:
            self._speaking = subprocess.Popen(
                self._voice,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
            assert self._speaking.stdin is not None
            with self._speaking.stdin as pipe:
                pipe.write(speakable(text)[:1000].encode(errors="ignore"))  # short enough never to block
        except OSError:
            return False
        return True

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
        return linux_cameras() if sys.platform == "linux" else _numbered_cameras()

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
    report = subprocess.run(["pmset", "-g", "batt"], capture_output=True, text=True, timeout=3).stdout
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


def _numbered_cameras() -> list[CameraChoice]:
    """OpenCV cannot list cameras, so they are opened in turn until one is missing."""
    import cv2

    found = []
    for number in range(4):
        capture = cv2.VideoCapture(number)
        opened = capture.isOpened()
        capture.release()
        if not opened:
            break
        found.append(CameraChoice(str(number), f"Camera {number + 1}"))
    return found
