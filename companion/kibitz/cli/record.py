"""`kibitz record SOURCE FOLDER`: saves a real game as a fixture. Nothing else in Kibitz keeps a frame."""

import argparse
from contextlib import closing, suppress
from pathlib import Path

from kibitz.cli import watch
from kibitz.errors import KibitzError
from kibitz.follow.fixture import DECK, FILM, LOG
from kibitz.headless import Headless
from kibitz.rules.log import load_log, write_log
from kibitz_vision.decks.deck import save_deck
from kibitz_vision.sources import FilmWriter, Source, open_source
from kibitz_vision.tracking.cropping import Cropper


def add_arguments(parser: argparse.ArgumentParser) -> None:
    watch.add_table_arguments(parser)
    parser.add_argument("folder", metavar="FOLDER", type=Path, help="a new folder for the fixture")
    parser.add_argument(
        "--log", type=Path, help="the true log, if there is one (default: the game as followed)"
    )


def run(args: argparse.Namespace) -> int:
    folder: Path = args.folder
    game = watch.new_game(args, embed=True)
    truth = load_log(args.log) if args.log else None
    try:
        if folder.exists() and any(folder.iterdir()):
            raise KibitzError(f"{folder} is not empty")
        with closing(open_source(args.source, fps=args.fps)) as source:
            folder.mkdir(parents=True, exist_ok=True)
            filmed = _film(game, source, folder / FILM, args.patience)
    except OSError as error:
        raise KibitzError(f"cannot write to {folder}: {error.strerror}") from error
    if not filmed:
        (folder / FILM).unlink()
        raise KibitzError("no discard pile came into view, so nothing was recorded")
    log = write_log(truth.edition, truth.players, truth.events, embed=True) if truth else game.match.log()
    watch.save(folder / LOG, log)
    if game.deck:
        save_deck(game.deck, folder / DECK)
    print(f"Saved in {folder}. Correct any wrong line in {LOG}, then copy the folder into tests/fixtures.")
    return 0


def _film(game: Headless, source: Source, path: Path, patience: float) -> bool:
    """Until the source ends or Ctrl-C is pressed. False if there was nothing to film."""
    cropper = Cropper()
    with closing(FilmWriter(path)) as film, suppress(KeyboardInterrupt):
        for moment in watch.moments(game, source, patience):
            if moment.frame and (cropped := cropper.crop(moment.frame, game.watcher.piles)):
                film.add(cropped)
    return cropper.started
