"""Opens the SQLite file: makes it, or checks and migrates it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from kibitz.files import drafted
from kibitz.home import data_folder
from kibitz.i18n import _
from kibitz.storage import checksums, schema
from kibitz.storage.errors import DamagedError, NewerFormatError, damaged, explained


def default_path() -> Path:
    return data_folder() / "games.sqlite"


def backup_folder(path: Path) -> Path:
    return path.with_name("backups")


def backups_of(path: Path) -> list[Path]:
    """The automatic backups, newest first. Each is named for its day."""
    return sorted(backup_folder(path).glob(f"{path.stem}-????-??-??{path.suffix}"), reverse=True)


def connect(path: Path | None) -> sqlite3.Connection:
    """Opens or makes the file. With no path, the games last only as long as the connection.

    Raises `DamagedError` unless everything but the games' logs is sound; a log is checked when it is read.
    """
    with explained(path):
        if path is not None:
            if not (path.exists() and path.stat().st_size) and backups_of(path):
                raise DamagedError(_("{path} is missing or empty").format(path=path))
            path.parent.mkdir(parents=True, exist_ok=True)
        db = open_unchecked(path)
        try:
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


def _prepare(db: sqlite3.Connection, path: Path | None) -> None:
    owner, version, tables = db.execute(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) "
        "FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if tables and owner != schema.APPLICATION_ID:
        message = _("{path} is damaged, or belongs to another program; it was left as it is")
        raise DamagedError(message.format(path=path))
    if version > schema.VERSION:
        message = _("{path} was saved by a newer Kibitz (format {version}): update Kibitz to open it")
        raise NewerFormatError(message.format(path=path, version=version))
    if bool(tables) != (version > 0):
        raise damaged(path)
    # EXTRA also syncs the folder, without which a flat battery could roll the last commit back.
    db.execute("PRAGMA synchronous = EXTRA")
    db.execute("PRAGMA fullfsync = ON")  # on macOS a plain sync stops at the drive's cache
    db.execute("PRAGMA foreign_keys = ON")
    db.execute("PRAGMA secure_delete = ON")
    if version < schema.VERSION:
        if path and version:
            _keep_old_format(db, path, version)
        schema.migrate(db)
    with db:
        db.execute("BEGIN")
        summaries = [table for table in checksums.tables(db) if table.part != checksums.LOG]
        if not (checksums.schema_is_sound(db) and checksums.all_sound(db, summaries)):
            raise damaged(path)
    checksums.maintain(db)


def _keep_old_format(db: sqlite3.Connection, path: Path, version: int) -> None:
    with db:
        db.execute("BEGIN")
        if schema.version_of(db) != version:  # another window has just migrated it
            return
        # Migrating would give the damage a valid checksum.
        if db.execute("PRAGMA integrity_check").fetchone() != ("ok",):
            raise damaged(path)
        backup_folder(path).mkdir(exist_ok=True)
        copy_to(db, backup_folder(path) / f"{path.stem}-format-{version}{path.suffix}")
