"""What the statistics keep of a game of UNO besides its scores. The session and the migration share it."""

from collections import Counter
from collections.abc import Iterable

from kibitz.rules.events import Event, Show, Verdict
from kibitz.rules.uno import State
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


def caught_bluffs(moves: Iterable[tuple[State, Event, State]]) -> Counter[str]:
    """How often each player lost a challenge. A move is an event between two states."""
    return Counter(
        owed.by
        for before, event, after in moves
        if isinstance(event, Show | Verdict)
        and (owed := before.owed)
        and owed.challenged
        and after.hand(owed.by) > before.hand(owed.by)
    )
