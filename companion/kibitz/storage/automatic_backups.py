"""Automatic backups of the database."""

import logging
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing
from datetime import date
from pathlib import Path
from threading import Thread

from kibitz.errors import KibitzError
from kibitz.files import drafted
from kibitz.home import keep_private
from kibitz.i18n import _
from kibitz.storage import checksums, database
from kibitz.storage.database import backup_folder, backup_number, backups_of
from kibitz.storage.errors import damaged, explained
from kibitz.storage.salvage import salvage

DAYS_KEPT = 5
INTERVAL = 600.0
"""Seconds of play between backups."""


class AutomaticBackups:
    """Backs a file up on a thread of its own, so that play never waits. One thread may call it."""

    def __init__(self, path: Path, on_failure: Callable[[KibitzError], object]) -> None:
        """`on_failure` is called on any thread, with an error that has been logged already."""
        self._path, self._on_failure = path, on_failure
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

    def make_now(self) -> Path | None:
        """Returns a new backup, or None if it failed."""
        if self._thread:
            self._thread.join()
        self._behind = False
        return self._back_up()

    def _back_up(self) -> Path | None:
        try:
            return back_up(self._path)
        except KibitzError as error:  # the games themselves are saved, so play goes on
            message = _("the automatic backup failed: {reason}").format(reason=error)
            logging.getLogger(__name__).warning("kibitz: %s", message)
            self._on_failure(KibitzError(message))
            return None


def back_up(path: Path) -> Path:
    """Writes today's backup, deletes the oldest, and returns the new one.

    A damaged game's good copy is carried forward.
    """
    today = backup_folder(path) / f"{path.stem}-{date.today()}{path.suffix}"
    with explained(today):
        today.parent.mkdir(exist_ok=True)
        earlier = backups_of(path)
        with drafted(today) as draft, closing(database.open_unchecked(draft)) as copy:
            copy.execute("PRAGMA journal_mode = OFF")
            with closing(database.open_unchecked(path, read_only=True)) as db:
                db.backup(copy)
            if not checksums.file_is_sound(copy):
                mended, report = salvage(draft, earlier)
                with closing(mended):
                    if not report.readable:
                        raise damaged(path)
                    mended.backup(copy)
            _number(copy, 1 + max(map(backup_number, earlier), default=0))
        keep_private(today)
        older = [backup for backup in earlier if backup != today]
        outdated = older[DAYS_KEPT - 1 :]
        if sum(map(bool, map(backup_number, older))) >= DAYS_KEPT - 1:  # all that stay are in today's format
            outdated += database.old_formats_of(path)
        for old in outdated:
            old.unlink(missing_ok=True)
    return today


def _number(copy: sqlite3.Connection, number: int) -> None:
    checksums.maintain(copy, [database.BACKUP_NUMBER])
    with copy:
        copy.execute("DELETE FROM backup_number")
        copy.execute("INSERT INTO backup_number VALUES (?)", (number,))
