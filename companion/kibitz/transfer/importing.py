"""Takes in a file, whichever it is: a game's log or JSON export, an edition, a taught deck or a backup."""

import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from kibitz.errors import KibitzError
from kibitz.i18n import _
from kibitz.rules.editions import check_edition_file
from kibitz.rules.errors import ReadError
from kibitz.rules.files import read_text, split_lines
from kibitz.rules.log import MAX_LOG_BYTES
from kibitz.storage.store import Store
from kibitz.transfer import archive
from kibitz.transfer.imported_games import ImportedGame, from_json, from_log
from kibitz.transfer.merging import add_deck, add_edition, read_deck
from kibitz.transfer.report import Report

Importer = Callable[[Store], Report]


@contextmanager
def open_import(file: Path) -> Iterator[Importer]:
    """Reads a file, and gives the function that adds it to a store. Raises `KibitzError` for a bad one."""
    ending = file.suffix.lower()
    if ending == ".toml":
        check_edition_file(file)
        yield _reporting(partial(add_edition, file.stem, file.read_bytes()))
    elif ending == ".kibitz-deck" or _holds(file, "deck.json"):
        yield _reporting(partial(add_deck, read_deck(file)))
    elif ending == archive.SUFFIX or (file.is_file() and zipfile.is_zipfile(file)):
        with archive.open_backup(file) as opened:
            yield opened.restore
    else:
        yield _read_game(file).add_to


def import_file(store: Store, file: Path) -> Report:
    with open_import(file) as add_to:
        return add_to(store)


def _holds(file: Path, name: str) -> bool:
    if not file.is_file() or file.stat().st_size > archive.LARGEST_FILE:
        return False
    try:
        with zipfile.ZipFile(file) as zipped:
            return name in zipped.namelist()
    except (
        OSError,
        zipfile.BadZipFile,
        ValueError,
        NotImplementedError,
    ):  # its reader will say what is wrong
        return False


def _reporting(add: Callable[[Report], None]) -> Importer:
    def run(_store: Store) -> Report:
        add(report := Report())
        return report

    return run


def _read_game(file: Path) -> ImportedGame:
    try:
        text = read_text(file, MAX_LOG_BYTES)
    except ReadError as error:
        raise KibitzError(f"{file}: {error}") from None
    text = "\n".join(split_lines(text))
    if file.suffix.lower() == ".csv" or re.match(r'"?game"?[,;]"?edition', text):
        raise KibitzError(_("a spreadsheet holds only scores: export the game as a log or as JSON instead"))
    return from_json(file, text) if text.lstrip().startswith("{") else from_log(file, text)
