"""What the statistics keep of a game of UNO besides its scores. The session and the migration share it."""

from collections import Counter
from collections.abc import Iterable
from typing import cast

from kibitz.rules.events import Event, Show, Verdict
from kibitz.rules.log import read_log, replay, with_lines
from kibitz.rules.uno import Owed, State
from kibitz.storage.records import Scoring


def scoring_of(state: State) -> Scoring:
    if not state.edition.keeps_points:
        return Scoring.STICKERS
    if not state.keeps_points:
        return Scoring.ROUNDS
    return Scoring.LOWEST if state.rules.lowest_wins else Scoring.POINTS


def bluffs_of(state: State) -> Counter[str]:
    """Each player's bluffs that went unchallenged, and were shown up by a later card."""
    return Counter(bluff.player for result in state.results for bluff in result.bluffs)


def caught_bluffs(moves: Iterable[tuple[State, Event, State]]) -> list[Owed]:
    """Returns what was owed for each card that a challenge showed to be a bluff.

    A move is an event between two states.
    """
    return [
        owed
        for before, event, after in moves
        if isinstance(event, Show | Verdict)
        and (owed := before.owed)
        and owed.challenged
        and after.hand(owed.by) > before.hand(owed.by)
    ]


def replay_stored(header: str, lines: Iterable[str]) -> tuple[State, list[Owed]]:
    """Returns a stored game's last state and its `caught_bluffs`. Raises `ReadError`."""
    moves: list[tuple[State, Event, State]] = []
    state = replay(with_lines(read_log(header), lines), lambda *move: moves.append(move)).state
    return cast(State, state), caught_bluffs(moves)
