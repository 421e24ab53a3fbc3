"""Picks the subcommand, and turns errors into one line and exit status 2."""

import argparse
import io
import os
import re
import sys
from collections.abc import Sequence
from importlib import import_module

from kibitz import __version__, i18n
from kibitz.errors import KibitzError
from kibitz_vision.errors import VisionError

# Each is a module of this package with `add_arguments(parser)` and `run(args) -> int`.
# Only the chosen one is imported, so that `--help` never waits for OpenCV or Kivy.
COMMANDS = {
    "app": "open the app (also with no command, or with only --share)",
    "demo": "open the app on a filmed game",
    "serve": "run with no window, for an iPad or any other browser to play from",
    "read": "name the cards in photos",
    "watch": "follow a game from a camera, stream, video or folder, with no window",
    "replay": "follow a round again from a report, or from the observations that watch saved",
    "referee": "replay a game log and report its fouls and scores",
    "record": "save a real game as a test fixture",
    "editions": "list the editions, or check edition files",
    "teach": "learn a deck from photos of its cards",
    "doctor": "check the camera, light, models, speech and data folder",
    "check": "score the recognition on a folder of labelled photos",
    "history": "list the stored games",
    "export": "write a stored game as a log, CSV or JSON",
    "import": "take an exported game or a typed log into the history",
    "backup": "save the games, players, editions and taught decks as one file",
    "restore": "add what a backup has and this computer lacks",
    "repair": "check the stored games, and mend damage from the automatic backups",
}


def _language(typed: str) -> str:
    if code := i18n.nearest(typed, otherwise=""):
        return code
    raise argparse.ArgumentTypeError(f"there is no {typed!r}: choose from {', '.join(i18n.languages())}")


def _add_language(parser: argparse.ArgumentParser, default: str | None) -> None:
    told = f"for rulings and messages: {', '.join(i18n.languages())}"
    parser.add_argument("--language", type=_language, default=default, metavar="CODE", help=told)


def parse(argv: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="kibitz", description="Referees a real card game through a camera.")
    parser.add_argument("--version", action="version", version=f"kibitz {__version__}")
    _add_language(parser, None)
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    chosen = next((word for word in argv if word in COMMANDS), None)
    if chosen is None and any(word.partition("=")[0] == "--share" for word in argv):
        chosen, argv = "app", ["app", *argv]
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if name == chosen:
            _add_language(command, argparse.SUPPRESS)
            module = import_module(f"kibitz.cli.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    # argparse would take a place such as -80,250 for an option, but not after a space.
    return parser.parse_args(
        [f" {word}" if re.fullmatch(r"-[\d.]+,-?[\d.]+", word) else word for word in argv]
    )


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a name in any script, on any console
    # OpenCV and its FFmpeg would print their own lines beside ours.
    os.environ.setdefault("OPENCV_LOG_LEVEL", "OFF")
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    args = parse(list(sys.argv[1:] if argv is None else argv) or ["app"])
    try:
        i18n.pin(args.language)
        status: int = args.run(args)
        sys.stdout.flush()
    except (KibitzError, VisionError) as error:
        print(f"kibitz: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except OSError as error:  # from printing, mostly: the pipe has closed, or the disk is full
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains at exit
        if isinstance(error, BrokenPipeError):
            return 141
        cause = f"{error.filename or 'cannot write'}: {error.strerror}" if error.errno else error
        print(f"kibitz: {cause}", file=sys.stderr)
        return 2
    return status
