"""`kibitz replay FILE`: follows a round again from its saved observations and taps."""

import argparse
import json
import sys
from pathlib import Path

from kibitz.cli.output import OutputFile, refuse_one_file_twice
from kibitz.cli.referee import describe
from kibitz.errors import KibitzError
from kibitz.rules.files import read_text, split_lines
from kibitz.rules.log import read_log, replay, report
from kibitz.session.match import Match
from kibitz.session.observation_log import MAX_BYTES, read_observations
from kibitz.transcript import Transcript


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", type=Path, help="as saved by `kibitz watch --observations`")
    add("--log", metavar="OUT", type=Path, help="write the game log here")
    add("--said", metavar="OUT", type=Path, help="write what the app would say aloud here, as JSON lines")
    add("--json", action="store_true", help="print only the referee's JSON object")


def run(args: argparse.Namespace) -> int:
    refuse_one_file_twice(args.log, args.said)
    log = OutputFile(args.log, [args.file]) if args.log else None
    said = OutputFile(args.said, [args.file]) if args.said else None
    text = read_text(args.file, MAX_BYTES)
    try:
        header, inputs = read_observations(split_lines(text))
        transcript = Transcript(Match.in_memory([header]))
    except KibitzError as error:
        raise KibitzError(f"{args.file}: {error}") from None
    match = transcript.match
    match.on_failure = lambda failure: print(f"kibitz: {failure}", file=sys.stderr)
    for now, given in inputs:
        transcript.take(given, now)
    if log:
        log.write(match.log().encode())
    elif not args.json:
        print(match.log())
    if said:
        said.write(transcript.as_json_lines().encode())
    fields = report(replay(read_log(match.log())))
    print(json.dumps(fields) if args.json else "\n".join(describe(fields)))
    return int(bool(fields["fouls"]))
