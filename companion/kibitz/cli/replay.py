"""`kibitz replay FILE`: follows a round again from its saved observations and taps."""

import argparse
import json
import sys
from pathlib import Path

from kibitz.cli.output import OutputFile, refuse_one_file_twice
from kibitz.cli.referee import describe
from kibitz.errors import KibitzError
from kibitz.replaying import differences, load_round, replayed
from kibitz.rules.log import read_log, replay, report

AGREES = "Without the players' corrections, the replay agrees with their corrected log."
DIFFERS = "Without the players' corrections, the replay differs from their corrected log:"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", type=Path, help="as saved by the app's Report, or by `watch --observations`")
    add("--log", metavar="OUT", type=Path, help="write the game log here")
    add("--said", metavar="OUT", type=Path, help="write what the app would say aloud here, as JSON lines")
    add("--json", action="store_true", help="print only the referee's JSON object")


def run(args: argparse.Namespace) -> int:
    refuse_one_file_twice(args.log, args.said)
    log = OutputFile(args.log, [args.file]) if args.log else None
    said = OutputFile(args.said, [args.file]) if args.said else None
    saved = load_round(args.file)
    transcript = replayed(saved, _warn)
    match = transcript.match
    if said:
        said.write(transcript.as_json_lines().encode())
    elif not args.json:
        for one in transcript.said:
            print(f"# t={one.time:.1f} says: {one.statement.text}")
    if log:
        log.write(match.log().encode())
    elif not args.json:
        print(match.log())
    fields = report(replay(read_log(match.log())))
    summary, failed = list(describe(fields)), bool(fields["fouls"])
    if saved.corrected is not None:
        found = fields["differences"] = differences(saved, _warn)
        summary += [DIFFERS if found else AGREES, *(f"  {one}" for one in found)]
        failed = bool(found)
    print(json.dumps(fields) if args.json else "\n".join(summary))
    return int(failed)


def _warn(failure: KibitzError) -> None:
    print(f"kibitz: {failure}", file=sys.stderr)
