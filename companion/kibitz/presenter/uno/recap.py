"""The story of the round that has just been scored."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from kibitz.i18n import _, ngettext
from kibitz.journal import Move
from kibitz.presenter.format import number
from kibitz.presenter.uno.narration import this_round
from kibitz.rules import events as ev
from kibitz.rules.cards import Card, spoken
from kibitz.rules.uno import State


@dataclass(frozen=True, slots=True)
class Recap:
    figures: tuple[tuple[str, str], ...]
    """Each number, and what it counts."""
    stories: tuple[tuple[str, str], ...]
    """Each icon, and its sentence."""
    cards: tuple[Card, ...]
    """Those that scored, dearest first."""


def recap(moves: Sequence[Move[State]]) -> Recap:
    moves = this_round(moves)
    lines = (move.event for move in moves if isinstance(move.event, ev.Left) and not move.foul)
    left = sorted(
        (card for line in lines for card in line.cards), key=moves[-1].after.deck.points, reverse=True
    )
    return Recap(_figures(moves), tuple(_stories(moves)), tuple(left))


def _figures(moves: Sequence[Move[State]]) -> tuple[tuple[str, str], ...]:
    plays = [move for move in moves if isinstance(move.event, ev.Play) and not move.foul]
    if not plays:
        return ()
    minutes = max(1, round((plays[-1].entry.time - moves[0].entry.time) / 60))
    fouls = sum(1 for move in moves if move.foul)
    return (
        (number(len(plays)), ngettext("card played", "cards played", len(plays))),
        (number(minutes), ngettext("minute", "minutes", minutes)),
        (number(fouls), ngettext("foul", "fouls", fouls)),
    )


def _stories(moves: Sequence[Move[State]]) -> Iterator[tuple[str, str]]:
    for bluff in moves[-1].after.bluffs[:2]:
        told = (
            _("{player}’s {card} was a bluff: {proof} turned up later")
            if bluff.proof
            else _("{player}’s {card} was a bluff")
        )
        yield (
            "eye",
            told.format(player=bluff.player, card=spoken(bluff.card), proof=spoken(bluff.proof or "")),
        )
    drawn: Counter[str] = Counter()
    for move in moves[1:]:
        if not isinstance(move.event, ev.Count | ev.Swap):
            drawn.update(
                {name: max(0, move.after.hand(name) - move.before.hand(name)) for name in move.after.playing}
            )
    for name, count in drawn.most_common(1):
        if count > 2:
            told = ngettext(
                "{player} picked up the most: {count} card",
                "{player} picked up the most: {count} cards",
                count,
            )
            yield "draw", told.format(player=name, count=count)
