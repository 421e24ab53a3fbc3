"""`kibitz import`: takes an exported game or a typed log into the history."""

import argparse
from contextlib import closing
from pathlib import Path

from kibitz.storage.database import default_path
from kibitz.storage.store import Store
from kibitz.transfer.importing import open_import


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, metavar="FILE", help="a game's log or JSON export, a taught deck or an edition"
    )


def run(args: argparse.Namespace) -> int:
    with open_import(args.file) as add_to, closing(Store(default_path())) as store:
        print(*add_to(store).lines(), sep="\n")
    return 0
