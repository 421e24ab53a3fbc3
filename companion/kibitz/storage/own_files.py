"""Finds the copies and recordings that Kibitz made, by name, since the user's files may lie among them."""

import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from kibitz.files import DRAFTS, sweep_drafts
from kibitz.follow.fixture import DECK, FILM, LOG
from kibitz.storage.database import backup_folder, backups_of, old_formats_of

RECORDINGS, TAUGHT_DECKS = "recordings", "decks/*.kibitz-deck"
DAMAGED_DECKS = "decks/*.damaged-????????-??????"
RECORDING_NAME = "%Y-%m-%d %H.%M.%S"
SHARING, DEVICES, CERTIFICATE = "sharing", "devices.json", "certificate.pem"
ABANDONED_AFTER = 24 * 3600
"""Seconds without a write, after which a draft's process number is taken to have been given out again."""
_TIME = "[0-9]" * 8 + "-" + "[0-9]" * 6 + "-" + "[0-9]" * 6


def copies_of(path: Path) -> list[Path]:
    """Returns every copy of the database: backups, old formats, damaged files and their backups."""
    damaged = f"{path.stem}-damaged-{_TIME}"
    patterns = (
        f"{damaged}{path.suffix}",
        f"{damaged}{path.suffix}-journal",
        f"{damaged}-backups/{path.stem}-????-??-??{path.suffix}",
        f"{damaged}-backups/{path.stem}-format-[0-9]{path.suffix}",
    )
    set_aside = (copy for pattern in patterns for copy in path.parent.glob(pattern))
    return [*backups_of(path), *old_formats_of(path), *set_aside]


def recordings_in(home: Path) -> list[Path]:
    """Returns the folders of the finished recordings in a data folder, newest first."""
    return sorted((film.parent for film in home.glob(f"{RECORDINGS}/*/{FILM}")), reverse=True)


def delete_recording(folder: Path) -> None:
    """Deletes a recording's files, the film last so that it stays listed until then. Raises `OSError`."""
    for file in *folder.glob(DRAFTS), folder / DECK, folder / LOG, folder / FILM:
        file.unlink(missing_ok=True)
    remove_if_empty([folder])


def draft_folders(path: Path) -> list[Path]:
    """Returns the folders round a database in which Kibitz writes files."""
    home = path.parent
    return [home, backup_folder(path), home / "decks", home / "editions", *home.glob(f"{RECORDINGS}/*/")]


def sweep_after_kills(path: Path) -> None:
    """Deletes what killed processes left half written round a database, such as the start of a film."""
    for folder in draft_folders(path):
        sweep_drafts(folder, time.time() - ABANDONED_AFTER)


def remove_if_empty(folders: Iterable[Path]) -> None:
    for folder in folders:
        with suppress(OSError):  # something of the user's is in it
            folder.rmdir()
