"""Where a turn stands. The log has no line for a turn's end, so the screen steps through what is left."""

from enum import Enum, auto

from kibitz.rules.something_wild import Does, Power, State, usable_powers, ways_to_score
from kibitz.rules.something_wild.powers import SCORING
from kibitz.rules.something_wild.state import TABLE_LIMIT


class Stage(Enum):
    CHOICES = auto()
    """The player may still recover a card, use a power, score or discard."""
    EXTRA = auto()
    NEXT = auto()
    """The next turn's card is awaited."""


def may_recover(state: State) -> bool:
    return state.may_recover and bool(state.discards)


def excess(state: State) -> int:
    return max(0, len(state.table_of(state.mover)) - TABLE_LIMIT) if state.played else 0


def action_powers(state: State) -> list[Power]:
    """The usable powers that act by themselves. A scoring power is used by scoring with it."""
    rivals_have_cards = any(state.table_of(name) for name in state.players if name != state.mover)
    return [
        power
        for power in usable_powers(state)
        if power.does not in SCORING and (rivals_have_cards or power.does not in (Does.STEAL, Does.SWAP))
    ]


def stages(state: State, hints: bool) -> list[Stage]:
    """The stages left in this turn, in order.

    Without hints, nothing here may give away that a player could score.
    """
    at_once = may_recover(state) or len(state.figure_choices) > 1
    at_last = bool(excess(state) or action_powers(state) or (hints and ways_to_score(state)))
    if state.extra_plays:
        found = [Stage.CHOICES] * at_once + [Stage.EXTRA] + [Stage.CHOICES] * at_last
    else:
        found = [Stage.CHOICES] * (at_once or at_last)
    return found if excess(state) else [*found, Stage.NEXT]


def due(state: State, stage: Stage) -> str:
    return state.after(state.mover) if stage is Stage.NEXT and state.played else state.mover
