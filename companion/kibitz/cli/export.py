"""`kibitz export`: one stored game as a log, CSV or JSON."""

import argparse
import sys
from contextlib import closing
from pathlib import Path

from kibitz.errors import KibitzError
from kibitz.files import write_new
from kibitz.storage.exports import SUFFIXES, exported
from kibitz.storage.store import read_only_store


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "game", nargs="?", type=int, help="its number in `kibitz history` (default: the latest)"
    )
    parser.add_argument("--format", choices=SUFFIXES, help="default: by the file's ending, or else log")
    parser.add_argument("--out", type=Path, metavar="FILE", help="a new file (default: standard output)")


def run(args: argparse.Namespace) -> int:
    with closing(read_only_store()) as store:
        latest = max([*store.lost, *(game.id for game in store.history(1))], default=0)
        if not latest:
            raise KibitzError("no games are stored yet")
        game = store.load(latest if args.game is None else args.game)
        ending = args.out.suffix.lower()[1:] if args.out else ""
        content = exported(store, game, args.format or (ending if ending in SUFFIXES else "log"))
    if args.out:
        write_new(args.out, content)
    else:
        sys.stdout.buffer.write(content)
    return 0
