"""Deletes Kibitz's other files that still name a player who was forgotten with their games."""

import json
import sqlite3
from collections.abc import Collection
from datetime import datetime
from pathlib import Path

from kibitz.failures import LOG_FILE
from kibitz.follow.fixture import LOG
from kibitz.rules.errors import ReadError
from kibitz.rules.events import Join
from kibitz.rules.log import load_log
from kibitz.storage import own_files


def delete_files_naming(
    names: Collection[str], path: Path, db: sqlite3.Connection, keep: Path | None
) -> None:
    """Deletes the copies of the database, the error logs, the list of devices and the recordings.

    `keep` is a backup made since: any such name in it is somebody else's. Raises `OSError`.
    """
    home = path.parent
    own_files.sweep_after_kills(path)
    spellings = [spelt.encode() for name in names for spelt in (name, json.dumps(name)[1:-1])]
    others = home / LOG_FILE, home / f"{LOG_FILE}.1", home / own_files.SHARING / own_files.DEVICES
    for file in *own_files.copies_of(path), *others:
        if file != keep and file.is_file() and any(map(file.read_bytes().__contains__, spellings)):
            file.unlink()
    for folder in own_files.recordings_in(home):
        if any(name in names and not _is_a_namesakes(db, folder, name) for name in _players_in(folder)):
            own_files.delete_recording(folder)


def _players_in(recording: Path) -> list[str]:
    try:
        log = load_log(recording / LOG)
    except ReadError:  # with no log, nothing says whose it is
        return []
    return [*log.players, *(event.player for event in log.events if isinstance(event, Join))]


def _is_a_namesakes(db: sqlite3.Connection, recording: Path, name: str) -> bool:
    """Returns whether the recording began during a game that is still stored, and has that name in it."""
    try:
        began = datetime.strptime(recording.name, own_files.RECORDING_NAME).timestamp()
    except ValueError:
        return False
    query = (
        "SELECT 1 FROM games JOIN seats ON id = seats.game "
        "WHERE name = ? AND ? BETWEEN started - 1 AND updated"
    )
    return db.execute(query, (name, began)).fetchone() is not None
