"""Finds editions: the built-in files beside this one, those in the user's data folder, or any by its path."""

import os
import re
from functools import cache
from importlib.resources import files
from pathlib import Path

from kibitz.rules.cards import hyphenated
from kibitz.rules.errors import EditionError, ReadError, not_found
from kibitz.rules.files import read_text
from kibitz.rules.games import ENGINES, AnyEdition
from kibitz.rules.sections import MAX_EDITION_BYTES, Section
from kibitz.rules.something_wild import edition as wild

BUILT_IN = (
    "classic",
    "ariel",
    "hannah-montana",
    "flip",
    "no-mercy",
    "remix",
    "remix-legacy",
    "something-wild",
)
_LATER = ("flip", "no-mercy")
"""Built in since release 0.1.0, so a user's own file of one of these names keeps it."""


def user_folder() -> Path:
    from kibitz.home import data_folder  # slow to import, and most logs name a built-in edition

    return data_folder() / "editions"


def user_files() -> dict[str, Path]:
    """The user's own edition files, by the name that a log can call them."""
    paths = sorted(path for path in user_folder().glob("*") if path.suffix.lower() == ".toml")
    return {hyphenated(path.stem): path for path in paths if not path.name.startswith(".")}


def parse_edition(text: str, name: str = "my-deck", *, lenient: bool = False) -> AnyEdition:
    """The edition in some TOML. It is called `name` unless it names itself. Raises `EditionError`.

    `lenient` is for what a user may have kept since release 0.1.0: it opens as it did, with `warnings`.
    """
    top = Section.parse(text)
    name = hyphenated(top.text("name", name))
    if not 0 < len(name) <= 100:
        raise top.error("name", "a name has 1 to 100 characters")
    extends = hyphenated(top.text("extends"))
    if extends and extends not in BUILT_IN:
        raise top.error("extends", not_found("built-in edition", extends, BUILT_IN))
    base = built_in(extends) if extends else None
    game = top.choice("game", tuple(ENGINES), base.game if base else "uno")
    if base and base.game != game:
        raise top.error("extends", f"{extends} is another game than {game}")
    edition = ENGINES[game].read_edition(top, name, base)
    if edition.warnings and not lenient:
        raise EditionError(edition.warnings[0])
    return edition


@cache
def built_in(name: str) -> AnyEdition:
    return parse_edition(files(__name__).joinpath(f"{name}.toml").read_text(encoding="utf-8"), name)


def _from_file(path: Path, lenient: bool = True) -> AnyEdition:
    try:
        if path.exists() and not path.is_file():
            raise ReadError("this is not a file")
        return parse_edition(read_text(path, MAX_EDITION_BYTES), path.stem, lenient=lenient)
    except (ReadError, OSError) as error:
        raise EditionError(f"{str(path)[-200:]}: {error}") from None


def check_edition_file(path: Path) -> AnyEdition:
    """The edition in a new file. Raises `EditionError` for a mistake that `load_edition` only warns of."""
    return _from_file(path, lenient=False)


def parts_of(name: str) -> list[str]:
    """The names of the sets that a name combines; for any other name, itself."""
    return re.split(r"[ -]\+[ -]", name)


def load_edition(name: str | Path, folder: Path | None = None) -> AnyEdition:
    """The edition with this name, or in this `.toml` file, looked for in `folder` and then from here.

    Sets of Something Wild! are combined by a plus: `something-wild + villains.toml`.
    """
    if isinstance(name, str) and len(parts := parts_of(name)) > 1:
        return _combined(parts, folder)
    if isinstance(name, Path) or name.lower().endswith(".toml"):
        places = [(folder or Path()) / name, Path(name)]
        return _from_file(next(filter(os.path.exists, places), places[0]))
    key = hyphenated(name)
    plain = key.removesuffix("!")  # the box says Something Wild!
    if plain in BUILT_IN and not _is_taken(plain):
        return built_in(plain)
    own = user_files()
    if key not in own:
        raise EditionError(not_found("edition", name, [*BUILT_IN, *own]))
    return _from_file(own[key])


def _is_taken(name: str) -> bool:
    return name in _LATER and name in user_files()


def _combined(names: list[str], folder: Path | None) -> wild.Edition:
    editions = [load_edition(name, folder) for name in names[: wild.MAX_SETS + 1]]
    sets = [edition for edition in editions if isinstance(edition, wild.Edition)]
    if len(sets) < len(editions):
        raise EditionError("only sets of Something Wild! can be combined")
    return wild.combine(sets)


def extended(name: str) -> str:
    """Returns the built-in edition that the edition of this name extends, or "" if there is none.

    Raises `EditionError` if the edition's file cannot be read.
    """
    key = hyphenated(name)
    if key in BUILT_IN and not _is_taken(key):
        return _extends(files(__name__).joinpath(f"{key}.toml").read_text(encoding="utf-8"))
    if (path := user_files().get(key)) is None:
        return ""
    try:
        return _extends(read_text(path, MAX_EDITION_BYTES))
    except ReadError as error:
        raise EditionError(f"{path}: {error}") from None


def _extends(text: str) -> str:
    return hyphenated(Section.parse(text).text("extends"))


def list_editions() -> list[AnyEdition]:
    """The built-in editions, then the user's. `unreadable_editions` explains any that are left out."""
    editions = [built_in(name) for name in BUILT_IN if not _is_taken(name)]
    for path in user_files().values():
        try:
            editions.append(_from_file(path))
        except EditionError:
            continue
    return editions


def unreadable_editions() -> list[EditionError]:
    """What is wrong with each of the user's files that `list_editions` leaves out."""
    errors = []
    for path in user_files().values():
        try:
            _from_file(path)
        except EditionError as error:
            errors.append(error)
    return errors
