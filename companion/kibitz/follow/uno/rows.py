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


class Row(NamedTuple):
    cards: int
    gaps: int = 0
    """The places in it where a card may have been missed."""


class Rows(NamedTuple):
    """What the laid-out cards say of the hands that they came from."""

    rows: tuple[Row, ...]
    """Shortest first."""
    under_way: bool
    """Whether more cards may be about to land."""
    to_come: float
    """The chance that any one loser has yet to begin."""
    model: Model
    miscounted: float | None = None
    """Where the rows are taken to be read right, the chance that a hand's count is a card out instead."""

    @staticmethod
    def of(laid: Sequence[LaidCard], time: float, model: Model) -> "Rows":
        habits, waited = model.habits, int(time - max(card.since for card in laid))
        lengths, gaps = Counter(card.row for card in laid), Counter(c.row for c in laid if c.beside_gap)
        return Rows(
            tuple(sorted(Row(cards, gaps[row]) for row, cards in lengths.items())),
            waited < habits.laying_out_takes,
            max(habits.never_laid, habits.not_laid_yet / (1 + (waited / habits.half_of_pauses) ** 2)),
            model,
        )

    def fit(self, hands: Sizes) -> float:
        """Returns the chance of seeing these rows when the losers hold hands of these sizes."""
        return _fit(self, tuple(sorted(filter(None, hands))))

    def are_all(self, hands: Sizes, miscounted: float) -> float:
        """Returns the chance that they are all the losers' cards, and no others.

        `miscounted` is the chance that a hand holds a card more or fewer than its size here.
        """
        seen, gaps = map(sum, zip(*self.rows, strict=True))
        if seen == sum(hands) or gaps or len(self.rows) < sum(map(bool, hands)):
            return float(seen == sum(hands))
        # A long row is a tight one, and may hide a card with no gap to show for it.
        if seen < sum(hands) and self.rows[-1].cards >= self.model.habits.longest_row:
            miscounted = min(miscounted, self.model.camera.count_wrong)
        whole = self._replace(to_come=0.0, miscounted=miscounted).fit(hands)
        return whole / (whole + max(self.model.camera.rows_misread, self.fit(hands)))

    def show_each(self, hands: Sizes) -> bool:
        """Returns whether each hand lies in rows of its own, with no gap, and no row may go on in another."""
        if any(row.gaps or row.cards > self.model.habits.longest_row for row in self.rows):
            return False
        fit = _apart(self._replace(under_way=False, to_come=0.0), tuple(sorted(filter(None, hands))))
        return fit > self.model.camera.rows_run_together

    def read_as(self, rows: Sequence[Row], held: int) -> float:
        """Returns the chance that these rows are what is seen of so many cards that are being laid out."""
        camera, (seen, gaps) = self.model.camera, map(sum, zip(*rows, strict=True))
        if seen == held:
            return 1.0
        further = camera.each_further_card ** (abs(seen - held) - 1)
        if self.miscounted is not None:
            return self.miscounted * further
        if seen > held:
            return camera.row_long * further
        missed = camera.card_missed * held + min(1 / 2, camera.missed_in_a_gap * gaps)
        return missed * further + self.under_way * self.to_come / held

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
        rows.read_as(rows.rows, sum(some))
        * rows.split(len(rows.rows), some)
        * rows.to_come ** (len(hands) - len(some))
        # Where hands have run together and yet there are rows enough for all, one was split as well.
        * (rows.model.habits.splits_hand if 1 < len(some) <= len(rows.rows) else 1)
        for some in laid
    )
    together = rows.model.camera.rows_run_together
    return (1 - together) * _apart(rows, hands) + together * max(heaped, default=0.0)


@lru_cache(8192)
def _apart(rows: Rows, hands: Sizes) -> float:
    """Returns the chance of the likeliest way to give each row to one hand."""
    if not rows.rows or not hands:
        return 0.0 if rows.rows else rows.to_come ** len(hands)
    held, others = hands[0], hands[1:]
    best = 0.0
    for own, rest in _parts(rows.rows) if others else [(rows.rows, ())]:
        chance = rows.read_as(own, held) * rows.split(len(own), (held,)) if own else rows.to_come
        if chance > max(best, rows.model.camera.rows_misread):
            best = max(best, chance * _apart(rows._replace(rows=rest), others))
    return best


def _parts(rows: tuple[Row, ...]) -> Iterator[tuple[tuple[Row, ...], tuple[Row, ...]]]:
    """Yields each way to take some of the rows, with those that are left."""
    counts = Counter(rows)
    for taken in product(*(range(count + 1) for count in counts.values())):
        own = Counter(dict(zip(counts, taken, strict=True)))
        yield tuple(own.elements()), tuple((counts - own).elements())
