"""Recording a round, and what becomes of the recordings."""

import zipfile
from functools import partial
from pathlib import Path
from typing import Any

from kibitz.i18n import _
from kibitz.presenter.pages import kit
from kibitz.presenter.pages.asking import Choices, Message, nothing
from kibitz.presenter.pages.parts import Part
from kibitz.session.recording import RoundRecording, recordings
from kibitz.storage.own_files import delete_recording
from kibitz.ui import theme
from kibitz.ui.files import save_file
from kibitz.ui.kit.buttons import Tap, icon_button, primary, tile
from kibitz.ui.kit.layout import hugging, row, sized
from kibitz.ui.kit.paint import icon
from kibitz.ui.kit.text import Text, paragraph
from kibitz.ui.pages import Sheet
from kibitz.ui.table.page import TableScreen


class Recorder:
    """One table's recording, if any. The table is built again whenever it starts or stops."""

    def __init__(self, table: TableScreen) -> None:
        self._table, self._shell = table, table.shell
        self._recording: RoundRecording | None = None

    def tiles(self) -> list[Part]:
        snapshot, shell = self._table.snapshot, self._shell
        tiles: list[Part] = []
        if self._recording:
            tiles.append(kit.tile(_("Stop recording"), "", self._stop_by_tap, "pause"))
        elif snapshot.watching and snapshot.kept:
            why = _("To show what Kibitz gets wrong at your table.")
            tiles.append(kit.tile(_("Record this round"), why, self._ask, "dot"))
        if recordings():
            tiles.append(kit.tile(_("Recordings"), "", lambda: shell.open(Recordings(shell)), "export"))
        return tiles

    def badge(self) -> Any:
        """A bar that nobody at the table can miss; None while nothing is recorded."""
        if self._recording is None:
            return None
        words = Text(_("Recording. Tap to stop."), 17, bold=True)
        bar = Tap("Recording", self._stop_by_tap, icon("dot", 20), words, colour=theme.DANGER, pad=(12, 2))
        return sized(bar, height=48)

    def review(self) -> None:
        """Stops the recording if its round has ended."""
        if self._recording and self._recording.is_over(self._table.snapshot.state):
            self._finish()

    def stop(self) -> None:
        recording, self._recording = self._recording, None
        if recording:
            saved = _("The recording is saved. Find it under the camera’s badge.")
            self._shell.when(
                recording.stop(self._table.snapshot.replay), lambda _folder: self._shell.toast(saved)
            )

    def _finish(self) -> None:
        if self._recording:
            self.stop()
            self._table.rebuild()

    def _stop_by_tap(self) -> None:
        self._shell.dismiss_all()
        self._finish()

    def _ask(self) -> None:
        text = _(
            "This keeps the camera’s whole picture until the round is scored, with any people "
            "and cards in it. There is no sound. It stays on this device unless you save a copy."
        )
        choices: Choices = [(_("Never mind"), nothing), (_("Start recording"), self._start)]
        self._shell.open(Message(self._shell, _("Record this round"), text, choices))

    def _start(self) -> None:
        shell = self._shell
        full = partial(shell.later, lambda _nothing: self._finish(), None)
        self._recording = RoundRecording(shell.session, self._table.snapshot.state, full)
        shell.dismiss_all()
        self._table.rebuild()


def _pack(folder: Path, target: Path) -> None:
    with zipfile.ZipFile(target, "w") as archive:
        for file in sorted(folder.glob("[!.]*")):
            archive.write(file, f"{folder.name}/{file.name}")


class Recordings(Sheet):
    def build(self) -> Any:
        lines = [self._line(folder) for folder in recordings()]
        hint = paragraph(_("Tap one to save a copy.") if lines else _("There are no recordings."), 16)
        return self.panel(_("Recordings"), hint, *lines, foot=primary(_("Done"), self.close))

    def _line(self, folder: Path) -> Any:
        save = partial(save_file, self.shell, f"kibitz-round {folder.name}.zip", partial(_pack, folder))
        delete = icon_button(
            f"Delete {folder.name}", "bin", partial(self._ask_to_delete, folder), theme.RAISED
        )
        return hugging(row(tile(folder.name, "", save, "export"), delete, gap=8))

    def _ask_to_delete(self, folder: Path) -> None:
        delete = partial(
            self.shell.run_in_background, partial(delete_recording, folder), lambda _nothing: self.rebuild()
        )
        choices: Choices = [(_("Delete"), delete), (_("Keep it"), nothing)]
        self.shell.open(Message(self.shell, _("Delete this recording?"), folder.name, choices))
