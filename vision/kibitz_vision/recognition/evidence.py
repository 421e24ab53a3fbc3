"""Weighs a card's centre and its corners into one name with an honest confidence."""

import math
from dataclasses import dataclass, field
from statistics import fmean

import numpy as np

from kibitz_vision.pixels import Floats
from kibitz_vision.recognition.card_set import NAMES, STRAY
from kibitz_vision.recognition.classes import COLOURED, COLOURS, OTHER_CARD, VALUES, WILDS, split
from kibitz_vision.recognition.geometry import half_turn
from kibitz_vision.recognition.readers import ReaderResult
from kibitz_vision.sightings import UNKNOWN, Sighting

_NAMED_FROM, _GUESS_NAMED_FROM = 0.5, 0.75
"""Below this confidence a card is `unknown`, and its likeliest names are its runners-up."""
_LEGIBLE = 0.95
"""The second of those holds for a guess: a centre's face or a lone corner's colour has less than this."""
_FACES = len(COLOURED) + len(WILDS)
_WILD, _CUSTOMIZABLE = VALUES.index("wild"), VALUES.index("wild-customizable")
_COLOURED, _PRINTED_WILDS = list(range(len(COLOURED))), [_WILD, VALUES.index("wild-draw-four")]
# No single look may rule a name out: on real cards the readers err more often than they believe.
_DOUBT = 0.002
_UNREAL = 0.05
"""How much of an index's chance of being no index counts towards every other value and colour."""
_OTHER, _SPECIAL = VALUES.index(OTHER_CARD), 0.2
"""How likely a blank or special wild is, against a plain one, when the index is the plain one's."""
_PLAIN = 0.97
"""From this chance the card reader has read a large numeral or symbol."""
_UNCONFIRMED = 0.85
"""The most confidence in a card that neither its centre nor its corners show plainly."""
_GUESS = 0.2
"""The weight of a guess at a card's value, against a reading."""
_BLUR = 0.03, 0.1
"""An index too small or faint to be sure of may be anything, and yields the more, the plainer the centre."""
_FAINT_IN_ROW, _GUESS_IN_ROW, _BLUR_IN_ROW = (0.9, 0.99), 0.6, 0.5
"""Rows lie far off, where a centre is still legible and an index is a smudge that may look fairly sure.

Below the first of those chances of the index, the other two stand in for `_GUESS` and `_BLUR`.
"""


