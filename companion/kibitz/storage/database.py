"""Opens the SQLite file: makes it, or checks and migrates it."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from kibitz.files import drafted
from kibitz.home import data_folder, keep_private, make_folder
from kibitz.i18n import _
from kibitz.storage import checksums, schema
from kibitz.storage.errors import DamagedError, NewerFormatError, StorageError, damaged, explained

BACKUP_NUMBER = checksums.SqlTable("backup_number", ("number",))


def default_path() -> Path:
    return data_folder() / "games.sqlite"


def backup_folder(path: Path) -> Path:
    return path.with_name("backups")


def backups_of(path: Path) -> list[Path]:
    """Returns the automatic backups, newest first. The days in their names may come from a wrong clock."""
    found = backup_folder(path).glob(f"{path.stem}-????-??-??{path.suffix}")
    return sorted(found, key=lambda backup: (backup_number(backup), backup.name), reverse=True)


def backup_number(backup: Path) -> int:
    """Returns a backup's place in the order in which they were made; 0 if it is damaged or of format 2."""
    with suppress(StorageError), explained(backup), closing(open_unchecked(backup, read_only=True)) as db:
        if checksums.is_sound(db, [BACKUP_NUMBER], (checksums.NO_GAME, BACKUP_NUMBER.part)):
            return int(db.execute("SELECT ifnull(max(number), 0) FROM backup_number").fetchone()[0])
    return 0


def old_formats_of(path: Path) -> list[Path]:
    """Returns the copies that were kept before each migration."""
    return list(backup_folder(path).glob(f"{path.stem}-format-[0-9]{path.suffix}"))


def connect(path: Path | None) -> sqlite3.Connection:
    """Opens or makes the file. With no path, the games last only as long as the connection.

    Raises `DamagedError` unless everything but the games' logs is sound; a log is checked when it is read.
    """
    with explained(path):
        if path is not None:
            if not (path.exists() and path.stat().st_size) and backups_of(path):
                raise DamagedError(_("{path} is missing or empty").format(path=path))
            make_folder(path.parent)
        db = open_unchecked(path)
        try:
            if path is not None:
                keep_private(path)
            _prepare(db, path)
        except BaseException:
            db.close()
            raise
    return db


def open_unchecked(path: Path | None, *, read_only: bool = False) -> sqlite3.Connection:
    """A connection that has read nothing yet."""
    address = f"{path.absolute().as_uri()}?mode=ro" if path and read_only else path or ":memory:"
    db = sqlite3.connect(address, timeout=3, uri=read_only)
    checksums.register(db)
    db.execute("PRAGMA temp_store = MEMORY")  # Android has no folder for temporary files
    return db


def copy_to(db: sqlite3.Connection, path: Path) -> None:
    """Writes the database, as of one moment, to a file of its own."""
    with drafted(path) as draft, closing(open_unchecked(draft)) as copy:
        copy.execute("PRAGMA journal_mode = OFF")
        db.backup(copy)
    keep_private(path)


def _prepare(db: sqlite3.Connection, path: Path | None) -> None:
    version = _checked_version(db, path)
    # EXTRA also syncs the folder, without which a flat battery could roll the last commit back.
    db.execute("PRAGMA synchronous = EXTRA")
    db.execute("PRAGMA fullfsync = ON")  # on macOS a plain sync stops at the drive's cache
    db.execute("PRAGMA foreign_keys = ON")
    db.execute("PRAGMA secure_delete = ON")
    if version < schema.VERSION:
        if path and version:
            _keep_old_format(db, path, version)
        schema.migrate(db)
    _check_summaries(db, path)
    checksums.maintain(db)


def _checked_version(db: sqlite3.Connection, path: Path | None) -> int:
    """Returns the format of a file that this release can open, or raises `StorageError`."""
    with db:
        db.execute("BEGIN")
        (owner,) = db.execute("PRAGMA application_id").fetchone()
        stated, actual = schema.version_of(db), schema.version_of_tables(db)
    if actual and owner != schema.APPLICATION_ID:
        message = _("{path} is damaged, or belongs to another program; it was left as it is")
        raise DamagedError(message.format(path=path))
    one_flipped_bit = ((stated ^ actual) & 0xFFFFFFFF).bit_count() == 1
    if stated > schema.VERSION and not one_flipped_bit:
        message = _("{path} was saved by a newer Kibitz (format {version}): update Kibitz to open it")
        raise NewerFormatError(message.format(path=path, version=stated))
    if stated != actual:
        raise damaged(path)
    return actual


def _check_summaries(db: sqlite3.Connection, path: Path | None) -> None:
    summaries = [table for table in checksums.tables(db) if table.part != checksums.LOG]
    if not (checksums.schema_is_sound(db) and checksums.all_sound(db, summaries)):
        raise damaged(path)


def _keep_old_format(db: sqlite3.Connection, path: Path, version: int) -> None:
    with db:
        db.execute("BEGIN")
        if schema.version_of(db) != version:  # another window has just migrated it
            return
        # A damaged file is left as it is. In format 1, migrating would give the damage a valid checksum.
        if version > 1:
            _check_summaries(db, path)
        elif not is_intact(db):
            raise damaged(path)
        backup_folder(path).mkdir(exist_ok=True)
        copy_to(db, backup_folder(path) / f"{path.stem}-format-{version}{path.suffix}")


def is_intact(db: sqlite3.Connection) -> bool:
    """Returns whether SQLite finds the file's structure sound, which is all that format 1 can be asked."""
    return bool(db.execute("PRAGMA integrity_check").fetchone() == ("ok",))
