"""`kibitz repair`: checks every stored game, and mends what is damaged from the automatic backups."""

import argparse
from contextlib import closing

from kibitz.storage import repair
from kibitz.storage.database import default_path
from kibitz.storage.errors import DamagedGameError
from kibitz.storage.store import read_only_store


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--dry-run", action="store_true", help="say what would be done, and change nothing")


def run(args: argparse.Namespace) -> int:
    path = default_path()
    if not repair.needs_repair(path):
        errors = _unreadable_games()
        print("\n".join(errors) or "Nothing is damaged.")
        return int(bool(errors))
    if args.dry_run:
        print(*repair.describe(repair.plan_repair(path)), sep="\n")
        return 1
    report, aside = repair.repair(path)
    print(*repair.describe(report), *([f"The damaged file is kept as {aside}"] if aside else []), sep="\n")
    return 0 if report.whole else 1


def _unreadable_games() -> list[str]:
    """A line for each game that was spoilt before it had a checksum, and so is spoilt in every backup too."""
    lines = []
    with closing(read_only_store()) as store:
        for game in store.whole_history():
            try:
                store.load(game.id)
            except DamagedGameError:
                lines.append(f"Game {game.id} is damaged, and no backup has it sound. The app can delete it.")
    return lines
