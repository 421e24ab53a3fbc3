"""`kibitz repair`: checks every stored game, and mends what is damaged from the automatic backups."""

import argparse

from kibitz.storage import backups
from kibitz.storage.database import default_path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--dry-run", action="store_true", help="say what would be done, and change nothing")


def run(args: argparse.Namespace) -> int:
    path = default_path()
    if not backups.needs_repair(path):
        print("Nothing is damaged.")
        return 0
    if args.dry_run:
        print(*backups.describe(backups.plan_repair(path)), sep="\n")
        return 1
    report, aside = backups.repair(path)
    print(*backups.describe(report), *([f"The damaged file is kept as {aside}"] if aside else []), sep="\n")
    return 0 if report.whole else 1
