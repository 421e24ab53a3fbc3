"""Everything that a family has stored as one zip file, and merging such a file back in."""

import errno
import json
import shutil
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import Any

from kibitz.errors import KibitzError
from kibitz.home import data_folder
from kibitz.i18n import _
from kibitz.rules.editions import user_files
from kibitz.rules.sections import MAX_EDITION_BYTES
from kibitz.storage.errors import DamagedError
from kibitz.storage.profiles import FORGOTTEN, mark_of
from kibitz.storage.roster import Roster, merge_roster, read_roster
from kibitz.storage.store import Store
from kibitz.transfer import archive_rows
from kibitz.transfer.archive_rows import shaped
from kibitz.transfer.game_merging import Merged, merge_game
from kibitz.transfer.lookalikes import Lookalikes
from kibitz.transfer.merging import LAST_SETUP, add_deck, add_edition, add_preferences, read_deck
from kibitz.transfer.report import Report
from kibitz_vision.errors import VisionError
from kibitz_vision.zips import open_member, read_member

FORMAT = 1
SUFFIX = ".kibitz-backup"
INDEX, GAMES = "backup.json", "games.jsonl"
LARGEST_FILE, LARGEST_CONTENTS = 500_000_000, 1_000_000_000
LARGEST_RECORD = 20_000_000
"""Of the index, and of one game."""
MOST_FILES = 2000
GAMES_AT_ONCE = 50
"""How many are restored in one transaction, during which an open app cannot save."""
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


class UnsoundBackupError(KibitzError):
    """The file is no backup, or a damaged one."""


def write_backup(store: Store, file: Path) -> Report:
    """Writes everything to `file`, less what is damaged or too large, which the report names.

    Raises `KibitzError` unless a restore would then take the file.
    """
    report = Report()
    with zipfile.ZipFile(
        file, "w", zipfile.ZIP_DEFLATED, compresslevel=3, strict_timestamps=False
    ) as archive:
        with archive.open(GAMES, "w", force_zip64=True) as lines:
            lines.writelines(_game_lines(store, report))
        with store.transaction() as db:  # after the games, so that none of them has a player who is missing
            roster, preferences = read_roster(store), store.preferences()
            erased = [uid for (uid,) in db.execute("SELECT uid FROM erased")]
        if last := preferences.get(LAST_SETUP):
            last["settings"] = archive_rows.without_password(last["settings"])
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
            **asdict(roster),
            "erased": erased,
            "preferences": {key: value for key, value in preferences.items() if key not in OF_THIS_DEVICE},
        }
        archive.writestr(INDEX, json.dumps(index))
        _check_size(archive, file)
    try:
        with open_backup(file):
            pass
    except UnsoundBackupError as error:
        raise KibitzError(_("the backup could not be read back, so it was not saved")) from error
    report.players = sum(1 for player in roster.players if player["name"])
    report.editions, report.decks = len(editions), len(decks)
    return report


def _game_lines(store: Store, report: Report) -> Iterator[bytes]:
    """Yields each game that a restore would take, read by itself so that an open app can save meanwhile."""
    left_out = list(store.lost)
    for game_id in archive_rows.game_ids(store):
        try:
            game = archive_rows.dump_game(store, game_id)
            if game is None:
                continue
            line = json.dumps(game).encode() + b"\n"
            archive_rows.check_game(json.loads(line[:LARGEST_RECORD]), game["seats"].values())
        except (DamagedError, ValueError, TypeError, LookupError):
            left_out.append(game_id)
        else:
            report.games += 1
            yield line
    told = _("Game {number} is damaged, and was left out.")
    report.warnings += [told.format(number=game_id) for game_id in left_out]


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
    roster: Roster
    files: dict[str, Path]
    """Its editions and decks, unpacked."""

    def games(self) -> Iterator[dict[str, Any]]:
        return _games_in(self.archive)

    def restore(self, store: Store) -> Report:
        """Adds what the store and the data folder lack."""
        report = Report()
        with store.transaction(lock=True) as db:
            known = len(store.profiles.all())
            # What was erased there stays out here too, unless it is here already.
            db.executemany(
                "INSERT OR IGNORE INTO erased SELECT ?1 WHERE NOT EXISTS "
                "(SELECT 1 FROM players WHERE uid = ?1 UNION SELECT 1 FROM identities WHERE uid = ?1)",
                [(uid,) for uid in self.index.get("erased", ())],
            )
            players = merge_roster(store, self.roster, report.warnings)
            report.players = len(store.profiles.all()) - known
        merged: Counter[Merged] = Counter()
        lookalikes = Lookalikes(store)
        games = map(archive_rows.incoming, self.games())
        while batch := list(islice(games, GAMES_AT_ONCE)):
            with store.transaction(lock=True):
                merged.update(merge_game(store, game, players, lookalikes)[0] for game in batch)
        report.count_games(merged)
        with store.transaction(lock=True):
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
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise KibitzError(_("the disk is full: free some space, then try again")) from error
        if isinstance(error, OSError) and error.errno not in (None, errno.EINVAL):  # EINVAL: a wild offset
            raise KibitzError(f"{file}: {error.strerror}") from error
        unsound = _("{file} is not a Kibitz backup, or is damaged; nothing was changed")
        raise UnsoundBackupError(unsound.format(file=file.name)) from error


def _checked(archive: zipfile.ZipFile, file: Path, scratch: Path) -> Backup:
    _check_size(archive, file)
    index = json.loads(read_member(archive, INDEX, LARGEST_RECORD))
    if index["format"] > FORMAT:
        raise KibitzError(_("{file} comes from a newer Kibitz: update this one first").format(file=file.name))
    shaped(index, {"games": int, "files": [str], "preferences": dict})
    shaped(index.get("erased", []), [str])
    roster = archive_rows.checked_roster({"names": [], **index})
    for key, value in index["preferences"].items():
        shaped(value, PREFERENCES.get(key.partition(":")[0], object))
    if last := index["preferences"].get("last"):
        archive_rows.check_settings(last["settings"])
    if len(set(index["files"])) != len(index["files"]):
        raise ValueError("files")
    # Under names of our own, so that no name in the archive decides where anything is written.
    files = {name: scratch / str(number) for number, name in enumerate(index["files"])}
    for name, path in files.items():
        with open_member(archive, name, LARGEST_CONTENTS) as source, path.open("wb") as target:
            shutil.copyfileobj(source, target)
        _check_file(path, name.partition("/")[0])
    players = {player["uid"] for player in roster.players}
    games, seats = 0, {(player["uid"], player["name"]) for player in roster.players if player["name"]}
    for game in _games_in(archive):
        archive_rows.check_game(game, players)
        games += 1
        seats.update((uid or FORGOTTEN, name) for name, uid in game["seats"].items())
    if games != index["games"]:
        raise ValueError("games")
    if "names" not in index:  # it was made before names were noted
        roster = Roster(roster.players, [(uid, mark_of(name)) for uid, name in seats])
    return Backup(archive, index, roster, files)


def _games_in(archive: zipfile.ZipFile) -> Iterator[dict[str, Any]]:
    with open_member(archive, GAMES, LARGEST_CONTENTS) as lines:
        yield from map(json.loads, iter(partial(lines.readline, LARGEST_RECORD), b""))
