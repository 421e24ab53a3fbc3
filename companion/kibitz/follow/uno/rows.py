"""How well the rows of cards on the table fit the sizes of the losers' hands."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple

from kibitz.follow.uno.model import Model
from kibitz_vision.observations import LaidCard

Sizes = tuple[int, ...]


class Rows(NamedTuple):
    """What the laid-out cards say of the hands that they came from."""

    lengths: Sizes
    """Shortest first."""
    missed: float
    """The chance that any one card of a row has not been found."""
    under_way: bool
    """Whether more cards may be about to land."""
    to_come: float
    """The chance that any one loser has yet to begin."""
    model: Model

    @staticmethod
    def of(laid: Sequence[LaidCard], time: float, model: Model) -> "Rows":
        habits, camera = model.habits, model.camera
        waited = int(time - max(card.since for card in laid))
        hidden = min(1 / 2, sum(card.cut_off for card in laid) * camera.hidden_beside) / len(laid)
        return Rows(
            tuple(sorted(Counter(card.row for card in laid).values())),
            camera.card_missed + hidden,
            waited < habits.laying_out_takes,
            max(habits.never_laid, habits.not_laid_yet / (1 + (waited / habits.half_of_pauses) ** 2)),
            model,
        )

    def fit(self, hands: Sizes) -> float:
        """Returns the chance of seeing these rows when the losers hold hands of these sizes."""
        return _fit(self, tuple(sorted(filter(None, hands))))

    def read_as(self, seen: int, held: int) -> float:
        """Returns the chance that so many cards are seen of a hand that is being laid out."""
        camera = self.model.camera
        if seen == held:
            return 1.0
        further = camera.each_further_card ** (abs(seen - held) - 1)
        if seen > held:
            return camera.row_long * further
        return min(1.0, self.missed * held) * further + self.under_way * self.to_come / held

    def split(self, rows: int, hands: Sizes) -> float:
        """Returns the chance that hands lie in so many rows."""
        habits = self.model.habits
        return habits.splits_hand ** max(
            0, rows - sum(math.ceil(hand / habits.longest_row) for hand in hands)
        )


@lru_cache(1024)
def _fit(rows: Rows, hands: Sizes) -> float:
    laid = (some for count in range(len(hands)) for some in combinations(hands, count + 1))
    heaped = (
        rows.read_as(sum(rows.lengths), sum(some))
        * rows.split(len(rows.lengths), some)
        * rows.to_come ** (len(hands) - len(some))
        # Where hands have run together and yet there are rows enough for all, one was split as well.
        * (rows.model.habits.splits_hand if 1 < len(some) <= len(rows.lengths) else 1)
        for some in laid
    )
    together = rows.model.camera.rows_run_together
    return (1 - together) * _apart(rows, hands) + together * max(heaped, default=0.0)


@lru_cache(8192)
def _apart(rows: Rows, hands: Sizes) -> float:
    """Returns the chance of the likeliest way to give each row to one hand."""
    if not rows.lengths or not hands:
        return 0.0 if rows.lengths else rows.to_come ** len(hands)
    held, others = hands[0], hands[1:]
    best = 0.0
    for own, rest in _parts(rows.lengths) if others else [(rows.lengths, ())]:
        chance = rows.read_as(sum(own), held) * rows.split(len(own), (held,)) if own else rows.to_come
        if chance > max(best, rows.model.camera.rows_misread):
            best = max(best, chance * _apart(rows._replace(lengths=rest), others))
    return best


def _parts(lengths: Sizes) -> Iterator[tuple[Sizes, Sizes]]:
    """Yields each way to take some of the rows, with those that are left."""
    counts = Counter(lengths)
    for taken in product(*(range(count + 1) for count in counts.values())):
        own = Counter(dict(zip(counts, taken, strict=True)))
        yield tuple(own.elements()), tuple((counts - own).elements())
