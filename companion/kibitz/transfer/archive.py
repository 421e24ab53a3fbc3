"""Everything that a family has stored as one zip file, and merging such a file back in."""

import json
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import Any

from kibitz.errors import KibitzError
from kibitz.home import data_folder
from kibitz.i18n import _
from kibitz.rules.editions import user_files
from kibitz.rules.sections import MAX_EDITION_BYTES
from kibitz.storage.errors import DamagedError
from kibitz.storage.store import Store
from kibitz.transfer import archive_rows
from kibitz.transfer.archive_rows import shaped
from kibitz.transfer.merging import add_deck, add_edition, add_preferences, read_deck
from kibitz.transfer.report import Report
from kibitz_vision.errors import VisionError

FORMAT = 1
SUFFIX = ".kibitz-backup"
INDEX, GAMES = "backup.json", "games.jsonl"
LARGEST_FILE, LARGEST_CONTENTS = 500_000_000, 1_000_000_000
LARGEST_RECORD = 20_000_000
"""Of the index, and of one game."""
MOST_FILES = 2000
OF_THIS_DEVICE = ("open", "teaching-camera")
PREFERENCES: dict[str, Any] = {
    "last": {"edition": str, "players": [str], "rules": dict, "hand_sizes": {str: int}, "settings": dict},
    "language": str,
    "text-size": str,
    "remix-presets": [str],
    "written-cards": {str: str},
    "deck": str,
}
"""The shapes of those that a screen would trip over, by the key up to any colon."""


def write_backup(store: Store, file: Path) -> Report:
    """Writes everything to `file`, less what is damaged or too large, which the report names."""
    report = Report()
    with zipfile.ZipFile(
        file, "w", zipfile.ZIP_DEFLATED, compresslevel=3, strict_timestamps=False
    ) as archive:
        with store.transaction():
            players, preferences = archive_rows.dump_players(store), store.preferences()
            lost = _("Game {number} is damaged, and was left out.")
            report.warnings += [lost.format(number=game_id) for game_id in store.lost]
            with archive.open(GAMES, "w", force_zip64=True) as lines:
                for game_id in archive_rows.game_ids(store):
                    try:
                        lines.write(json.dumps(archive_rows.dump_game(store, game_id)).encode() + b"\n")
                        report.games += 1
                    except DamagedError:
                        report.warnings.append(lost.format(number=game_id))
        editions = [path for path in user_files().values() if _is_sound(path, report)]
        decks = [
            path for path in sorted(data_folder().glob("decks/*.kibitz-deck")) if _is_sound(path, report)
        ]
        files = {f"{path.parent.name}/{path.name}": path for path in (*editions, *decks)}
        for name, path in files.items():
            archive.write(path, name)
        index = {
            "format": FORMAT,
            "games": report.games,
            "files": list(files),
            "players": players,
            "preferences": {key: value for key, value in preferences.items() if key not in OF_THIS_DEVICE},
        }
        archive.writestr(INDEX, json.dumps(index))
        _check_size(archive, file)  # better no backup than one that cannot be restored
    report.players = sum(1 for player in players if player["name"])
    report.editions, report.decks = len(editions), len(decks)
    return report


def _is_sound(path: Path, report: Report) -> bool:
    """Whether a restore would take this edition or deck. If not, the report says so."""
    try:
        _check_file(path, path.parent.name)
    except (KibitzError, VisionError, OSError, ValueError):
        report.warnings.append(_("{file} is damaged, and was left out.").format(file=path.name))
        return False
    return True


def _check_file(path: Path, kind: str) -> None:
    if kind == "decks":
        read_deck(path)
    elif kind != "editions" or not path.is_file() or path.stat().st_size > MAX_EDITION_BYTES:
        raise ValueError(path)


def _check_size(archive: zipfile.ZipFile, file: Path) -> None:
    entries = archive.infolist()
    unpacked = sum(entry.file_size for entry in entries)
    if len(entries) > MOST_FILES or unpacked > LARGEST_CONTENTS or file.stat().st_size > LARGEST_FILE:
        raise _too_large(file)


