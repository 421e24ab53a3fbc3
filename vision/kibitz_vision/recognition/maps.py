"""How the finder's output maps spell a card and a corner index. Training writes them; the finder reads them.

A card cell holds: score, the centre's offset (2), log length, the doubled angle (2), shear, log aspect.
Doubling the angle makes a card and its half turn one target. An index cell holds: score, the index's
offset (2), and the card's width (2) and length (2) as vectors. Each card cell packs four index cells.
The last map tells where a lookalike shows: a box, a leaflet or a screen, whose cards are only pictures.
"""

import cmath
import math

import numpy as np

from kibitz_vision.pixels import Floats
from kibitz_vision.recognition.geometry import ASPECT, UNIT, axes

CARD_STRIDE, INDEX_STRIDE = 8, 4
CARD_MAPS, INDEX_MAPS = 8, 7
CARDS, INDICES = slice(0, CARD_MAPS), slice(CARD_MAPS, CARD_MAPS + 4 * INDEX_MAPS)
LOOKALIKE = INDICES.stop
_OFFSET, _LENGTH = 16.0, 80.0


def cell_centres(cells: Floats, stride: int) -> Floats:
    return np.asarray((cells + 0.5) * stride - 0.5)


def encode_card(quad: Floats, places: Floats) -> Floats:
    across, down = axes(quad)
    squared, angle = float(down @ down), 2 * np.arctan2(down[1], down[0])
    width = abs(across[0] * down[1] - across[1] * down[0]) / squared
    shape = np.log(squared**0.5 / _LENGTH), np.cos(angle), np.sin(angle), across @ down / squared
    values = np.empty((*places.shape[:-1], 7), np.float32)
    values[..., :2] = (quad.mean(0) - places) / _OFFSET
    values[..., 2:] = *shape, np.log(width / ASPECT)
    return values


def decode_card(values: Floats, place: Floats) -> Floats:
    right, below, length, cos, sin, shear, width = values.tolist()
    down = cmath.rect(_LENGTH * math.exp(length), math.atan2(sin, cos) / 2)
    across = down * complex(shear, -ASPECT * math.exp(width))
    centre = complex(*place.tolist()) + complex(right, below) * _OFFSET
    corners = (centre + (x - 0.5) * across + (y - 0.5) * down for x, y in UNIT.tolist())
    return np.array([(corner.real, corner.imag) for corner in corners], np.float32)


def encode_index(frame: Floats, places: Floats) -> Floats:
    values = np.empty((*places.shape[:-1], 6), np.float32)
    values[..., :2] = (frame[0] - places) / _OFFSET
    values[..., 2:] = frame[1:].ravel() / _LENGTH
    return values


def decode_indices(values: Floats, places: Floats) -> Floats:
    frames = values.reshape(-1, 3, 2) * _LENGTH
    frames[:, 0] = places + values[:, :2] * _OFFSET
    return frames
