"""What can go wrong with the stored games, each as one plain sentence."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kibitz.errors import KibitzError
from kibitz.i18n import _


class StorageError(KibitzError):
    """The games could not be read or saved. What was stored before is as it was."""


class NewerFormatError(StorageError):
    """A later release saved the file."""


class DamagedError(StorageError):
    """The file is not, or is no longer, a sound Kibitz database."""


class DamagedGameError(DamagedError):
    """One game cannot be trusted. The others are not affected."""

    def __init__(self, game_id: int) -> None:
        super().__init__(_("game {number} is damaged; it was left as it is").format(number=game_id))
        self.game_id = game_id


def damaged(path: Path | None) -> DamagedError:
    return DamagedError(_("{path} is damaged; it was left as it is").format(path=path))


def changed_elsewhere() -> StorageError:
    return StorageError(_("this game was changed in another window: open it again"))


@contextmanager
def explained(path: Path | None) -> Iterator[None]:
    """Turns the disk's and SQLite's errors into a `StorageError`."""
    try:
        yield
    except OSError as error:
        message = _("cannot keep games in {path}: {reason}")
        raise StorageError(message.format(path=error.filename or path, reason=error.strerror)) from error
    except sqlite3.Error as error:
        match getattr(error, "sqlite_errorcode", 0) & 0xFF:
            case sqlite3.SQLITE_FULL:
                message = _("the disk is full: free some space, then try again")
            case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
                message = _("{path} is in use by another program")
            case sqlite3.SQLITE_CONSTRAINT:
                raise changed_elsewhere() from error
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
                message = _("cannot write to {path}: check who may change it")
            case sqlite3.SQLITE_IOERR:
                message = _("the disk failed, or is full, while using {path}")
            case _:
                raise damaged(path) from error
        raise StorageError(message.format(path=path)) from error
    except (ValueError, TypeError, LookupError, AttributeError) as error:  # rows that no Kibitz wrote
        raise damaged(path) from error
