"""The moves and announcements that both games have, in plain words."""

from collections.abc import Callable, Sequence
from typing import Any

from kibitz.i18n import _, listed
from kibitz.journal import Move, Origin
from kibitz.presenter.format import number, rule_in_words, sentences
from kibitz.presenter.values import Announcement, MoveView, Statement
from kibitz.rules import events as ev
from kibitz.rules.cards import Card, spoken
from kibitz.storage.records import Tone

MOST_MOVES = 6


def cards_listed(cards: Sequence[Card]) -> str:
    return listed(map(spoken, cards))


def describe_common(move: Move[Any]) -> str:
    """A move that means the same in both games. Any other is given as its line of the log."""
    match move.event:
        case ev.Play(player, card):
            return _("{player} played {card}").format(player=player, card=spoken(card))
        case ev.Rule(name, value):
            return _("House rule: {rule}").format(rule=rule_in_words(name, value))
        case ev.Reshuffle():
            return _("The discards were reshuffled")
        case ev.End():
            return _("The game was ended")
        case ev.Stands():
            return _("That card was allowed to stand")
        case ev.SetTurn(player):
            return _("The turn was given to {player}").format(player=player)
        case ev.SetScore(player, points):
            return _("{player}’s total was set to {points}").format(player=player, points=number(points))
    return move.entry.text


def move_view(move: Move[Any], text: str) -> MoveView:
    card = getattr(move.event, "card", "")
    foul = move.foul.message if move.foul else ""
    return MoveView(move.entry.id, text, card, foul, move.entry.origin is Origin.GUESSED)


def latest(moves: Sequence[Move[Any]], describe: Callable[[Move[Any]], str]) -> tuple[MoveView, ...]:
    return tuple(move_view(move, describe(move)) for move in reversed(moves[-MOST_MOVES:]))


def saying(chime: str, *statements: Statement) -> Announcement:
    said = tuple(statement for statement in statements if statement.text)
    return Announcement(chime, sentences(*(statement.text for statement in said)), statements=said)


def joined(*announcements: Announcement | None) -> Announcement | None:
    """Returns one announcement that says them all in turn, with the chime of the first that speaks."""
    parts = [one for one in announcements if one and one.speech] or [one for one in announcements if one][:1]
    if len(parts) < 2:
        return next(iter(parts), None)
    return Announcement(
        parts[0].chime,
        sentences(*(one.speech for one in parts)),
        sentences(*(one.callout for one in parts)),
        next((one.player for one in parts if one.player), ""),
        max(one.confetti for one in parts),
        tuple(said for one in parts for said in one.statements or (Statement("remark", one.speech),)),
    )


def foul_announcement(move: Move[Any], tone: Tone) -> Announcement:
    assert move.foul is not None
    player = getattr(move.event, "player", None)
    if tone is Tone.GENTLE:
        chime, opening = "oops", _("Oops!")
    else:
        chime, opening = "foul", _("Foul by {player}.").format(player=player) if player else _("Foul.")
    return saying(chime, Statement("foul", sentences(opening, move.foul.message), player))


def final_announcement(champions: Sequence[str]) -> Announcement:
    if not champions:
        return Announcement("", _("The game is over."))
    if len(champions) == 1:
        words = _("{player} wins the game!").format(player=champions[0])
    else:
        words = _("{players} win the game!").format(players=listed(champions))
    return Announcement("win", words, confetti=48)