def _too_large(file: Path) -> KibitzError:
    limits = _("{file} is too large: a backup has at most {packed} MB, or {unpacked} MB unpacked")
    sizes = {"packed": LARGEST_FILE // 10**6, "unpacked": LARGEST_CONTENTS // 10**6}
    return KibitzError(limits.format(file=file.name, **sizes))


@dataclass(frozen=True)
class Backup:
    """A backup that has been read through and found sound."""

    archive: zipfile.ZipFile
    index: dict[str, Any]
    files: dict[str, Path]
    """Its editions and decks, unpacked."""

    def games(self) -> Iterator[dict[str, Any]]:
        with self.archive.open(GAMES) as lines:
            yield from map(json.loads, iter(partial(lines.readline, LARGEST_RECORD), b""))

    def restore(self, store: Store) -> Report:
        """Adds what the store and the data folder lack."""
        report = Report()
        with store.transaction(lock=True):
            known = len(store.profiles.all())
            ids = archive_rows.merge_players(store, self.index["players"])
            report.games = sum(archive_rows.merge_game(store, game, ids) for game in self.games())
            report.players = len(store.profiles.all()) - known
            add_preferences(store, self.index["preferences"], report)
            store.profiles.update_last_setup()
        for name, path in self.files.items():
            if name.startswith("decks/"):
                add_deck(read_deck(path), report)
            else:
                add_edition(PurePosixPath(name).stem, path.read_bytes(), report)
        return report


@contextmanager
def open_backup(file: Path) -> Iterator[Backup]:
    """Checks all of a file before anything is changed. Raises `KibitzError` unless it is sound."""
    with _explained(file):
        if file.stat().st_size > LARGEST_FILE:
            raise _too_large(file)
        if not file.is_file():
            raise ValueError(file)
        archive = zipfile.ZipFile(file)
    with archive, TemporaryDirectory(prefix="kibitz-") as scratch:
        with _explained(file):
            backup = _checked(archive, file, Path(scratch))
        yield backup


@contextmanager
def _explained(file: Path) -> Iterator[None]:
    try:
        yield
    except (
        *(OSError, EOFError, zipfile.BadZipFile, zlib.error, RuntimeError),
        *(ValueError, LookupError, TypeError, OverflowError, VisionError),
    ) as error:
        if isinstance(error, OSError) and error.filename:
            raise KibitzError(f"{file}: {error.strerror}") from error
        unsound = _("{file} is not a Kibitz backup, or is damaged; nothing was changed")
        raise KibitzError(unsound.format(file=file.name)) from error


def _checked(archive: zipfile.ZipFile, file: Path, scratch: Path) -> Backup:
    _check_size(archive, file)
    # Python puts no bound on what one read of the other methods unpacks to.
    if any(
        entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for entry in archive.filelist
    ):
        raise ValueError("compression")
    with archive.open(INDEX) as text:
        index = json.loads(text.read(LARGEST_RECORD))
    if index["format"] > FORMAT:
        raise KibitzError(_("{file} comes from a newer Kibitz: update this one first").format(file=file.name))
    shaped(index, {"games": int, "files": [str], "players": [archive_rows.PLAYER], "preferences": dict})
    archive_rows.check_players_apart(
        [player["name"] for player in index["players"] if player["name"] is not None]
    )
    for key, value in index["preferences"].items():
        shaped(value, PREFERENCES.get(key.partition(":")[0], object))
    if last := index["preferences"].get("last"):
        archive_rows.check_settings(last["settings"])
    if len(set(index["files"])) != len(index["files"]):
        raise ValueError("files")
    # Under names of our own, so that no name in the archive decides where anything is written.
    files = {name: scratch / str(number) for number, name in enumerate(index["files"])}
    for name, path in files.items():
        with archive.open(name) as source, path.open("wb") as target:
            shutil.copyfileobj(source, target)
        _check_file(path, name.partition("/")[0])
    backup = Backup(archive, index, files)
    players = {player["uid"] for player in index["players"]}
    games = 0
    for game in backup.games():
        archive_rows.check_game(game, players)
        games += 1
    if games != index["games"]:
        raise ValueError("games")
    return backup
