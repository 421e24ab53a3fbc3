"""`kibitz record SOURCE FOLDER`: saves a real game as a fixture."""

import argparse
from contextlib import closing
from pathlib import Path

from kibitz import files
from kibitz.cli import watch
from kibitz.cli.output import stopping_gently
from kibitz.errors import KibitzError
from kibitz.follow.fixture import DECK, FILM, LOG
from kibitz.headless import Headless
from kibitz.rules.log import load_log, write_log
from kibitz_vision.decks.deck import save_deck
from kibitz_vision.errors import VisionError
from kibitz_vision.sources import FilmWriter, Source, open_source
from kibitz_vision.tracking.cropping import Cropper


def add_arguments(parser: argparse.ArgumentParser) -> None:
    watch.add_table_arguments(parser)
    parser.add_argument("folder", metavar="FOLDER", type=Path, help="a new folder for the fixture")
    parser.add_argument(
        "--log", type=Path, help="the true log, if there is one (default: the game as followed)"
    )
    parser.add_argument(
        "--whole", action="store_true", help="keep every frame whole, from the start, with the people in it"
    )


@stopping_gently()
def run(args: argparse.Namespace) -> int:
    folder: Path = args.folder
    game = watch.new_game(args, embed=True)
    truth = load_log(args.log) if args.log else None
    try:
        files.sweep_drafts(folder)
        if folder.exists() and any(folder.iterdir()):
            raise KibitzError(f"{folder} is not empty")
        with closing(open_source(args.source, fps=args.fps)) as source:
            folder.mkdir(parents=True, exist_ok=True)
            failure = _film(game, source, folder / FILM, args.patience, args.whole)
    except OSError as error:
        raise KibitzError(f"cannot write to {folder}: {error.strerror}") from error
    log = write_log(truth.edition, truth.players, truth.events, embed=True) if truth else game.match.log()
    files.write_new(folder / LOG, log.encode())
    if game.deck:
        with files.drafted(folder / DECK) as draft:
            save_deck(game.deck, draft)
    print(f"Saved in {folder}. Correct any wrong line in {LOG}, then copy the folder into tests/fixtures.")
    if failure:
        raise failure
    return watch.INCOMPLETE if watch.is_incomplete(game, source) else 0


def _film(game: Headless, source: Source, path: Path, patience: float, whole: bool) -> VisionError | None:
    """Films until the source ends, fails or is stopped. Keeps the film so far, and returns any failure."""
    cropper, failure = Cropper(), None
    with (
        files.drafted(path, replace=False, hidden=False) as draft,
        closing(FilmWriter(draft, whole=whole)) as film,
    ):
        try:
            for moment in watch.moments(game, source, patience):
                if moment.frame and whole:
                    film.add(moment.frame)
                elif moment.frame and (cropped := cropper.crop(moment.frame, game.watcher.piles)):
                    film.add(cropped)
        except KeyboardInterrupt:
            pass
        except VisionError as error:
            failure = error
        if not (cropper.started or (whole and game.time)):
            raise failure or KibitzError("no discard pile came into view, so nothing was recorded")
    return failure