@dataclass(eq=False)
class CardEvidence:
    """The looks at one physical card."""

    whole: ReaderResult | None
    indices: list[ReaderResult] = field(default_factory=list)
    lacks_index: bool = False
    """Whether one of its indices was sought and not found, so that its outline may be off at that end."""
    in_row: bool = False
    """Whether its centre shows a face in a row of cards, where what covers it cannot be mistaken for it."""
    _weighed: tuple[tuple[ReaderResult | None, ...], Sighting] | None = None

    @property
    def quad(self) -> Floats:
        if self.whole:
            return self.whole.quad
        if len(self.indices) == 1:
            return self.indices[0].quad
        first, second = (index.quad for index in self.indices)
        between = (first + half_turn(second)) / 2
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

    def _centre(self, whole: ReaderResult) -> Floats:
        """The card reader's values. One that is unsure has a picture before it, and is guessing."""
        values, guess = whole.values[:-1].copy(), _GUESS
        if self.in_row and self.indices:
            plainest = max(index.surest for index in self.indices)
            guess = float(np.interp(plainest, _FAINT_IN_ROW, (_GUESS_IN_ROW, _GUESS)))
        for told_by_index in _COLOURED, _PRINTED_WILDS:
            some = whole.values[told_by_index]
            if self.indices and (share := some.sum()) > 0:
                sure = some.max() / share if told_by_index is _COLOURED else some.max()
                flattened = some ** np.interp(sure, (0.8, _PLAIN), (guess, 1))
                values[told_by_index] = flattened * some.max() / flattened.max()
        return np.asarray(values)

    def chances(self) -> Floats:
        """One for each of `NAMES`."""
        values, colours = np.ones(len(VALUES) - 1), np.ones(len(COLOURS))
        covered = 0.0 if self.in_row else self.covered
        if self.whole:
            weight = 1 - 0.5 * covered * bool(self.indices)  # what covers a card may be read instead
            values *= (self._centre(self.whole) + _DOUBT) ** weight
            colours *= (self.whole.colours + _DOUBT) ** weight
        # Two corners are one print, so what misleads about one misleads about both: they share a vote.
        vote = 1 / len(self.indices) if self.whole and self.indices else 1.0
        vote += (1 - vote) * covered
        plain = self.whole.surest if self.whole else 1
        blur = _BLUR_IN_ROW if self.in_row else np.interp(plain, (0.8, 0.95), _BLUR)
        for index in self.indices:
            said = index.values[:-1].copy()
            prior, whole = index.among.value_prior, self.whole
            if whole and whole.surest < _PLAIN and whole.values[:-1] @ prior > 0.5:
                # Under character art an odd numeral is likelier than a symbol from another box.
                said *= prior * index.real / (said @ prior)
            # Blank and special wilds share the plain one's index, and only the centre tells them apart.
            said[_CUSTOMIZABLE] = _SPECIAL * said[_WILD] if self.whole else 0
            said[_OTHER] += said[_CUSTOMIZABLE]
            unreal = _DOUBT + (1 - index.real) * _UNREAL
            doubt = unreal + blur * (1 - min(1, said.max())) * (1 - covered)
            values *= (said + doubt) ** vote
            colours *= (index.colours + unreal) ** (0.5 + 0.5 * self.covered)
        if self.whole and not self.indices:
            values[:_FACES] *= 0.1  # every face has indices, and fingers seldom hide both
        if not self.whole:
            values[-1] *= STRAY  # a half-covered +2 could be a +3, but that is from another box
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

    def _confirmed(self, name: str) -> bool:
        """Whether the centre or the corners are sure, or both nearly. Two guesses that agree are a guess."""
        colour, value = split(name)
        if not ((colour or VALUES.index(value) in _PRINTED_WILDS) and self.whole and self.indices):
            return True
        corners = fmean(index.values[VALUES.index(value)] / index.real for index in self.indices)
        centre = self.whole.values[VALUES.index(value)] / self.whole.real
        return bool(centre > 0.95 or corners > 0.95 or centre + corners > 1.62)

    def _contradicted(self, name: str) -> bool:
        """Returns whether both corners make another value likely than that card's."""
        if len(self.indices) < 2:
            return False
        shown = np.mean([index.values for index in self.indices], axis=0)
        return bool(shown.max() > _GUESS_NAMED_FROM and VALUES[shown.argmax()] != split(name)[1])

    def _is_a_guess(self, name: str) -> bool:
        """Returns whether the centre is illegible or contradicted, or so little shows that its colour is."""
        if self.whole:
            return bool(self.whole.values[:_FACES].max() < _LEGIBLE) or self._contradicted(name)
        return bool(split(name)[0]) and all(index.colours.max() < _LEGIBLE for index in self.indices)

    def _weigh(self) -> Sighting:
        real = 1 - math.prod(1 - look.real for look in (self.whole, *self.indices) if look)
        chances = self.chances() * real
        if chances.max() > _UNCONFIRMED and not self._confirmed(NAMES[int(chances.argmax())]):
            chances *= _UNCONFIRMED / chances.max()
        ranked = [(NAMES[place], round(float(chances[place]), 4)) for place in np.argsort(-chances)[:5]]
        name, confidence = ranked[0]
        if confidence < (_GUESS_NAMED_FROM if self._is_a_guess(name) else _NAMED_FROM) and name != UNKNOWN:
            name, confidence = UNKNOWN, round(1 - confidence, 4)
        others = tuple(entry for entry in ranked if entry[0] not in (name, UNKNOWN) and entry[1] > 0)
        outline = tuple((round(x, 1), round(y, 1)) for x, y in self.quad.tolist())
        return Sighting(name, confidence, outline, others[:4], round(self.covered, 4))
