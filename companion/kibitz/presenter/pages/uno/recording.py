"""Recording a round, and what becomes of the recordings."""

import zipfile
from functools import partial
from pathlib import Path

from kibitz.i18n import _
from kibitz.presenter.pages.asking import Choices, Message, nothing
from kibitz.presenter.pages.files import save_file
from kibitz.presenter.pages.kit import icon_button, note, primary, row, sheet, tile
from kibitz.presenter.pages.navigator import Navigator, Page, Window
from kibitz.presenter.pages.parts import Button, PageView, Part, Row
from kibitz.presenter.pages.table.page import GamePage
from kibitz.session.recording import RoundRecording, recordings
from kibitz.storage.own_files import delete_recording


class Recorder:
    """One table's recording, if any. The table is built again whenever it starts or stops."""

    def __init__(self, table: GamePage) -> None:
        self._table, self._nav = table, table.nav
        self._recording: RoundRecording | None = None

    def tiles(self, window: Window) -> list[Part]:
        snapshot, nav = self._table.snapshot, self._nav
        tiles: list[Part] = []
        if self._recording:
            tiles.append(tile(_("Stop recording"), "", self._stop_by_tap, "pause"))
        elif snapshot.watching and snapshot.kept:
            why = _("To show what Kibitz gets wrong at your table.")
            tiles.append(tile(_("Record this round"), why, self._ask, "dot"))
        if recordings():
            tiles.append(tile(_("Recordings"), "", lambda: nav.open(Recordings(nav, window)), "export"))
        return tiles

    def badge(self) -> Button | None:
        """Returns a bar that nobody at the table can miss; None while nothing is recorded."""
        stop = Button(_("Recording. Tap to stop."), self._stop_by_tap, "dot", "danger", id="Recording")
        return stop if self._recording else None

    def review(self) -> None:
        """Stops the recording if its round has ended."""
        if self._recording and self._recording.is_over(self._table.snapshot.state):
            self._finish()

    def stop(self) -> None:
        recording, self._recording = self._recording, None
        if recording:
            saved = _("The recording is saved. Find it under the camera’s badge.")
            self._nav.when(
                recording.stop(self._table.snapshot.replay), lambda _folder: self._nav.toast(saved)
            )

    def _finish(self) -> None:
        if self._recording:
            self.stop()
            self._table.rebuild()

    def _stop_by_tap(self) -> None:
        self._nav.dismiss_all()
        self._finish()

    def _ask(self) -> None:
        text = _(
            "This keeps the camera’s whole picture until the round is scored, with any people "
            "and cards in it. There is no sound. It stays on this device unless you save a copy."
        )
        choices: Choices = [(_("Never mind"), nothing), (_("Start recording"), self._start)]
        self._nav.open(Message(self._nav, _("Record this round"), text, choices))

    def _start(self) -> None:
        nav = self._nav
        full = partial(nav.later, lambda _nothing: self._finish(), None)
        self._recording = RoundRecording(nav.session, self._table.snapshot.state, full)
        nav.dismiss_all()
        self._table.rebuild()


def _pack(folder: Path, target: Path) -> None:
    with zipfile.ZipFile(target, "w") as archive:
        for file in sorted(folder.glob("[!.]*")):
            archive.write(file, f"{folder.name}/{file.name}")


class Recordings(Page):
    def __init__(self, nav: Navigator, window: Window) -> None:
        super().__init__(nav)
        self._window = window

    def describe(self) -> PageView:
        lines = [self._line(folder) for folder in recordings()]
        hint = note(_("Tap one to save a copy.") if lines else _("There are no recordings."))
        return sheet(_("Recordings"), hint, *lines, foot=[primary(_("Done"), self.close)])

    def _line(self, folder: Path) -> Row:
        save = partial(
            save_file, self.nav, self._window, f"kibitz-round {folder.name}.zip", partial(_pack, folder)
        )
        delete = icon_button(
            _("Delete"), "bin", partial(self._ask_to_delete, folder), f"Delete {folder.name}"
        )
        return row(tile(folder.name, "", save, "export"), delete)

    def _ask_to_delete(self, folder: Path) -> None:
        delete = partial(
            self.nav.run_in_background, partial(delete_recording, folder), lambda _nothing: self.rebuild()
        )
        choices: Choices = [(_("Delete"), delete), (_("Keep it"), nothing)]
        self.nav.open(Message(self.nav, _("Delete this recording?"), folder.name, choices))
