"""`kibitz restore`: adds what a backup has and this device lacks."""

import argparse
from contextlib import closing
from pathlib import Path

from kibitz.storage.database import default_path
from kibitz.storage.store import Store
from kibitz.transfer.archive import open_backup


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="what `kibitz backup` or the app saved")


def run(args: argparse.Namespace) -> int:
    with open_backup(args.file) as backup, closing(Store(default_path())) as store:
        print(*backup.restore(store).lines(), sep="\n")
    return 0
