"""Weighs a card's centre and its corners into one name with an honest confidence."""

from dataclasses import dataclass, field

import numpy as np

from kibitz_vision.pixels import Floats
from kibitz_vision.recognition.card_set import NAMES
from kibitz_vision.recognition.classes import COLOURED, COLOURS, VALUES, WILDS
from kibitz_vision.recognition.readers import ReaderResult
from kibitz_vision.sightings import UNKNOWN, Sighting

NAMED_FROM = 0.5
"""Below this confidence a card is `unknown`, and its likeliest names are its runners-up."""
_FACES = len(COLOURED) + len(WILDS)
_WILD, _CUSTOMIZABLE = VALUES.index("wild"), VALUES.index("wild-customizable")
# No single look may rule a name out: on real cards the readers err more often than they believe.
_DOUBT = 0.002
_BLUR = 0.1
"""An index too small or faint to be sure of may be anything, and yields to a plain centre."""


@dataclass(eq=False)
class CardEvidence:
    """The looks at one physical card."""

    whole: ReaderResult | None
    indices: list[ReaderResult] = field(default_factory=list)
    _weighed: tuple[tuple[ReaderResult | None, ...], Sighting] | None = None

    @property
    def quad(self) -> Floats:
        if self.whole:
            return self.whole.quad
        if len(self.indices) == 1:
            return self.indices[0].quad
        first, second = (index.quad for index in self.indices)
        between = (first + second[[2, 3, 0, 1]]) / 2
        between[[0, 2]] = first[0], second[0]
        return np.asarray(between)

    @property
    def covered(self) -> float:
        return self.whole.covered if self.whole else 1.0

    @property
    def solid(self) -> bool:
        """Whether it is surely there, so that other evidence must give way to it."""
        if self.whole is None or self.whole.real < 0.97:
            return False
        signs = self.whole.score > 0.5, self.whole.surest > 0.8, any(i.real > 0.95 for i in self.indices)
        return sum(signs) > 1

    def chances(self) -> Floats:
        """One for each of `NAMES`."""
        values, colours = np.ones(len(VALUES) - 1), np.ones(len(COLOURS))
        if self.whole:
            weight = 1 - 0.5 * self.covered * bool(self.indices)  # what covers a card may be read instead
            values *= (self.whole.values[:-1] + _DOUBT) ** weight
            colours *= (self.whole.colours + _DOUBT) ** weight
        # Two corners are one print, so what misleads about one misleads about both: they share a vote.
        vote = 1 / len(self.indices) if self.whole and self.indices else 1.0
        vote += (1 - vote) * self.covered
        for index in self.indices:
            said = index.values[:-1].copy()
            # The two wilds share their index, and only the centre tells them apart.
            said[_CUSTOMIZABLE] = said[_WILD] if self.whole else 0
            doubt = _DOUBT + (1 - index.real) / 2 + _BLUR * (1 - index.surest) * (1 - self.covered)
            values *= (said + doubt) ** vote
            colours *= (index.colours + _DOUBT + (1 - index.real)) ** (0.5 + 0.5 * self.covered)
        if self.whole and not self.indices:
            values[:_FACES] *= 0.1  # every face has indices, and fingers seldom hide both
        if not self.whole:
            values[-1] *= 0.2  # what lies in a hand of UNO cards is seldom a stranger
        coloured = np.outer(values[: len(COLOURED)], colours / colours.sum())
        among = (self.whole or self.indices[0]).among
        chances = np.concatenate([coloured.ravel(), values[len(COLOURED) :]]) * among.prior
        chances[-1] = chances[~among.named].sum()  # a card of another edition is unknown in this one
        chances[:-1] *= among.named[:-1]
        return np.asarray(chances / chances.sum())

    def sighting(self) -> Sighting:
        looks = self.whole, *self.indices
        if self._weighed is None or self._weighed[0] != looks:
            self._weighed = looks, self._weigh()
        return self._weighed[1]

    def _weigh(self) -> Sighting:
        real = 1 - float(np.prod([1 - look.real for look in (self.whole, *self.indices) if look]))
        chances = self.chances() * real
        ranked = [(NAMES[place], round(float(chances[place]), 4)) for place in np.argsort(-chances)[:5]]
        name, confidence = ranked[0]
        if confidence < NAMED_FROM and name != UNKNOWN:
            name, confidence = UNKNOWN, round(1 - confidence, 4)
        others = tuple(entry for entry in ranked if entry[0] not in (name, UNKNOWN) and entry[1] > 0)
        outline = tuple((round(x, 1), round(y, 1)) for x, y in self.quad.tolist())
        return Sighting(name, confidence, outline, others[:4], round(self.covered, 4))
