"""`kibitz watch SOURCE`: follows a game with no window and nobody to ask."""

import argparse
import json
import math
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from kibitz.cli.output import OutputFile, refuse_one_file_twice, stopping_gently, warn_of_edition
from kibitz.cli.overlay import OverlayFilm
from kibitz.cli.referee import NO_FOULS, describe
from kibitz.errors import KibitzError
from kibitz.failures import log_failures
from kibitz.headless import PATIENCE, Headless, Moment
from kibitz.home import data_folder
from kibitz.journal import Add, Change, Replace
from kibitz.rules.log import read_log, replay, report
from kibitz.session.observation_log import input_line, opening_line
from kibitz_vision.sightings import Point
from kibitz_vision.sources import FOLDER_FPS, Fallible, Recording, Source, open_source
from kibitz_vision.sources.photos import SUFFIXES
from kibitz_vision.sources.recordings import clock

PROGRESS_EVERY = 5.0
INCOMPLETE, INTERRUPTED = 2, 130


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_table_arguments(parser)
    parser.add_argument(
        "--log", metavar="OUT", type=Path, help="write the game log here, as the game goes on"
    )
    parser.add_argument(
        "--json", action="store_true", help="print only the referee's JSON object, at the end"
    )
    parser.add_argument(
        "--said", metavar="OUT", type=Path, help="write what the app would say aloud here, as JSON lines"
    )
    parser.add_argument(
        "--observations", metavar="OUT", type=Path, help="save what was seen here, for `kibitz replay`"
    )
    parser.add_argument(
        "--overlay", metavar="OUT", type=Path, help="write the film here, with what Kibitz sees drawn on it"
    )


def add_table_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("source", metavar="SOURCE", help="a camera's number, a stream's URL, a video or a folder of frames")
    add("--players", metavar="A,B,C", required=True, help="clockwise, from the picture's bottom edge")
    add("--edition", default="classic", help="a name or a .toml file (default: classic)")
    add(
        "--rule",
        action="append",
        default=[],
        help="a house rule, such as stacking or hand-size=5; repeatable",
    )
    add("--deck", metavar="NAME", help="a taught deck's name or file")
    add("--dealer", metavar="NAME", help="who deals first (default: the last player)")
    add("--discard-pile", metavar="X,Y", type=_point, help="where it lies, in pixels (default: found)")
    add("--draw-pile", metavar="X,Y", type=_point, help="where it lies, in pixels (default: found)")
    add(
        "--seats", metavar="X,Y", type=_place, nargs="+", default=[], help="where each player sits, in pixels"
    )
    add("--fps", type=_positive, default=FOLDER_FPS, help="frames a second of a folder (default: 12)")
    add(
        "--patience",
        metavar="SECONDS",
        type=_positive,
        default=PATIENCE,
        help="stop when a camera has been lost for this long (default: 15)",
    )


@stopping_gently()
def run(args: argparse.Namespace) -> int:
    game = new_game(args)
    match = game.match
    refuse_one_file_twice(args.log, args.said, args.observations, args.overlay)
    log, said, observations = (
        OutputFile(path, _inputs(args, path)) if path else None
        for path in (args.log, args.said, args.observations)
    )
    overlay = OverlayFilm(args.overlay, _inputs(args, args.overlay)) if args.overlay else None
    seen, spoken = [opening_line(match.setup.header)], 0
    source = open_source(args.source, fps=args.fps)
    stopped = False
    try:
        for moment in moments(game, source, args.patience):
            if overlay and moment.frame:
                overlay.add(moment.frame, game)
            if observations:
                seen += (input_line(one, game.time) for one in moment.observations)
            if said and source.live and spoken < len(game.transcript.said):
                spoken = len(game.transcript.said)
                said.write(game.transcript.as_json_lines().encode())
            if moment.edits and source.live and log:
                log.write(match.log().encode())
            if moment.edits and source.live and not args.json:
                print("\n".join(map(_news, moment.edits)), flush=True)
    except KeyboardInterrupt:
        stopped = not source.live  # Ctrl-C is how a live game is ended
    finally:
        texts = match.log(), game.transcript.as_json_lines(), "\n".join([*seen, ""])
        for file, text in zip((log, said, observations), texts, strict=True):
            if file and (match.entries or not (stopped or sys.exception())):
                file.write(text.encode())
        if overlay:
            overlay.close()
    if stopped:
        print(f"kibitz: stopped at {clock(game.time)}; the game so far follows", file=sys.stderr)
    doubts = game.doubts()
    for doubt in doubts:
        print(f"kibitz: {doubt}", file=sys.stderr)
    fields = report(replay(read_log(match.log())))
    if not args.json and not args.log:
        print(match.log())
    summary = list(describe(fields))
    if doubts:
        summary = [line for line in summary if line != NO_FOULS] + [
            "Not all of this round could be followed."
        ]
    print(json.dumps(fields) if args.json else "\n".join(summary))
    if stopped:
        return INTERRUPTED
    return INCOMPLETE if is_incomplete(game, source) else int(bool(fields["fouls"]))


