"""Automatic backups of the database."""

import logging
import shutil
import time
from contextlib import closing
from datetime import date
from pathlib import Path
from threading import Thread

from kibitz.errors import KibitzError
from kibitz.files import drafted
from kibitz.storage import checksums, database
from kibitz.storage.database import backup_folder, backups_of
from kibitz.storage.errors import damaged, explained
from kibitz.storage.salvage import salvage

DAYS_KEPT = 5
INTERVAL = 600.0
"""Seconds of play between backups."""


class AutomaticBackups:
    """Backs a file up on a thread of its own, so that play never waits. One thread may call it."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._thread: Thread | None = None
        with explained(path):
            self._last = max((backup.stat().st_mtime for backup in backups_of(path)), default=0.0)
        self._behind = not self._last

    def changed(self, urgent: bool = False) -> None:
        """Notes a commit, and starts a backup if it is urgent or one is due."""
        self._behind = True
        busy = self._thread is not None and self._thread.is_alive()
        if not busy and (urgent or abs(time.time() - self._last) > INTERVAL):
            self._behind, self._last = False, time.time()
            self._thread = Thread(target=self._back_up, name="backup")
            self._thread.start()

    def finish(self) -> None:
        """Returns once the last commit is in a backup."""
        if self._thread:
            self._thread.join()
        if self._behind:
            self._behind = False
            self._back_up()

    def _back_up(self) -> None:
        try:
            back_up(self._path)
        except KibitzError as error:  # the games themselves are saved, so play goes on
            logging.getLogger(__name__).warning("no backup was made: %s", error)


def back_up(path: Path) -> None:
    """Writes today's backup and deletes the oldest. A damaged game's good copy is carried forward."""
    today = backup_folder(path) / f"{path.stem}-{date.today()}{path.suffix}"
    with explained(today):
        today.parent.mkdir(exist_ok=True)
        with drafted(today) as draft, closing(database.open_unchecked(draft)) as copy:
            copy.execute("PRAGMA journal_mode = OFF")
            with closing(database.open_unchecked(path, read_only=True)) as db:
                db.backup(copy)
            if not checksums.file_is_sound(copy):
                mended, report = salvage(draft, backups_of(path))
                with closing(mended):
                    if not report.readable:
                        raise damaged(path)
                    mended.backup(copy)
        for old in [backup for backup in backups_of(path) if backup != today][DAYS_KEPT - 1 :]:
            old.unlink(missing_ok=True)


def erase_backups(path: Path) -> None:
    """Deletes every copy that Kibitz has made of the file: backups, old formats and damaged ones."""
    with explained(path):
        for copy in (
            *path.parent.glob(f"{path.stem}-damaged-*"),
            *path.parent.glob(backup_folder(path).name),
        ):
            if copy.is_dir():
                shutil.rmtree(copy)
            else:
                copy.unlink()
