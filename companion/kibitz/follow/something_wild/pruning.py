"""The pruning step of a beam search over costs."""

import math
from collections.abc import Hashable, Iterable
from typing import Protocol, TypeVar


def cost(chance: float) -> float:
    """Returns minus the logarithm of a chance, so that the costs of independent things add up."""
    return -math.log(max(chance, 1e-9))


class Candidate(Protocol):
    @property
    def cost(self) -> float:
        """Minus the logarithm of its likelihood."""

    @property
    def key(self) -> Hashable:
        """The same for candidates that have the same future."""


C = TypeVar("C", bound=Candidate)


def prune(candidates: Iterable[C], width: int, margin: float) -> list[C]:
    """Returns the cheapest candidate of each key, in order: at most `width`, within `margin` of the best."""
    ranked = sorted(candidates, key=lambda candidate: candidate.cost)
    kept: dict[Hashable, C] = {}
    for candidate in ranked:
        if len(kept) < width and candidate.cost <= ranked[0].cost + margin:
            kept.setdefault(candidate.key, candidate)
    return list(kept.values())
