"""Names for the arrays that pass between modules, and the colour of what lies outside a picture."""

from typing import Any

from numpy.typing import NDArray

# OpenCV's stubs lose the element type, so these say what an array is for and leave the type open.
Image = NDArray[Any]
"""Rows by columns by blue, green, red; 8 bits each."""
Floats = NDArray[Any]

GREY = 114
"""The level that the networks have learnt to take for no picture at all."""
PADDING = GREY, GREY, GREY
