"""One ONNX network, run through OpenCV."""

import math

import cv2
import numpy as np

from kibitz_models import ModelError, weights
from kibitz_vision.errors import VisionError
from kibitz_vision.pixels import Floats, Image

_SHAPES_KEPT, _PIXELS_KEPT = 7, 550_000


class Network:
    def __init__(self, name: str) -> None:
        self._name = name
        try:
            self._weights = np.frombuffer(weights(name), np.uint8)
        except ModelError as error:
            raise VisionError(str(error)) from error
        # OpenCV lays a network out anew whenever its input changes shape, so each shape keeps its own.
        self._by_shape: dict[tuple[int, ...], cv2.dnn.Net] = {}

    def __call__(self, image: Image) -> Floats:
        """The output for one picture: channels by rows by columns."""
        try:
            net = self._by_shape.pop(image.shape, None) or cv2.dnn.readNetFromONNX(self._weights)
        except cv2.error as error:
            raise VisionError(f"OpenCV {cv2.__version__} cannot load the model {self._name}") from error
        kept = self._by_shape
        kept[image.shape] = net
        while len(kept) > 1 and (len(kept) > _SHAPES_KEPT or sum(s[0] * s[1] for s in kept) > _PIXELS_KEPT):
            del kept[next(iter(kept))]
        net.setInput(cv2.dnn.blobFromImage(image, 1 / 255))
        return np.array(net.forward()[0])


def sigmoid(logits: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(0.5 * logits))  # this form cannot overflow


def softmax(logits: Floats) -> Floats:
    values = logits.tolist()  # on so few numbers, each call into NumPy costs more than the sums do
    most = max(values)
    odds = [math.exp(value - most) for value in values]
    return np.asarray(np.array(odds) / sum(odds))
