"""`kibitz editions`: lists the editions, or checks and explains the ones named."""

import argparse
import sys
from collections.abc import Iterator

from kibitz.rules import games, uno
from kibitz.rules.editions import BUILT_IN, load_edition, user_files, user_folder
from kibitz.rules.errors import EditionError
from kibitz.rules.games import AnyEdition


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("editions", metavar="EDITION", nargs="*", help="a name or a .toml file to check")


def run(args: argparse.Namespace) -> int:
    status = 0
    for name in args.editions or [*BUILT_IN, *user_files().values()]:
        try:
            edition = load_edition(name)
        except EditionError as error:
            print(f"kibitz: {error}", file=sys.stderr)
            status = 2
            continue
        print("\n".join(_details(edition) if args.editions else [_headline(edition)]))
    if not args.editions:
        print(f"\nYour own editions go in {user_folder()}")
    return status


def _headline(edition: AnyEdition) -> str:
    size = edition.size() if isinstance(edition, uno.Edition) else len(edition.cards())
    players = f"{edition.min_players} to {edition.max_players} players"
    return f"{edition.name:<16} {edition.title}: {size} cards, {players}"


def _details(edition: AnyEdition) -> Iterator[str]:
    yield _headline(edition)
    if isinstance(edition, uno.Edition):
        special = [
            kind for kind in edition.kinds if kind.description and (kind.count or kind.spare or kind.box)
        ]
        cards = {kind.card: f"x{kind.count}, {kind.points} points. {kind.description}" for kind in special}
    else:
        cards = {name: power.describe(edition.rules) for name, power in edition.powers.items()}
    for card, description in cards.items():
        yield f"  {card:<26} {description}"
    yield "Rules:"
    for rule in games.house_rules(edition):
        value = edition.rules.value(rule.name)
        setting = "on" if value is True else "off" if value is False else str(value)
        yield f"  {rule.name:<22} {setting:<4} {rule.description}"
