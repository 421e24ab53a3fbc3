"""`kibitz editions`: lists the editions, or checks and explains the ones named."""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

from kibitz.cli.output import warn_of_edition
from kibitz.rules import games
from kibitz.rules.editions import (
    BUILT_IN,
    check_edition_file,
    load_edition,
    parts_of,
    user_files,
    user_folder,
)
from kibitz.rules.errors import EditionError
from kibitz.rules.games import AnyEdition


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("editions", metavar="EDITION", nargs="*", help="a name or a .toml file to check")


def run(args: argparse.Namespace) -> int:
    status = 0
    for name in args.editions or [*BUILT_IN, *user_files().values()]:
        try:
            edition = check_edition_file(Path(name)) if _is_new_file(name) else load_edition(name)
        except EditionError as error:
            print(f"kibitz: {error}", file=sys.stderr)
            status = 2
            continue
        warn_of_edition(edition.name, edition.warnings)
        print("\n".join(_details(edition) if args.editions else [_headline(edition)]))
    if not args.editions:
        print(f"\nYour own editions go in {user_folder()}")
    return status


def _is_new_file(name: str | Path) -> bool:
    """Whether it is one file, and not yet among the user's editions."""
    path = Path(name).absolute()
    combined = len(parts_of(str(name))) > 1
    return path.suffix.lower() == ".toml" and not combined and path.parent != user_folder().absolute()


def _headline(edition: AnyEdition) -> str:
    players = f"{edition.min_players} to {edition.max_players} players"
    return f"{edition.name:<16} {edition.title}: {edition.size()} cards, {players}"


def _details(edition: AnyEdition) -> Iterator[str]:
    yield _headline(edition)
    for card, description in edition.explained_cards().items():
        yield f"  {card:<26} {description}"
    yield "Rules:"
    for rule in games.house_rules(edition):
        value = edition.rules.value(rule.name)
        setting = "on" if value is True else "off" if value is False else str(value)
        yield f"  {rule.name:<22} {setting:<4} {rule.description}"