def is_incomplete(game: Headless, source: Source) -> bool:
    """Whether some of the game is missing. A camera lost after the round was won has missed nothing."""
    if not (isinstance(source, Fallible) and source.cut_short):
        return False
    fields = report(replay(read_log(game.match.log())))
    return not (source.live and (fields["round_winner"] or fields["winner"]))


def _inputs(args: argparse.Namespace, output: Path) -> list[str | Path]:
    """Returns the files that this output must not replace."""
    source = Path(args.source).expanduser()
    frames = [source / output.name] if output.suffix.lower() in SUFFIXES else []
    stored = [
        *data_folder().glob("editions/*"),
        *data_folder().glob("decks/*"),
        data_folder() / "games.sqlite",
    ]
    return [source, *frames, args.edition, args.deck or source, *stored]


def new_game(args: argparse.Namespace, embed: bool = False) -> Headless:
    log_failures()
    players = [name.strip() for name in args.players.split(",") if name.strip()]
    game = Headless(players, args.edition, args.rule, args.deck, args.dealer, embed)
    warn_of_edition(game.edition.name, game.edition.warnings)
    if args.seats and len(args.seats) != len(players):
        raise KibitzError(
            f"--seats needs a place for each of the {len(players)} players, not {len(args.seats)}"
        )
    game.watcher.mark(args.discard_pile, args.draw_pile, args.seats)
    return game


def moments(game: Headless, source: Source, patience: float) -> Iterator[Moment]:
    """Tells the user on the way how far a recording has got, when the camera fails, and when it is back."""
    failing, due = False, time.monotonic() + PROGRESS_EVERY
    length = source.seconds if isinstance(source, Recording) else 0.0
    for moment in game.follow(source, patience):
        while game.failures:
            print(f"kibitz: {game.failures.pop()}", file=sys.stderr)
        for status in moment.statuses:
            if status.reason or failing:
                print(f"kibitz: {status.reason or 'the camera is back'}", file=sys.stderr)
            failing = bool(status.reason)
        if not source.live and time.monotonic() >= due:
            due = time.monotonic() + PROGRESS_EVERY
            whole = f" of {clock(length)}" if length > game.time else ""
            print(f"kibitz: {clock(game.time)}{whole}, {len(game.match.entries)} lines", file=sys.stderr)
        yield moment
    if isinstance(source, Fallible) and source.cut_short:
        print(f"kibitz: {source.cut_short}", file=sys.stderr)


def _news(edit: Change) -> str:
    if isinstance(edit, Add):
        return edit.entry.logged()
    return f"# mended: {edit.entry.logged()}" if isinstance(edit, Replace) else "# a line is withdrawn"


def _place(text: str) -> Point:
    """Returns a place in pixels, which may lie outside the picture on any side."""
    try:
        x, y = map(float, text.split(","))
    except ValueError:
        x = y = math.nan
    if not (abs(x) < 1e5 and abs(y) < 1e5):
        raise argparse.ArgumentTypeError(f"{text.strip()!r} is not a place in pixels, such as 640,360")
    return x, y


def _point(text: str) -> Point:
    """Returns a place that is in the picture."""
    place = _place(text)
    if min(place) < 0:
        raise argparse.ArgumentTypeError(f"{text.strip()!r} is not a place in the picture, such as 640,360")
    return place


def _positive(text: str) -> float:
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not number > 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number above 0")
    return number
