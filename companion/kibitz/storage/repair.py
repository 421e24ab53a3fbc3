"""The ways out of a damaged database."""

import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path

from kibitz.files import drafted
from kibitz.home import keep_private
from kibitz.i18n import _, listed, ngettext
from kibitz.storage import checksums, database
from kibitz.storage.database import backup_folder, backups_of
from kibitz.storage.errors import DamagedError, explained
from kibitz.storage.salvage import SalvageReport, salvage


def needs_repair(path: Path) -> bool:
    """Whether anything in the file is damaged. It reads every row."""
    with explained(path):
        if not path.exists() and not backups_of(path):
            return False
        with suppress(DamagedError), closing(database.connect(path)) as db:
            return not checksums.file_is_sound(db)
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
                keep_private(aside)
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
