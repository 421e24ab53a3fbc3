"""Bars and columns for the statistics."""

from collections.abc import Sequence
from typing import Any

from kibitz.ui import theme
from kibitz.ui.kit.layout import column, row, share, sized, space
from kibitz.ui.kit.paint import backed
from kibitz.ui.kit.text import Text


def bar(*parts: tuple[float, theme.Rgba], height: float = 14) -> Any:
    """A track filled from the left. Each part is a share of its length, with a colour."""
    fills = [share(backed(space(), colour, height / 2), part) for part, colour in parts if part > 0]
    rest = 1 - sum(part for part, _colour in parts)
    track = row(*fills, share(space(), rest) if rest > 0.001 else None, gap=0, height=height)
    return backed(track, theme.NIGHT, height / 2)


def labelled_bar(label: str, figure: str, *parts: tuple[float, theme.Rgba]) -> Any:
    words = row(share(Text(label, 16), 2), Text(figure, 16, bold=True, align="right"), height=24)
    return sized(column(words, bar(*parts, height=10), gap=2), height=38)


def columns(values: Sequence[tuple[str, int]], colour: theme.Rgba, height: float = 130) -> Any:
    """A column for each label, with its figure on top."""
    highest = max((value for _label, value in values), default=0) or 1

    def one(label: str, value: int) -> Any:
        tall = max(2, (height - 44) * value / highest)
        return column(
            space(),
            sized(Text(str(value or ""), 13, align="centre"), height=18),
            backed(space(tall), colour if value else theme.NIGHT, 5),
            sized(Text(label, 13, theme.MIST, align="centre"), height=20),
            gap=1,
        )

    return row(*(one(*value) for value in values), gap=6, height=height)
