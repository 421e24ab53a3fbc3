"""`kibitz check`: scores the recognition on a folder of labelled photos."""

import argparse
import json
import sys
from collections import defaultdict
from pathlib import Path

from kibitz.cli.read import add_edition, card_set
from kibitz.errors import KibitzError
from kibitz_vision.errors import VisionError
from kibitz_vision.recogniser import Recogniser
from kibitz_vision.recognition.labelled import Accuracy, labelled_photos, score
from kibitz_vision.sources.photos import open_photo


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", type=Path, metavar="FOLDER", help="photos named like red-5.jpg, or with a labels.csv"
    )
    add_edition(parser)
    parser.add_argument(
        "--json", action="store_true", help="print the figures and the misses as one JSON object"
    )


def run(args: argparse.Namespace) -> int:
    photos = labelled_photos(args.folder)
    if not photos:
        raise KibitzError(f"{args.folder}: no photos there")
    recogniser, unreadable = Recogniser(None, card_set(args.edition)), False
    kinds: dict[str, list[Accuracy]] = defaultdict(list)
    misses = []
    for done, photo in enumerate(photos):
        if sys.stderr.isatty():
            print(f"{done} of {len(photos)}", end="\r", file=sys.stderr)
        try:
            result = score(photo, recogniser.read(open_photo(photo.path).image))
        except VisionError as error:
            print(f"kibitz: {error}", file=sys.stderr)
            unreadable = True
            continue
        kinds[photo.kind].append(result)
        if not result.exact:
            misses.append(
                {
                    "file": str(photo.path),
                    "missed": result.missed,
                    "wrong": result.wrong,
                    "extra": result.extra,
                }
            )
            if not args.json:
                print(f"{photo.path}: {_miss(result)}")
    figures = {kind: _figures(scores) for kind, scores in sorted(kinds.items())}
    if args.json:
        print(json.dumps({"kinds": figures, "misses": misses}))
    else:
        for kind, row in figures.items():
            print(f"{kind:<8}", *(f"{name} {value:.4g}" for name, value in row.items()), sep="  ")
    return 2 if unreadable else 1 if misses else 0


def _miss(result: Accuracy) -> str:
    parts = [
        f"{title} {' '.join(cards)}"
        for title, cards in (("missed", result.missed), ("wrong", result.wrong))
        if cards
    ]
    return "; ".join(parts + [f"{result.extra} too many"] * bool(result.extra))


def _figures(scores: list[Accuracy]) -> dict[str, float]:
    figures = {"photos": len(scores), "exact": sum(result.exact for result in scores) / len(scores)}
    if cards := sum(result.right + len(result.missed) for result in scores):
        figures["found"] = sum(result.right for result in scores) / cards
        figures["wrong"] = sum(len(result.wrong) for result in scores) / cards
    return figures
