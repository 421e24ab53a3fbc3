"""UNO as a `Game`, and the corrections that need to know its rules."""

from collections import Counter
from collections.abc import Sequence

from kibitz import follow
from kibitz.errors import KibitzError
from kibitz.rules import uno
from kibitz.rules.events import Catch, Deal, End, Event, Play, PlaySeveral, Rule, Stands, Uno
from kibitz.rules.log import read_log, replay
from kibitz.rules.messages import explain
from kibitz.rules.notation import format_event, parse_event
from kibitz.rules.uno import Phase, State
from kibitz.session.corrections import add, preview
from kibitz.session.game import Follower, Move, Replay, Ruling
from kibitz.storage.records import Outcome, RoundRecord, Settings, Standing

CATCH_GRACE = 8.0
"""Seconds that it may take to reach the tablet after shouting."""


class UnoGame:
    def start(self, header: str) -> State:
        state = replay(read_log(header)).state
        assert isinstance(state, State)
        return state

    def parse(self, state: State, line: str) -> Event:
        event = parse_event(line, state.names)
        if event is None:
            raise KibitzError("the line is empty")
        return event

    def apply(self, state: State, event: Event) -> tuple[State, Ruling | None]:
        after, foul = uno.apply(state, event)
        return after, Ruling(foul.code, explain(foul), foul.allowed_by) if foul else None

    def view(self, state: State, moves: Sequence[Move[State]]) -> Outcome:
        totals = dict.fromkeys(state.sheet, 0)
        rounds = []
        for result in state.results:
            if result.points:
                for name, points in result.points:
                    totals[name] += points
                gained = sum(points for _, points in result.points)
                rounds.append(RoundRecord(result.number, result.winner, gained, dict(totals)))
        wins = Counter(result.winner for result in state.results)
        fouls = Counter(getattr(move.event, "player", None) for move in moves if move.foul)
        standings = (Standing(name, score, wins[name], fouls[name]) for name, score in state.scores().items())
        return Outcome(tuple(standings), tuple(rounds), state.winner, state.phase is Phase.OVER)

    def in_play(self, state: State) -> bool:
        # Until it is scored, a win that came of a wrong count is taken back when play goes on.
        return state.phase in (Phase.FLIPPING, Phase.PLAYING, Phase.SCORING)

    def watches(self, settings: Settings) -> str:
        return "piles"

    def follower(self, header: str) -> Follower:
        return follow.UnoFollower(header.splitlines())


GAME = UnoGame()


def date_back(moves: Sequence[Move[State]], catch: Catch, tapped: float) -> follow.Edit | None:
    """The catch, placed at the end of a window that was open at the tap or just before. None if none was."""
    line = format_event(catch)
    if moves and catch.caught in moves[-1].after.catchable:
        return add(line)
    for move in reversed(moves):
        if move.entry.time < tapped - CATCH_GRACE or isinstance(move.event, Deal):
            break
        caught = isinstance(move.event, Catch) and move.event.caught == catch.caught and not move.foul
        if caught or move.event == Uno(catch.caught):
            break
        if catch.caught in move.before.catchable:
            return add(line, move.entry.id)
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


def adopt(game: Replay[State], rule: Rule) -> list[follow.Edit]:
    """Turns a rule on early enough for the last move to count, such as before the card stacked on."""
    for move in reversed(game.moves[-4:]):
        edits = [add(format_event(rule), move.entry.id)]
        outlook = preview(game, edits)
        if outlook.mended and not outlook.broken:
            return edits
    stands = [Stands()] if isinstance(game.moves[-1].event, Play | PlaySeveral) else []
    return [add(format_event(event)) for event in (*stands, rule)]
