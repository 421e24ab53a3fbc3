"""`kibitz referee LOG`: replays a game log and reports its fouls and scores."""

import argparse
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from kibitz.cli.output import warn_of_edition
from kibitz.files import write_new
from kibitz.i18n import _, listed, ngettext
from kibitz.rules.cards import spoken, spoken_colour
from kibitz.rules.files import decode
from kibitz.rules.log import MAX_LOG_BYTES, load_log, read_log, replay, report

NO_FOULS = "No fouls."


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
    warn_of_edition(log.edition.name, log.edition.warnings)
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
        yield _("Line {line}, {code}: {message}").format_map({"code": _("warning"), **remark})
    if not fields["fouls"]:
        yield _(NO_FOULS)
    for number, result in enumerate(fields.get("rounds", ()), 1):
        for bluff in result["bluffs"]:
            yield _("Round {number}: {player} bluffed with {card}, holding {proof}.").format(
                number=number,
                player=bluff["player"],
                card=spoken(bluff["card"]),
                proof=spoken(bluff["proof"]),
            )
    yield from _standing(fields)
    width = max(map(len, fields["scores"]))
    for player, score in fields["scores"].items():
        scored = _("score {score}").format(score=f"{score:>3}")
        yield f"  {player:<{width}}  {scored}  {_holding(fields, player)}".rstrip()
    for title, line in ("champion", _("Champion: {players}.")), ("jester", _("Jester: {players}.")):
        if fields.get(title):
            yield line.format(players=listed(fields[title]))


def _standing(fields: dict[str, Any]) -> Iterator[str]:
    if fields["winner"]:
        yield _("{player} wins the game.").format(player=fields["winner"])
    elif fields["champions"]:
        yield _("{players} win the game!").format(players=listed(fields["champions"]))
    elif fields["round_winner"]:
        yield _("{player} wins the round.").format(player=fields["round_winner"])
    elif fields["turn"] and "tables" not in fields and fields["top"]:
        top, colour = spoken(fields["top"]), fields["colour"]
        if colour:
            yield _("On top is {card}, and the colour is {colour}.").format(
                card=top, colour=spoken_colour(colour)
            )
        else:
            yield _("On top is {card}, and any colour goes.").format(card=top)
        clockwise = fields["direction"] == "clockwise"
        turn = _("{player}'s turn, clockwise.") if clockwise else _("{player}'s turn, counterclockwise.")
        yield turn.format(player=fields["turn"])
    elif fields["turn"]:
        yield _("{player}'s turn.").format(player=fields["turn"])


def _holding(fields: dict[str, Any], player: str) -> str:
    if "tables" in fields:
        figure = _("(has the figure)") if fields["figure"] == player else ""
        return f"{' '.join(fields['tables'][player])}  {figure}"
    if player not in fields["hands"]:
        return _("left the game")
    count = fields["hands"][player]
    held = ngettext("{count} card", "{count} cards", count).format(count=count)
    return held if any(fields["hands"].values()) else ""
