"""Automatic backups of the database, and the ways out of a damaged one."""

import logging
import shutil
import sqlite3
import time
from contextlib import closing, suppress
from datetime import date, datetime
from pathlib import Path
from threading import Thread

from kibitz.errors import KibitzError
from kibitz.files import drafted
from kibitz.i18n import _, listed, ngettext
from kibitz.storage import checksums, database
from kibitz.storage.database import backup_folder, backups_of
from kibitz.storage.errors import DamagedError, damaged, explained
from kibitz.storage.salvage import SalvageReport, salvage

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
            if not _is_sound(copy):
                mended, report = salvage(draft, backups_of(path))
                with closing(mended):
                    if not report.readable:
                        raise damaged(path)
                    mended.backup(copy)
        for old in [backup for backup in backups_of(path) if backup != today][DAYS_KEPT - 1 :]:
            old.unlink(missing_ok=True)


def _is_sound(db: sqlite3.Connection) -> bool:
    with suppress(DamagedError), explained(None):
        return checksums.schema_is_sound(db) and checksums.all_sound(db, checksums.tables(db))
    return False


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


def needs_repair(path: Path) -> bool:
    """Whether anything in the file is damaged. It reads every row."""
    with explained(path):
        if not path.exists() and not backups_of(path):
            return False
        with suppress(DamagedError), closing(database.connect(path)) as db:
            return not _is_sound(db)
    return True


def plan_repair(path: Path) -> SalvageReport:
    """What `repair` would do. Changes nothing."""
    with explained(path):
        mended, report = _mend(path)
        mended.close()
    return report


def repair(path: Path) -> tuple[SalvageReport, Path | None]:
    """Replaces the file with all that is sound in it and its backups. Also gives where the old one is."""
    with explained(path):
        mended, report = _mend(path)
        with closing(mended):
            aside = _aside(path) if path.exists() else None
            if aside:
                with drafted(aside, replace=False) as draft:
                    shutil.copyfile(path, draft)
                _move_rollback_journal(path, aside)
            database.copy_to(mended, path)
    return report, aside


def _mend(path: Path) -> tuple[sqlite3.Connection, SalvageReport]:
    with suppress(DamagedError):  # a file that is only busy, or newer, must not be taken for unreadable
        database.connect(path).close()
    return salvage(path, backups_of(path))


def set_aside(path: Path) -> Path:
    """Renames a damaged file and its backups, so that a new one can start and these can still be rescued."""
    aside = _aside(path)
    with explained(path):
        if backup_folder(path).exists():
            backup_folder(path).rename(aside.with_name(f"{aside.stem}-backups"))
        if path.exists():
            path.rename(aside)
        _move_rollback_journal(path, aside)
    return aside


def _aside(path: Path) -> Path:
    return path.with_name(f"{path.stem}-damaged-{datetime.now():%Y%m%d-%H%M%S-%f}{path.suffix}")


def _move_rollback_journal(path: Path, aside: Path) -> None:
    with suppress(FileNotFoundError):
        Path(f"{path}-journal").rename(f"{aside}-journal")


def describe(report: SalvageReport) -> list[str]:
    """What a repair keeps, restores and cannot save, a sentence each."""
    lines = []
    if count := len(report.sound):
        lines.append(
            ngettext("{count} game is sound.", "{count} games are sound.", count).format(count=count)
        )
    for backup in dict.fromkeys(report.restored.values()):
        count = sum(source == backup for source in report.restored.values())
        line = ngettext(
            "{count} game comes back as it was in the backup of {day}.",
            "{count} games come back as they were in the backup of {day}.",
            count,
        )
        lines.append(line.format(count=count, day=backup.stem[-len("YYYY-MM-DD") :]))
    if games := report.scores_only:
        line = ngettext(
            "Game {numbers} keeps its scores, but no backup has its moves.",
            "Games {numbers} keep their scores, but no backup has their moves.",
            len(games),
        )
        lines.append(line.format(numbers=listed(map(str, games))))
    if games := report.lost:
        line = ngettext("Game {numbers} is in no backup.", "Games {numbers} are in no backup.", len(games))
        lines.append(line.format(numbers=listed(map(str, games))))
    if report.lost_tables:
        lines.append(_("The saved players or settings are in no backup."))
    if not report.readable:
        lines.append(_("Anything played since the last backup cannot be read."))
    return lines
