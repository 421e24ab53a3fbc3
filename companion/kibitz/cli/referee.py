"""`kibitz referee LOG`: replays a game log and reports its fouls and scores."""

import argparse
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from kibitz.files import write_new
from kibitz.rules.cards import spoken
from kibitz.rules.files import decode
from kibitz.rules.log import MAX_LOG_BYTES, load_log, read_log, replay, report
from kibitz.rules.messages import listed


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("log", metavar="LOG", help="a game log, or - for standard input")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument(
        "--save-deck",
        metavar="FILE",
        type=Path,
        help="write the deck, with all that was written on it for good, as a new edition file",
    )


def run(args: argparse.Namespace) -> int:
    if args.log == "-":
        log = read_log(decode(sys.stdin.buffer.read(MAX_LOG_BYTES + 1), MAX_LOG_BYTES))
    else:
        log = load_log(Path(args.log))
    replayed = replay(log)
    if args.save_deck:
        # A new file, because the old deck is needed to replay its own log.
        write_new(args.save_deck, replayed.state.edition.text.encode())
    fields = report(replayed)
    print(json.dumps(fields) if args.json else "\n".join(describe(fields)))
    return 1 if fields["fouls"] else 0


def describe(fields: dict[str, Any]) -> Iterator[str]:
    """The referee's object as lines for people."""
    for remark in sorted(fields["fouls"] + fields["warnings"], key=lambda remark: remark["line"]):
        yield f"Line {remark['line']}, {remark.get('code', 'warning')}: {remark['message']}"
    if not fields["fouls"]:
        yield "No fouls."
    for number, result in enumerate(fields.get("rounds", ()), 1):
        for bluff in result["bluffs"]:
            card, proof = spoken(bluff["card"]), spoken(bluff["proof"])
            yield f"Round {number}: {bluff['player']} bluffed with {card}, holding {proof}."
    yield from _standing(fields)
    width = max(map(len, fields["scores"]))
    for player, score in fields["scores"].items():
        yield f"  {player:<{width}}  score {score:>3}  {_holding(fields, player)}".rstrip()
    for title in ("champion", "jester"):
        if fields.get(title):
            yield f"{title.capitalize()}: {listed(tuple(fields[title]), 'and')}."


def _standing(fields: dict[str, Any]) -> Iterator[str]:
    if fields["winner"]:
        yield f"{fields['winner']} wins the game."
    elif fields["round_winner"]:
        yield f"{fields['round_winner']} wins the round."
    elif fields["turn"] and "tables" not in fields and fields["top"]:
        colour = f"the colour is {fields['colour']}" if fields["colour"] else "any colour goes"
        yield f"On top is {spoken(fields['top'])}, and {colour}."
        yield f"{fields['turn']}'s turn, {fields['direction']}."
    elif fields["turn"]:
        yield f"{fields['turn']}'s turn."


def _holding(fields: dict[str, Any], player: str) -> str:
    if "tables" in fields:
        return " ".join(fields["tables"][player]) + (
            "  (has the figure)" if fields["figure"] == player else ""
        )
    if player not in fields["hands"]:
        return "left the game"
    count = fields["hands"][player]
    return "" if not any(fields["hands"].values()) else "1 card" if count == 1 else f"{count} cards"
