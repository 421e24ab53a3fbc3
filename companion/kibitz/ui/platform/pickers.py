"""The system's own dialogs for opening and saving a file."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from platformdirs import user_documents_path

from kibitz.errors import KibitzError
from kibitz.files import drafted
from kibitz.i18n import _
from kibitz.presenter.pages.navigator import Picker
from kibitz.ui.platform.programs import NO_WINDOW, system_environment

_WINDOWS = (
    "Add-Type -AssemblyName System.Windows.Forms;"
    "[Console]::OutputEncoding = [Text.UTF8Encoding]::new($false);"
    "$dialog = New-Object System.Windows.Forms.{}; $dialog.FileName = $env:KIBITZ_FILE;"
    "$owner = New-Object System.Windows.Forms.Form -Property @{{TopMost = $true}};"
    "if ($dialog.ShowDialog($owner) -eq 'OK') {{ [Console]::Write($dialog.FileName) }}"
)
_POWERSHELL = ["powershell", "-NoProfile", "-STA", "-Command"]
_MAC_SAVE = "POSIX path of (choose file name default name (item 1 of argv))"
# Each pair opens and saves, and prints the path chosen. A file's name is never part of a script.
DIALOGS = {
    "darwin": [
        (
            ["osascript", "-e", "POSIX path of (choose file)"],
            ["osascript", "-e", "on run argv", "-e", _MAC_SAVE, "-e", "end run", "NAME"],
        )
    ],
    "win32": [
        ([*_POWERSHELL, _WINDOWS.format("OpenFileDialog")], [*_POWERSHELL, _WINDOWS.format("SaveFileDialog")])
    ],
    "linux": [
        (
            ["zenity", "--file-selection"],
            ["zenity", "--file-selection", "--save", "--confirm-overwrite", "--filename", "PATH"],
        ),
        (["kdialog", "--getopenfilename"], ["kdialog", "--getsavefilename", "PATH"]),
    ],
}
CANCELLED = 1


class DesktopPicker:
    """Runs the dialog as a program of its own, since no other toolkit can share a process with SDL."""

    def __init__(self, opening: list[str], saving: list[str]) -> None:
        self._opening, self._saving = opening, saving

    def open(self) -> Path | None:
        return _ask(self._opening)

    def save(self, file: Path) -> str | None:
        fillings = {"NAME": file.name, "PATH": str(user_documents_path() / file.name)}
        target = _ask([fillings.get(word, word) for word in self._saving], file.name)
        if target is None:
            return None
        # The dialog has asked before replacing a file, which must still outlive a failed copy.
        with drafted(target) as draft:
            shutil.copyfile(file, draft)
        return str(target)


def _ask(command: list[str], name: str = "") -> Path | None:
    answer = subprocess.run(
        command,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        env={**system_environment(), "KIBITZ_FILE": name},
        creationflags=NO_WINDOW,
    )
    if answer.returncode not in (0, CANCELLED):
        raise KibitzError(_("the file picker ({program}) failed").format(program=command[0]))
    chosen = os.fsdecode(answer.stdout).rstrip("\r\n")
    return Path(chosen) if chosen and not answer.returncode else None


def desktop_picker() -> Picker | None:
    """This desktop's file dialogs; None on Linux with neither zenity nor kdialog."""
    installed = (pair for pair in DIALOGS.get(sys.platform, []) if shutil.which(pair[0][0]))
    return next((DesktopPicker(*pair) for pair in installed), None)
