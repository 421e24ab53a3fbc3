"""The pruning step of a beam search, which every game's follower uses."""

from collections.abc import Callable, Hashable, Iterable
from typing import Protocol, TypeVar


class Candidate(Protocol):
    @property
    def cost(self) -> float:
        """Minus the logarithm of its likelihood."""

    @property
    def key(self) -> Hashable:
        """The same for candidates that have the same future."""


C = TypeVar("C", bound=Candidate)


def prune(
    candidates: Iterable[C], width: int, margin: float, merge: Callable[[C, C], C] | None = None
) -> list[C]:
    """The cheapest candidate of each key, cheapest first: at most `width`, and within `margin` of the best.

    `merge` gives what is kept of a cheaper candidate and a dearer one with the same key.
    """
    ranked = sorted(candidates, key=lambda candidate: candidate.cost)
    kept: dict[Hashable, C] = {}
    for candidate in ranked:
        key = candidate.key
        if key not in kept:
            if len(kept) < width and candidate.cost <= ranked[0].cost + margin:
                kept[key] = candidate
        elif merge:
            kept[key] = merge(kept[key], candidate)
    return list(kept.values())
