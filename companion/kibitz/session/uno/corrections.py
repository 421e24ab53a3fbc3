"""The corrections that need to know UNO's rules."""

from collections.abc import Mapping, Sequence

from kibitz.journal import Change, Move
from kibitz.rules import uno
from kibitz.rules.cards import Card, is_wild
from kibitz.rules.events import (
    Catch,
    Count,
    Deal,
    End,
    Event,
    Penalty,
    Play,
    PlaySeveral,
    Rule,
    SetColour,
    SetDirection,
    SetTop,
    SetTurn,
    Stands,
    Uno,
)
from kibitz.rules.fouls import Reason
from kibitz.rules.uno import Phase, State
from kibitz.session.corrections import add, preview, remove
from kibitz.session.game import Replay

CATCH_GRACE = 8.0
"""Seconds that it may take to reach the tablet after shouting."""


def date_back(moves: Sequence[Move[State]], catch: Catch, tapped: float) -> Change | None:
    """The catch, placed at the end of a window that was open at the tap or just before. None if none was."""
    if moves and catch.caught in moves[-1].after.catchable:
        return add(catch)
    for move in reversed(moves):
        if move.entry.time < tapped - CATCH_GRACE or isinstance(move.event, Deal):
            break
        caught = isinstance(move.event, Catch) and move.event.caught == catch.caught and not move.foul
        if caught or move.event == Uno(catch.caught):
            break
        if catch.caught in move.before.catchable:
            return add(catch, move.entry.id)
    return None


def uncounted(moves: Sequence[Move[State]]) -> Move[State] | None:
    """The latest deal, or end of the game, that came while a round's cards were still to be counted."""
    for move in reversed(moves):
        if move.before.phase is Phase.SCORING and isinstance(move.event, Deal | End) and not move.foul:
            return move
    return None


def rule_to_offer(moves: Sequence[Move[State]]) -> Rule | None:
    """The house rule that would allow the last move, if the table has broken that rule before."""
    name = moves[-1].foul.allowed_by if moves and moves[-1].foul else None
    if name is None or sum(1 for move in moves if move.foul and move.foul.allowed_by == name) < 2:
        return None
    return Rule(name, not moves[-1].after.rules.value(name))


def adopt(game: Replay[State], rule: Rule) -> list[Change]:
    """Turns a rule on early enough for the last move to count, such as before the card stacked on."""
    for move in reversed(game.moves[-4:]):
        edits = [add(rule, move.entry.id)]
        outlook = preview(game, edits)
        if outlook.mended and not outlook.broken:
            return edits
    stands = [Stands()] if isinstance(game.moves[-1].event, Play | PlaySeveral) else []
    return [add(event) for event in (*stands, rule)]


def backdated(game: Replay[State], rule: Rule) -> list[Change]:
    """Sets a rule from before the card on top, so that the rule can answer that card.

    A try that the rule would make count has been taken back since, so its line goes.
    """
    tries = []
    for move in reversed(game.moves if game.state.turn else ()):
        if move.foul and move.foul.allowed_by == rule.name:
            tries.append(remove(move.entry.id))
        elif isinstance(move.event, Deal):
            break
        elif isinstance(move.event, Play) and not move.foul:
            edits = [add(rule, move.entry.id), *tries]
            outlook = preview(game, edits)
            in_force = outlook.state.rules.value(rule.name) == rule.value
            return edits if in_force and outlook.harmless and outlook.mended == len(tries) else [add(rule)]
    return [add(rule)]


def letting_stand(state: State, play: Event) -> tuple[list[Event], list[Event]]:
    """Returns the lines to go before a foul play and after it, so that it counts.

    Where nothing may be stacked, the referee counts a penalty at once, and a stack must take it back.
    """
    foul = uno.apply(state, play)[1]
    if not (isinstance(play, Play) and foul and foul.reason is Reason.NO_STACKING) or state.owed:
        return [], [Stands()]
    carried = state.uncollected(play.player)
    spared = Count(play.player, state.hand(play.player) - carried)
    before = after = uno.apply(state, spared)[0]
    for event in play, Stands():
        after = uno.apply(after, event)[0]
    if after.owed:
        return [spared], [Stands(), Penalty(after.owed.victim, carried)]
    for victim in after.playing:
        if (own := after.hand(victim) - before.hand(victim)) > 0:  # one penalty, so that it can go on again
            return [spared], [Stands(), Count(victim, before.hand(victim)), Penalty(victim, own + carried)]
    return [spared], [Stands()]


def table_corrections(
    state: State,
    *,
    turn: str | None = None,
    counts: Mapping[str, int] | None = None,
    clockwise: bool | None = None,
    top: Card | None = None,
    colour: str | None = None,
) -> list[Event]:
    """The events that make the state agree with what the players say of the table. None leaves a thing be."""
    events: list[Event] = []
    if top is not None and top != state.top:
        events.append(SetTop(top, colour if is_wild(top) else None))
    elif colour is not None and colour != state.colour:
        events.append(SetColour(colour))
    if clockwise is not None and clockwise != state.clockwise:
        events.append(SetDirection(clockwise))
    if turn is not None and turn != state.turn:
        events.append(SetTurn(turn))
    for event in events:  # moving the turn may settle a penalty, and so change a count
        state = uno.apply(state, event)[0]
    # A count of none ends the round, so it comes last.
    ranked = sorted((counts or {}).items(), key=lambda pair: pair[1] == 0)
    return events + [Count(player, count) for player, count in ranked if count != state.hand(player)]
