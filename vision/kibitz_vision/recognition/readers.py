"""Looks closely at one proposed card or index, correcting the crop as it goes."""

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from kibitz_vision.pixels import Floats, Image
from kibitz_vision.recognition import classes
from kibitz_vision.recognition import geometry as geo
from kibitz_vision.recognition.card_set import CLASSIC, CardSet
from kibitz_vision.recognition.finder import Proposal
from kibitz_vision.recognition.network import Network, sigmoid, softmax

_NOTHING = classes.VALUES.index(classes.NOTHING)
_ZOOMS = 1.2, 1.4, 1.6
_UNLIKELY = -2.3
"""The log odds of about one in ten."""
_SETTLED, _CORRECTABLE = 1.2, 5.0
"""Mean shifts of a crop's corners in pixels: one that needs no further look, and the most that one mends."""


@dataclass(frozen=True, eq=False)
class ReaderResult(Proposal):
    """A reader's opinion. An index's outline is the card that it implies, beginning at its own corner."""

    values: Floats
    colours: Floats
    covered: float
    mirrored: float
    among: CardSet = CLASSIC

    @cached_property
    def real(self) -> float:
        return 1 - float(self.values[_NOTHING])

    @cached_property
    def surest(self) -> float:
        """The chance of `value`."""
        return float(self.values[:_NOTHING].max())

    @cached_property
    def value(self) -> str:
        return classes.VALUES[int(self.values[:_NOTHING].argmax())]


def _look(quad: Floats, score: float, outputs: list[Floats], crop: Image, among: CardSet) -> ReaderResult:
    """Returns the mean opinion of the last two outputs, the later of which is of that crop."""
    output = outputs[0] if len(outputs) == 1 else (outputs[-2] + outputs[-1]) / 2
    if cv2.norm(crop[..., 0], crop[..., 2], cv2.NORM_INF) < 3:  # a greyscale picture shows no colour
        output[classes.COLOUR] = 0
    covered, mirrored = sigmoid(output[classes.COVERED : classes.SIDEWAYS]).tolist()
    return ReaderResult(
        quad, score, softmax(output[classes.VALUE]), softmax(output[classes.COLOUR]), covered, mirrored, among
    )


def other_card_at(quad: Floats, score: float) -> ReaderResult:
    """An uncovered card that no reader has seen."""
    values = np.array([value == classes.OTHER_CARD for value in classes.VALUES], float)
    return ReaderResult(
        quad, score, values, np.full(len(classes.COLOURS), 1 / len(classes.COLOURS)), 0.0, 0.5
    )


def _outputs(network: Network, crop: Image) -> Floats:
    return network(geo.white_balanced(crop)).ravel()


def _hopeless(output: Floats) -> bool:
    return bool(softmax(output[classes.VALUE])[_NOTHING] > 0.98)


def _plain(output: Floats) -> bool:
    if max(output[classes.COVERED], output[classes.MIRRORED]) >= _UNLIKELY:
        return False
    values = softmax(output[classes.VALUE])
    coloured = classes.VALUES[values.argmax()] in classes.COLOURED
    return bool(values.max() > 0.95 and (not coloured or softmax(output[classes.COLOUR]).max() > 0.95))


class CardReader:
    def __init__(self) -> None:
        self._network = Network("card-reader")
        self.among = CLASSIC

    def read(
        self, image: Image, proposal: Proposal, insist: bool = False, hurry: bool = False
    ) -> ReaderResult | None:
        """Reads the card from either end in turn, until its outline has settled.

        With `insist`, it goes on even where it sees no card that it knows.
        With `hurry`, one glance is enough for a card that is plain to see.
        """
        quad, outputs = proposal.quad, []
        for attempt in range(4):
            crop = geo.rectify(image, quad, geo.CARD_IN_CROP, geo.CARD_CROP)
            output = _outputs(self._network, crop)
            if output[classes.SIDEWAYS] > 0 and attempt == 0:
                quad = np.roll(quad, 1, 0)
                continue
            if _hopeless(output) and not insist:
                return None
            shift = output[classes.SHAPE].reshape(4, 2) * classes.SHAPE_UNIT
            quad = geo.half_turn(
                geo.project(geo.CARD_IN_CROP + shift, geo.homography(geo.CARD_IN_CROP, quad))
            )
            if not geo.is_card_shaped(quad):
                return None
            outputs.append(output)
            moved = cv2.norm(shift, cv2.NORM_L1) / shift.size
            if (len(outputs) > 1 and moved < _SETTLED) or (hurry and moved < _CORRECTABLE and _plain(output)):
                break
        # An outline can settle sideways on a mirrored card, whose 1 then reads surely as a 4.
        if sum(output[classes.SIDEWAYS] for output in outputs[-2:]) > 0:
            return None
        return _look(quad, proposal.score, outputs, crop, self.among)


class IndexReader:
    def __init__(self) -> None:
        self._network = Network("index-reader")
        self.among = CLASSIC

    def read(self, image: Image, proposal: Proposal, passes: int = 3) -> ReaderResult | None:
        quad, outputs = proposal.quad, []
        for _ in range(passes):
            crop = geo.rectify(image, quad, geo.INDEX_IN_CROP, geo.INDEX_CROP)
            output = _outputs(self._network, crop)
            if _hopeless(output):
                return None
            shift = output[classes.SHAPE][:6].reshape(3, 2) * classes.SHAPE_UNIT / classes.INDEX_SHAPE_SCALE
            quad = geo.project(
                geo.from_index(geo.INDEX_FRAME_IN_CROP + shift), geo.homography(geo.INDEX_IN_CROP, quad)
            )
            if not geo.is_card_shaped(quad):
                return None
            outputs.append(output)
        return _look(quad, proposal.score, outputs, crop, self.among)

    def reread(self, image: Image, quad: Floats, index: ReaderResult) -> ReaderResult:
        """A doubtful index, with its value read again enlarged: each view errs differently."""
        targets = ((geo.INDEX_IN_CROP - 23.5) * zoom + 23.5 for zoom in _ZOOMS)
        crops = (geo.rectify(image, quad, target, geo.INDEX_CROP) for target in targets)
        views = [_outputs(self._network, crop)[classes.VALUE] for crop in crops]
        logits = [view[:_NOTHING] for view in (np.log(index.values + 1e-20), *views)]
        # A large index outgrows the closest view, and a small one is lost in the widest.
        _, *surer = sorted(logits, key=lambda view: softmax(view).max())
        values = np.append(softmax(np.mean(surer, axis=0)) * index.real, 1 - index.real)
        return replace(index, values=values)
