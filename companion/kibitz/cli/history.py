"""`kibitz history`: the stored games, or each player's record."""

import argparse
import json
import unicodedata
from collections.abc import Sequence
from contextlib import closing

from kibitz.i18n import _, listed, ngettext
from kibitz.storage.errors import DamagedGameError
from kibitz.storage.exports import moment, summary_json
from kibitz.storage.records import Summary
from kibitz.storage.store import read_only_store

SHOWN = ("name", "games", "wins", "rounds_won", "best_score", "fouls")
JSON_ONLY = ("finished", "streak", "longest_streak", "best_round", "most_stickers", "bluffs", "bluffs_caught")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--players", action="store_true", help="show each player's statistics instead")
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")


def run(args: argparse.Namespace) -> int:
    with closing(read_only_store()) as store:
        if args.players and store.lost:
            raise DamagedGameError(store.lost[0])
        if args.players:
            players = store.statistics().players
            objects = [{key: getattr(player, key) for key in (*SHOWN, *JSON_ONLY)} for player in players]
            titles = [_("Player"), _("Games"), _("Wins"), _("Rounds won"), _("Best score"), _("Fouls")]
            rows = [[str(player[key]) for key in SHOWN] for player in objects]
        else:
            games = store.whole_history(played=not args.json)  # a program gets every stored game
            objects = [summary_json(game) for game in games]
            titles = [_("Game"), _("Started"), _("Edition"), _("Result"), _("Scores")]
            rows = [_row(game) for game in games]
    if args.json:
        for one in objects:
            print(json.dumps(one))
    elif rows:
        _print_table([titles, *rows])
    elif not store.lost:
        print(_("No games yet."))
    if store.lost:
        raise DamagedGameError(store.lost[0])
    return 0


def _row(game: Summary) -> list[str]:
    result = _("no winner") if game.finished else _("unfinished")
    if winners := game.champions:
        result = ngettext("{players} won", "{players} won", len(winners)).format(players=listed(winners))
    scores = ", ".join(f"{standing.name} {standing.score}" for standing in game.standings)
    return [str(game.id), moment(game.started)[:16].replace("T", " "), _(game.title), result, scores]


def _columns(text: str) -> int:
    visible = (letter for letter in text if unicodedata.category(letter) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in visible)


def _print_table(rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(_columns, cells)) for cells in zip(*rows, strict=True)]
    for row in rows:
        padded = (cell + " " * (width - _columns(cell)) for cell, width in zip(row, widths, strict=True))
        print("  ".join(padded).rstrip())
