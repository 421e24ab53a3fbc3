"""Says who has won a game of any kind, for the referees, the history and the statistics."""

from collections import Counter
from collections.abc import Mapping


def champions_of(
    winner: str | None, scores: Mapping[str, int], *, decided: bool, lowest: bool = False
) -> list[str]:
    """Returns the one winner, or else the partners or tied players who share the win.

    A game is `decided` once it has ended with something played.
    """
    if winner is not None:
        return [winner]
    # A score that one player has alone cannot be the winners'. It may be the lowest, if they left early.
    shared = [score for score, players in Counter(scores.values()).items() if players > 1]
    best = (min if lowest else max)(shared, default=None)
    return [player for player, score in scores.items() if decided and score == best]
