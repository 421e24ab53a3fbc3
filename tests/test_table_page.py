"""The distances in docs/table.md follow from the formula that it gives."""

import re
from math import atan2, cos, degrees, hypot, radians, tan
from pathlib import Path

from kibitz.scanning.aiming import SHORTEST_CARD

PAGE = (Path(__file__).resolve().parents[1] / "docs" / "table.md").read_text(encoding="utf-8")
CARD = 8.7


def rows(start):
    lines = [line for line in PAGE.splitlines() if re.match(start, line)]
    assert lines
    return [[int(number) for number in re.findall(r"\d+", line)] for line in lines]


def focal_length(width, field_of_view):
    return width / 2 / tan(radians(field_of_view / 2))


def test_each_rig():
    for height, reach, *figures in rows(r"\| \["):
        distance, angle = hypot(height, reach), atan2(reach, height)
        card = focal_length(1280, 65) * CARD / distance
        assert figures == [round(distance), round(degrees(angle)), round(card), round(card * cos(angle))]
        assert figures[-1] >= SHORTEST_CARD


def test_the_greatest_distances():
    [angles] = rows(r"\| Width")
    for width, field_of_view, *distances in rows(r"\| \d+ px"):
        overhead = focal_length(width, field_of_view) * CARD / SHORTEST_CARD
        assert distances == [int(overhead * cos(radians(angle))) for angle in angles]
