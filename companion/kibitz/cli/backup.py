"""`kibitz backup`: everything that is stored, as one file."""

import argparse
import sys
from contextlib import closing
from pathlib import Path

from kibitz.files import drafted
from kibitz.i18n import _
from kibitz.storage.store import read_only_store
from kibitz.transfer.archive import write_backup


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a new file")


def run(args: argparse.Namespace) -> int:
    with drafted(args.file, replace=False) as draft, closing(read_only_store()) as store:
        report = write_backup(store, draft)
    print(_("Saved {file}.").format(file=args.file), ", ".join(report.counts()))
    for warning in report.warnings:
        print(f"kibitz: {warning}", file=sys.stderr)
    return int(bool(report.warnings))
