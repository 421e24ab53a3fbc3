"""What a follower or a screen asks about a state."""

from collections import Counter
from itertools import combinations
from typing import Any, NamedTuple

from kibitz.rules.cards import Card
from kibitz.rules.fouls import Refusal
from kibitz.rules.something_wild import moves
from kibitz.rules.something_wild.edition import CARDS
from kibitz.rules.something_wild.powers import SCORING, Power, scores
from kibitz.rules.something_wild.state import HAND_SIZE, State


class Way(NamedTuple):
    cards: tuple[Card, ...]
    power: str | None  # the power that it needs; unless that is `state.power_used`, a Use comes first


def usable_powers(state: State) -> list[Power]:
    """The powers that the player whose turn it is may use now."""
    usable = []
    for name in filter(None, (*state.centre, *state.won_by(state.mover))):
        try:
            moves.check_may_use(state, state.edition.powers[name])
        except Refusal:
            continue
        usable.append(state.edition.powers[name])
    return [] if state.over else usable


def ways_to_score(state: State) -> list[Way]:
    """Every way for the player whose turn it is to score now, those that need no power first."""
    try:
        moves.check_may_score(state)
    except Refusal:
        return []
    powers = [state.edition.powers[state.power_used]] if state.power_used else usable_powers(state)
    ways = []
    for cards in dict.fromkeys(combinations(state.table_of(state.mover), 3)):
        if scores(cards, None, state.rules):
            ways.append(Way(cards, None))
        else:
            helpful = (
                power for power in powers if power.does in SCORING and scores(cards, power, state.rules)
            )
            ways.extend(Way(cards, power.name) for power in helpful)
    return [] if state.over else sorted(ways, key=lambda way: way.power is not None)


def unseen(state: State) -> Counter[Card]:
    """How many copies of each card are not face up, and so are in a hand or the deck."""
    return +Counter({card: state.copies_unseen(card) for card in CARDS})


def champions(state: State) -> list[str]:
    """Returns all who have won the game: one player, or those who were level at its end."""
    if state.winner is not None:
        return [state.winner]
    scores = state.scores()
    return [player for player, score in scores.items() if state.over and score == max(scores.values()) > 0]


def summary(state: State) -> dict[str, Any]:
    """The state as `kibitz referee --json` gives it."""
    return {
        "turn": state.turn,
        "top": state.top,
        "colour": None,
        "direction": "clockwise",
        "hands": dict.fromkeys(state.players, HAND_SIZE),
        "scores": state.scores(),
        "round_winner": state.winner,
        "winner": state.winner,
        "champions": champions(state),
        "tables": {player: list(state.table_of(player)) for player in state.players},
        "figure": state.figure,
        "figures": dict(zip(state.edition.figures, state.holders, strict=True)),
        "centre": [power for power in state.centre if power],
        "powers": {player: list(state.won_by(player)) for player in state.players},
    }
